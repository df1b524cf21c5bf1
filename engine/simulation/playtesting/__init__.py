"""Bots play to find faults and broken invariants, for `check --play` and `compare`.

`playtester` plays the `games` one decision at a time, and `replaying` makes a real match of one.
"""
