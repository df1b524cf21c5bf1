from pathlib import Path

import pytest

from command_line import game_folder, run, run_json
from rulewright.engine import load_match

MANIFEST = "players: 2 to 3\nfields: {pot: number}\n"
# The shortest way to a pot of ten or more is two fives.
RAISING = """
phase game:
  repeat 40 times:
    start_player chooses n from [0, 1, 1, 1, 5]
    pot += n
    {}
  end game "Done"
"""

pytestmark = pytest.mark.usefixtures("in_an_empty_folder")


def played(rules, manifest=MANIFEST, *more, exit_code=1, **files):
    folder = game_folder(Path("game"), rules, manifest, **files)
    found = run_json("check", folder, "--play", 4, *more, exit_code=exit_code)
    return found["diagnostics"], found["played"][0]


def test_a_broken_invariant_is_shrunk_to_the_shortest_game_and_saved():
    (found,), summary = played(RAISING.format("") + "invariant small = pot < 10")
    assert (found["code"], summary["games"], summary["failed"]) == ("invariant", 8, 8)
    (save,) = summary["saves"]
    match = load_match(save)
    assert [step.pick for step in match.steps] == ["5", "5"] and match.broken_invariants()
    assert save in found["hint"] and run("replay", save, "--trace").exit_code == 0


@pytest.mark.parametrize(("copies", "invariant", "exit_code"), [(50, "yes", 0), (1500, "pot < 5", 1)])
def test_a_deck_is_listed_only_to_shrink_a_game_and_only_if_small(copies, invariant, exit_code, monkeypatch):
    monkeypatch.delattr("rulewright.engine.machine.Machine.layers")
    manifest = MANIFEST + "kinds: {card: {starts_in: deck}}\nzones: {deck: {holds: card, seen_by: nobody}}"
    rules = RAISING.format("shuffle deck; draw from deck to box") + f"invariant fine = {invariant}"
    _, summary = played(rules, manifest, exit_code=exit_code, cards=f"card: [{{id: a, copies: {copies}}}]")
    assert (summary["games"], summary["failed"]) == (8, 8 * exit_code)


def test_a_fault_is_saved_one_choice_short_with_its_luck_shrunk_too():
    rules = RAISING.format("if pot >= 10 and random(1 to 6) is 6: pot = 1 / (pot - pot)")
    (found,), summary = played(rules)
    assert found["code"] == "division-by-zero" and "at `game.n`, and chance gives 6." in found["hint"]
    # Neither a pick that adds nothing nor a roll that misses is needed.
    assert {step.pick[0] for step in load_match(summary["saves"][0]).steps} <= {"1", "5"}
    assert played(rules) == ([found], summary) and len(list(Path("failed-games").iterdir())) == 1


@pytest.mark.parametrize(
    ("rules", "more", "code", "words"),
    [
        (
            'phase game:\n  pot = 1 / (3 - player_count)\n  end game "Done"',
            "",
            "division-by-zero",
            "3 players",
        ),
        (RAISING.format("") + "advice game.n = 1 / n", "", "division-by-zero", "guided bots"),
        (RAISING.format("") + "report r = 1 / (pot - pot)", "", "division-by-zero", "40 decisions"),
        (RAISING.format('say "{1 / n}"'), "", "division-by-zero", "1 decision"),
        (
            RAISING.format('start_player chooses m from [1] asking "{1 / n}"'),
            "",
            "division-by-zero",
            "1 decision",
        ),
        (RAISING.format(""), "limits: {decisions: 30}", "stall", "first 30 decisions"),
        (RAISING.format("repeat until n > 0: pot = 0"), "limits: {steps: 1000}", "runaway", "1 decision"),
    ],
)
def test_each_sort_of_failure_is_found(rules, more, code, words):
    (found,), summary = played(rules, MANIFEST + more)
    assert found["code"] == code and words in found["hint"] and Path(summary["saves"][0]).is_file()


@pytest.mark.parametrize("budget", [0, 300, 1000])
def test_shrinking_that_runs_out_of_steps_keeps_its_best_game(monkeypatch, budget):
    monkeypatch.setattr("rulewright.workbench.checking.bot_play.shrinking.MOST_STEPS", budget)
    _, summary = played(RAISING.format("") + "invariant small = pot < 30")
    assert load_match(summary["saves"][0]).broken_invariants()


def test_each_house_rule_is_played_at_its_own_player_counts():
    house_rules = {"odd": "players: 3\nrules: 'invariant never = pot < 5'"}
    (found,), summary = played(RAISING.format(""), house_rules=house_rules)
    assert "3 players --with odd" in found["hint"] and (summary["games"], summary["failed"]) == (12, 4)


def test_an_effect_that_never_fired_is_a_note_and_no_failure():
    manifest = (
        MANIFEST
        + "kinds: {card: {starts_in: row, active_in: [row]}}\nzones: {row: {holds: card, seen_by: everyone}}"
    )
    cards = """
    card:
      - {id: busy, text: It fills the pot., effect: "after tick: pot += 1"}
      - {id: idle, text: It fills a pot that is owed., effect: "after tick if pot < 0: pot += 1"}
    """
    rules = RAISING.format("tick") + "event tick: stop"
    (found,), _ = played(rules, manifest, "--strict", exit_code=0, cards=cards)
    assert (found["code"], found["severity"]) == ("never-fired", "note") and "`idle`" in found["message"]
    assert not Path("failed-games").exists()


def test_a_save_that_cannot_be_made_loses_no_fault():
    Path("taken").write_text("Ideas")
    (found,), summary = played(
        RAISING.format("") + "invariant small = pot < 1", MANIFEST, "--save-to", "taken/in"
    )
    assert "could not be saved" in found["hint"] and summary["saves"] == []
