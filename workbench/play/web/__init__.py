"""The browser table: a server that holds the matches, and pages that draw what it sends them.

`serve` uses `server`, the application, with the `open_tables` that it serves and the `live_game` that they play.
"""
