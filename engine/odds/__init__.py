"""How likely something is from a position: exact where that can be worked out, and otherwise sampled.

`answering` answers a `question`, and `bounding` has the bounds and spreads in its answer.
"""
