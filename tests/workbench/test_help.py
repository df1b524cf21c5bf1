"""The examples in `--help` work as they are printed."""

import re
from pathlib import Path

import click
import pytest

from command_line import run
from rulewright.workbench.cli import COMMANDS, rulewright

# These run until they are stopped, so they are only parsed.
ENDLESS = {"serve", "lsp", "--watch"}
QUESTION = "- {name: Coins after a turn, steps: [run: turn(p1)], odds: p1.coins}"


@pytest.mark.parametrize("command", COMMANDS)
def test_the_examples_of_a_command_work(command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    examples = re.findall(
        r"^ +rulewright (.+)", run(command, "--help").stdout.partition("Examples:")[2], re.M
    )
    assert examples, "Add some to workbench/commands/examples.py."
    if command == "new":
        Path("cards.csv").write_text("name,cost\nSword,3\n", encoding="utf-8")
    else:
        run("new", "my-game")
        Path("my-game/scenarios/first-turn.yaml").write_text(QUESTION, encoding="utf-8")
    if command in ("play", "replay"):
        run("play", "my-game", "--seats", "guided", "--save", "evening.json")
    for name, *words in map(str.split, examples):
        assert name == command
        if ENDLESS & {name, *words}:
            rulewright.get_command(click.Context(rulewright), name).make_context(name, words)
        else:
            result = run(name, *words, typed="")
            assert result.exit_code == 0, result.output
