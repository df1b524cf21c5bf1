"""The Exams stay worth playing: sensible play wins about half the time, and careless play hardly ever."""

from functools import cache

import numpy as np
import pytest

from rulewright.engine import Simulation
from support import bundled

PLAYER_COUNTS = [1, 2, 3, 4]
# Solo games are short, and are split five ways by character.
GAMES = {1: 3000, 2: 250, 3: 250, 4: 250}


@cache
def played(players, bot):
    return list(Simulation(bundled("exams"), players, bot, seed=1).run(GAMES[players]))


def wins(batches):
    return np.concatenate([batch.won[:, 0] for batch in batches])


@pytest.mark.parametrize("players", PLAYER_COUNTS)
def test_the_guided_bot_has_a_fair_chance(players):
    assert 0.25 <= wins(played(players, "guided")).mean() <= 0.75


@pytest.mark.parametrize("players", PLAYER_COUNTS)
def test_the_random_bot_hardly_ever_wins(players):
    assert wins(played(players, "random")).mean() < 0.05


@pytest.mark.parametrize("players", PLAYER_COUNTS)
def test_guided_games_finish(players):
    endings = np.concatenate([batch.endings for batch in played(players, "guided")])
    # Ending 0 is a game stopped at the limit of decisions.
    is_unfinished = np.array([True, *(unfinished for _, unfinished in bundled("exams").program.endings)])
    assert is_unfinished[endings].mean() < 0.01


def test_the_characters_are_close_in_strength_solo():
    batches = played(1, "guided")
    characters = np.concatenate([batch.reports["character"][:, 0] for batch in batches])
    rates = [wins(batches)[characters == character].mean() for character in np.unique(characters)]
    assert len(rates) == 5
    assert max(rates) - min(rates) <= 0.15
