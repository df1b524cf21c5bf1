"""Odds in the bundled games, and under each sort of rule."""

from collections import Counter
from fractions import Fraction
from itertools import product
from pathlib import Path

import pytest
from asking_odds import chances, only

from command_line import game_folder, run, run_json


@pytest.mark.parametrize(
    ("game", "name", "expected"),
    [("hunted", "Does a plain attack hit", "5/12"), ("tic-tac-toe", "both play at random", "737/1260")],
)
def test_the_known_figures(game, name, expected):
    assert f"exactly {expected}" in " ".join(run("odds", game, name).stdout.split())


def test_the_example_in_the_manual_from_a_file_of_ones_own(tmp_path):
    page = (Path(__file__).parents[2] / "docs" / "odds.md").read_text(encoding="utf-8")
    (tmp_path / "mine.yaml").write_text(page.split("```yaml\n")[1].split("```")[0])
    shown = page.split('dice"\n')[1].split("```")[0]
    assert run("odds", "exams", tmp_path / "mine.yaml", columns=120).stdout == shown


def test_gons_nine():
    """No Middle Ground leaves the faces 1, 2, 5 and 6, and best play rerolls the lower die."""
    faces, made = (1, 2, 5, 6), Counter()
    for first, second, *rerolls in product(faces, repeat=4):
        for face in rerolls:
            if first + second < 9:
                first, second = max(first, second), face
        made[first + second >= 9] += 1
    assert chances(only("exams", "two green dice, two reroll")) == Fraction(made[True], made.total())


def test_the_guided_bot_takes_an_action_with_no_advice_one_time_in_four(tmp_path):
    rules = """
        phase game: seats[1] chooses action during main; end game "Done"
        action work during main:
          with pay from [1, 2]
          total = pay
        action gamble during main:
          with stake from [3, 4, 5]
          total = stake
        advice work = 1
    """
    game_folder(tmp_path, rules, "players: 1\nfields: {total: number}")
    (tmp_path / "mine.yaml").write_text("- {name: tries, steps: [run: game], odds: total, bot: guided}")
    expected = dict.fromkeys((1, 2), Fraction(3, 8)) | dict.fromkeys((3, 4, 5), Fraction(1, 12))
    assert chances(only(tmp_path, tmp_path / "mine.yaml")) == expected


def test_best_play_puts_its_triggers_in_the_better_order(tmp_path):
    manifest = """
        players: 1
        order_triggers: yes
        fields: {total: number}
        kinds: {card: {starts_in: table, active_in: [table]}}
        zones: {table: {holds: card, per: player, seen_by: everyone}}
    """
    cards = (
        'card: [{id: a, effect: "after ring: total = 2 * total"}, {id: b, effect: "after ring: total += 3"}]'
    )
    folder = game_folder(
        tmp_path / "bell",
        'event ring: total = random(1 to 6)\nphase game: ring; end game "Done"',
        manifest,
        cards,
    )
    (folder / "scenarios").mkdir(exist_ok=True)
    # Adding first gives 2 * (3.5 + 3), where the usual order would give 10.
    question = "- {name: bell, active: all, steps: [run: ring], odds: total, answer: 13}"
    (folder / "scenarios/odds.yaml").write_text(question, encoding="utf-8")
    assert run_json("test", folder)["failed"] == 0
    assert "13" in run("odds", folder).output


def test_answers_targets_waiting_effects_and_edges_have_exact_odds(tmp_path):
    manifest = """
        players: 2
        types: {land: [wood, sea]}
        fields: {total: number}
        kinds:
          player: {fields: {life: number}}
          space: {}
          tile: {starts_in: bag, fields: {life: {type: number, default: 0}, edges: list of land}}
        zones: {bag: {holds: tile, seen_by: everyone}}
        boards: {map: {holds: space, grows: yes, tiles: tile}}
    """
    rules = """
        event haggle:
          if random(1 to 6) >= 5: give yes
        phase turn(player): stop
        phase bargain:
          if haggle: total = 1
        phase target:
          seats[1] chooses hit from players plus bag: hit.life += [4, 3, 2][random(1 to 3)]
          total = seats[2].life
        phase waiting:
          if random(1 to 4) is 1:
            before next turn(seats[2]): total += 4
          turn(seats[1]); turn(seats[2]); turn(seats[2])
        phase laying:
          move forest to middle.tiles
          let space = random(open_spaces)
          total = matches(shore, space, 0)
        phase game: end game "Done"
    """
    cards = "tile: [{id: forest, edges: [wood, wood, wood, wood]}, {id: shore, edges: [wood, sea, sea, sea]}]"
    folder = game_folder(tmp_path / "game", rules, manifest, cards)
    means = {"bargain": "1/3", "target": "3", "waiting": "1", "laying": "1/4"}
    (folder / "scenarios").mkdir()
    (folder / "scenarios/odds.yaml").write_text(
        "".join(f"- {{name: {n}, steps: [run: {n}], odds: total, answer: {means[n]}}}\n" for n in means)
    )
    found = run_json("test", folder)
    assert (found["passed"], found["failed"]) == (4, 0)
