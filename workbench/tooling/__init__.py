"""The files that tie a game to editors and to continuous integration.

`editor_schemas` makes a game's schemas, and `scaffold` writes them with the rest of what `new` adds.
"""
