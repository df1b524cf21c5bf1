"""The search bot, which checks the learned bot's pick against its other options by playing them out.

Outsiders use `searcher`. It has `playouts` score each option, and `contest` decide between them.
In an open duel, `forced_losses` may then veto the pick.
"""
