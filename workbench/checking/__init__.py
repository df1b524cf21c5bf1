"""What `check` does around the checker.

`folders` checks all that a game's folder holds, `formats` writes diagnostics for other programs, `watching` waits for
an edit, and `bot_play.running` is `check --play`.
"""
