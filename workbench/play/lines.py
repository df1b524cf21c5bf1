"""The lines of play that were left by going back. Each is an ordinary save, which is written once."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from rulewright.dsl.diagnostics import writing_to
from rulewright.engine import Match
from rulewright.engine.match.saves import Record
from rulewright.engine.stepping import Happened, Step
from rulewright.workbench.play.running_save import sync_folder

Cause = Literal["undo", "history", "edit", "rules", "return"]
NAME = re.compile(r"([0-9]+)-([a-z]+)-at-([0-9]+)(-finished)?\.json")


@dataclass(frozen=True)
class Line:
    """What its file's name says of it, so that listing lines opens none."""

    path: Path
    number: int
    cause: str
    depth: int
    finished: bool


class Lines:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._known: dict[Path, Record] = {}

    def listed(self) -> list[Line]:
        """Newest first."""
        names = filter(None, (NAME.fullmatch(path.name) for path in self.folder.glob("*.json")))
        lines = (Line(self.folder / n[0], int(n[1]), n[2], int(n[3]), bool(n[4])) for n in names)
        return sorted(lines, key=lambda line: -line.number)

    def keep(self, match: Match, cause: Cause) -> Path:
        """Gives the file that has the line. One undo after another leaves one file, as the first has it all."""
        record = match.record()
        for path, known in self._known.items():
            if _is_start_of(record, known) and path.is_file():
                return path
        number = max((line.number for line in self.listed()), default=0) + 1
        ending = "-finished" if match.outcome else ""
        path = self.folder / f"{number}-{cause}-at-{depth_of(record.steps)}{ending}.json"
        with writing_to(path):
            self.folder.mkdir(exist_ok=True)
            match.save(path)
            sync_folder(self.folder)
            sync_folder(self.folder.parent)
        self.note(match, path)
        return path

    def note(self, match: Match, path: Path) -> None:
        self._known[path] = match.record()


def depth_of(steps: Sequence[Step]) -> int:
    """How many choices and edits there are to go back through."""
    return len(steps) - list(map(type, steps)).count(Happened)


def _is_start_of(part: Record, whole: Record) -> bool:
    same_rules = part.revisions[-1].files is whole.revisions[-1].files
    return same_rules and part.steps == whole.steps[: len(part.steps)]
