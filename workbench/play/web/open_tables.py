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
from rulewright.engine.inspection.previews import prepare_previews
from rulewright.workbench.play.lines import Cause
from rulewright.workbench.play.turns import past_forced
from rulewright.workbench.play.web import storage
from rulewright.workbench.play.web.bots import Bots
from rulewright.workbench.play.web.learners import Learners
from rulewright.workbench.play.web.live_game import LiveGame
from rulewright.workbench.play.web.seating import Seating
from rulewright.workbench.play.web.storage import TableFiles
from rulewright.workbench.play.web.table import Table
from rulewright.workbench.process.collector import collect_the_old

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
class OpenTable:
    """A table that is open. Its match is read from disk when someone first comes to it."""

    files: TableFiles
    seating: Seating
    table: Table | None = None
    bots: asyncio.Task[None] | None = None


class OpenTables:
    def __init__(self, live_game: LiveGame, defaults: Defaults) -> None:
        self.live_game, self.defaults = live_game, defaults
        self.token = storage.host_token(defaults.saves)
        self.learners = Learners(live_game, lambda: (table.match for table in self._in_play()))
        self.bots = Bots(defaults.pace, self.learners)
        self.by_number: dict[int, OpenTable] = {}
        self.by_token: dict[str, OpenTable] = {}
        self.watchers: set[asyncio.Event] = set()
        self._opening = asyncio.Lock()
        for files in storage.open_tables(defaults.saves):
            try:
                self._register(OpenTable(files, files.read_seating()))
            except RecordError as error:
                logging.warning("Table %d is left closed. %s", files.number, error)

    def knows(self, token: str) -> bool:
        return token in {self.token} or token in self.by_token

    def playtest_address(self, table: Table) -> str:
        """It goes by number, since a table's links move on to the next match."""
        return f"/t/{self.token}/playtest/{table.files.number}"

    def open(self, match: Match, seating: Seating) -> None:
        files = self._new_files()
        table = Table(files, seating, match)
        files.save.write(past_forced(match, seating.controllers))
        files.write_seating(seating)
        self._register(OpenTable(files, seating, table))
        self.announce()

    def move_on(self, table: Table, match: Match, cause: Cause | None) -> None:
        """Gives a finished table's people a new table, with that match. Its own files stay, under new links.

        With a `cause`, the match goes back from the finished one, and takes its lines and its diary along.
        """
        old, new = table.files, self._new_files()
        if cause and old.lines.folder.is_dir():
            shutil.copytree(old.lines.folder, new.lines.folder)
        if cause and old.diary.path.exists():
            shutil.copy(old.diary.path, new.diary.path)
        if cause:
            new.lines.keep(table.match, cause)
        new.save.write(match)
        new.write_seating(table.seating)
        old.write_seating(seating := table.seating.with_new_links())
        opened = self.by_number[old.number]
        opened.files = table.files = new
        self._register(opened)
        self._register(OpenTable(old, seating, Table(old, seating, table.match)))
        self.announce()

    async def table_of(self, opened: OpenTable) -> Table:
        if opened.table is None:
            async with self._opening:
                if opened.table is None:
                    match = await asyncio.to_thread(load_match, opened.files.save.path)
                    await asyncio.to_thread(prepare_previews, match.game)
                    opened.table = Table(opened.files, opened.seating, match)
        opened.bots = opened.bots or asyncio.create_task(self.bots.attend(opened.table))
        return opened.table

    def close(self, opened: OpenTable) -> None:
        """Its links stop working. Its save stays."""
        self._put_away(opened)
        opened.files.seats.unlink()
        del self.by_number[opened.files.number]
        self.by_token = {token: other for token, other in self.by_token.items() if other is not opened}
        if opened.table:
            opened.table.announce()
        self.learners.stop_unwanted()
        self.announce()

    def shut_down(self) -> None:
        self.learners.stop()
        for opened in self.by_number.values():
            # The journal still has everything if this fails.
            with suppress(OSError, CallError):
                self._put_away(opened)
        self.bots.process.stop()

    def announce(self) -> None:
        for watcher in self.watchers:
            watcher.set()

    async def watch(self) -> None:
        """Looks out for edits, for news of training, and for a time to collect garbage."""
        told: Mapping[Table, object] = {}
        while True:
            await asyncio.sleep(WATCH_EVERY)
            self.notice_edits()
            learners = ((table, self.learners.get(table.match)) for table in self._in_play())
            news = {table: (it, it.status, it.finished.is_set()) for table, it in learners if it}
            for table in news:
                if news[table] != told.get(table):
                    table.announce()
            told = news
            if not self._in_play():
                collect_the_old()

    def notice_edits(self) -> None:
        """Each open page then brings its own table up to date."""
        if self.live_game.has_changed():
            self.learners.look_again()
            self.announce()
            for table in filter(None, (opened.table for opened in self.by_number.values())):
                table.announce()

    def _in_play(self) -> list[Table]:
        tables = filter(None, (opened.table for opened in self.by_number.values()))
        return [table for table in tables if table.is_watched and not table.is_over]

    def _new_files(self) -> TableFiles:
        if len(self.by_number) >= MOST_TABLES:
            raise CallError(f"There are {MOST_TABLES} tables already. Close one first.")
        return storage.new_table(self.defaults.saves)

    def _register(self, opened: OpenTable) -> None:
        self.by_number[opened.files.number] = opened
        self.by_token |= dict.fromkeys((opened.seating.host, *opened.seating.links), opened)

    def _put_away(self, opened: OpenTable) -> None:
        if opened.bots:
            opened.bots.cancel()
        if opened.table and not opened.table.match.outcome and opened.files.save.journal.exists():
            opened.files.save.write(opened.table.match)
