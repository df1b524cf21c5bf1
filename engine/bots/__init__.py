"""The bots, and games between them.

`names` asks a bot for its pick. `simulation` plays many games fast, and can give their `counts`. `playtesting` plays
them slowly, to find faults. `dealing` makes the new deals that a seat cannot tell from the true one.
"""
