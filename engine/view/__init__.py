"""What a seat is shown. It reads a machine and never moves it on.

`views`, `boards`, `tiles`, `options`, `log`, `standings`, `lasting` and `explanations` hold a screen's plain data.
`decisions` reads the open questions, and `wording` puts values into words as one viewer knows them.
`geometry` says where the spaces of a board are drawn, and `cache` keeps what has not changed.
"""
