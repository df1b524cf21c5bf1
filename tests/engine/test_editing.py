"""Changes made by hand in the middle of a match."""

import pytest

from rulewright.engine import CallError, ContentError, RecordError, carry_on, load_match
from rulewright.engine.stepping import FieldSet, Moved
from support import tiny_game

MANIFEST = """
    players: 2
    types: {metal: [gold, tin]}
    kinds:
      player:
        fields:
          score: number
          coins: {type: number, per: metal}
          plan: {type: number, seen_by: owner}
      tool:
        starts_in: shed
        active_in: [belt]
        fields: {size: {type: number, default: 1}}
    zones:
      shed: {holds: tool, seen_by: everyone}
      belt: {holds: tool, per: player, seen_by: everyone}
      inside: {holds: tool, per: tool, seen_by: everyone}
"""
RULES = """
    phase game:
      for player in players: player chooses up to 3 actions during work
      end game "Done"

    action rest during work:
      me.score += 1
"""
TOOLS = """
    tool:
      - id: axe
        effect: |
          action chop during work:
            only if me.coins[tin] > 0
            me.score += 10
"""


@pytest.fixture
def match():
    return tiny_game(RULES, MANIFEST, TOOLS).start(seed=1)


def keys(match):
    return {option.key for option in match.options()}


def arm(match):
    match.edit(Moved("axe", "p1.belt"))
    match.edit(FieldSet("p1", "coins[tin]", "2"))


def test_the_open_choice_is_asked_again_and_an_edit_can_be_undone(match):
    arm(match)
    assert keys(match) == {"axe.chop", "rest", "done"}
    assert match.log() == ("By hand: Axe → Player 1's belt", "By hand: Player 1's coins (tin) is set to 2.")
    match.undo()
    assert keys(match) == {"rest", "done"}


def test_edits_are_saved_and_replayed(match, tmp_path):
    arm(match)
    match.choose(next(option for option in match.options() if option.key == "axe.chop"))
    match.save(tmp_path / "save.json")
    loaded = load_match(tmp_path / "save.json")
    assert loaded.view(1) == match.view(1) and loaded.view().players[0].fields[0].value == 10


def test_an_edit_that_the_new_rules_lack_is_a_step_that_does_not_fit(match):
    arm(match)
    with pytest.raises(RecordError, match=r"Step 2 .* made by hand"):
        carry_on(match, tiny_game(RULES, MANIFEST.replace("tin", "zinc"), TOOLS.replace("tin", "zinc")))


def test_a_secret_field_stays_secret(match):
    match.edit(FieldSet("p1", "plan", "77"))
    assert match.log(2) == ("By hand: something secret is changed.",)


@pytest.mark.parametrize(
    ("edit", "complaint"),
    [
        (FieldSet("p3", "score", "1"), "nothing called `p3`"),
        (FieldSet("p1", "scor", "1"), "`score`"),
        (FieldSet("p1", "score", "1000000000"), "whole number"),
        (FieldSet("axe", "size", "2"), "edit its file"),
        (FieldSet("game", "start_player", "axe"), "is not a player"),
        (Moved("p1", "shed"), "cannot be put"),
        (Moved("axe", "axe.inside"), "inside itself"),
    ],
)
def test_a_wrong_edit_changes_nothing(match, edit, complaint):
    before = match.position()
    with pytest.raises(CallError, match=complaint):
        match.edit(edit)
    assert match.position() == before and not match.steps


@pytest.mark.parametrize(
    ("section", "complaint"),
    [
        ("colours: {ax: red}", "Did you mean `axe`"),
        ("colours: {axe: url(x)}", "red, orange"),
        ("icons: {sise 2: Q}", "Did you mean `size`"),
        ("piles: [shad]", "to draw as a pile"),
    ],
)
def test_a_look_for_something_that_is_not_there_is_a_fault(section, complaint):
    with pytest.raises(ContentError, match=complaint):
        tiny_game(RULES, f"{MANIFEST}    table:\n      {section}\n", TOOLS)
