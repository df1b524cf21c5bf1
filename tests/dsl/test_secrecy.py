"""Which names may carry a secret."""

import pytest

from rulewright.dsl import check_game
from rulewright.dsl.checking.secrecy import secrecy_of
from rulewright.dsl.checking.unshown_rolls import asked_before_a_roll_is_shown
from support import tiny_files

MANIFEST = """
    players: 2
    kinds:
      card: {starts_in: deck, fields: {rank: number}}
      player: {fields: {code: {type: number, seen_by: owner}, score: number}}
    zones:
      deck: {holds: card, seen_by: nobody}
      row: {holds: card, seen_by: everyone}
      hand: {holds: card, per: player, seen_by: owner}
"""
RULES = """
phase game:
  let p = start_player
  {steps}
  end game "Done"
event gain(amount): say "{{amount}}"
value best(player) = max(card.rank for card in player.hand)
value double(n) = 2 * n
"""


def checked(*steps):
    rules = RULES.format(steps="\n  ".join(steps))
    return check_game(tiny_files(rules, MANIFEST, "card: [{id: c, each: {rank: 1 to 3}}]"))


def secrecy(*steps):
    return secrecy_of(checked(*steps))


@pytest.mark.parametrize(
    ("steps", "names"),
    [
        (["let a = p.code; let b = double(a) + 1; let c = double(p.score); gain(b)"], "a amount b"),
        (["let a = best(p); let b = count(p.hand)"], "a"),
        (["draw from deck to p.hand as card; let a = card.rank; let b = card is none"], "a"),
        (["draw from deck to row as card; let a = card.rank"], ""),
        (["p secretly chooses a from [1, 2]; p chooses b from [1 to a]"], "a"),
        (["let a = 0; let b = 0", "for card in p.hand: b += 1", "if p.code > 1: a = 1"], "a"),
        (["let a = first(card in p.hand by highest card.rank); let b = random(p.hand)"], "a"),
    ],
)
def test_a_secret_passes_into_what_is_made_of_it(steps, names):
    assert sorted({name.name for name in secrecy(*steps).names}) == names.split()


def test_only_names_that_can_reach_a_text_are_shown():
    found = secrecy("let a = p.code; let b = p.code; gain(a + 1)")
    assert {name.name for name in found.shown} == {"a", "amount"}


def test_a_secret_number_in_scope_at_a_question_is_followed_in_play():
    found = secrecy("let a = p.code; p chooses n from [1, 2]", "if a > n: stop")
    assert {name.name for name in found.shown} == {"a"}


@pytest.mark.parametrize(
    ("showing", "is_blind"),
    [
        ('let a = random(1 to 6); say "{a}"', False),
        ('let a = random(1 to 6) + p.code; say "{a}"', True),
        ("let a = random(1 to 6) + p.code; reveal a", False),
    ],
)
def test_a_say_shows_a_roll_but_not_a_secret(showing, is_blind):
    game = checked(showing, "p chooses n from [1, 2]", "if a > n: stop")
    assert bool(asked_before_a_roll_is_shown(game, [game.events["game"]])) == is_blind
