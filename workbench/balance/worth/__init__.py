"""What each card is worth, as a cause: points of win rate against a stated alternative.

`study` runs it all. `bench` plays games under orders, `observing` watches some that are left alone, `methods` says how
each card is measured, `luck` takes out noise, `sums` and `pairs` (with their `ties`) estimate, `outliers` sets each
card beside its peers, and `report` words it.
"""
