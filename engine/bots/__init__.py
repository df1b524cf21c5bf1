"""The bots.

`names` asks one for its pick. `dealing` makes the new deals that a seat cannot tell from the true one.
"""
