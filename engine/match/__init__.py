"""One playing of a game: choosing, history, edits and saves."""
