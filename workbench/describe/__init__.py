"""Every name that a game offers to cards and house rules, and who uses it. It needs no engine."""
