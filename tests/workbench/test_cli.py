import subprocess
import sys

import pytest

from command_line import game_folder, run, run_json
from rulewright.workbench.cli import COMMANDS

SOUND = 'phase game:\n  end game "Over"'


@pytest.mark.parametrize("command", ["check", "describe", "sim"])
def test_success_is_0(tmp_path, command):
    result = run(command, game_folder(tmp_path, SOUND))
    assert result.exit_code == 0 and result.stdout.startswith("Tiny")


def test_a_sound_game_has_no_diagnostics(tmp_path):
    assert run_json("check", game_folder(tmp_path, SOUND)) == {"diagnostics": []}


@pytest.mark.parametrize("command", ["check", "describe", "test", "sim"])
def test_a_fault_in_the_content_is_1(tmp_path, command):
    folder = game_folder(tmp_path, f"{SOUND}\nvalue luck = playr_count")
    result = run(command, folder)
    # Faults are the result of `check`, and an aside for the rest.
    shown, silent = (result.stdout, result.stderr)[:: 1 if command == "check" else -1]
    assert (result.exit_code, silent) == (1, "") and "Did you mean `player_count`?" in shown
    (found,) = run_json(command, folder, exit_code=1)["diagnostics"]
    assert found["file"].endswith("game.rules") and "`playr_count`" in found["message"]
    assert [found[key] for key in ("line", "column", "severity", "code")] == [3, 14, "error", "unknown-name"]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        ("chek GAME", "Did you mean `check`?"),
        ("check", "Missing argument"),
        ("check exmas", "Did you mean `exams`?"),
        ("check GAME --with nothing", "no house rule or file called `nothing`"),
        ("check GAME --set pace", "NAME=VALUE"),
        ("check GAME --set pase=1", "Did you mean `pace`?"),
        ("check GAME --set pace=quick", "should be a whole number"),
        ("check GAME --format xml", "xml"),
        ("sim GAME --players 3", "is for 2 players, not 3"),
        ("sim GAME --players 0", "is for 2 players, not 0"),
        ("sim GAME --games 0", "--games"),
        ("sim GAME --workers 0", "--workers"),
        ("sim GAME --seed -1", "--seed"),
        ("sim GAME --bot guidde", "Did you mean `guided`?"),
        ("sim GAME --bot random,random,random", "one for each of the 2"),
    ],
)
def test_a_wrong_call_is_2(tmp_path, call, message):
    folder = game_folder(tmp_path, SOUND, "players: 2\noptions: {pace: {default: 1}}")
    result = run(*(folder if word == "GAME" else word for word in call.split()))
    assert (result.exit_code, result.stdout) == (2, "") and message in result.stderr


def test_help_lists_every_command():
    text = run("--help").stdout
    assert [command for command in COMMANDS if f"\n  {command} " not in text] == []


@pytest.mark.parametrize("command", ["check", "describe"])
def test_static_commands_import_no_numerics(tmp_path, command):
    words = [
        sys.executable,
        "-X",
        "importtime",
        "-m",
        "rulewright.workbench",
        command,
        game_folder(tmp_path, SOUND),
    ]
    log = subprocess.run(words, capture_output=True, text=True, check=True).stderr
    imported = {line.rpartition("|")[2].strip() for line in log.splitlines()}
    assert "click" in imported and not imported & {"numpy", "numba", "scipy"}
