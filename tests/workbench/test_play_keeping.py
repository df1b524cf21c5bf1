"""`play` loses no match: not to a closed console, to `undo`, or to saving."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from command_line import game_folder, run
from rulewright.engine import load_match

pytestmark = pytest.mark.usefixtures("in_an_empty_folder")
COUNTING = """
    phase game:
      repeat 3 times: first(players) chooses step from [1, 2, 3] asking "Step"
      end game "Done"
"""


@pytest.fixture(autouse=True)
def game(in_an_empty_folder):
    game_folder(Path("count"), COUNTING, "players: 1", "")


def play(call, *typed):
    result = run("play", *call.split(), typed="".join(f"{line}\n" for line in typed))
    assert result.exit_code == 0, result.output
    return result.output


def picks(path):
    return "".join(step.pick for step in load_match(path).steps)


def files():
    return sorted(path.name for path in Path().iterdir() if path.is_file())


@pytest.mark.parametrize(("options", "save"), [([], "count-1.json"), (["--save", "mine.json"], "mine.json")])
def test_a_process_that_is_killed_has_kept_every_choice(options, save):
    command = [sys.executable, "-m", "rulewright.workbench", "play", "count", *options]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        process.stdin.write(b"3\n2\nhelp\n")
        process.stdin.flush()
        assert any(b"Stop playing" in line for line in process.stdout)
        process.kill()
    assert run("replay", save).output.count("Step →") == 2
    assert options or "--resume count-1.json" in play("count", "quit", "no")
    play(f"--resume {save} --save {save}", "1", "")
    assert picks(save) == "321" and files() == [save]


def test_play_that_stops_in_good_order_leaves_only_what_was_asked_for():
    play("count", "1", "2", "3", "")
    play("count", "1", "quit", "no")
    play("count --seats random")
    assert files() == []
    play("count", "1", "save", "2", "quit", "no")
    assert files() == ["count-1.json"] and picks("count-1.json") == "1"


def test_undo_keeps_the_line_that_it_leaves_and_says_how_to_return():
    output = play("count", "1", "2", "undo", "undo", "3", "quit", "no")
    (way_back,) = set(re.findall(r"rulewright play (--resume .*)", output))
    play(f"{way_back} --save back.json", "3", "")
    assert picks("back.json") == "123"


@pytest.mark.parametrize("call", ["done.json", "done.json --save done.json"])
def test_a_finished_save_is_not_changed_by_playing_on_from_it(call):
    play("count --save done.json", "1", "2", "3", "")
    finished = Path("done.json").read_bytes()
    play(call, "undo", "save", "1", "save", "")
    assert Path("done.json").read_bytes() == finished and picks("tiny-1.json") == "121"


def test_the_save_of_a_table_that_is_open_in_the_browser_is_left_to_it():
    play("count --save table-1.json", "1")
    Path("table-1.seats").write_text("{}")
    play("table-1.json", "2", "save", "quit")
    assert picks("table-1.json") == "1" and picks("tiny-1.json") == "12"


def test_a_file_that_only_has_a_journals_name_is_neither_read_nor_written():
    Path("mine.journal").write_text("Dear diary\n")
    play("count --save mine.json", "1", "2")
    assert picks("mine.json") == "12" and Path("mine.journal").read_text() == "Dear diary\n"
    assert files() == ["mine.journal", "mine.json"]
