"""Every bundled game passes its scenarios, those of the Exams cover its rules, and new cards need only YAML."""

import re
import shutil
from functools import cache

import pytest

from rulewright.engine import load_game
from rulewright.workbench.games import bundled_games, find_game
from rulewright.workbench.scenarios.coverage import card_effects
from rulewright.workbench.scenarios.running import run_scenarios

EXAMS_RULES = {f"EX-{number:02}" for number in range(1, 115)}
EXAMS_RULINGS = {f"EXQ-{number}" for number in range(1, 55)}
MOST_GAMES = 40

NEW_EXAMINER = """
examiner:
  - id: test-lucky-ones
    name: Lucky Ones
    text: Any die that shows 1 earns its owner a reroll token.
    effect: |
      after roll(die) if die.face is 1: gain_rerolls(die.owner, 1)
"""
NEW_CHARACTER = """
character:
  - {id: test-newcomer, name: Newcomer, green_dice: 2, purple_dice: 2, red_dice: 2, random_dice: 1}

ability:
  - id: test-steady-hand
    character: test-newcomer
    capacity: 2
    text: Each die here gives +1 to your dice of its colour that show 1 to 3.
    effect: faces_get(this, 1, 3, 1)
  - id: test-nudge
    character: test-newcomer
    text: Once a turn, give +2 to anyone's die.
    effect: |
      action test_nudge during boosts called "Nudge {die}":
        with die from dice_in_play
        once per challenge
        performs boost(die, 2)
  - id: test-keepsake
    character: test-newcomer
    text: Whenever you claim a challenge, gain a red reflex token.
    effect: |
      after claim(player) if player is me: gain_reflex(red, 1)

skill:
  - {id: test-packed-lunch, character: test-newcomer, threshold: 1, reward: gain_rerolls(3); heal(2)}
  - {id: test-fiery, character: test-newcomer, threshold: 2, effect: "dice_get(red, 2)"}
  - id: test-quick-mend
    character: test-newcomer
    threshold: 3
    text: You heal one more die.
    effect: |
      instead of heal(player, amount) if player is me: go on with amount = amount + 1
  - id: test-unshaken
    character: test-newcomer
    threshold: 4
    text: Whenever you win nothing, gain a reroll token.
    effect: |
      after fail(player) if player is me: gain_rerolls(1)
  - {id: test-late-bloom, character: test-newcomer, threshold: 5, reward: add_die(red); add_random_die}
"""
NEW_EFFECTS = set(re.findall(r"id: (test-[\w-]+)", NEW_EXAMINER + NEW_CHARACTER)) - {"test-newcomer"}


@cache
def report_of(name):
    return run_scenarios(find_game(name))


def failures(report):
    return [f"{result.name}: {result.failure.message}" for result in report.failed]


def exams_tags():
    return {tag for result in report_of("exams").results for tag in result.covers}


@pytest.mark.parametrize("name", bundled_games())
def test_every_scenario_passes(name):
    assert report_of(name).results
    assert failures(report_of(name)) == []


@pytest.mark.parametrize("name", bundled_games())
def test_every_card_effect_is_reached(name):
    assert [f"{effect.card}: {effect.text}" for effect in report_of(name).unreached] == []


def test_every_rule_of_the_exams_has_a_scenario():
    assert EXAMS_RULES - exams_tags() == set()


def test_no_scenario_of_the_exams_claims_a_rule_or_ruling_that_does_not_exist():
    assert {tag for tag in exams_tags() if tag.startswith("EX")} <= EXAMS_RULES | EXAMS_RULINGS


@pytest.fixture(scope="module")
def extended_exams(tmp_path_factory):
    folder = shutil.copytree(find_game("exams"), tmp_path_factory.mktemp("extended") / "exams")
    (folder / "cards" / "new-examiner.yaml").write_text(NEW_EXAMINER)
    (folder / "cards" / "characters" / "new-character.yaml").write_text(NEW_CHARACTER)
    return folder


def play_as_newcomer(game, seed):
    match = game.start(1, seed, trace=True)
    (newcomer,) = (option for option in match.options() if option.label.startswith("Newcomer"))
    match.choose(newcomer)
    while not match.outcome:
        assert match.broken_invariants() == []
        match.choose(match.suggest("guided"))
    return match


def test_a_new_examiner_and_character_turn_up_in_play_and_all_their_effects_fire(extended_exams):
    game = load_game(extended_exams)
    effects, silent = card_effects(game.checked), set(NEW_EFFECTS)
    assert len(silent) == 9
    for seed in range(MOST_GAMES):
        match = play_as_newcomer(game, seed)
        assert not match.outcome.unfinished
        silent -= {effects[line.cause].card for line in match.trace if line.cause in effects}
        if not silent:
            break
    assert silent == set()


def test_a_new_examiner_and_character_leave_the_scenarios_passing(extended_exams):
    report = run_scenarios(extended_exams)
    assert failures(report) == []
    assert len(report.results) == len(report_of("exams").results)
    # A new card that reads the same as an old one counts as reached with it.
    assert {"test-lucky-ones", "test-nudge"} <= {effect.card for effect in report.unreached} <= NEW_EFFECTS
