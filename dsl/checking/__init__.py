"""Name resolution and static types: syntax trees in, `dsl.model.tree` out.

Outsiders gather `declarations` and check them with `rules`. `warnings`, `unscripted`, `secrecy`, `reactions` and
`unshown_rolls` answer questions about a game that has been checked.
"""
