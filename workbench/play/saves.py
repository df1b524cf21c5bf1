"""Opens and writes the saves of one match, without ever losing another's."""

import os
import re
import tempfile
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from itertools import count
from pathlib import Path

import click

from rulewright.dsl import CallError
from rulewright.dsl.diagnostics import printable, writing_to
from rulewright.engine import Match, RecordError, load_match
from rulewright.engine.match.journal_files import journal_of, read_journal
from rulewright.engine.match.saves import Record
from rulewright.workbench.play.lines import Lines
from rulewright.workbench.play.running_save import RunningSave, seats_of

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
    """A file is this match's save only while it holds what was last read from it or written to it here.

    `wanted` is where the match is to end up, if the user has said.
    """

    def __init__(self, name: str, wanted: Path | None = None) -> None:
        self.stem, self.wanted = stem_of(name) or "match", wanted
        self.latest: Path | None = None
        self._saved: Record | None = None
        self._contents: dict[Path, bytes] = {}
        self._finished: set[Path] = set()
        self._running: RunningSave | None = None
        self._lines: dict[Path, Lines] = {}

    def note(self, match: Match, path: Path) -> None:
        self.latest, self._saved = path, match.record()
        self._contents[path.resolve()] = _contents_of(path)
        (self._finished.add if match.outcome else self._finished.discard)(path.resolve())

    def is_own(self, path: Path) -> bool:
        """Whether nothing else has a claim on that name."""
        try:
            return not os.path.lexists(path) or (
                self._contents.get(path.resolve()) == _contents_of(path) and not seats_of(path).exists()
            )
        except OSError:
            return False

    def is_free(self, path: Path) -> bool:
        """Whether saving there loses nothing."""
        return self.is_own(path) and not (os.path.lexists(path) and path.resolve() in self._finished)

    def holding(self, match: Match) -> Path | None:
        """The save that has the match as it now stands, if there is one."""
        intact = self.latest and os.path.exists(self.latest) and self.is_own(self.latest)
        return self.latest if intact and self._saved == match.record() else None

    def usual_path(self) -> Path:
        return self.latest if self.latest and self.is_free(self.latest) else self._new_path(Path())

    def write(self, match: Match, path: Path) -> None:
        with writing_to(path):
            RunningSave(path).write(match)
        self.note(match, path)
        if self._running and self._running.path.resolve() == path.resolve():
            self._running = None

    def rescue(self, match: Match) -> Path:
        """Saves to `wanted` if that loses nothing, or else to a new file, here or in a temporary folder."""
        if self.wanted and self.is_free(self.wanted):
            with suppress(CallError):
                self.write(match, self.wanted)
                return self.wanted

        def write_in(folder: Path) -> Path:
            self.write(match, path := self._new_path(folder))
            return path

        return self.holding(match) or self._somewhere(write_in)

    def keep(self, match: Match) -> Path | None:
        """Has the match on disk as it stands, in case play is killed. Gives the file, if that is a new one."""
        if self._running and self.is_own(self._running.path):
            with suppress(CallError):
                self._keep_in(self._running, match)
                return None
        if self.holding(match):
            return None
        self._running = None
        if self.wanted and self.is_free(self.wanted) and _can_have_journal(self.wanted):
            with suppress(CallError):
                return self._keep_in(RunningSave(self.wanted), match)
        return self._somewhere(lambda folder: self._keep_in(RunningSave(self._new_path(folder)), match))

    def stop_keeping(self) -> None:
        """Play has stopped in good order, so a file that was only there in case it did not can go."""
        running, self._running = self._running, None
        if running and running.path != self.wanted and self.is_own(running.path):
            with suppress(OSError):
                running.path.unlink()
                running.journal.unlink()

    def keep_line(self, match: Match) -> Path:
        def keep_in(folder: Path) -> Path:
            return self._lines.setdefault(folder, Lines(folder / f"{self.stem}.lines")).keep(match, "undo")

        return self._somewhere(keep_in)

    def cut_off(self) -> list[Path]:
        """The game's matches in this folder whose play never stopped in good order."""
        saves = sorted(Path().glob(f"{self.stem}-*.json"))
        return [save for save in saves if journal_of(save).is_file() and not self.is_own(save)]

    def _keep_in(self, running: RunningSave, match: Match) -> Path:
        with writing_to(running.path):
            if running.path.exists():
                running.note(match, sync=True)
            else:
                running.write(match)
            self._contents[running.path.resolve()] = _contents_of(running.path)
        self._running = running
        if self.latest and self.latest.resolve() == running.path.resolve():
            self._saved = match.record()
        return running.path

    def _somewhere(self, write_in: Callable[[Path], Path]) -> Path:
        try:
            return write_in(Path())
        except CallError:
            return write_in(self._temporary)

    @cached_property
    def _temporary(self) -> Path:
        try:
            return Path(tempfile.mkdtemp(prefix="rulewright-"))
        except OSError as error:
            raise CallError(f"Cannot write here, or in a temporary folder: {error.strerror}.") from error

    def _new_path(self, folder: Path) -> Path:
        """The file that the match is being kept in will do."""
        if self._running and self._running.path.parent == folder and self.is_free(self._running.path):
            return self._running.path
        paths = (folder / f"{self.stem}-{number}.json" for number in count(1))
        return next(p for p in paths if not os.path.lexists(p) and not os.path.lexists(journal_of(p)))


def _contents_of(save: Path) -> bytes:
    return save.read_bytes() + read_journal(save)


def _can_have_journal(save: Path) -> bool:
    return not os.path.lexists(journal_of(save)) or bool(read_journal(save))
