import re
from pathlib import Path

import pytest

from command_line import game_folder, run, run_json
from rulewright.dsl import read_game_files
from rulewright.workbench.describe.display import print_in_full
from rulewright.workbench.describe.index import Glossary
from rulewright.workbench.games import bundled_games

RULES = """\
phase game:
  for player in players: turn(player)
  scoring
  end game "Over"

phase turn(player):
  player chooses card from deck
  strike(player, 1)
  player may choose action during main

phase scoring:
  for player in players: turn(player)

# Hurts the one who strikes.
event strike(player, amount):
  player.life -= amount + power(player)

# How hard a player hits.
value power(player) = start

effect sharp(amount):
  modify power(player) if player is me: add amount

rule mercy:
  forbid strike if player.life < 2

action nap during main:
  me.life += 1

advice turn.card = card.cost
"""
MANIFEST = """\
players: 2 to 3
options:
  start: {default: 3, min: 1, text: The first power.}
types: {suit: [sun, moon]}
kinds:
  player: {fields: {life: number}}
  card:
    starts_in: deck
    active_in: [hand]
    fields: {cost: number, suit: {type: suit, default: sun}}
zones:
  deck: {holds: card, seen_by: everyone}
  hand: {holds: card, per: player, seen_by: owner}
"""
CARDS = """\
card:
  - {id: iron-sword, cost: 2, text: "[bold]Pay {cost}.\\e[2J", effect: sharp(2)}
  - id: curse
    cost: 0
    effect: |
      after turn:
        until scoring ends:
          before strike: me.life += power(me)
"""
HOUSE_RULES = {
    "brutal": "text: Hit harder.\nchange: {iron-sword: {cost: 9}}\nrules: |\n  replace value power(player) = 7\n",
    "torn": "text: [",
}


@pytest.fixture
def folder(tmp_path):
    return game_folder(tmp_path, RULES, MANIFEST, CARDS, HOUSE_RULES)


def uses(folder, name):
    (found,) = run_json("describe", folder, name)["matches"]
    return {(use["how"], use["sort"], use["name"]) for use in found["uses"]}


def test_the_flow_is_a_tree_in_the_order_of_play(folder):
    lines = run("describe", folder).stdout.split("Flow")[1].split("\n\n")[0].splitlines()[1:]
    assert [re.sub(r" +rules/game.rules:", " @", line) for line in lines] == [
        "  game @1",
        "  ├ turn(player) @6",
        "  │     raises strike",
        "  └ scoring @11",
        "    └ turn(player) (see above)",
    ]


@pytest.mark.parametrize(
    "expected",
    [
        "strike(player, amount: number) rules/game.rules:15 Hurts the one who strikes.",
        "power(player) → number rules/game.rules:19 How hard a player hits.",
        "sharp(amount: number) rules/game.rules:21",
        "mercy (forbid strike)",
        "main (nap)",
        "nap during main (no advice)",
        "turn.card → card rules/game.rules:7",
        "start = 3 (at least 1) game.yaml:5 The first power.",
        "suit: sun, moon",
        "card (2 cards, active in hand) game.yaml:9 cost: number suit: suit",
        "player.hand: list of card, seen by owner",
        "brutal house-rules/brutal.yaml:1 Hit harder.",
        "torn house-rules/torn.yaml:1 This file has faults.",
    ],
)
def test_the_overview_lists(folder, expected):
    assert expected in " ".join(run("describe", folder).stdout.split())


def test_json_gives_types_and_places(folder):
    found = run_json("describe", folder)
    (strike,) = found["events"]
    assert strike["parameters"] == [
        {"name": "player", "type": "player"},
        {"name": "amount", "type": "number"},
    ]
    assert (Path(strike["file"]).resolve(), strike["line"]) == (folder / "rules/game.rules", 15)
    assert (found["players"], found["values"][0]["result"], found["options"][0]["default"]) == (
        [2, 3],
        "number",
        3,
    )


def test_a_name_shows_all_that_hooks_or_uses_it(folder):
    assert uses(folder, "strike") == {
        ("raised", "phase", "turn"),
        ("hooked", "rule", "mercy"),
        ("hooked", "card", "curse"),
    }
    assert uses(folder, "power") == {
        ("used", "event", "strike"),
        ("hooked", "card", "iron-sword"),
        ("used", "card", "curse"),
    }
    assert uses(folder, "sharp") == {("used", "card", "iron-sword")}
    assert uses(folder, "start") == {("used", "value", "power")}
    assert uses(folder, "cost") == {("used", "advice", "turn.card"), ("used", "card", "iron-sword")}
    assert uses(folder, "main") == {("used", "phase", "turn"), ("hooked", "action", "nap")}
    changers = {("changed", "event", "strike"), ("changed", "action", "nap"), ("changed", "card", "curse")}
    assert uses(folder, "life") == {*changers, ("used", "rule", "mercy")}


def test_the_source_is_whole_and_stops_at_its_end(folder):
    (strike,) = run_json("describe", folder, "strike")["matches"]
    assert strike["source"] == "event strike(player, amount):\n  player.life -= amount + power(player)"
    assert "forbid strike if player.life < 2" in run("describe", folder, "strike").stdout


def test_a_card_shows_its_fields_and_its_text_as_text(folder):
    text = run("describe", folder, "Iron_Sword").stdout
    assert all(line in text for line in ("[bold]Pay 2.\ufffd[2J", "cost: 2", "suit: sun", "effect: sharp(2)"))


def test_house_rules_change_what_is_described(folder):
    assert "power(player) = 7" in run("describe", folder, "power", "--with", "brutal").stdout
    assert "cost: 9" in run("describe", folder, "iron-sword", "--with", "brutal").stdout
    assert "brutal (in use)" in run("describe", folder, "--with", "brutal").stdout


@pytest.mark.parametrize(
    ("name", "hint"), [("stirke", "Did you mean `strike`?"), ("qqq", "Leave the name out")]
)
def test_an_unknown_name_is_a_wrong_call(folder, name, hint):
    result = run("describe", folder, name)
    assert result.exit_code == 2 and hint in result.stderr


def test_a_phase_that_starts_itself_ends_the_branch(tmp_path):
    folder = game_folder(tmp_path, "phase game: bounce\nevent bounce: game\nphase spare: bounce")
    flow = [(line["phase"], line["depth"], line["repeated"]) for line in run_json("describe", folder)["flow"]]
    assert flow == [("game", 0, False), ("game", 1, True), ("spare", 0, False), ("game", 1, True)]


@pytest.mark.parametrize("game", bundled_games())
def test_every_name_of_a_bundled_game_can_be_shown(game, capsys):
    lines = run("describe", game).stdout.splitlines()
    assert max(len(line) for line in lines if not line.startswith("Files are in")) <= 80
    glossary = Glossary(read_game_files(bundled_games()[game]), bundled_games()[game])
    for term in glossary.terms:
        print_in_full([term], glossary)
        assert capsys.readouterr().out.startswith(f"{term.sort} {term.name}")


def test_an_option_shows_the_value_that_it_is_set_to():
    assert run_json("describe", "hunted", "tie", "--set", "tie=reroll")["matches"][0]["default"] == "reroll"
    assert run_json("describe", "hunted", "tie")["matches"][0]["default"] != "reroll"
    refused = run("describe", "hunted", "--set", "tie=never")
    assert refused.exit_code == 2 and "`tie` should be" in refused.output
