"""Writes a game's cards for other programs.

`formats` lists the forms of data, `card_data` the cards that go into them, and `writing` puts files on disk.
For paper and virtual tables, `printing.orders` reads what is asked and `printing.jobs` does it.
`check` uses `printing.artwork`.
"""
