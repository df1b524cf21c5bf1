"""From batches of simulated games to a report: play, tally, estimate, lay out in sections, render."""
