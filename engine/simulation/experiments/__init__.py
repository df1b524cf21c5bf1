"""Games between bots in which some cards are switched off, some picks redirected, or some seats bound to a habit.

`subjects` finds what a game has to experiment on, and `laboratory` plays. workbench/balance/worth draws conclusions.
"""
