"""The answers to questions, which are scenarios that ask how likely something is.

`asking` has them answered with some `effort`, `figures` sums up an answer, and `display` shows that.
"""
