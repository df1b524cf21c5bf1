"""Trains the learned bot for a command, and says how good it is.

Outsiders use `trainers` to train one with a progress bar, and `strength` for what to say of it.
"""
