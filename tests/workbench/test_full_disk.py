"""With no room to write, a command says so and loses nothing."""

import subprocess
import sys
from pathlib import Path

import pytest

from command_line import run

pytestmark = [
    pytest.mark.usefixtures("in_an_empty_folder"),
    pytest.mark.skipif(sys.platform != "linux", reason="It needs /dev/full and a limit on file sizes."),
]
COMMAND = [sys.executable, "-m", "rulewright.workbench"]


@pytest.mark.parametrize("words", ["--help", "check pig", "check pig --format sarif"])
def test_a_full_standard_output_gives_a_message(words):
    with open("/dev/full", "w") as full:
        done = subprocess.run([*COMMAND, *words.split()], stdout=full, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, done.stderr) == (2, "Error: Cannot write the output: No space left on device.\n")


def test_schemas_that_cannot_be_written_stay_whole():
    run("new", "g")
    schema = Path("g/.rulewright/game.schema.json")
    schema.write_text(old := schema.read_text() + "\n")
    limited = ["sh", "-c", 'ulimit -f 1 && exec "$@"', "sh", *COMMAND, "schemas", "g"]
    done = subprocess.run(limited, capture_output=True, text=True)
    assert done.returncode == 2 and f"{schema}: File too large" in done.stderr
    assert schema.read_text() == old


def test_an_export_says_when_the_cache_cannot_note_it(monkeypatch):
    monkeypatch.setattr("rulewright.workbench.export.writing.user_cache_path", lambda _: Path("cache"))
    Path("cache").touch()
    result = run("export", "hearts", "--to", "csv", "--out", "cards.csv")
    assert result.exit_code == 0 and Path("cards.csv").exists()
    assert "cannot write in cache/exports" in result.stderr
