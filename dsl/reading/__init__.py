"""From a game's files to its manifest and cards. `dsl.loading` puts the steps together.

Outsiders use `files`, `unread_files` and `settings` to find a game's text, and `yaml_tree`, `shape` and `sheets` to
read their own files alike. `manifest`, `card_schema`, `boards` and `print_plan` tell them what a game may hold.
"""
