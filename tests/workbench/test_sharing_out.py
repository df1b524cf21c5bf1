"""A second process plays some of a large suite, and the report is the same as without it."""

import io
import sys
import time

import pytest

from command_line import game_folder, run
from rulewright.dsl.reading.settings import card_settings
from rulewright.workbench.scenarios import running
from rulewright.workbench.scenarios.running import run_suite
from rulewright.workbench.scenarios.sharing_out import Pass, Passes, second_process, telling
from rulewright.workbench.scenarios.suite import load_suite

MANIFEST = """
players: 1
options: {goal: {default: 5}}
kinds:
  player: {fields: {score: number}}
  card: {starts_in: field, active_in: [field], fields: {worth: number}}
zones: {field: {holds: card, seen_by: everyone}}
"""
RULES = """
phase game:
  end game "Done"
event gain(player, amount): player.score += amount
"""
CARDS = "card: [{id: fan, worth: 1, effect: 'after gain(player): player.score += this.worth'}]"
SCENARIOS = """
- {name: option, steps: [run: "gain(p1, goal)", expect: p1.score is 7]}
- {name: wrong, steps: [expect: p1.score is 1]}
- {name: card, active: fan, steps: [run: "gain(p1, 1)", expect: p1.score is 4]}
"""
GIVEN = {"goal": "7", "fan.worth": "3"}
RULE = card_settings(GIVEN)


@pytest.fixture
def folder(tmp_path):
    game_folder(tmp_path, RULES, MANIFEST, CARDS)
    (tmp_path / "scenarios").mkdir()
    (tmp_path / "scenarios/all.yaml").write_text(SCENARIOS)
    return tmp_path


def heard_from_second_process(folder):
    with second_process(folder, RULE, GIVEN) as passes:
        deadline = time.monotonic() + 120
        while len(passes.told) < 2 and time.monotonic() < deadline:
            time.sleep(0.05)
    return passes


def noting_plays(monkeypatch):
    played, play = [], running.play
    monkeypatch.setattr(running, "play", lambda s, *more: played.append(s.draft.name) or play(s, *more))
    return played


def test_what_passed_elsewhere_is_not_played_again_unless_a_file_has_changed(folder, monkeypatch):
    alone = run_suite(load_suite(folder, RULE), {"goal": 7})
    assert [result.name for result in alone.failed] == ["wrong"] and not alone.unreached
    passes, played = heard_from_second_process(folder), noting_plays(monkeypatch)
    assert run_suite(load_suite(folder, RULE), {"goal": 7}, passes) == alone
    assert set(played) == {"wrong"}

    (folder / "cards/cards.yaml").write_text(CARDS.replace("+=", "-="))
    edited = run_suite(load_suite(folder, RULE), {"goal": 7}, passes)
    assert [result.name for result in edited.failed] == ["wrong", "card"]


def test_python_files_in_the_working_folder_are_not_run(folder, monkeypatch):
    run_suite(load_suite(folder), {})  # The second process would not compile the engine.
    (folder / "pickle.py").write_text("open('ran', 'w')")
    monkeypatch.chdir(folder)
    monkeypatch.setattr("sys.path", [entry for entry in sys.path if entry])
    assert len(heard_from_second_process(folder).told) == 2
    assert not (folder / "ran").exists()


@pytest.mark.parametrize("python", [sys.executable, "no-such-python"])
def test_the_command_says_the_same_whether_or_not_the_process_starts(folder, monkeypatch, python):
    alone = run("test", folder, "--trace")
    monkeypatch.setattr("rulewright.workbench.commands.test.is_worth_sharing", lambda _: True)
    monkeypatch.setattr("sys.executable", python)
    shared = run("test", folder, "--trace")
    assert (shared.exit_code, shared.output) == (1, alone.output)


def test_a_line_that_is_cut_short_is_ignored():
    line, passes = (
        telling("suite", 3, passed := Pass(("> a",), frozenset({("card", "effect", "x", 0)}))),
        Passes(),
    )
    passes.listen(io.BytesIO(f"{line}\n{line.replace('3', '4')[:-2]}".encode()))
    assert passes.told == {("suite", 3): passed}
