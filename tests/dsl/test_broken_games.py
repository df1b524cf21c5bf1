"""Tiny broken games, each holding every diagnostic that it should get. They are in broken/*.txt:

    === a name for the case
    --- rules
    value double = «ptt» * 2
    ! unknown-name | words of the message | words of the hint

«…» is what a diagnostic underlines, and ⟦…⟧ what one of its notes does. There is one `!` line for each
«…», in the same order. A case with none must check cleanly. ⇥ stands for a tab, ⍽ for a no-break space
and ¶ for a line separator.

Each `---` section is a file that joins the base game below: `rules`, `cards`, or `house NAME`. `steps` is the
body of an event with a `player` and a `card`. `game` takes the base game's place, after its three first
lines, and `whole game` does so without them.
"""

import re
from dataclasses import dataclass
from pathlib import Path
from textwrap import indent

import pytest

from rulewright.dsl import ContentError, check_game, read_game_files

HEADER = "format: 1\nname: Tiny\nplayers: 2\n"
BASE = {
    "game.yaml": HEADER
    + """
options: {goal: {default: 10, min: 1, max: 20}}
types: {colour: [red, green], size: [small, large]}
fields: {pot: number}
kinds:
  player: {fields: {score: number, tokens: {type: number, per: colour}}}
  die: {fields: {face: {type: number, default: 0}}}
  need: {part: yes, written: "{colour} {number}", fields: {colour: colour, number: number}}
  card:
    starts_in: deck
    active_in: [hand]
    fields:
      cost: {type: number, default: 0}
      colour: {type: colour, default: red}
      rare: yes/no
      upgrade: {type: card, default: none}
      needs: list of need
      reward: steps
zones:
  deck: {holds: card, seen_by: nobody}
  bag: {holds: die, seen_by: everyone}
  hand: {holds: card, per: player, seen_by: owner}
""",
    "rules/base.rules": """
phase game:
  for player in players: turn(player)
  end game "Done"
phase turn(player):
  player may choose action during main
  player may choose card from player.hand: player does card.reward
event heal(player, amount): player.score += amount
event roll(die): die.face = random(1 to 6)
value bonus(player) = 0
value is_safe(player) = yes
effect lucky(amount): modify bonus(player) if player is me: add amount
""",
    "cards/base.yaml": "card:\n  - id: iron-sword\n  - {id: coin, copies: 3}\n",
}
BARE_RULES = 'phase game: end game "Done"\n'
PATHS = {"rules": "rules/more.rules", "cards": "cards/more.yaml", "steps": "rules/steps.rules"}
INVISIBLE = str.maketrans("⇥⍽¶", "\t\u00a0\u2028")
MARKS = re.compile("[«»⟦⟧]")


@dataclass
class Case:
    name: str
    files: dict
    expected: list


def read_case(name, text):
    expected = [[part.strip() for part in line.split(" | ")] for line in re.findall(r"(?m)^! (.*)", text)]
    text = re.sub(r"(?m)^! .*\n?", "", text).translate(INVISIBLE)
    pieces = re.split(r"(?m)^--- (.*)\n", text)
    files = dict(BASE)
    for section, body in zip(pieces[1::2], pieces[2::2], strict=True):
        if section.endswith("game"):
            files = {"game.yaml": HEADER * (section == "game") + body, "rules/base.rules": BARE_RULES}
        elif section == "steps":
            files[PATHS[section]] = "event act(player, card):\n" + indent(body, "  ")
        elif section.startswith("house "):
            files[f"house-rules/{section.split()[1]}.yaml"] = body
        else:
            files[PATHS.get(section, section)] = body
    return Case(name, files, expected)


def all_cases():
    for path in sorted((Path(__file__).parent / "broken").glob("*.txt")):
        pieces = re.split(r"(?m)^=== (.*)\n", path.read_text("utf-8"))
        for name, text in zip(pieces[1::2], pieces[2::2], strict=True):
            yield read_case(f"{path.stem}: {name}", text)


def marked(files, opening, closing):
    """The file, line, column and text of each mark."""
    for path, text in sorted(files.items()):
        for number, line in enumerate(text.split("\n"), 1):
            for found in re.finditer(f"{opening}(.*?){closing}", line):
                yield path, number, len(MARKS.sub("", line[: found.start()])) + 1, MARKS.sub("", found[1])


def underlined(span, folder):
    text = span.file.line(span.line)[span.column - 1 :][: span.width]
    return Path(span.file.path).relative_to(folder).as_posix(), span.line, span.column, text.rstrip(" ")


def diagnose(case, folder, **saved_as):
    for path, text in case.files.items():
        (folder / path).parent.mkdir(exist_ok=True)
        (folder / path).write_text(MARKS.sub("", text), **saved_as)
    try:
        check_game(read_game_files(folder, sorted(folder.glob("house-rules/*"))))
    except ContentError as error:
        return error.diagnostics
    return ()


CASES = list(all_cases())
PLAIN = {"encoding": "utf-8", "newline": "\n"}
WINDOWS = {"encoding": "utf-8-sig", "newline": "\r\n"}


def assert_diagnosed(case, folder, saved_as):
    found = diagnose(case, folder, **saved_as)
    shown = "\n".join(map(str, found))
    assert [underlined(fault.span, folder) for fault in found] == list(marked(case.files, "«", "»")), shown
    notes = {underlined(note.span, folder) for fault in found for note in fault.notes}
    assert notes >= set(marked(case.files, "⟦", "⟧")), shown
    for fault, (code, message, *hint) in zip(found, case.expected, strict=True):
        assert fault.code == code and message in fault.message and "".join(hint) in fault.hint, shown


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)
def test_each_mistake_gets_its_one_message(case, tmp_path):
    assert_diagnosed(case, tmp_path, PLAIN)


@pytest.mark.parametrize(
    "case", [c for c in CASES if c.name.startswith("places")], ids=lambda case: case.name
)
def test_places_are_the_same_with_crlf_and_a_byte_order_mark(case, tmp_path):
    assert_diagnosed(case, tmp_path, WINDOWS)
