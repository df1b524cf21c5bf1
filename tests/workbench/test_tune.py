from unittest.mock import Mock

import pytest

from command_line import game_folder, interrupt_after, run, run_json
from rulewright.engine import Game

# The players win (rope.length + luck) times in 100.
CLIMB = """
    phase game:
      if random(1 to 100) <= rope.length + luck + (if windy then -5 else 0): end game "Summit" won by players
      end game "Fell"

    report reach = rope.length + luck
"""
MANIFEST = """
    players: 2
    options: {luck: {default: 10, min: 0, max: 60}, windy: {default: no}}
    kinds: {gear: {fields: {length: {type: number, default: 0}}}}
"""
GEAR = """
    gear:
      - {id: rope, length: 20, text: "Climb 20 feet, not 200."}
      - {id: charm, text: Your luck is ten.}
      - {id: boots, text: "Walk 20 miles, or 10."}
      - {id: hook, length: 3, text: "Reach {length} feet."}
"""


@pytest.fixture
def climb(tmp_path):
    rules = {"long": "change: {rope: {length: 30}}"}
    return game_folder(tmp_path / "climb", CLIMB, MANIFEST, GEAR, house_rules=rules)


def test_a_sweep_measures_every_combination(climb):
    found = run_json("tune", climb, "--vary", "luck=0 to 40 by 20", "--vary", "windy", "--games", 5000)
    assert (found["method"], found["figure"], found["best"]) == ("sweep", "win", None)
    truths = [0.20, 0.15, 0.40, 0.35, 0.60, 0.55]
    assert [trial["mean"] for trial in found["trials"]] == pytest.approx(truths, abs=0.025)
    assert found["trials"][1]["values"] == {"luck": "0", "windy": "yes"}


def test_trials_of_options_share_one_lowering(climb, monkeypatch):
    lowered = Mock(wraps=Game)
    monkeypatch.setattr("rulewright.engine.Game", lowered)
    found = run_json("tune", climb, "--vary", "luck=1..3", "--games", 10)
    assert (len(found["trials"]), lowered.call_count) == (3, 1)


def test_the_best_is_confirmed_on_seeds_that_no_trial_played(climb):
    found = run_json("tune", climb, "--vary", "luck=10,30,50", "--target", "win=50%", "--games", 500)
    wins = [run_json("sim", climb, "--set", "luck=30", "--games", n)["wins"][0] for n in (500, 2500)]
    assert found["best"]["values"] == {"luck": "30"} and found["on_target"]
    assert (found["trials"][1]["mean"], found["best"]["mean"]) == (wins[0] / 500, (wins[1] - wins[0]) / 2000)


def test_a_target_out_of_reach_is_said_to_be_missed(climb):
    text = run("tune", climb, "--vary", "luck=0,5", "--target", "win 90%").stdout
    assert "Closest: luck=5" in text and "misses 90.0%" in text and "On target" not in text


def test_a_search_finds_a_target_and_writes_a_rule_that_meets_it(climb, tmp_path):
    out = tmp_path / "tuned.yaml"
    call = "tune", climb, "--vary", "luck", "--vary", "rope.length=0..39", "--target", "win=80%"
    found = run_json(*call, "--set", "windy=yes", "--out", out)
    values = found["best"]["values"]
    assert (found["method"], len(found["trials"])) == ("search", 30)
    assert int(values["luck"]) + int(values["rope.length"]) - 5 == pytest.approx(80, abs=3)
    assert run_json("sim", climb, "--with", out, "--games", 20_000)["wins"][0] == pytest.approx(
        16_000, abs=700
    )
    written = out.read_text()
    again = run(*call, "--out", out)
    assert again.exit_code == 2 and "not be overwritten" in again.stderr and out.read_text() == written


@pytest.mark.parametrize(
    ("vary", "warned"),
    [
        ("rope.length=25", ["`rope` still says 20, but `rope.length` is now 25."]),
        ("rope.length=20", []),
        ("luck=15", ["`charm` still says ten, but `luck` is now 15."]),
        ("hook.length=4", []),
    ],
)
def test_text_that_spells_out_the_old_number_is_pointed_out(climb, vary, warned):
    found = run_json("tune", climb, "--vary", vary, "--target", "reach=35", "--games", 5)
    assert [warning["message"] for warning in found["warnings"]] == warned
    assert all(warning["file"].endswith("cards.yaml") for warning in found["warnings"])


def test_tuning_overrides_a_house_rule_and_warns_of_the_clash(climb):
    found = run_json("tune", climb, "--with", "long", "--vary", "rope.length=30,40", "--target", "reach=50")
    assert found["best"]["mean"] == 50 and [warning["code"] for warning in found["warnings"]] == ["clash"]


def test_an_interruption_reports_the_finished_trials_and_writes_no_rule(climb, tmp_path, monkeypatch):
    interrupt_after(3, monkeypatch)
    call = "tune", climb, "--vary", "luck=1..5", "--target", "win=50%", "--out", tmp_path / "rule.yaml"
    found = run_json(*call, exit_code=130)
    assert (len(found["trials"]), found["best"]) == (2, None) and not (tmp_path / "rule.yaml").exists()


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("--vary luk=1..3", "Did you mean `luck`"),
        ("--vary luck=50..70", "from 0 to 60"),
        ("--vary luck=7..4", "low to high"),
        ("--vary luck=1 --vary luck=2", "twice"),
        ("--vary luck", "61 combinations"),
        ("--vary rop.length=1", "Did you mean `rope`"),
        ("--vary rope.lenght=1", "Did you mean `length`"),
        ("--vary rope.length", "Say which values"),
        ("--vary rope.length=1,long", "whole number"),
        ("--vary windy --target even", "not a target"),
        ("--vary windy --target win=50", "0% to 100%"),
        ("--vary windy --target reach=50%", "Leave out the %"),
        ("--vary windy --out new.yaml", "needs a --target"),
        ("--vary windy --target win=50% --out nowhere/new.yaml", "no folder"),
    ],
)
def test_wrong_calls_are_explained(climb, words, message):
    result = run("tune", climb, *words.split())
    assert (result.exit_code, result.stdout) == (2, "") and message in result.stderr
