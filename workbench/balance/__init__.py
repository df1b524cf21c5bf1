"""From batches of simulated games to a report: tally, estimate, summarise, print."""
