"""The bot that teaches itself a game.

Outsiders use `bot` to train one, `keeping` and `cache` to find one, `files` to store one and `seated` to play one.
To follow a decision, read `features`, `observing`, `network` and `playing`. To follow learning, read `training`
and `learning`.
"""
