"""Any position of any bundled game can be drawn, and written as a scenario."""

import json
import os
import shutil
from dataclasses import replace
from itertools import islice
from pathlib import Path

import pytest

from command_line import game_folder, run, run_json
from rulewright.dsl.reading.settings import card_settings
from rulewright.engine import load_game
from rulewright.engine.view.cache import ByMatch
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


@pytest.mark.parametrize("name", ["conjuring", "intrigue"])
def test_so_does_one_with_created_and_copied_cards_or_with_secrets_and_lasting_effects(name, tmp_path):
    moments = check_moments(Path(__file__).parents[2] / "engine" / "games" / name, 2, 4 * MOMENTS, tmp_path)
    created = (m.machine.existing(spares) for m in moments for spares in m.machine.layout.spares.values())
    assert any(created) if name == "conjuring" else any(match.standings(1).lasting for match in moments)


def test_a_snared_player_is_still_snared_in_the_scenario(tmp_path):
    folder = shutil.copytree(
        bundled_games()["hunted"], tmp_path / "g", ignore=shutil.ignore_patterns("scenarios")
    )
    (folder / "rules" / "trap.rules").write_text(
        "rule trap:\n  before round if rounds is 0: snare(players[2])\n"
    )
    match = load_game(folder).start(2, 1)
    while "turn" not in match.view().phases:
        match.choose(match.suggest())
    path = write_scenario(match, [], "Snared", folder / "scenarios")
    steps = "".join(
        f"      - {step}\n"
        for step in (
            "expect: not can walk(p2, 1)",
            "until: turn(p2) ends",
            "expect: p2.moved is 0 and can walk(p2, 1)",
        )
    )
    path.write_text(f"{path.read_text()}{steps}    defaults: [any]\n")
    assert run_json("test", folder)["passed"] == 1


def test_a_scenario_can_change_the_moment_and_tests_the_present_files(tmp_path):
    rules = """
        phase game:
          for player in players:
            player chooses bet from [1 to player.coins]: player.coins -= bet
          end game "Over"
    """
    manifest = "players: 2\nkinds: {player: {fields: {coins: {type: number, default: 3}}}}"
    match = load_game(folder := game_folder(tmp_path, rules, manifest)).start()
    match.choose(match.options()[0])
    written = (path := write_scenario(match, [], "Bets", folder / "scenarios")).read_text()
    steps = [
        "only offered: [1, 2, 3, 4, 5]",
        "given: {p2.coins: 9}",
        "choose: 4",
        "expect: [p1.coins is 2, p2.coins is 1]",
    ]
    path.write_text(written + "".join(f"      - {step}\n" for step in steps) + "    given: {p2.coins: 5}\n")
    game_folder(folder, rules.replace("-= bet", "-= 2 * bet"), manifest)
    assert run_json("test", folder)["passed"] == 1
    game_folder(
        folder,
        rules.replace("player chooses bet from [1 to player.coins]: player.coins -= bet", "stop"),
        manifest,
    )
    assert "cannot start from this match" in run("test", folder).output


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
            patch.setattr("rulewright.workbench.play.web.page_view._DRAWN", ByMatch())
            assert reused == json.dumps(page_view(match, seat, brief=brief))


def test_a_hand_of_playing_cards_stays_sorted_as_it_shrinks_and_no_one_is_said_to_go_first():
    match, sizes = bundled("hearts").start(seed=1), set()
    while not match.outcome:
        view = page_view(match, 1)
        hand = next(zone["things"] for zone in view["players"][0]["zones"] if zone["name"] == "hand")
        suits = [card.rpartition("-")[2] for card in hand]
        assert suits == sorted(suits) and view["start_player"] is None
        sizes.add(len(hand))
        match.choose(match.suggest("random"))
    assert sizes >= {3, 6, 13}
