"""Any position of any bundled game can be drawn, and written as a scenario."""

import json
import os
import shutil
from dataclasses import replace
from itertools import islice
from pathlib import Path

import pytest

from command_line import run, run_json
from rulewright.dsl.reading.settings import card_settings
from rulewright.engine import load_game
from rulewright.workbench.games import bundled_games
from rulewright.workbench.play.web.page_view import page_view
from rulewright.workbench.play.web.scenario_file import write_scenario
from rulewright.workbench.scenarios.playing import build, play
from rulewright.workbench.scenarios.suite import load_suite
from support import bundled

MOMENTS = int(os.environ.get("RULEWRIGHT_MOMENTS", 5))


def positions(game, every):
    match = game.start(seed=4)
    while not match.outcome:
        if match.choices_made % every == 0:
            yield match
        match.choose(match.suggest())
    yield match


def shown(match):
    """A scenario of a finished match is in no phase."""
    views = {seat: match.view(seat) for seat in range(1, match.seats + 1)}
    return [(replace(v, phases=()) if v.outcome else v, match.standings(seat)) for seat, v in views.items()]


def check_moments(source, every, most, tmp_path):
    """Each is written as a scenario, which must show every seat the same and go on in the same way."""
    folder = shutil.copytree(source, tmp_path / "game", ignore=shutil.ignore_patterns("scenarios"))
    moments = {}
    for match in islice(positions(load_game(folder), every), most):
        moments[str(write_scenario(match, [], "../A: position", folder / "scenarios"))] = match.clone()
        assert json.dumps(page_view(match, 1))
    assert [Path(path).name for path in moments][:2] == ["a-position.yaml", "a-position-2.yaml"]
    [variant] = load_suite(folder).variants
    built = build(variant)
    assert len(variant.scenarios) == len(moments)
    for scenario in variant.scenarios:
        played, match = play(scenario, built, 1), moments[scenario.draft.entry.span.file.path]
        assert played.failure is None and shown(played.match) == shown(match)
        for _ in range(6):
            if not match.outcome:
                played.match.choose(option := match.suggest("random"))
                match.choose(option)
        assert played.match.steps == match.steps and shown(played.match) == shown(match)
    return list(moments.values())


@pytest.mark.parametrize("name", bundled_games())
def test_any_moment_becomes_a_scenario_that_goes_on_as_the_match_does(name, tmp_path):
    every = {"kuhn-poker": 1, "tic-tac-toe": 3}.get(name, 11)
    check_moments(bundled_games()[name], every, MOMENTS, tmp_path)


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
        assert " XP. In the final: " in enemy["text"] and "→" not in enemy["text"]
        assert enemy["parts"][0][0] == f"{id_}/challenges/1"
        assert all(label.count("→") == 1 for _, label in enemy["parts"])
    row = next(zone for zone in match.view().zones if zone.name == "row")
    assert all(f"{enemy.parts[-1][1]}. In the final: " in enemy.text for enemy in row.things)


@pytest.mark.parametrize("name", ["exams", "hunted", "hearts"])
def test_a_page_view_owes_nothing_to_earlier_ones(name, monkeypatch):
    for turn, match in enumerate(positions(bundled(name), 9)):
        seat, brief = turn // 2 % match.seats or None, turn % 5 > 0
        reused = json.dumps(page_view(match, seat, brief=brief))
        with monkeypatch.context() as patch:
            patch.setattr("rulewright.workbench.play.web.page_view._DRAWN", {})
            assert reused == json.dumps(page_view(match, seat, brief=brief))
