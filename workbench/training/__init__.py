"""Trains the learned bot for a command, and says how good it is.

Outsiders use `trainers` to train one with a progress bar, `strength` for what to say of it, and `bot_file` to
train one into a file.
"""
