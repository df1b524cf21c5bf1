"""Goals for a game's balance. Every true value follows from the rules here."""

import json
from pathlib import Path

import pytest
from benchmarks.goal_edges import false_failures_of_made_up_bots
from markdown_it import MarkdownIt

from command_line import game_folder, run, run_json

# The guards win `odds` games in 100, and ten more with three players. A game has 10 to 14 rounds, so 12 on average.
RAID = """
    phase game:
      for player in players: player.side = if player.seat is 1 then guards else raiders
      rounds = random(10 to 14)
      if random(1 to 100) <= stalls: end game "Stalled" unfinished
      if random(1 to 100) <= odds + 10 * (player_count - 2): end game "Held" won by seats[1]
      end game "Stormed" won by players without seats[1]
    report side(player) = player.side
    report rounds = rounds
    report always = 3
"""
MANIFEST = """
players: 2 to 3
options: {odds: {default: 50}, stalls: {default: 0}}
types: {camp: [guards, raiders]}
fields: {rounds: number}
kinds: {player: {fields: {side: camp}}}
"""
SWEEP = '  seats[1].side = raiders\n      end game "Stormed" won by players'


def raid(folder, *goals):
    return game_folder(folder, RAID, f"{MANIFEST}goals: {json.dumps(goals)}\n")


def verdicts(folder, *words, exit_code=0):
    return [goal["verdict"] for goal in run_json("goals", folder, *words, exit_code=exit_code)["goals"]]


def test_goals_are_read_as_a_designer_writes_them(tmp_path):
    meant = {
        "guards win 40-70%": (0.4, 0.7),
        "The Guards win between 40% and 70% of games": (0.4, 0.7),
        "each side wins 30 – 70%": (0.3, 0.7),
        "each seat at least 30%": (0.3, None),
        "p3 wins over 30%": (0.3, None),
        "10 to 14 rounds": (10, 14),
        "at most 12.5 rounds a game": (None, 12.5),
        "always is 3 to 3": (3, 3),
        "unfinished at most 0%": (None, 0),
        "Held under 70%.": (None, 0.7),
    }
    found = run_json("goals", raid(tmp_path, *meant))["goals"]
    assert {g["goal"]: (g["least"], g["most"]) for g in found} == meant
    assert {goal["verdict"] for goal in found} == {"met"}
    assert [len(goal["checks"]) for goal in found[1:5]] == [2, 4, 5, 1]


def test_a_clear_miss_fails_and_an_edge_is_too_close_to_call(tmp_path):
    folder = raid(tmp_path, "guards win 45 to 55%", {"goal": "guards win 40 to 50%", "players": 2})
    assert verdicts(folder, exit_code=1) == ["missed", "too close to call"]
    assert verdicts(folder, "--players", 2) == ["met", "too close to call"]
    text = run("goals", folder, columns=120).stdout
    assert text.split("\n\n")[1].startswith("1 of 2 goals clearly missed") and "(guards, 3 players)" in text


def test_a_game_that_nobody_finishes_misses_its_win_rate(tmp_path):
    assert verdicts(raid(tmp_path, "guards 45-55%"), "--set", "stalls=100", "--games", 200, exit_code=1) == [
        "missed"
    ]


def test_a_side_that_nobody_is_ever_on_is_not_judged(tmp_path):
    rules = RAID.replace('  end game "Stormed" won by players without seats[1]', SWEEP)
    manifest = MANIFEST.replace("raiders]", "raiders, ghosts]") + "goals: [each side wins 30 to 70%]"
    result = run("goals", game_folder(tmp_path, rules, manifest))
    assert result.exit_code == 0 and "came up too seldom: ghosts." in result.stdout


def test_a_goal_can_name_its_bot(tmp_path):
    rules = """
        phase game:
          seats[1] chooses door from [1 to 4]
          if door is 4: end game "Found" won by players
          end game "Missed"
        advice game.door = door
    """
    goals = [{"goal": "win at least 95%", "bot": "guided"}, "the players win 20 to 30%"]
    folder = game_folder(tmp_path, rules, f"players: 1\ngoals: {json.dumps(goals)}")
    assert verdicts(folder, "--bot", "random") == ["met", "met"]


@pytest.mark.parametrize(
    ("goal", "message"),
    [
        ("be fun", "needs a figure, and a range"),
        ("gaurds win 45-55%", "no figure called"),
        ("guards win 45-55", "is a share"),
        ("guards win 45-155%", "is a share"),
        ("10-14% rounds", "Leave out the `%`"),
        ("14 to 10 rounds", "from low to high"),
        ("each team wins 45-55%", "Use `seat` or `side`."),
        ("no spell beyond 8 points", "no cards of a kind called `spell`"),
        ({"goal": "10-14 rounds", "players": 5}, "for 2 to 3 players"),
        ({"goal": "p3 wins 1-9%", "players": 2}, "no figure called"),
        ({"goal": "10-14 rounds", "bot": "clever"}, "`learned`, `guided`"),
        ({"guards": "45-55%"}, "needs `goal`"),
    ],
)
def test_check_says_what_is_wrong_with_a_goal(tmp_path, goal, message):
    for command in ("check", "goals"):
        result = run(command, raid(tmp_path, goal), columns=200)
        assert result.exit_code == 1 and message in result.output and "game.yaml:9:" in result.output


def test_a_game_with_no_goals_passes_and_is_told_how_to_write_them(tmp_path):
    result = run("goals", game_folder(tmp_path, RAID, MANIFEST))
    assert result.exit_code == 0 and "`goals:`" in result.stdout


def test_the_summary_is_markdown_in_which_names_stay_text(tmp_path):
    name = "<b>@all</b> | *x* [y](z) `q` #1 www.example.com"
    folder, path = raid(tmp_path / "raid", "guards win 45 to 55%"), tmp_path / "goals.md"
    manifest = Path(folder, "game.yaml")
    manifest.write_text(manifest.read_text().replace("Tiny", json.dumps(name)))
    assert [run("goals", folder, "--report", path).exit_code for _ in range(2)] == [1, 1]
    tokens = MarkdownIt().enable("table").parse(path.read_text("utf-8"))
    texts = [[(part.type, part.content) for part in token.children] for token in tokens if token.children]
    assert texts[0] == [("text", name.replace("@", "@\u2060").replace("#", "#\u2060"))]
    assert [("text", "▲ missed")] in texts and "table_open" in [token.type for token in tokens]


def test_editing_goals_leaves_a_bot_file_fitting(tmp_path):
    from rulewright.engine import load_game
    from rulewright.engine.bots.learned.bot import fingerprints

    def prints(manifest):
        return fingerprints(load_game(game_folder(tmp_path, RAID, manifest)).program, None)

    goals = "\n# What we want\ngoals:\n  - 10 to 14 rounds\n\n  # Fair\n  - goal: guards 45-55%\n"
    assert (
        prints(MANIFEST) == prints(MANIFEST + goals) == prints(MANIFEST.replace("types:", f"{goals}types:"))
    )
    assert prints(MANIFEST + goals)[1] != prints(MANIFEST + goals + "text: More.\n")[1]


def test_the_luck_of_training_seldom_fails_a_goal_on_its_edge():
    assert false_failures_of_made_up_bots(spread=0.1, runs=4, trials=100) <= 0.05
    assert false_failures_of_made_up_bots(spread=0.1, runs=1, trials=100) > 0.2


def test_search_is_refused_for_cards_before_anything_is_trained(tmp_path):
    manifest = "players: 2\nkinds: {card: {}}\ngoals: [p1 wins over 40%, no card beyond 8 points]"
    folder = game_folder(
        tmp_path,
        'phase game: start_player chooses n from [1, 2]; end game "Done"',
        manifest,
        "card: [{id: a}, {id: b}]",
    )
    result = run("goals", folder, "--bot", "search", columns=200)
    assert result.exit_code == 2 and "too many games" in result.output and "Training" not in result.output
