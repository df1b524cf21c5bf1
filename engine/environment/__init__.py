"""Matches as arrays of whole numbers, for training agents of one's own on what the learned bot sees.

Outsiders use `batched` to step many matches, and `columns` to see one as a row of numbers. Both get their tokens
from `observer`, whose compiled parts are `turns` and `ordering`.
"""
