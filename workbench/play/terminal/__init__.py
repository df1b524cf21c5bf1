"""Play in the terminal. Commands use `session`, which plays a match, and `screen`, which it is shown on."""
