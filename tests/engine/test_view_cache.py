"""A view that is put together from kept parts is the view that would have been made afresh."""

import gc
import weakref
from pathlib import Path
from random import Random

import pytest

from rulewright.engine import load_game
from rulewright.engine.view.cache import CachingWording
from rulewright.engine.view.wording import Wording, viewer_of
from rulewright.engine.vm import knowledge
from rulewright.engine.vm.memory import Seen
from rulewright.workbench.games import bundled_games
from support import tiny_game

GAMES = bundled_games() | {"intrigue": Path(__file__).parent / "games" / "intrigue"}
MANIFEST = """
    players: 2
    fields: {{tax: number}}
    kinds:
      card:
        starts_in: shop
        label: "{{{formula}}}"
        fields: {{cost: number, wear: {{type: number, default: 0}}}}
    zones:
      shop: {{holds: card, seen_by: everyone}}
      sold: {{holds: card, seen_by: everyone}}
"""
RULES = """
    phase game:
      let player = first(players)
      player may wait: stop
      tax = 2
      cup.wear = 3
      move jug to sold
      until game ends: modify price: add 4
      player may linger: stop
      end game "Done"
    value price(card) = card.cost
    value doubled(card) = 2 * price(card)
    value taxed(card) = card.cost + tax
    value countdown(steps) = if steps is 0 then tax else countdown(steps - 1)
"""
CARDS = "card: [{id: cup, cost: 1}, {id: jug, cost: 5}]"


def positions(game, matches, decisions):
    """Several matches of one game take turns, and now and then go back, as at a server's tables."""
    luck, playing = Random(1), [game.start(seed=seed) for seed in range(matches)]
    for _ in range(decisions):
        match = luck.choice(playing)
        for _ in range(luck.choice((1, 1, 1, 12))):
            if match.waiting:
                match.choose(match.suggest(luck.choice(("guided", "guided", "random"))))
        if match.choices_made and (match.outcome or luck.random() < 0.1):
            match.undo()
        yield match, luck.choice((None, *match.waiting, *range(1, match.seats + 1))), luck.random() < 0.5


@pytest.mark.parametrize("matches", [1, 3])
@pytest.mark.parametrize("name", GAMES)
def test_kept_parts_change_no_view(name, matches, monkeypatch):
    for match, seat, brief in positions(load_game(GAMES[name]), matches, 100):
        cached = match.view(seat, brief=brief)
        with monkeypatch.context() as patch:
            patch.setattr(CachingWording, "cached", lambda _self, _key, make, *arguments: make(*arguments))
            patch.setattr(CachingWording, "_run", Wording._run)
            assert cached == match.view(seat, brief=brief)


def test_wording_knows_what_the_interpreter_knows():
    for match, seat, _ in positions(load_game(GAMES["intrigue"]), 2, 60):
        machine, viewer = match.machine, viewer_of(seat)
        wording, words = Wording(machine, viewer), (machine.state, machine.fixed)
        for piece in (*machine.seats, *machine.layout.components):
            assert wording.knows(piece.value) == knowledge.knows(*words, viewer, piece.value)
            for field in piece.kind.fields.values():
                audience = knowledge.audience(*words, piece.value, Seen[field.seen_by.upper()])
                assert wording.sees(field, piece.value) == bool(audience & viewer)


@pytest.mark.parametrize(
    ("formula", "before", "after"),
    [
        ("cost + 1", "2", "2"),
        ("cost + wear", "1", "4"),
        ("taxed(this)", "1", "3"),
        ("doubled(this)", "2", "10"),
        ("countdown(cost)", "0", "2"),
        ("count(shop)", "2", "1"),
    ],
)
def test_a_label_follows_all_that_its_formula_reads(formula, before, after):
    match = tiny_game(RULES, MANIFEST.format(formula=formula), CARDS).start(seed=1)
    assert match.view(1).zones[0].things[0].label == before
    match.choose(match.options()[-1])
    assert match.view(1).zones[0].things[0].label == after


def test_matches_played_side_by_side_keep_their_own_parts():
    game = tiny_game(RULES, MANIFEST.format(formula="cost + wear"), CARDS)
    waiting, moved = game.start(seed=1), game.start(seed=2)
    moved.choose(moved.options()[-1])
    shop = waiting.view(1).zones[0]
    assert moved.view(1).zones[0] != shop
    assert waiting.clone().view(1).zones[0] is shop


def test_kept_parts_go_with_their_game():
    game = load_game(GAMES["hunted"])
    game.start(seed=1).view(1)
    program = weakref.ref(game.program)
    del game
    gc.collect()
    assert program() is None
