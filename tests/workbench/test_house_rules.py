"""All that a house rule can do, and `--set` on a card's field, through the command line."""

import json
import re
from pathlib import Path

import pytest

from command_line import game_folder, run, run_json
from rulewright.engine import load_game
from rulewright.workbench.games import find_game

RULES = """
    phase game:
      for player in players: player.side = if player.seat is 1 then sun else moon
      gather
      finish

    phase gather:
      for gem in mine: total += gem.worth

    phase finish: end game "Counted" won by [player in players where player.side is victors]

    value victors = sun

    report total = total + bonus
"""
MANIFEST = """
    players: 2 to 3
    options: {bonus: {default: 0}}
    types: {sky: [sun, moon]}
    fields: {total: number}
    kinds:
      player: {fields: {side: sky}}
      gem: {starts_in: mine, active_in: [mine], fields: {worth: number, marks: list of number}}
    zones: {mine: {holds: gem, seen_by: everyone}}
"""
GEMS = "gem: [{id: ruby, worth: 1}, {id: blue-opal, worth: 10}]"
HOUSE_RULES = {
    "option": "set: {bonus: 100}",
    "added": "cards: {gem: [{id: jade, worth: 1000}]}",
    "changed": "change: {ruby: {worth: 2}}",
    "rival": "change: {ruby: {worth: 3}}",
    "removed": "remove: [ruby]",
    "effect": "change: {blue-opal: {effect: 'after gather: total += 5'}}",
    "step": "rules: |\n  event tax: total -= 4\n  rule taxed:\n    before finish: tax\n",
    "replaced": "rules: 'replace phase gather: total = 7'",
    "things": """
        kinds: {map: {starts_in: shelf, fields: {finds: number}}}
        zones: {shelf: {holds: map, seen_by: everyone}}
        fields: {found: {type: number, default: 20}}
        cards: {map: [{id: chart, finds: 30}]}
        rules: |
          rule mapped:
            after gather: total += found + first(shelf).finds
    """,
    "turncoat": "rules: |\n  rule turncoat:\n    after gather: seats[3].side = sun\n",
    "upset": "rules: 'replace value victors = moon'",
    "stale": "rules: 'replace phase gathering: total = 7'",
    "duel": "players: 2",
    "crowd": "players: 3",
    "open": "players: 2 to 3",
}


@pytest.fixture
def mine(tmp_path):
    return game_folder(tmp_path / "mine", RULES, MANIFEST, GEMS, house_rules=HOUSE_RULES)


@pytest.mark.parametrize(
    ("words", "total", "wins"),
    [
        ("--with option", 111, [1, 0, 0]),
        ("--with added --with changed", 1012, [1, 0, 0]),
        ("--with removed --with effect", 15, [1, 0, 0]),
        ("--with step --with replaced --with things", 53, [1, 0, 0]),
        ("--with turncoat", 11, [1, 0, 1]),
        ("--with turncoat --with upset", 11, [0, 1, 0]),
        ("--set ruby.worth=-5 --set blue_opal.copies=3 --set bonus=1", 26, [1, 0, 0]),
        ("--with changed --with added --set ruby.worth=5 --set jade.worth=0", 15, [1, 0, 0]),
    ],
)
def test_house_rules_and_settings_stack(mine, words, total, wins):
    found = run_json("sim", mine, "--games", 1, *words.split())
    assert (found["reports"]["total"]["mean"], found["wins"]) == (total, wins)


@pytest.mark.parametrize(
    ("words", "places"),
    [
        ("--with changed --with rival", {"changed.yaml", "rival.yaml"}),
        ("--with changed --with rival --set ruby.worth=9", {"changed.yaml", "rival.yaml"}),
        ("--with changed --with removed", {"changed.yaml", "removed.yaml"}),
        ("--with removed --set ruby.worth=9", {"removed.yaml", "--set"}),
        ("--with crowd --with duel", {"crowd.yaml", "duel.yaml"}),
        ("--with duel --players 3", {"game.yaml", "duel.yaml"}),
        ("--with stale", {"stale.yaml", "game.rules"}),
    ],
)
def test_a_conflict_names_both_places(mine, words, places):
    result = run("sim", mine, *words.split())
    assert result.exit_code and set(re.findall(r"([\w.-]+):\d+:\d+", result.stderr)) == places


def test_the_two_ways_to_choose_enemies_clash():
    (clash,) = run_json("sim", "exams", "--with", "underdog-first", "--with", "secret-picks", exit_code=1)[
        "diagnostics"
    ]
    assert clash["code"] == "clash" and clash["file"].endswith("underdog-first.yaml")
    assert clash["notes"][0]["file"].endswith("secret-picks.yaml")


@pytest.mark.parametrize("command", ["describe", "test", "sim", "play"])
@pytest.mark.parametrize(
    ("setting", "message"),
    [("rubi.worth=1", "`ruby`"), ("ruby.wort=1", "`worth`"), ("ruby.worth=a: {b", "whole number")],
)
def test_a_bad_card_setting_is_a_wrong_call(mine, command, setting, message):
    result = run(command, mine, "--set", setting)
    assert result.exit_code == 2 and message in result.output


def test_the_manuals_own_rules_fit_their_games(tmp_path):
    manual = (Path(__file__).parents[2] / "docs" / "house-rules.md").read_text(encoding="utf-8")
    for name, text in re.findall(r"^```yaml (\S+)\n(.*?)^```", manual, re.MULTILINE | re.DOTALL):
        (tmp_path / name).write_text(text, encoding="utf-8")
    assert "rounds_sat_out" in load_game(find_game("hunted"), [tmp_path / "sitting-out.yaml"]).checked.reports
    assert (
        "farming"
        in load_game(find_game("exams"), ["generous-examiner", tmp_path / "farmers.yaml"]).checked.rules
    )


def test_check_reports_a_bad_card_setting(mine):
    (fault,) = run_json("check", mine, "--set", "ruby.wort=1", exit_code=1)["diagnostics"]
    assert fault["file"] == "--set" and "`worth`" in fault["hint"]


def test_a_setting_can_be_text_or_a_list(mine):
    text = 'Worth: "lots" # really'
    found = run_json("describe", mine, "ruby", "--set", f"ruby.text={text}", "--set", "ruby.marks=[1, 2]")
    assert found["matches"][0]["text"] == text and found["matches"][0]["fields"]["marks"] == [1, 2]


def test_a_save_keeps_a_card_setting(mine, tmp_path):
    save = tmp_path / "match.json"
    assert run("play", mine, "--seats", "random", "--set", "ruby.worth=5", "--save", save).exit_code == 0
    assert "worth: 5" in json.dumps(json.loads(save.read_text())["revisions"][0]["house_rules"])
    assert run_json("replay", save)["house_rules"] == ["--set ruby.worth=5"]
