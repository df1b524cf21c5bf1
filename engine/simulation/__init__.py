"""Games between bots.

`running` plays many fast, and can give their `counts`. `playtesting` plays them slowly, to find faults.
"""
