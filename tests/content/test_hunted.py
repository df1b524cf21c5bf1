"""The Hunted: what its scenarios cover, its options, and its balance."""

from collections import Counter
from functools import cache

import numpy as np
import pytest

from rulewright.dsl.model.types import YES_NO, WordType
from rulewright.engine import Simulation
from rulewright.workbench.games import find_game
from rulewright.workbench.scenarios.suite import load_suite
from support import bundled

# So few games need wider bounds than the game's goals, which `rulewright goals hunted` judges.
GAMES = 200
PRINTED_ENDINGS = {
    "The machine is built",
    "Every Hunter is dead",
    "Every Innocent is dead",
    "The parts are destroyed",
}


@cache
def scenarios():
    return [
        scenario for variant in load_suite(find_game("hunted")).variants for scenario in variant.scenarios
    ]


def other_settings():
    """Every value of a yes/no or named option, apart from its default."""
    for name, option in bundled("hunted").checked.manifest.options.items():
        type_ = option.field.type
        values = type_.members if isinstance(type_, WordType) else (True, False) if type_ == YES_NO else ()
        yield from ((name, value) for value in values if value != option.default)


@cache
def played(players, bot):
    """Who won each game, and how often each ending came."""
    game = bundled("hunted")
    batches = list(Simulation(game, players, bot, seed=1).run(GAMES))
    reasons = ["Stopped", *(reason for reason, _ in game.program.endings)]
    endings = Counter(reasons[number] for batch in batches for number in batch.endings)
    return np.concatenate([batch.won for batch in batches]), endings


def test_every_rule_and_ruling_has_a_scenario():
    wanted = {f"HU-{n:02}" for n in range(1, 45)} | {f"HUQ-{n}" for n in range(1, 43)}
    assert {tag for scenario in scenarios() for tag in scenario.draft.covers} == wanted


def test_every_setting_has_a_scenario():
    assert set(other_settings()) <= {pair for scenario in scenarios() for pair in scenario.settings.items()}


def test_every_card_says_where_it_came_from():
    cards = bundled("hunted").checked.catalogue.cards.values()
    assert [card.id for card in cards if card.kind.name != "tile" and not card.origin] == []


def test_whole_games_keep_the_invariants_under_every_setting():
    for seed, (name, value) in enumerate(other_settings()):
        match = bundled("hunted").start(3 + seed % 3, seed, {name: value, "round_cap": 25})
        while not match.outcome:
            match.choose(match.suggest("guided"))
            assert match.broken_invariants() == [], f"{name}={value}"


@pytest.mark.parametrize("players", range(2, 9))
def test_each_side_wins_its_share(players):
    won, endings = played(players, "learned")
    innocents, hunters = won[:, 0].mean(), won[:, 1].mean()
    assert 0.35 <= innocents <= 0.65
    assert 0.35 <= hunters <= 0.65
    assert endings["Stopped"] + endings["Ran out of rounds"] < GAMES / 20
    assert players == 2 or endings["The machine is built"] > GAMES / 4


def test_all_four_ways_to_win_occur():
    assert {reason for players in (2, 8) for reason in played(players, "guided")[1]} >= PRINTED_ENDINGS
