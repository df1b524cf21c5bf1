"""What differs on Windows and macOS, as far as it can be imitated."""

import os
import subprocess
import sys

from command_line import game_folder, run, run_json

RULES = 'phase game:\n  end game "Done"\n'


def test_piped_output_is_utf8_whatever_the_locale(tmp_path):
    game_folder(tmp_path, RULES, "players: 2\ntext: Zoë 雪")
    narrow = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0", "PYTHONIOENCODING": ""}
    call = [sys.executable, "-m", "rulewright.workbench", "describe", tmp_path]
    done = subprocess.run(call, env=os.environ | narrow, capture_output=True, check=True)
    assert "Zoë 雪" in done.stdout.decode("utf-8")


def test_a_game_saved_by_notepad_plays_the_same(tmp_path):
    plain, notepad = tmp_path / "plain", tmp_path / "Zoë's games" / "my game"
    run("new", plain)
    for path in (path for path in plain.rglob("*") if path.is_file()):
        copy = notepad / path.relative_to(plain)
        copy.parent.mkdir(parents=True, exist_ok=True)
        copy.write_text(path.read_text(encoding="utf-8"), encoding="utf-8-sig", newline="\r\n")
    (notepad / "cards" / "._stalls.yaml").write_bytes(b"\x00\x05\x16\x07")
    first, second = (
        run_json("sim", game, "--games", 50, "--with", "lucky-ones") for game in (plain, notepad)
    )
    assert (first["wins"], first["decisions"]) == (second["wins"], second["decisions"])
    assert run_json("test", notepad)["failed"] == 0


def test_commands_to_paste_are_quoted_for_windows(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert "rulewright play 'my game'" in run("new", "my game").stdout
    monkeypatch.setattr(sys, "platform", "win32")
    assert 'rulewright play "our game"' in run("new", "our game").stdout


def test_serve_says_what_to_do_if_it_cannot_keep_tables(tmp_path):
    (tmp_path / "file").touch()
    result = run("serve", "pig", "--port", 0, "--no-open", "--saves", tmp_path / "file" / "tables")
    assert result.exit_code == 2 and "another folder with --saves" in result.stderr
