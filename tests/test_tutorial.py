"""Follows docs/tutorial.md from top to bottom, as its reader would."""

import csv
import re
import shlex
from pathlib import Path

from command_line import run

PAGE = (Path(__file__).parent.parent / "docs" / "tutorial.md").read_text(encoding="utf-8")
CARDS = Path("low-tide/cards/finds.csv")
INSTRUCTION = re.compile(
    r"^```sh\n(?P<command>[^\n]*)\n```\n(?:\n```text\n(?P<quoted>.*?)^```$)?"
    r"|^```\w+ (?P<path>\S+)\n(?P<content>.*?)^```$"
    r"|^\| Name \| Effect \|\n(?P<effects>.*?)\n\n"
    r"|^Change `(?P<slip>[\w ]+)` to `(?P<mended>[\w ]+)`",
    re.MULTILINE | re.DOTALL,
)
TYPED = "2\nlook bell\nwhy room\nhint\nundo\nquit\nn\n"


def add_effects(table):
    effects = {"Name": "Effect"} | dict(re.findall(r"^\| (\w+) \| `(.*)` \|$", table, re.MULTILINE))
    rows = list(csv.reader(CARDS.read_text(encoding="utf-8").splitlines()))
    with CARDS.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([*row, effects.get(row[0], "")] for row in rows)


def run_as_shown(command, quoted):
    program, *words = shlex.split(command)
    result = run(*words, typed=TYPED)
    assert (program, result.exit_code) == ("rulewright", int(quoted.startswith("error"))), result.output
    for excerpt in quoted.split("…\n"):
        assert excerpt in result.output, result.output
    return result.output


def test_every_step_does_what_the_page_shows(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    steps, printed = list(INSTRUCTION.finditer(PAGE)), {}
    assert sum(step[0].count("```") for step in steps) == PAGE.count("```")
    for step in steps:
        if step["command"]:
            printed[step["command"].split()[1]] = run_as_shown(step["command"], step["quoted"] or "")
        elif step["path"]:
            Path(step["path"]).parent.mkdir(parents=True, exist_ok=True)
            Path(step["path"]).write_text(step["content"], encoding="utf-8")
        elif step["effects"]:
            add_effects(step["effects"])
        else:
            CARDS.write_text(CARDS.read_text("utf-8").replace(step["slip"], step["mended"]), "utf-8")

    # The bot's Bell weighs 4 and is worth 7, and the Pearl leaves 13 of the bag's 14.
    assert "weight 4 · points 7" in printed["play"] and "Player 1's room 13" in printed["play"]
    assert Path("low-tide.pdf").read_bytes().startswith(b"%PDF")
    assert run("check", "low-tide", "--strict").exit_code == 0
    assert "`room(p1)` is 0" in run("test", "low-tide").output
    assert (
        run("compare", "low-tide", "--set", "pearl.points=4", "--games", 50, "--bot", "guided").exit_code == 0
    )
