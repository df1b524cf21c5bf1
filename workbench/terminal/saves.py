"""Opens and writes the saves of one match, without ever losing another's."""

import os
import re
import tempfile
from contextlib import suppress
from itertools import count
from pathlib import Path

import click

from rulewright.dsl import CallError
from rulewright.dsl.diagnostics import printable
from rulewright.engine import Match, RecordError, load_match
from rulewright.engine.records import Record

LONGEST_STEM = 40


class DamagedSave(click.ClickException):
    """Click prints it and exits with 1."""

    def __init__(self, message: str) -> None:
        super().__init__(printable(message))


def open_save(path: Path, *, trace: bool = False) -> Match:
    try:
        return load_match(path, trace=trace)
    except RecordError as error:
        raise DamagedSave(str(error)) from error
    except CallError as error:
        if path.is_file() and os.access(path, os.R_OK):
            raise DamagedSave(f"{path} is damaged: {error}") from error
        raise


def stem_of(name: str) -> str:
    """As much of a name as is safe in a file's name, which may be nothing."""
    return "-".join(re.findall(r"\w+", name.lower()))[:LONGEST_STEM].strip("-")


class Saves:
    """A file is this match's save only while it holds what was last read from it or written to it here."""

    def __init__(self, name: str) -> None:
        self.stem = stem_of(name) or "match"
        self.latest: Path | None = None
        self._saved: Record | None = None
        self._contents: dict[Path, bytes] = {}

    def note(self, match: Match, path: Path) -> None:
        self.latest, self._saved = path, match.record()
        self._contents[path.resolve()] = path.read_bytes()

    def is_free(self, path: Path) -> bool:
        """Whether saving there loses nothing."""
        try:
            return not os.path.lexists(path) or self._contents.get(path.resolve()) == path.read_bytes()
        except OSError:
            return False

    def holding(self, match: Match) -> Path | None:
        """The save that has the match as it now stands, if there is one."""
        intact = self.latest and os.path.exists(self.latest) and self.is_free(self.latest)
        return self.latest if intact and self._saved == match.record() else None

    def usual_path(self) -> Path:
        return self.latest if self.latest and self.is_free(self.latest) else self._unused(Path())

    def write(self, match: Match, path: Path) -> None:
        match.save(path)
        self.note(match, path)

    def rescue(self, match: Match, wanted: Path | None = None) -> Path:
        """Saves to `wanted` if that loses nothing, or else to a new file, here or in a temporary folder."""
        if wanted and self.is_free(wanted):
            with suppress(CallError):
                self.write(match, wanted)
                return wanted
        if path := self.holding(match):
            return path
        try:
            self.write(match, path := self._unused(Path()))
        except CallError:
            self.write(match, path := self._unused(Path(tempfile.mkdtemp(prefix="rulewright-"))))
        return path

    def _unused(self, folder: Path) -> Path:
        paths = (folder / f"{self.stem}-{number}.json" for number in count(1))
        return next(path for path in paths if not os.path.lexists(path))
