"""Play in the terminal. All that is drawn comes from one seat's view.

Commands use `session`, which plays a match, and `screen`, which it is shown on.
"""
