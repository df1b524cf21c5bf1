"""All the tables of one server, and the links that lead to them."""

import asyncio
import logging
import shutil
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from rulewright.dsl import CallError
from rulewright.dsl.model.manifest import Setting
from rulewright.engine import Match, RecordError, load_match
from rulewright.workbench.play.lines import Cause
from rulewright.workbench.play.web import storage
from rulewright.workbench.play.web.bots import Bots
from rulewright.workbench.play.web.live_game import Rulebook
from rulewright.workbench.play.web.seating import Seating
from rulewright.workbench.play.web.storage import TableFiles
from rulewright.workbench.play.web.table import Table

MOST_TABLES = 200
WATCH_EVERY = 0.1


@dataclass(frozen=True)
class Defaults:
    """What the command line asked for. `guest_address` is empty unless the server is shared."""

    saves: Path
    scenarios: Path
    pace: float
    settings: Mapping[str, Setting]
    players: int | None
    seed: int | None
    guest_address: str


@dataclass
class Booking:
    """A table that is open. Its match is read from disk when someone first comes to it."""

    files: TableFiles
    seating: Seating
    table: Table | None = None
    bots: asyncio.Task[None] | None = None


class OpenTables:
    def __init__(self, rulebook: Rulebook, defaults: Defaults) -> None:
        self.rulebook, self.defaults = rulebook, defaults
        self.token = storage.host_token(defaults.saves)
        self.bots = Bots(defaults.pace)
        self.bookings: dict[int, Booking] = {}
        self.by_token: dict[str, Booking] = {}
        self.watchers: set[asyncio.Event] = set()
        self._opening = asyncio.Lock()
        for files in storage.open_tables(defaults.saves):
            try:
                self._book(Booking(files, files.read_seating()))
            except RecordError as error:
                logging.warning("Table %d is left closed. %s", files.number, error)

    def knows(self, token: str) -> bool:
        return token in {self.token} or token in self.by_token

    def open(self, match: Match, seating: Seating) -> None:
        files = self._new_files()
        table = Table(files, seating, match, None)
        files.save.write(table.past_forced(match))
        files.write_seating(seating)
        self._book(Booking(files, seating, table))
        self.announce()

    def move_on(self, table: Table, match: Match, cause: Cause) -> None:
        """Gives a finished table's people a new table, with that match. Its own files stay, under new links."""
        old, new = table.files, self._new_files()
        if old.lines.folder.is_dir():
            shutil.copytree(old.lines.folder, new.lines.folder)
        new.lines.keep(table.match, cause)
        new.save.write(match)
        new.write_seating(table.seating)
        old.write_seating(seating := table.seating.with_new_links())
        booking = self.bookings[old.number]
        booking.files = table.files = new
        self._book(booking)
        self._book(Booking(old, seating, Table(old, seating, table.match, None)))
        self.announce()

    async def table_of(self, booking: Booking) -> Table:
        if booking.table is None:
            async with self._opening:
                if booking.table is None:
                    match = await asyncio.to_thread(load_match, booking.files.save.path)
                    booking.table = Table(booking.files, booking.seating, match, None)
        booking.bots = booking.bots or asyncio.create_task(self.bots.attend(booking.table))
        return booking.table

    def close(self, booking: Booking) -> None:
        """Its links stop working. Its save stays."""
        self._put_away(booking)
        booking.files.seats.unlink()
        del self.bookings[booking.files.number]
        self.by_token = {token: other for token, other in self.by_token.items() if other is not booking}
        if booking.table:
            booking.table.announce()
        self.announce()

    def shut(self) -> None:
        for booking in self.bookings.values():
            # The journal still has everything if this fails.
            with suppress(OSError, CallError):
                self._put_away(booking)
        self.bots.thinker.stop()

    def announce(self) -> None:
        for watcher in self.watchers:
            watcher.set()

    async def watch_files(self) -> None:
        while True:
            await asyncio.sleep(WATCH_EVERY)
            self.notice_edits()

    def notice_edits(self) -> None:
        """Each open page then brings its own table up to date."""
        if self.rulebook.has_changed():
            self.announce()
            for table in filter(None, (booking.table for booking in self.bookings.values())):
                table.announce()

    def _new_files(self) -> TableFiles:
        if len(self.bookings) >= MOST_TABLES:
            raise CallError(f"There are {MOST_TABLES} tables already. Close one first.")
        return storage.new_table(self.defaults.saves)

    def _book(self, booking: Booking) -> None:
        self.bookings[booking.files.number] = booking
        self.by_token |= dict.fromkeys((booking.seating.host, *booking.seating.links), booking)

    def _put_away(self, booking: Booking) -> None:
        if booking.bots:
            booking.bots.cancel()
        if booking.table and not booking.table.match.outcome and booking.files.save.journal.exists():
            booking.files.save.write(booking.table.match)
