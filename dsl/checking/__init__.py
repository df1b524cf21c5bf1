"""Name resolution and static types: syntax trees in, `dsl.model.tree` out. `rules` is where it starts.

Outsiders ask about a checked game through `warnings`, `unscripted`, `secrecy`, `reactions` and `unshown_rolls`, and
about its names through `declarations`, `names`, `calls` and `scope`.
"""
