"""Keeps tables on disk, so that stopping the server at any instant loses nothing that it acknowledged."""

import hashlib
import json
import os
from dataclasses import asdict
from operator import is_
from pathlib import Path

from rulewright.dsl import CallError
from rulewright.dsl.whole_files import write_whole
from rulewright.engine import Match, RecordError, load_match
from rulewright.engine.stepping import Step
from rulewright.workbench.table.seating import Seat, Seating, new_token


class TableFiles:
    """An ordinary save, who sits where, and a journal of what has happened since the save was written.

    Each line of the journal keeps some of the steps so far and adds others. It names the save that it
    extends, so that a journal which outlives its save is ignored.
    """

    def __init__(self, folder: Path, number: int) -> None:
        self.number = number
        self.save = folder / f"table-{number}.json"
        self.journal = self.save.with_suffix(".journal")
        self.seats = self.save.with_suffix(".seats")
        self._steps: list[Step] = []
        self._digest = ""
        self._journal_size = 0

    def write_seating(self, seating: Seating) -> None:
        _write_private(self.seats, json.dumps(asdict(seating), indent=1))

    def read_seating(self) -> Seating:
        try:
            saved = json.loads(self.seats.read_bytes())
            return Seating(**saved | {"seats": [Seat(**seat) for seat in saved["seats"]]})
        except (OSError, ValueError, TypeError, KeyError) as error:
            raise RecordError(f"{self.seats} is damaged: {error}.") from error

    def write_match(self, match: Match) -> None:
        match.save(self.save)
        _sync_folder(self.save.parent)
        self._steps, self._digest, self._journal_size = match.steps, self._digest_of_save(), 0
        self.journal.unlink(missing_ok=True)

    def note(self, match: Match, *, sync: bool) -> None:
        """With `sync`, it returns only once the disk has the line. Without, the system has it."""
        steps = match.steps
        keep = [*map(is_, self._steps, steps), False].index(False)
        entry = {"save": self._digest, "keep": keep, "add": [asdict(step) for step in steps[keep:]]}
        line = json.dumps(entry).encode() + b"\n"
        with self.journal.open("ab") as file:
            # This drops whatever a failed write left behind.
            file.truncate(self._journal_size)
            file.write(line)
            file.flush()
            if sync:
                os.fsync(file.fileno())
        if not self._journal_size:
            _sync_folder(self.save.parent)
        self._steps, self._journal_size = steps, self._journal_size + len(line)

    def read_match(self) -> Match:
        match = load_match(self.save)
        self.write_match(match)
        return match

    def _digest_of_save(self) -> str:
        return hashlib.sha256(self.save.read_bytes()).hexdigest()[:16]


def open_tables(folder: Path) -> list[TableFiles]:
    return [TableFiles(folder, number) for number in _numbers(folder, "seats")]


def new_table(folder: Path) -> TableFiles:
    return TableFiles(folder, max(_numbers(folder, "*"), default=0) + 1)


def host_token(folder: Path) -> str:
    """It stays the same from run to run, so that a bookmark keeps working."""
    path = folder / "host.key"
    if not path.exists():
        _write_private(path, new_token())
    token = path.read_text(encoding="utf-8", errors="replace").strip()
    if len(token) != len(new_token()) or not token.isascii():
        raise CallError(f"{path} is damaged. Delete it to get a new link for the host.")
    return token


def _numbers(folder: Path, suffix: str) -> list[int]:
    names = (path.stem.removeprefix("table-") for path in folder.glob(f"table-*.{suffix}"))
    return sorted(int(name) for name in names if name.isdecimal())


def _write_private(path: Path, text: str) -> None:
    """Only its owner may read it, as it holds links."""
    write_whole(path, text.encode(), durable=True, private=True)
    _sync_folder(path.parent)


def _sync_folder(folder: Path) -> None:
    """A new file survives a power cut only once its folder is written too. Windows cannot be asked to."""
    if os.name == "posix":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
