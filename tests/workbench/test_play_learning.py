"""`play` with the learned bot, which may not be ready yet."""

import shutil
from pathlib import Path

import pytest

from command_line import run
from misadvised import ENDLESS, ENOUGH, RULES, misadvised
from rulewright.engine import Simulation, load_game, load_match
from rulewright.engine.bots.learned.files import write_bot
from rulewright.engine.stepping import Picked
from rulewright.workbench.play import learner
from rulewright.workbench.play.terminal import session
from rulewright.workbench.play.terminal.screen import Screen

PATIENCE = 120


@pytest.fixture(autouse=True)
def game(in_an_empty_folder, tmp_path, monkeypatch):
    monkeypatch.setenv("RULEWRIGHT_BOT_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("RULEWRIGHT_TRAINING", ENOUGH)
    misadvised(Path("race"))


@pytest.fixture
def learners(monkeypatch):
    made = []

    def noted(*arguments, **options):
        made.append(learner.Learner(*arguments, **options))
        return made[-1]

    monkeypatch.setattr(session, "Learner", noted)
    return made


@pytest.fixture
def patient(learners, monkeypatch):
    """The person types nothing until training is over."""
    ask = Screen.ask
    monkeypatch.setattr(Screen, "ask", lambda *given: learners[-1].finished.wait(PATIENCE) and ask(*given))


def play(call, *typed):
    result = run("play", *call.split(), typed="".join(f"{line}\n" for line in typed), columns=200)
    assert result.exit_code == 0, result.output
    return result.output


def steps_of(seat, save="match.json"):
    return [int(s.pick) for s in load_match(save).steps if isinstance(s, Picked) and s.seat == seat]


def give_bot_file():
    write_bot(load_game("race").learned(), "race/learned.bot")
    shutil.rmtree("cache")


def test_the_guided_bot_stands_in_and_quitting_ends_the_training(learners, monkeypatch):
    monkeypatch.setenv("RULEWRIGHT_TRAINING", ENDLESS)
    output = play("race --seats human,search --save match.json", "hint", *"2222", "")
    assert "is training. Until it is ready, the guided bot stands in. (0%)" in output and "Try 1" in output
    assert steps_of(2) == [1] * 4
    assert learners[0].finished.wait(PATIENCE)


def test_the_learned_bot_takes_over_when_it_is_ready(patient):
    output = play("race --save match.json", "hint", *"2222", "")
    assert output.count("has taken over") == 1 and "Try 3" in output
    assert steps_of(2) == [3] * 4


def test_a_bot_that_is_ready_plays_from_the_first_move_and_after_a_save():
    give_bot_file()
    output = play("race --seats learned,human --save match.json", "hint", "hint guided", "2")
    output += play("match.json --seats learned,human --save match.json", *"222", "")
    assert "The learned bot" not in output and "Try 3" in output and "Try 1" in output
    assert steps_of(1) == [3] * 4


def test_after_an_edit_the_earlier_bot_stands_in(monkeypatch):
    give_bot_file()
    misadvised(Path("race"), RULES.replace("4 times", "3 times"))
    monkeypatch.setenv("RULEWRIGHT_TRAINING", ENDLESS)
    output = play("race --save match.json", *"222", "")
    assert "adapting to these rules. Until it is ready, the one from before the change stands in" in output
    assert steps_of(2) == [3] * 3


@pytest.mark.parametrize("seats", ["learned", "human,learned"])
def test_a_bot_file_that_is_named_plays_as_it_is(seats):
    give_bot_file()
    Path("race/learned.bot").rename("old.bot")
    misadvised(Path("race"), RULES.replace("by highest", "by lowest"))
    play(f"race --seats {seats} --bot-file old.bot --save match.json", *"2222", "")
    assert steps_of(2) == [3] * 4 and not Path("cache").exists()


def test_nothing_is_trained_until_it_is_needed(learners):
    play("race --seats human,guided", "hint guided", "hint random", *"2222", "")
    assert learners == []


def test_a_damaged_bot_file_is_named_and_play_goes_on():
    Path("race/learned.bot").write_text("Not a bot")
    output = play("race --save match.json", *"2222", "")
    assert output.count("learned.bot is not a bot file") == 1 and steps_of(2) == [1] * 4


def test_a_fault_that_training_meets_is_shown_and_play_goes_on(patient):
    misadvised(Path("race"), RULES.replace("+= step", "+= 6 / (3 - step)"))
    output = play("race --save match.json", *"2222", "")
    assert "divides by zero" in output and "not available, so the guided bot stands in" in output
    assert steps_of(2) == [1] * 4


def test_training_that_found_no_wins_shows_the_line_to_add():
    misadvised(Path("race"), RULES.replace("won by first(player in players by highest player.score)", ""))
    for seats in ("learned", "human"):
        output = play(f"race --seats {seats}", *"2222", "")
        assert "Training found no wins" in output and "aim progress(player) = " in output


def test_bots_alone_wait_for_the_bot_and_play_the_game_of_a_simulation():
    assert "Training a bot afresh" in play("race --seats learned --seed 5 --save match.json")
    assert steps_of(1) == steps_of(2) == [3] * 4
    misadvised(Path("race"), RULES.replace("+= step", "+= random(1 to 6)"))
    simulation = Simulation(game := load_game("race"), 2, "learned")
    play(f"race --seats learned --seed {simulation.seed_of(1)} --save lucky.json")
    match = game.start(2, simulation.seed_of(1))
    while not match.outcome:
        match.choose(match.suggest("learned"))
    assert load_match("lucky.json").steps == match.steps
