"""Plays a match with people, in `terminal` or in `web`. What the two share is here, and imports neither.

`seating` says who plays each seat, `turns` who is asked, and `picks` makes a whole answer. `saves`, `running_save` and
`lines` see that no match is lost. `things`, `figures` and `results` find in a view what a screen shows.
`in_force` words what a match is played under, `edits` what an edit did to it, and `captions` what each option will do.
`belongings` finds the cards that come with a card.
`learner` gets the learned bot ready while play goes on, with a `training_process` if need be.
"""
