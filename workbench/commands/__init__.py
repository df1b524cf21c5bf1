"""One module for each command, imported only when it is called.

`cli` also uses the `arguments` that they share, and the `examples` in their help.
"""
