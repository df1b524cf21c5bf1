"""A game in which the advice is wrong, so that each pick tells whether the guided or the learned bot made it."""

from command_line import game_folder

MANIFEST = "players: 2\nkinds: {player: {fields: {score: number}}}"
RULES = """
    phase game:
      repeat 4 times:
        for player in players:
          player chooses step from [1, 2, 3] asking "Step"
          player.score += step
      end game "Done" won by first(player in players by highest player.score)

    advice game.step = 0 - step
"""
ENOUGH, ENDLESS = "40000", "100000000000"


def misadvised(folder, rules=RULES):
    return game_folder(folder, rules, MANIFEST, "")
