"""The learned bot in `sim`, `compare` and `tune`."""

import re
import shlex

import pytest
from benchmarks.training_luck import LUCK, synthetic

from command_line import game_folder, run, run_json
from rulewright.workbench.balance import coaching

# Only the door with the prize wins, and then nine times in ten.
DOORS = """
    phase game:
      for player in players:
        player chooses door from [1 to 3]
        player.score = random(1 to 1000)
        if door is prize and player.score > 100: end game "Found" won by player
      end game "Missed"

    report score(player) = player.score
"""
MANIFEST = """
    players: 1
    options: {prize: {default: 1}}
    kinds: {player: {fields: {score: number}}}
"""
COMMANDS = [("sim",), ("compare", "--set", "prize=2"), ("tune", "--vary", "prize=1,2", "--target", "win=90%")]


@pytest.fixture
def doors(tmp_path):
    return game_folder(tmp_path / "doors", DOORS, MANIFEST, house_rules={"idle": "rules: 'value unused = 1'"})


@pytest.fixture
def trainings(tmp_path, monkeypatch):
    """The arguments of each adapting, with nothing cached."""
    calls, train = [], coaching.train
    monkeypatch.setenv("RULEWRIGHT_BOT_CACHE", str(tmp_path / "bots"))
    monkeypatch.setattr(coaching, "train", lambda *a, **given: calls.append(given) or train(*a, **given))
    return calls


def test_the_default_bot_learns_a_game_without_advice(doors, monkeypatch):
    monkeypatch.setenv("RULEWRIGHT_TRAINING", "30000")
    found = run_json("sim", doors)
    assert found["bots"] == ["learned"] and found["played_at_random"] == []
    assert found["all_seats"]["win"]["rate"] == pytest.approx(0.9, abs=0.05)
    assert "It beats random play" in found["learned_bot"]["sentences"][1]
    assert run_json("sim", doors, "--bot", "guided")["learned_bot"] is None


@pytest.mark.parametrize("call", COMMANDS)
def test_every_form_of_report_tells_of_its_bot(doors, tmp_path, call):
    paths = [tmp_path / f"report.{ending}" for ending in ("html", "csv", "json")]
    result = run(call[0], doors, *call[1:], "--games", 40, *(f"--report={path}" for path in paths))
    for text in (" ".join(result.stdout.split()), *(path.read_text("utf-8") for path in paths)):
        for words in ("taught itself for", "random play", "half-trained self", "rulewright train"):
            assert words in text


@pytest.mark.parametrize("call", COMMANDS)
def test_a_bot_that_found_no_wins_heads_the_report(doors, call):
    both = "--base-set" if call[0] == "compare" else "--set"
    text = run(call[0], doors, both, "prize=9", *call[1:], "--games", 40).stdout
    assert text.split("\n\n")[1].startswith("Do not trust these figures")
    assert "aim progress(player) = player.score" in text.split("\n\n")[1]


def test_both_versions_adapt_alike_and_only_once(doors, trainings):
    once, again = (run_json("compare", doors, "--set", "prize=2", "--games", 40) for _ in range(2))
    base, changed = ({key: call[key] for key in ("start", "decisions", "seed", "runs")} for call in trainings)
    assert base == changed and once | {"seconds": 0} == again | {"seconds": 0}
    assert [bot["decisions"] for bot in once["learned_bot"].values()] == [4000 + 1000] * 2


@pytest.mark.parametrize("is_cached", [True, False])
def test_versions_that_are_the_same_game_play_identically(doors, monkeypatch, is_cached):
    if not is_cached:
        monkeypatch.setenv("RULEWRIGHT_BOT_CACHE", str(doors / "game.yaml"))
    assert run_json("compare", doors, "--with", "idle", "--games", 400)["identical"]


@pytest.mark.parametrize("call", COMMANDS[:2])
def test_a_game_to_watch_is_the_one_that_was_played(tmp_path, call):
    """A barely trained bot picks among so many doors almost by chance, so another bot would pick another."""
    rules = DOORS.replace("1 to 3", "1 to 200").replace("random(1 to 1000)", "door")
    rules = rules.replace(
        "if door is prize and", 'say "Door {door}."\n        if random(1 to 2) <= prize and'
    )
    folder = game_folder(tmp_path, rules, MANIFEST)
    measure = ["--measure", "score"] * (call[0] == "compare")
    games = run_json(call[0], folder, *call[1:], *measure, "--games", 400)["telling_games"]
    shown = [run(*shlex.split(game["command"])[1:]).stdout for game in games]
    doors = [int(re.search(r"Door (\d+)", text)[1]) for text in shown]
    if measure:
        assert len(doors) == 4 and doors[0] < doors[1] and doors[2] > doors[3]
    else:
        for game, door in zip(games, doors, strict=True):
            assert "Ends with “Found”" not in game["why"] or door > 100
        assert any(
            "Found" in game["why"] and "Found" in text for game, text in zip(games, shown, strict=True)
        )


def test_no_game_is_offered_whose_bot_was_not_kept(doors, monkeypatch):
    call = "compare", doors, "--set", "prize=2", "--games", 200
    assert run_json(*call)["telling_games"]
    monkeypatch.setenv("RULEWRIGHT_BOT_CACHE", str(doors / "game.yaml"))
    assert run_json(*call)["telling_games"] == []


def test_trials_adapt_briefly_and_the_best_in_full(doors, trainings):
    run_json("tune", doors, "--vary", "prize=1..3", "--target", "win=90%", "--games", 40)
    assert [call["decisions"] for call in trainings] == [125, 125, 125, 1000]
    assert len({call["start"] for call in trainings}) == 1


@pytest.mark.parametrize("words", ["--measure nonsense", "--players 5", "--bot learned,learned"])
def test_a_wrong_call_does_not_wait_for_training(doors, trainings, words):
    result = run("compare", doors, "--set", "prize=2", *words.split())
    assert result.exit_code == 2 and "Training" not in result.stderr


def test_a_game_without_choices_trains_nothing(tmp_path):
    folder = game_folder(tmp_path, 'phase game: end game "Over" won by players', "players: 1")
    result = run("sim", folder, "--games", 5)
    assert (result.exit_code, result.stderr) == (0, "")


@pytest.mark.usefixtures("in_an_empty_folder")
def test_a_fault_in_training_comes_with_a_game_to_watch(tmp_path):
    folder = game_folder(tmp_path, DOORS.replace("random(1 to 1000)", "1 / random(0 to 9)"), MANIFEST)
    (command,) = re.findall(r"rulewright (play .*)", run("sim", folder, columns=500).stderr)
    assert "divides by zero" in run(*shlex.split(command)).output


@pytest.mark.parametrize("name", ["Normal, 3 points", "Normal, 10 points"])
def test_intervals_cover_the_luck_of_training(name):
    (held, false), (held_without, false_without) = (synthetic(LUCK[name], runs, 150) for runs in (4, 1))
    assert held >= 0.92 and false <= 0.05 and held_without < 0.9 and false_without > 0.3
