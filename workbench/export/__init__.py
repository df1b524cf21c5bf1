"""Writes a game's cards for other programs.

`card_data` has the forms of data, and `writing` puts files on disk.
For paper and virtual tables, `printing.orders` reads what is asked and `printing.jobs` does it.
`check` uses `printing.artwork`.
"""
