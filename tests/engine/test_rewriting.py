"""A migration can change rules text in every place and form in which it can be written."""

import json

import pytest

from rulewright.dsl import GameFiles, check_game
from rulewright.dsl.model.tree import Assign
from rulewright.dsl.model.walking import walk
from rulewright.dsl.source import SourceFile
from rulewright.engine import Game
from rulewright.engine.match.migrations.rewriting import after, before, rewriting
from support import play_out, tiny_files

RULES = """
phase game:
  ring
  end game "Done"
event ring: stop
effect bell: after ring: total += 1
value so_far = total
"""
MANIFEST = """
players: 1
fields: {total: number}
kinds: {card: {starts_in: row, active_in: [row]}}
zones: {row: {holds: card, seen_by: everyone}}
"""
EFFECT = "after ring: total += 1"
PLACES = {
    "quoted": ("cards/c.yaml", f"card: [{{id: a, effect: \"{EFFECT}\"}}, {{id: b, effect: '{EFFECT}'}}]"),
    "blocks": (
        "cards/c.yaml",
        f"card:\n  - effect: |2- # a | b\n      {EFFECT}\n\n    id: a\n  - id: b\n    effect: >\n      {EFFECT}",
    ),
    "alias": ("cards/c.yaml", f"card:\n- id: a\n  effect: &same |\n    {EFFECT}\n- id: b\n  effect: *same"),
    "named effect": ("cards/c.yaml", "card: [{id: a, effect: bell}, {id: b, effect: bell}]"),
    "csv": ("cards/c.csv", f'id;effect\n\na;"after ring:\n  total += 1"\nb;{EFFECT}\n'),
    "workbook": ("cards/c.xlsx", json.dumps({"card": [["id", "effect"], [], ["a", EFFECT], ["b", EFFECT]]})),
}


@rewriting
def add_ten_and_double(game):
    for step in walk(tuple(hook.body for hook in game.hooks)):
        if isinstance(step, Assign):
            yield before(step.value.span, "2 * (")
            yield after(step.value.span, " + 10)")


def total(files):
    return int(play_out(Game(check_game(files)).start(seed=1)).explain("so_far").value)


@pytest.mark.parametrize("path, text", PLACES.values(), ids=PLACES)
def test_the_effects_of_two_cards_are_each_rewritten_once(path, text):
    files = GameFiles(tiny_files(RULES, MANIFEST).own | {path: SourceFile(path, text)}, {})
    assert (total(files), total(add_ten_and_double(files))) == (2, 44)


def test_a_house_rule_is_rewritten():
    house_rule = f"rules: |\n  rule extra:\n    {EFFECT}\nname: Extra\n"
    assert total(add_ten_and_double(tiny_files(RULES, MANIFEST, house_rules={"extra": house_rule}))) == 22
