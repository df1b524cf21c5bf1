"""Exact probabilities for a position, from the real rules. Start at `answering.py`."""
