"""Times `check` and `test` as a designer meets them: in a new process, just after an edit to a card."""

import shutil
import tempfile
from itertools import count
from pathlib import Path
from statistics import median

from rulewright.workbench.games import find_game

CARD_FILE = "cards/examiners.yaml"
EFFECT = "    effect: reroll_faces(3, 4)"


def waiting_rows(rulewright, repeats):
    yield "Command", "Wall time", "Slowest"
    with tempfile.TemporaryDirectory() as scratch:
        game = shutil.copytree(find_game("exams"), Path(scratch) / "exams")
        original, edits = (game / CARD_FILE).read_text(), count(7)
        assert EFFECT in original

        def after_an_edit(command):
            # No die has this face, so the card is new and yet its scenarios still pass.
            added = f"after roll(die) if die.face is {next(edits)}: again"
            edited = f"    effect: |\n      reroll_faces(3, 4)\n      {added}"
            (game / CARD_FILE).write_text(original.replace(EFFECT, edited))
            return rulewright(command, game)

        for command in ("check", "test"):
            after_an_edit(command)  # The first run makes the grammar's tables, or compiles the engine.
            seconds = [after_an_edit(command).seconds for _ in range(repeats)]
            yield f"{command} exams", f"{median(seconds):.2f} s", f"{max(seconds):.2f} s"
