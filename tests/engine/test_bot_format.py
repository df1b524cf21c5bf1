"""A bot file of format 1 gives the games that it gave when it was made, on any computer and under any later version.

If a change to the features or the network fails this, users' files would play differently too: raise the format.
"""

from pathlib import Path

import numpy as np

from rulewright.engine import load_game
from rulewright.engine.bots.learned.features import features_of
from rulewright.engine.stepping import Picked
from support import play_out

FOLDER = Path(__file__).parent / "bots/format-1"


def never(program, orders):
    raise AssertionError("The file should fit its game.")


def games_of(game):
    game.learned(trainer=never)
    for seed in range(100):
        match = play_out(game.start(2 + seed % 2, seed), "learned")
        yield " ".join(step.pick for step in match.steps if isinstance(step, Picked))


def test_it_plays_the_same_games():
    assert list(games_of(load_game(FOLDER))) == (FOLDER / "games.txt").read_text("utf-8").splitlines()


def test_all_that_it_learnt_still_has_a_name():
    game = load_game(FOLDER)
    [run] = game.learned(trainer=never).runs
    assert len(run.keys) and np.isin(run.keys, features_of(game.laid_out(None, None)).keys).all()
