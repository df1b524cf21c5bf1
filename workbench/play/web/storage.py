"""Keeps tables on disk, so that stopping the server at any instant loses nothing that it acknowledged."""

import json
from dataclasses import asdict
from pathlib import Path

from rulewright.dsl import CallError
from rulewright.dsl.whole_files import write_whole
from rulewright.engine import RecordError
from rulewright.workbench.play.lines import Lines
from rulewright.workbench.play.playtest.diary import Diary
from rulewright.workbench.play.running_save import RunningSave, seats_of, sync_folder
from rulewright.workbench.play.web.seating import Seat, Seating, new_token


class TableFiles:
    """The match, who sits where, the lines of play that the table has left, and its notes and times."""

    def __init__(self, folder: Path, number: int) -> None:
        self.number = number
        self.save = RunningSave(folder / f"table-{number}.json")
        self.seats = seats_of(self.save.path)
        self.lines = Lines(self.save.path.with_suffix(".lines"))
        self.diary = Diary(self.save.path.with_suffix(".diary"))

    def write_seating(self, seating: Seating) -> None:
        _write_private(self.seats, json.dumps(asdict(seating), indent=1))

    def read_seating(self) -> Seating:
        try:
            saved = json.loads(self.seats.read_bytes())
            return Seating(**saved | {"seats": [Seat(**seat) for seat in saved["seats"]]})
        except (OSError, ValueError, TypeError, KeyError) as error:
            raise RecordError(f"{self.seats} is damaged: {error}.") from error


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
    sync_folder(path.parent)
