"""Play in the terminal. All that is drawn comes from one seat's view.

Commands use `session`, which plays a match, `screen`, which it is shown on, and `standings`.
"""
