"""What a save does not say of a playtest: people's notes, the time spent at each position, and a stop by the host.

The file has a JSON object on each line, and is only ever added to.
"""

import json
import os
import time
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass
from functools import cached_property
from operator import is_
from pathlib import Path

from rulewright.dsl import CallError
from rulewright.dsl.diagnostics import printable
from rulewright.engine.stepping import Happened, Step
from rulewright.workbench.play.running_save import sync_folder

LONGEST_NOTE, MOST_NOTES = 1000, 100
HOST, SPECTATOR = 0, -1
STOP = {"stopped": True}


@dataclass(frozen=True)
class Place:
    """A position: how many choices and edits led to it, and a checksum that tells their line from any other."""

    depth: int
    line: int


@dataclass(frozen=True)
class Note:
    """It is `by` a seat, the HOST or a SPECTATOR."""

    place: Place
    by: int
    text: str


@dataclass(frozen=True)
class Wait:
    place: Place
    seconds: float


@dataclass
class Entries:
    notes: list[Note]
    waits: list[Wait]
    is_stopped: bool = False
    unreadable: int = 0


class Places:
    """Works out the places along a line of play, and only those that it does not have from the last time."""

    def __init__(self) -> None:
        self._steps: Sequence[Step] = ()
        self._after = [Place(0, 0)]

    def along(self, steps: Sequence[Step]) -> list[Place]:
        """One for each depth."""
        self.after(steps)
        return list(dict.fromkeys(self._after))

    def after(self, steps: Sequence[Step]) -> Place:
        known = [*map(is_, self._steps, steps), False].index(False)
        del self._after[known + 1 :]
        for step in steps[known:]:
            place = self._after[-1]
            if not isinstance(step, Happened):
                words = json.dumps([value for value in vars(step).values() if isinstance(value, str | int)])
                place = Place(place.depth + 1, zlib.crc32(words.encode(), place.line))
            self._after.append(place)
        self._steps = steps
        return self._after[-1]


class Stopwatch:
    """It runs only while someone is there."""

    def __init__(self) -> None:
        self._present, self._seconds, self._since = 0, 0.0, 0.0

    @contextmanager
    def running(self) -> Iterator[None]:
        self._count(+1)
        try:
            yield
        finally:
            self._count(-1)

    def lap(self) -> float:
        self._count(0)
        seconds, self._seconds = self._seconds, 0.0
        return seconds

    def _count(self, arrivals: int) -> None:
        now = time.monotonic()
        self._seconds += now - self._since if self._present else 0
        self._present, self._since = self._present + arrivals, now


class Diary:
    def __init__(self, path: Path) -> None:
        self.path, self.places = path, Places()

    @cached_property
    def _kept(self) -> Entries:
        # Play does not depend on a diary that cannot be read. Adding a note or asking for the report will say why.
        with suppress(OSError):
            return read_diary(self.path)
        return Entries([], [])

    @property
    def notes_taken(self) -> int:
        return len(self._kept.notes)

    @property
    def is_stopped(self) -> bool:
        return self._kept.is_stopped

    def add_note(self, place: Place, by: int, typed: str) -> None:
        """It returns once the disk has the note. Each seat has a limit of its own, which so tells it nothing."""
        if len(typed) > LONGEST_NOTE:
            raise CallError(f"A note has at most {LONGEST_NOTE:,} characters, and this has {len(typed):,}.")
        if not (text := printable("\n".join(typed.splitlines())).strip()):
            raise CallError("The note is empty.")
        if sum(note.by == by for note in self._kept.notes) >= MOST_NOTES:
            raise CallError(f"This seat has left {MOST_NOTES} notes, which is the most for one match.")
        self._add({**asdict(place), "by": by, "note": text}, sync=True)
        self._kept.notes.append(Note(place, by, text))

    def add_wait(self, steps: Sequence[Step], seconds: float) -> None:
        """A time that cannot be written is no reason to hold up play. The report says that it is missing."""
        with suppress(OSError):
            self._add({**asdict(self.places.after(steps)), "seconds": round(seconds, 2)}, sync=False)

    def stop(self) -> None:
        self._add(STOP, sync=True)
        self._kept.is_stopped = True

    def _add(self, entry: object, *, sync: bool) -> None:
        with open(self.path, "ab", opener=lambda path, flags: os.open(path, flags, 0o600)) as file:
            # With the line break first, an entry that a crash cut short cannot spoil the next.
            file.write(b"\n" + json.dumps(entry).encode())
            if sync:
                file.flush()
                os.fsync(file.fileno())
                sync_folder(self.path.parent)


def read_diary(path: Path) -> Entries:
    entries = Entries([], [])
    for line in filter(bytes.strip, path.read_bytes().splitlines() if path.exists() else ()):
        try:
            entry = json.loads(line)
        except (ValueError, RecursionError):
            entry = None
        match entry:
            case {"depth": int(depth), "line": int(checksum), "by": int(by), "note": str(text)}:
                entries.notes.append(Note(Place(depth, checksum), by, text))
            case {"depth": int(depth), "line": int(checksum), "seconds": float(seconds)} if (
                0 <= seconds < 1e9
            ):
                entries.waits.append(Wait(Place(depth, checksum), seconds))
            case {"stopped": True}:
                entries.is_stopped = True
            case _:
                entries.unreadable += 1
    return entries
