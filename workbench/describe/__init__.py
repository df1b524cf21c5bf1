"""Every name that a game offers to cards and house rules, and who uses it. It needs no engine.

`index` gathers them and `display` shows them. The language server takes `terms` from `data_terms` and `rule_terms`.
"""
