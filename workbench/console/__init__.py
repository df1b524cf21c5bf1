"""How the commands write to a terminal.

`page` lays out text, `fault_display` shows diagnostics, and `spelling` and `numerals` word values.
"""
