"""A game's goals for its balance.

`reading` takes them from game.yaml and `subjects` finds what each is about, both without the engine.
`judging` lets bots play, and `report` tells the result.
"""
