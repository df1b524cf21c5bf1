"""The one interpreter, in the subset of Python that Numba compiles.

It knows nothing of games: only `code`, the `fixed` words that never change, and the `state` of a match.
Its helpers are ordinary functions too, and the rest of the engine calls them as such.
"""
