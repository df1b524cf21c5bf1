"""`train`, and what is said of a bot's strength."""

import errno
import os
import re
import signal
import subprocess
import sys
from dataclasses import replace

import pytest

from command_line import game_folder, run, run_json
from rulewright.dsl import check_game
from rulewright.engine import load_game
from rulewright.engine.bots.learned import files
from rulewright.engine.bots.learned.assessment import Assessment, Trial
from rulewright.engine.bots.learned.bot import LearnedBot, fingerprints
from rulewright.engine.bots.learned.files import read_bot
from rulewright.workbench.games import bundled_games
from rulewright.workbench.training.aims import progress_line
from rulewright.workbench.training.strength import strength_of
from rulewright.workbench.training.trainers import shown_trainer
from support import tiny_files

# One door in four wins.
DOORS = """
    phase game:
      start_player chooses door from [1 to 4]
      if door is lucky: end game "Found it" won by players
      end game "Missed"
"""
MANIFEST = "players: 1\noptions: {lucky: {default: 3}}"
# Random play climbs all the way once in 4 ** 14 games.
LADDER = """
    phase game:
      repeat 14 times:
        start_player chooses rung from [1 to 4]
        if rung is 2: start_player.height += 1
      if start_player.height >= 14: end game "Top" won by players
      end game "Short"
"""
CLIMBER = "players: 1\nkinds: {player: {fields: {shoes: number, height: number}}}"


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("RULEWRIGHT_BOT_CACHE", str(tmp_path / "cache"))


@pytest.fixture
def folder(tmp_path):
    return game_folder(tmp_path / "game", DOORS, MANIFEST, house_rules={"first": "set: {lucky: 1}"})


def train(folder, *words):
    return run("train", folder, "--decisions", 1000, "--runs", 1, *words)


def never(program, orders):
    raise AssertionError("It should need no training.")


def test_it_learns_a_game_whose_answer_is_known(folder):
    found = run_json("train", folder, "--decisions", 30_000, "--runs", 1)
    random = found["trials"][0]
    assert (random["against"], random["result"]) == ("random", 1)
    assert random["par"] == pytest.approx(1 / 4, abs=0.08)
    assert (found["file"], found["afresh"], found["trouble"]) == (str(folder / "learned.bot"), True, None)
    assert load_game(folder).learned(trainer=never).decisions == 30_000


def test_it_goes_on_from_the_bot_unless_told_not_to(folder):
    said = [train(folder, *words).stderr for words in ((), (), ("--afresh",))]
    assert ["afresh" in line for line in said] == [True, False, True] and "has had 1,000" in said[1]
    assert run_json("train", folder, "--decisions", 500).items() >= {"decisions": 1500, "runs": 1}.items()


def test_the_seed_decides_the_bot_and_the_workers_do_not(folder, tmp_path):
    def written(seed, workers):
        train(folder, "--afresh", "--runs", 2, "--seed", seed, "--workers", workers)
        return (folder / "learned.bot").read_bytes()

    assert written(5, 1) == written(5, 2) == written(5, 3) != written(2**63 - 1, 1)


def test_changed_rules_get_a_file_of_their_own(folder):
    train(folder)
    plain = (folder / "learned.bot").read_bytes()
    train(folder, "--with", "first")
    train(folder, "--set", "lucky=2")
    assert (folder / "learned.bot").read_bytes() == plain
    assert {p.name for p in folder.glob("learned-*")} == {"learned-first.bot", "learned-lucky=2.bot"}
    assert load_game(folder, ["first"]).learned(trainer=never).adapted_for == 1000
    assert load_game(folder).learned({"lucky": 2}, trainer=never).adapted_for == 1000


@pytest.mark.parametrize(
    ("out", "message"),
    [
        ("game.yaml", "ends in `.bot`"),
        ("notes.bot", "will not be overwritten"),
        ("folder.bot", "will not be overwritten"),
        ("missing/a.bot", "there is no folder"),
        ("x" * 300 + ".bot", "Cannot write"),
    ],
    ids=lambda text: text[:20],
)
def test_it_refuses_before_training_if_it_could_not_write(folder, out, message):
    (folder / "notes.bot").write_bytes(b"mine")
    (folder / "folder.bot").mkdir()
    result = train(folder, "--afresh", "--out", folder / out)
    assert result.exit_code == 2 and message in result.stderr and "against itself" not in result.stderr
    assert (folder / "notes.bot").read_bytes() == b"mine"


def test_a_bundled_game_is_trained_only_into_a_named_file(tmp_path):
    refused = train("pig")
    assert refused.exit_code == 2 and "rulewright new my-game --from pig" in refused.stderr
    assert train("pig", "--out", tmp_path / "pig.bot").exit_code == 0 and read_bot(tmp_path / "pig.bot")


def test_a_bot_that_cannot_be_written_after_all_is_kept(folder, monkeypatch):
    def full_beside_the_game(path, content, durable):
        if path.parent == folder:
            raise OSError(errno.ENOSPC, "No space left on device")
        path.write_bytes(content)

    monkeypatch.setattr(files, "write_whole", full_beside_the_game)
    result = train(folder)
    assert result.exit_code == 2 and "No space left" in result.stderr
    assert read_bot(result.stderr.partition("kept as ")[2].rstrip(".\n")).decisions == 1000


@pytest.mark.skipif(os.name != "posix", reason="It sends a signal to another process.")
def test_ctrl_c_leaves_the_earlier_bot(folder):
    train(folder)
    before = {path: path.read_bytes() for path in folder.iterdir() if path.is_file()}
    with subprocess.Popen(
        [sys.executable, "-m", "rulewright.workbench", "train", folder, "--decisions", str(10**12)],
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    ) as process:
        try:
            assert "against itself" in process.stderr.readline()
            process.send_signal(signal.SIGINT)
            assert "Traceback" not in process.communicate(timeout=60)[1] and process.returncode == 130
        finally:
            process.kill()
    assert before == {path: path.read_bytes() for path in folder.iterdir() if path.is_file()}


@pytest.mark.parametrize(
    ("call", "code"),
    [
        ("check", 1),
        ("train", 2),
        ("sim", 2),
        ("compare --with first", 2),
        ("tune --vary lucky=1,2", 2),
        ("play --seats learned", 2),
    ],
)
def test_commands_refuse_a_damaged_bot_file(folder, call, code):
    train(folder)
    (folder / "learned.bot").write_bytes((folder / "learned.bot").read_bytes()[:-9])
    command, *words = call.split()
    result = run(command, folder, *words, columns=300)
    assert result.exit_code == code and "learned.bot is damaged" in result.output
    assert train(folder, "--afresh").exit_code == 0 == run("check", folder, "--strict").exit_code


def test_a_copy_inherits_the_bot_and_a_save_does_not(folder, tmp_path):
    train(folder)
    run("new", tmp_path / "copy", "--from", folder)
    copy = load_game(tmp_path / "copy")
    assert copy.learned(trainer=never).fingerprints == fingerprints(copy.program, None)
    assert (tmp_path / "copy/.gitattributes").read_bytes() == b"*.bot binary\n"
    assert "learned.bot" not in copy.start().record().revisions[0].files.own


def test_training_on_demand_says_what_it_does_and_nothing_when_ready(folder, capsys):
    said = []
    for house_rules in ([], [], ["first"]):
        load_game(folder, house_rules).learned(trainer=shown_trainer(1))
        said.append(capsys.readouterr().err.partition(":")[0])
    assert said == ["Training a bot afresh for these rules", "", "Adapting the bot to these rules"]


def test_a_game_that_is_never_won_gets_a_line_that_mends_it(tmp_path):
    folder = game_folder(tmp_path / "game", LADDER, CLIMBER)
    said = " ".join(train(folder).stdout.split())
    assert "found no wins" in said and "aim progress(player) = player.height Wrote" in said
    (folder / "rules/aim.rules").write_text("aim progress(player) = player.height", encoding="utf-8")
    found = run_json("train", folder, "--afresh", "--decisions", 100_000, "--runs", 1)
    assert found["trouble"] is None and found["trials"][0]["result"] > 0.9


PIECES = """
    players: 2
    fields: {doom: number}
    kinds:
      player: {fields: {life: number, gold: number}}
      card: {fields: {health: number}, starts_in: deck}
    zones: {deck: {holds: card, seen_by: nobody}, hand: {holds: card, seen_by: owner, per: player}}
"""


@pytest.mark.parametrize(
    ("ending", "formula"),
    [
        ('if p.gold >= 9 and deck is empty: end game "A" won by p', "player.gold - count(deck)"),
        ('if old_troll.health <= 0: end game "A" won by players', "0 - old_troll.health"),
        ('if p.life <= 0: end game "A" won by next_player(p)', "player.life"),
        ('if doom > count(p.hand): end game "A"', "count(player.hand) - doom"),
        ('end game "A" won by first(q in players by lowest q.gold)', "0 - player.gold"),
        ('end game "A" won by p', "player.gold + player.life"),
    ],
)
def test_the_line_follows_the_endings_and_is_sound(ending, formula):
    steps = ["p.life += 1", "p.gold += 1", "doom += 1", "old_troll.health -= 1", ending]
    rules, cards = (
        "\n  ".join(["phase game:", "let p = start_player", *steps]),
        "card: [{id: old-troll, health: 5}]",
    )
    line = progress_line(check_game(tiny_files(rules, PIECES, cards)))
    assert line == f"aim progress(player) = {formula}"
    assert check_game(tiny_files(f"{rules}\n{line}", PIECES, cards)).aims


def strength(rules, result=0.5, **changes):
    judged = replace(Assessment((Trial("random", result, 0.5, 0.05, 400),), False, 1.0, 0.0), **changes)
    return strength_of(LearnedBot((), (), 1, (), 10, 0, judged), check_game(tiny_files(rules, CLIMBER)))


@pytest.mark.parametrize(
    ("result", "words"), [(0.6, "beats"), (0.54, "does about as well as"), (0.4, "does worse than")]
)
def test_a_lead_is_claimed_only_beyond_its_margin(result, words):
    assert strength(LADDER, result).sentences[1].startswith(f"It {words} random play: it wins {result:.0%}")


def test_stalls_are_trouble_and_well_played_draws_are_not():
    duel = LADDER.replace("won by players", "won by start_player")
    assert "90% of games stalled" in strength(duel, won=0.1, unfinished=0.9).trouble
    drawn = strength(duel, 0.9, won=0.0)
    assert not drawn.trouble and "a draw counts as half" in drawn.sentences[2]
    aimed = strength(f"{LADDER}\n    aim progress(player) = 0", won=0.0)
    assert "Check that `aim progress` rises" in aimed.trouble and not aimed.line


def test_the_make_target_has_an_effort_for_each_bundled_game(request):
    makefile = (request.config.rootpath / "Makefile").read_text(encoding="utf-8")
    assert [name for name in bundled_games() if f"\nEFFORT_{name} := " not in makefile] == []


@pytest.mark.parametrize(
    ("rules", "aims"), [("remove aim progress", []), ("replace aim progress(player) = 7", ["= 7"])]
)
def test_a_house_rule_can_change_an_aim(tmp_path, rules, aims):
    aimed = f"{LADDER}\n    aim progress(player) = player.height"
    folder = game_folder(tmp_path, aimed, CLIMBER, house_rules={"other": f"rules: {rules}"})
    assert "= player.height" in run("describe", folder, "progress").stdout
    shown = run("describe", folder, "progress", "--with", "other").stdout
    assert re.findall(r"aim progress\(player\) (= .*)", shown) == aims
