"""From batches of simulated games to a report: play, tally, estimate, lay out in sections, render.

`setups` says what is played, `workers` where, and `coaching` by which learned bot.
`running`, `comparing` and `tuning` (with its `parameters`) play it.
`sim_report`, `compare_report` and `tune_report` make `sections` of that, for `report_text` and `report_files`.
Sampled odds take their intervals from `estimates`, for the sums of a `tally`.
"""
