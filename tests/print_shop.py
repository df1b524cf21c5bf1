"""Makes a small game in the working folder, and exports it for print."""

import json
from pathlib import Path

from command_line import game_folder, run
from rulewright.dsl.source import SourceFile
from rulewright.workbench.export.printing.faces import Design, Face

RULES = 'phase game:\n  end game "Over"'
MANIFEST = """\
players: 2
options: {toll: {default: 2}}
types: {shade: [red, blue]}
kinds:
  card: {fields: {cost: {type: number, default: 1}, shade: {type: shade, default: none}}}
"""


def make(*cards, more="", house_rules=None, files=None):
    listed = "card:\n" + "".join(f"  - {json.dumps(card)}\n" for card in cards) if cards else ""
    game_folder(Path("game"), RULES, MANIFEST + more, listed, house_rules)
    for name, text in (files or {}).items():
        write(f"game/{name}", text)


def write(name, text):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text, encoding="utf-8")


def export(to, *words, game="game", exit_code=0):
    result = run("export", game, "--to", to, "--out", "out", *words)
    assert result.exit_code == exit_code, result.output
    return result.output


def saved_object():
    return json.loads(Path("out/tiny.json").read_text())["ObjectStates"]


def design(size, copies=1):
    return Design(Face("a", "card", "card", size, "A", "#000000"), copies, SourceFile("", "").whole())
