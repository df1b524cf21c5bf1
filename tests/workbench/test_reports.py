"""What `sim` adds to its figures, and the files that reports go to."""

import csv
import json
import re
import shlex
from html.parser import HTMLParser

import pytest

from command_line import game_folder, run, run_json

# The first seat wins unless the die shows at most the number of players.
RULES = """
    phase game:
      for player in players: draw from camp to player.party
      roll = random(1 to 10)
      repeat roll times: seats[1] chooses step from [1, 2]
      if roll <= player_count: end game "Caught" won by seats[2]
      end game "Away" won by seats[1]

    report hero(player) = first(player.party)
    report roll = roll
"""
MANIFEST = """
    players: 2 to 4
    fields: {roll: number}
    kinds: {hero: {starts_in: camp}}
    zones:
      camp: {holds: hero, seen_by: everyone}
      party: {holds: hero, per: player, seen_by: everyone}
"""
NAMES = ["<script>alert(1)</script>", "=SUM(A1)", "$\\frac{{a$ & 龍", '-1, "two"']
HEROES = json.dumps({"hero": [{"id": f"hero-{n}", "name": name} for n, name in enumerate(NAMES)]})


@pytest.fixture
def chase(tmp_path):
    return game_folder(tmp_path / "chase", RULES, MANIFEST, HEROES)


class Parsed(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.links, self.texts = [], [], []
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.links += [value for name, value in attributes if name.endswith(("href", "src"))]

    def handle_data(self, text):
        self.texts.append((self.tags[-1:], text))


def test_the_page_stands_alone_and_names_stay_text(chase, tmp_path):
    labels = [group["label"] for group in run_json("sim", chase)["by_player_report"]["hero"]]
    assert run("sim", chase, "--report", tmp_path / "page.html").exit_code == 0
    page = Parsed((tmp_path / "page.html").read_text(encoding="utf-8"))
    assert page.tags.count("svg") >= 3 and "script" not in page.tags
    assert page.links and all(link.startswith("#") for link in page.links)
    assert labels[0] == NAMES[0]
    assert all((["th"], label) in page.texts for label in labels)


def test_csv_and_json_hold_the_figures_and_no_formula(chase, tmp_path):
    found = run_json("sim", chase, "--report", tmp_path / "a.csv", "--report", tmp_path / "a.json")
    assert json.loads((tmp_path / "a.json").read_text()) == {"type": "rulewright report", **found}
    with (tmp_path / "a.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = [
            row for row in csv.DictReader(file) if (row["section"], row["column"]) == ("By hero", "win rate")
        ]
    groups = found["by_player_report"]["hero"]
    assert [row["row"] for row in rows] == [NAMES[0], f"'{NAMES[1]}", groups[2]["label"], f"'{NAMES[3]}"]
    assert [[float(row[key]) for key in ("value", "low", "high")] for row in rows] == [
        list(group["win"].values()) for group in groups
    ]


@pytest.mark.parametrize("name", ["report.html", "report.json", "report.CSV"])
def test_only_an_earlier_report_is_overwritten(chase, tmp_path, name):
    path = tmp_path / name
    assert run("sim", chase, "--games", 1, "--report", path).exit_code == 0
    first = path.read_bytes()
    assert run("compare", chase, chase, "--games", 7, "--report", path).exit_code == 0
    assert path.read_bytes() != first
    path.write_text("My notes")
    result = run("sim", chase, "--report", path)
    assert (result.exit_code, result.stdout, path.read_text()) == (2, "", "My notes")


@pytest.mark.parametrize(("name", "message"), [("a.pdf", "ends in"), ("gone/a.csv", "no folder")])
def test_a_bad_destination_is_refused_before_any_game(chase, tmp_path, name, message):
    result = run("sim", chase, "--report", tmp_path / name)
    assert (result.exit_code, result.stdout) == (2, "") and message in result.stderr


def test_each_player_count_is_measured(chase):
    found = run_json("sim", chase, "--players", "all", "--games", 5000)
    rates = {each["players"]: each["by_seat"][1]["win"]["rate"] for each in found["by_player_count"]}
    assert rates == pytest.approx({2: 0.2, 3: 0.3, 4: 0.4}, abs=0.025) and found["players"] == 4
    assert "3 players, Seat 2" in run("sim", chase, "--players", "4,3").stdout


def test_the_games_to_watch_are_what_they_are_said_to_be(chase):
    games = run_json("sim", chase, "--players", 2)["telling_games"]
    for why, told in (("Fewest decisions (1)", "Caught"), ("Most roll (10)", "Away"), ("“Caught”", "Caught")):
        (command,) = (game["command"] for game in games if why in game["why"])
        assert told in run(*shlex.split(command)[1:]).stdout


def test_only_real_gaps_stand_out(chase, tmp_path):
    assert "The seat matters" in run_json("sim", chase)["findings"][0]
    fair = game_folder(
        tmp_path / "fair", 'phase game: end game "Drawn" won by random(players)', "players: 16"
    )
    findings = [run_json("sim", fair, "--seed", seed, "--games", 500)["findings"] for seed in range(10)]
    assert findings == [["No seat wins clearly more often than another."]] * 10


def test_the_answer_comes_first_and_outliers_are_marked(chase):
    """With four players, seat 1 wins 60% and seat 2 40%, where a fair share is 25%."""
    _, answer, *sections = run("sim", chase, columns=120).stdout.split("\n\n")
    assert "Clearly above average: Seat 1, Seat 2." in answer and "below average: Seat 3, Seat 4." in answer
    (seats,) = (section for section in sections if section.startswith("Win rate by seat"))
    assert re.findall(r"Seat \d.* ([▲▼])", seats) == list("▲▲▼▼")
    assert "“likely range”: " in sections[0]
