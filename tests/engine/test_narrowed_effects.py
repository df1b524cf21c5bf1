"""What an effect has in its brackets is short for a test of that parameter."""

import pytest

from rulewright.dsl.checking.warnings import find_warnings
from support import tiny_game

MANIFEST = """
players: 2
types: {colour: [red, blue]}
kinds:
  card: {starts_in: camp, active_in: [camp], fields: {colour: {type: colour, default: red}}}
zones: {camp: {holds: card, seen_by: everyone}, yard: {holds: card, seen_by: everyone}}
"""
RULES = """
value power(card, colour, amount) = 0
phase game:
  move ox to yard
  %s
  for card in [chief, owl, ox] plus [card in camp where card is rat]: say "{power(card, card.colour, 2)}"
  end game "Done"
"""
CARDS = "card: [{id: chief, effect: '%s'}, {id: owl, colour: blue}, {id: ox}, {id: rat, copies: 2}]"


@pytest.mark.parametrize(
    ("brackets", "chief_owl_ox_rats"),
    [
        ("(card, colour)", "11111"),
        ("(this)", "10000"),
        ("(rat)", "00011"),
        ("(camp)", "11011"),
        ("(camp without this)", "01011"),
        ("(camp without this without rat)", "01000"),
        ("(every card without camp)", "00100"),
        ("([ox, rat])", "00111"),
        ("(other in camp where other.colour is blue)", "01000"),
        ("(camp, red) if card is not rat", "10000"),
        ("(card, blue, 2)", "01000"),
        ("(card, colour, 3 to 5)", "00000"),
    ],
)
def test_brackets_say_what_it_applies_to(brackets, chief_owl_ox_rats):
    game = tiny_game(RULES % "", MANIFEST, CARDS % f"modify power{brackets}: add 1")
    assert "".join(game.start().view().log[:5]) == chief_owl_ox_rats


LASTING = "for %s in yard:\n    until game ends: modify power(%s): add 1"


@pytest.mark.parametrize(("name", "powers", "warnings"), [("chosen", "00100", 0), ("card", "11111", 1)])
def test_a_name_from_outside_narrows_it_unless_it_is_the_parameters_own(name, powers, warnings):
    game = tiny_game(RULES % (LASTING % (name, name)), MANIFEST, CARDS % "")
    assert "".join(game.start().view().log[:5]) == powers
    assert [warning.code for warning in find_warnings(game.checked)].count("applies-to-all") == warnings
