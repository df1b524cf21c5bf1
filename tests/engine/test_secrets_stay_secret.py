"""Two matches that a seat cannot tell apart give it the same of everything."""

import json
import os
from itertools import groupby
from types import SimpleNamespace

import pytest
from secret_games import CARRIERS, SOURCES, play_with_secret, recipe, secret_game

from rulewright.workbench.play.web.guest import Guest
from rulewright.workbench.play.web.page_view import page_view
from rulewright.workbench.play.web.seating import LINK, Seat, Seating
from rulewright.workbench.play.web.table import Table
from support import learned_chances

BOTS = ("random", "guided", "learned", "search:60")
GAMES = int(os.environ.get("RULEWRIGHT_SECRET_GAMES", "25"))
GUESSER = 2


def sent_by_the_table(match):
    files = SimpleNamespace(diary=SimpleNamespace(is_stopped=False))
    table = Table(files, Seating([Seat(LINK), Seat(LINK)], []), match.clone())
    # Each table has its own random era, which is no part of the match.
    guest = Guest(SimpleNamespace(learners={}), table, GUESSER)
    # It has the options' previews and the recap, each of whose steps can be asked for.
    state = guest.state()
    past = [guest.recap.position(table.match, step["key"]) for step in state["recap"]["steps"]]
    views = [json.dumps(page_view(position, GUESSER)) for position in (match, *past)]
    return json.dumps(state).replace(table.host_stamp, ""), views


def all_that_it_gets(match):
    asked = GUESSER in match.waiting
    return {
        "view": match.view(GUESSER),
        "log": match.log(GUESSER),
        "options": match.options(GUESSER),
        "bytes": sent_by_the_table(match),
        **{bot: asked and match.suggest(bot, GUESSER) for bot in BOTS},
        # Two picks could agree by luck, but the chances behind them could not.
        "the learned bot's chances": asked and learned_chances(match, GUESSER),
        "a new deal": asked and match.redealt(GUESSER, 7).view(1),
    }


def check_alike(game, seed):
    low = 1 + seed // len(SOURCES) % 2
    one, other = (
        [got for got, _ in groupby(map(all_that_it_gets, play_with_secret(game, secret, seed)))]
        for secret in (low, low + 2 + 2 * (seed % 3 == 0))
    )
    assert one[-1]["options"]
    for mine, theirs in zip(one, other, strict=True):
        for part in mine:
            assert mine[part] == theirs[part], part


@pytest.mark.parametrize("seed", range(GAMES))
def test_a_generated_game_keeps_its_secret(seed):
    check_alike(secret_game(*recipe(seed)), seed)


@pytest.mark.parametrize("carrier", CARRIERS)
def test_each_way_of_carrying_a_secret_keeps_it(carrier):
    check_alike(secret_game("a hidden card", [carrier], ["a saying"]), 0)


@pytest.mark.parametrize("source", SOURCES)
def test_the_branch_that_the_rules_took_stays_secret(source):
    game = secret_game(source, ending="a guess on either branch")
    for seed in range(3):
        guesses = set()
        for secret in (1, 6):
            match = next(m for m in play_with_secret(game, secret, seed) if GUESSER in m.waiting)
            guesses.add(tuple(match.suggest(bot).label for bot in BOTS))
        assert len(guesses) == 1


@pytest.mark.parametrize("source", SOURCES)
@pytest.mark.parametrize("ending", ["an action", "a guess on either branch"])
def test_previews_and_recaps_tell_nothing_of_the_secret(source, ending):
    carriers = ["a lasting effect"] * (source != "a roll in a name")
    game = secret_game(source, carriers, ["a reaction"], ending)
    low, high = (
        [sent for sent, _ in groupby(map(sent_by_the_table, play_with_secret(game, n, 0)))] for n in (1, 5)
    )
    assert low == high and '"caption"' in low[-1][0]
