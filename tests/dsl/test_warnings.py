import re

import pytest

from rulewright.dsl import check_game
from rulewright.dsl.checking.warnings import find_warnings
from rulewright.dsl.source import SourceFile
from support import tiny_files

START = 'phase game:\n  {}\n  end game "Done"\n'
IDLE = START.format('say "Hello"')
POT = "fields: {pot: number}"
CARDS = """
kinds:
  card: {starts_in: deck, active_in: [hand], fields: {cost: {type: number, default: 1}}}
zones:
  deck: {holds: card, seen_by: everyone}
  hand: {holds: card, per: player, seen_by: owner}
"""
DEAL = START.format("for card in deck: move card to start_player.hand")
COUNT = START.format("let n = sum(card.cost for card in deck)")
EFFECT = "card: [{id: a, effect: forbid game}]"
TWO_THINGS = "event roll(face): stop\nrule r: after roll if face is 1 {} face is 2: stop\n"


def warned(rules, manifest="", cards="", house_rule="", scenario=""):
    game = check_game(tiny_files(rules, f"players: 2\n{manifest}", cards))
    found = find_warnings(game, [SourceFile("h.yaml", house_rule)], [SourceFile("s.yaml", scenario)])
    assert all(warning.severity == "warning" for warning in found)
    return [f"{warning.code} {re.match(r'[a-z]+', warning.span.text)[0]}" for warning in found]


@pytest.mark.parametrize("change", ["replace estimate round = standing(me)", "remove estimate round"])
def test_a_house_rule_about_an_estimate_that_has_gone_still_opens(change):
    game = check_game(tiny_files(IDLE, house_rules={"h": f"rules: {change}"}))
    assert [(found.code, found.span.text) for found in find_warnings(game)] == [("unused-estimate", "round")]


def test_only_the_files_asked_for_are_warned_of():
    files = tiny_files(IDLE + "value old = 1", house_rules={"h": "rules: value new = 2"})
    game = check_game(files)
    assert {warning.span.text for warning in find_warnings(game)} == {"old", "new"}
    assert [warning.span.text for warning in find_warnings(game, within=files.house_rules.values())] == [
        "new"
    ]


@pytest.mark.parametrize(
    ("game", "expected"),
    [
        ((IDLE + "event heal: stop",), "never-raised heal"),
        ((IDLE + "estimate game = 50",), "unused-estimate game"),
        ((IDLE + "phase dusk: dusk",), "never-raised dusk"),
        ((IDLE + "event a: b\nevent b: stop",), "never-raised a"),
        ((IDLE + "value luck = 1\nrule r: modify luck: add 1",), "unused-value luck"),
        ((IDLE, POT), "unused-field pot"),
        ((IDLE, POT, "", "# pot", "- name: the pot"), "unused-field pot"),
        ((IDLE, POT + " # allow unused-value"), "unused-field pot"),
        ((START.format("pot += 1"), POT + "\ntable: {hide: [pot]}"), "unused-field pot"),
        ((DEAL, CARDS), "unused-field cost"),
        ((IDLE, "options: {goal: {default: 1}}"), "unused-option goal"),
        ((COUNT, CARDS, EFFECT), "dead-effect hand"),
        ((START.format("roll(1)") + TWO_THINGS.format("and"),), "dead-effect after"),
        ((START.format("stop"),), "unreachable end"),
        ((START.format('if player_count is 2: stop\n  else: end game "Odd"'),), "unreachable end"),
    ],
)
def test_one_mistake_gets_one_warning(game, expected):
    assert warned(*game) == [expected]


@pytest.mark.parametrize(
    "game",
    [
        (START.format('say "{pot}"'), POT),
        (START.format("pot += 1"), POT),
        (IDLE + "report pot = pot", POT),
        (IDLE, POT, "", "rules: |\n  report big = pot"),
        (IDLE, POT, "", "", "- steps: [{expect: pot is 0}]"),
        (IDLE, POT + " # allow unused-value, unused-field"),
        (IDLE + "# allow never-raised\nevent heal: stop",),
        (IDLE + "value luck = 1", "table: {show: [luck]}"),
        (IDLE + "event heal: stop\neffect mending: after game: heal",),
        (START.format("start_player may heal") + "event heal: stop",),
        (START.format("until game ends: after game: heal") + "event heal: stop",),
        (START.format("start_player chooses n from 1 to 2") + "value luck = 1\nadvice game.n = luck",),
        (DEAL, CARDS, "card: [{id: a, text: 'Costs {cost}', effect: forbid game}]"),
        (IDLE, CARDS, "card: [{id: a}]"),
        (DEAL, CARDS + "print: {kinds: {card: {show: [cost]}}}"),
        (COUNT, CARDS, EFFECT, "rules: |\n  rule r: before game: draw from deck to start_player.hand"),
        (START.format("roll(1)") + TWO_THINGS.format("or"),),
        (START.format("if player_count is 2: stop"),),
    ],
)
def test_what_is_used_gets_none(game):
    assert warned(*game) == []


ARRIVING = """
event enters(player, card): move card to player.hand
event steals(player, card): move card to player.hand
event plays(player, card): enters(player, card); arrives(player, card)
event arrives(player, card): stop
event dies(card): move card to deck
phase game:
  for player in players:
    player chooses card from deck
    plays(player, card); dies(card)
    player chooses loot from next_player(player).hand: steals(player, loot)
  end game "Done"
"""


@pytest.mark.parametrize(
    ("effect", "is_dead"),
    [
        ("after enters if card is this: stop", True),
        ("before plays if player is me and this is card: stop", True),
        ("after plays if card is a: stop", True),
        ("after enters:\\n  if card is this: stop", True),
        ("after dies if card is this: stop", True),
        ("after arrives if card is this: stop", False),
        ("after enters if card is not this: stop", False),
        ("after steals if card is this: stop", False),
        ("before dies if card is this: stop", False),
    ],
)
def test_an_effect_on_the_event_that_brings_its_card_into_play_or_takes_it_out(effect, is_dead):
    found = warned(ARRIVING, CARDS, f'card: [{{id: a, effect: "{effect}"}}]', scenario="cost")
    assert found == [f"dead-effect {effect.split()[0]}"] * is_dead


@pytest.mark.parametrize(
    ("shape", "is_unjoined"),
    [('grid: ". .\\n . ."', True), ('grid: ". .\\n. ."', False), ('grid: "."', False)],
)
def test_a_board_on_which_no_tile_has_a_neighbour(shape, is_unjoined):
    manifest = f'kinds: {{tile: {{}}}}\nboards: {{map: {{holds: tile, legend: {{".": {{}}}}, {shape}}}}}'
    assert warned(IDLE, manifest) == ["no-neighbours map"] * is_unjoined


HIDING = """
fields: {trump: {type: card, default: none}}
kinds: {card: {starts_in: deck}, player: {fields: {charges: {type: number, seen_by: owner}, score: number}}}
zones:
  deck: {holds: card, seen_by: nobody}
  row: {holds: card, seen_by: everyone}
  hand: {holds: card, seen_by: nobody}
"""
ASK = "\n  p may fire: p.score += 1"
DRAWN = "draw from deck to row as card\n"


def leaks(steps, copies=3):
    steps = f"let p = start_player\nshuffle deck\n{steps}".replace("\n", "\n  ")
    rules = START.format(steps) + "event take: draw from hand to row"
    found = warned(rules, HIDING, f"card: [{{id: coin, copies: {copies}}}]")
    return [warning.removeprefix("leak ") for warning in found if warning.startswith("leak")]


@pytest.mark.parametrize(
    ("steps", "expected"),
    [
        ("repeat p.charges times:" + ASK, ["p"]),
        ("let n = 0\nrepeat until n >= p.charges:\n  n += 1" + ASK, ["n"]),
        ("let held = [c in hand where c is coin and p.charges > 0]\nfor c in held:" + ASK, ["held"]),
        ("repeat p.score times:" + ASK, []),
        ("repeat p.charges times:" + ASK.replace("may", "openly may"), []),
        ("for n in [1 to 3] where n <= p.charges:" + ASK, []),
        ("repeat until p.charges > 2:" + ASK + "\n  else: stop", []),
        ("repeat p.charges times:" + ASK + "\n  take", []),
    ],
)
def test_a_loop_that_asks_a_secret_number_of_times_is_a_leak(steps, expected):
    assert leaks(steps) == expected


@pytest.mark.parametrize(
    ("steps", "expected"),
    [
        (DRAWN + "trump = card\nmove card to hand", ["trump"]),
        (DRAWN + "trump = card\nmove trump to hand", ["trump"]),
        (DRAWN + "trump = card\nshuffle row under deck", ["trump"]),
        ("draw from deck to hand as card\ntrump = card", ["trump"]),
        (DRAWN + 'move card to hand\ntake\nsay "{card}"', ["say"]),
        (DRAWN + "trump = card", []),
        (DRAWN + "move card to hand\ntrump = none", []),
        (DRAWN + 'move card to hand\nsay "{card}"\ntake', []),
        (DRAWN + 'move card to hand\ndraw from deck to row\nsay "{card}"', []),
        (DRAWN + 'move card to hand\ntake\nreveal card\nsay "{card}"', []),
    ],
)
def test_pointing_at_a_copy_that_goes_through_a_hidden_zone_is_a_leak(steps, expected):
    assert leaks(steps) == expected
    assert leaks(steps, copies=1) == []
