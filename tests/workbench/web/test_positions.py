"""Any position of any bundled game can be drawn, and written as a scenario."""

import json
import shutil

import pytest

from command_line import run, run_json
from rulewright.dsl.reading.settings import card_settings
from rulewright.engine import load_game
from rulewright.workbench.games import bundled_games
from rulewright.workbench.play.web.page_view import page_view
from rulewright.workbench.play.web.scenario_file import write_scenario
from support import bundled


def positions(game, every):
    match = game.start(seed=4)
    while not match.outcome:
        if match.choices_made % every == 0:
            yield match
        match.choose(match.suggest())
    yield match


def facts_in_view(view):
    """As tests in the language: each player's numbers, values that are worked out included, and cards."""
    for player in view.players:
        for field in player.fields:
            if type(field.value) is int:
                subject = f"{field.name}({player.id})" if field.explainable else f"{player.id}.{field.name}"
                yield f"{subject} is {field.value}"
        for zone in player.zones:
            yield f"count({player.id}.{zone.name}) is {len(zone.things)}"
            for thing in (thing for thing in zone.things if thing.id and "#" not in thing.id):
                yield f"{thing.id} in {player.id}.{zone.name}"
                yield from (f"{thing.id}.{f.name} is {f.value}" for f in thing.fields if type(f.value) is int)
                yield from (f"count({thing.id}.{z.name}) is {len(z.things)}" for z in thing.zones)


@pytest.mark.parametrize("name", bundled_games())
def test_a_position_becomes_a_scenario_that_holds_what_the_table_showed(name, tmp_path):
    folder = shutil.copytree(
        bundled_games()[name], tmp_path / name, ignore=shutil.ignore_patterns("scenarios")
    )
    written = []
    for match in positions(bundled(name), 211):
        written.append(path := write_scenario(match, [], "../A: position", folder / "scenarios"))
        more = ["player_count > 0", *facts_in_view(match.view(1))]
        path.write_text(f"{path.read_text()}      - expect: {json.dumps(more)}\n")
        assert json.dumps(page_view(match, 1))
    assert [path.name for path in written[:2]] == ["a-position.yaml", "a-position-2.yaml"]
    assert run_json("test", folder)["passed"] == len(written)


def test_a_scenario_keeps_the_house_rules_and_options(tmp_path):
    folder = shutil.copytree(
        bundled_games()["hunted"], tmp_path / "g", ignore=shutil.ignore_patterns("scenarios")
    )
    match = bundled("hunted", "easy-locks").start(3, 1, {"exact_move": True, "tie": "reroll"})
    path = write_scenario(match, ["easy-locks"], "", folder / "scenarios")
    path.write_text(f"{path.read_text()}      - expect: [exact_move, tie is reroll, lock < 4]\n")
    assert run_json("test", folder)["passed"] == 1


def test_a_scenario_keeps_the_fields_given_on_the_command_line(tmp_path):
    folder = tmp_path / "g"
    assert run("new", folder).exit_code == 0
    for cost in (40, 50):
        given = {"carousel.cost": str(cost), "carousel.copies": "1", "carousel.text": "Round: 'n round"}
        match = load_game(folder, card_settings(given)).start(seed=1)
        path = write_scenario(match, [], "Changed", folder / "scenarios")
        path.write_text(f"{path.read_text()}      - expect: carousel.cost is {cost}\n")
    assert run_json("test", folder)["failed"] == 0 and run("check", folder).exit_code == 0
    assert run_json("test", folder, "--only", "Changed", "--set", "carousel.cost=1")["passed"] == 2
    path.write_text(path.read_text().replace("carousel.copies", "carusel.copies"))
    [fault] = run_json("check", folder, exit_code=1)["diagnostics"][:1]
    assert fault["file"].endswith(path.name) and "`carusel`" in fault["message"]


def test_cards_take_their_looks_from_the_table_section():
    match = bundled("hearts").start(seed=1)
    things = {id_: thing for seat in range(1, 5) for id_, thing in page_view(match, seat)["things"].items()}
    looks = {id_: [thing.get(key) for key in ("face", "icon", "colour")] for id_, thing in things.items()}
    assert looks["queen-of-hearts"] == ["Q", "♥", "red"] and looks["ten-of-spades"] == ["10", "♠", "black"]


def test_each_part_that_ends_a_text_is_a_line_of_its_own():
    match = bundled("exams").start(seed=1)
    while not any(zone.things for zone in match.view().zones if zone.name == "row"):
        match.choose(match.suggest())
    things = page_view(match, 1)["things"]
    enemies = {id_: thing for id_, thing in things.items() if thing["kind"] == "enemy"}
    assert enemies
    for id_, enemy in enemies.items():
        assert enemy["text"].endswith(" XP.") and enemy["parts"][0][0] == f"{id_}/challenges/1"
        assert all(label.count("→") == 1 for _, label in enemy["parts"])


@pytest.mark.parametrize("name", ["exams", "hunted", "hearts"])
def test_a_page_view_owes_nothing_to_earlier_ones(name, monkeypatch):
    for turn, match in enumerate(positions(bundled(name), 9)):
        seat, brief = turn // 2 % match.seats or None, turn % 5 > 0
        reused = json.dumps(page_view(match, seat, brief=brief))
        with monkeypatch.context() as patch:
            patch.setattr("rulewright.workbench.play.web.page_view._DRAWN", {})
            assert reused == json.dumps(page_view(match, seat, brief=brief))
