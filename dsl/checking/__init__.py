"""Name resolution and static types: syntax trees in, `dsl.tree` out."""
