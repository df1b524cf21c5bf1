"""The Exams stay worth playing: skilled play usually wins, sensible play sometimes, and careless play hardly ever.

These are few games, so the bounds are wider than the game's goals, which `rulewright goals exams` judges.
"""

from functools import cache

import numpy as np
import pytest

from rulewright.engine import Simulation, load_game
from rulewright.workbench.games import find_game
from support import bundled

PLAYER_COUNTS = [1, 2, 3, 4]
GAMES = 200
# Left to pick, the learned bot keeps to its favourites.
DEALT_CHARACTERS = """
name: Dealt characters
rules: "replace phase choose_character(player): take_character(player, random(cast))"
"""


@cache
def played(players, bot):
    return list(Simulation(bundled("exams"), players, bot, seed=1).run(GAMES))


def wins(batches):
    return np.concatenate([batch.won[:, 0] for batch in batches])


@pytest.mark.parametrize("players", PLAYER_COUNTS)
@pytest.mark.parametrize(
    ("bot", "least", "most"), [("learned", 0.5, 0.85), ("guided", 0.15, 0.6), ("random", 0, 0.05)]
)
def test_skill_decides_how_often_the_group_wins(players, bot, least, most):
    assert least <= wins(played(players, bot)).mean() <= most


@pytest.mark.parametrize("players", PLAYER_COUNTS)
def test_guided_games_finish(players):
    endings = np.concatenate([batch.endings for batch in played(players, "guided")])
    # Ending 0 is a game stopped at the limit of decisions.
    is_unfinished = np.array([True, *(unfinished for _, unfinished in bundled("exams").program.endings)])
    assert is_unfinished[endings].mean() < 0.01


def test_the_characters_are_close_in_strength_solo(tmp_path):
    (tmp_path / "dealt.yaml").write_text(DEALT_CHARACTERS)
    game = load_game(find_game("exams"), [tmp_path / "dealt.yaml"])
    game.use_bot(bundled("exams").learned())
    batches = list(Simulation(game, 1, "learned", seed=1).run(1000))
    characters = np.concatenate([batch.reports["character"][:, 0] for batch in batches])
    rates = [wins(batches)[characters == character].mean() for character in np.unique(characters)]
    assert len(rates) == 5
    assert max(rates) - min(rates) <= 0.2
