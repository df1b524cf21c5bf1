"""The page that a link in a playtest's report opens: a match that is over, at any position and as any seat saw it."""

import asyncio
from collections.abc import Mapping

from rulewright.dsl import CallError
from rulewright.engine import Decision, load_match
from rulewright.workbench.play.learner import Status
from rulewright.workbench.play.web.guest import Guest
from rulewright.workbench.play.web.messages import Json, Request
from rulewright.workbench.play.web.open_tables import OpenTables
from rulewright.workbench.play.web.table import Table

LOOKING = ("why", "everything", "recall", "rules", "log")


class Revisit(Guest):
    """It has tables of its own, so it cannot follow the real one into another match."""

    def __init__(self, tables: OpenTables, whole: Table, depth: int, seat: int) -> None:
        self._whole = whole
        super().__init__(tables, whole, None)
        self._look(depth, seat)

    @classmethod
    async def opened(cls, tables: OpenTables, table: Table, query: Mapping[str, str]) -> "Revisit":
        if not table.is_over:
            raise CallError("Positions can be opened once the match is over.")
        numbers = [query.get(name, "0") for name in ("at", "seat", "line")]
        if not all(number.isdecimal() and len(number) < 10 for number in numbers):
            raise CallError("That link is damaged.")
        (depth, seat, line), files, match = map(int, numbers), table.files, table.match
        if line:
            if not (paths := [each.path for each in files.lines.listed() if each.number == line]):
                raise CallError("That line's file has gone.")
            match = await asyncio.to_thread(load_match, paths[0])
        return cls(tables, Table(files, table.seating, match), depth, seat)

    def _look(self, depth: int, seat: int) -> None:
        whole = self._whole
        self.seat = seat if 0 < seat <= whole.match.seats else None
        self.table = Table(whole.files, whole.seating, whole.earlier(depth))

    async def catch_up(self) -> None:
        """The match keeps the rules that it was played under."""

    @property
    def learning(self) -> Status:
        return Status()

    def _decision(self) -> Decision | None:
        return None

    def state(self) -> Json:
        asked = self.table.match.decision(self.seat) if self.seat else None
        return super().state() | {
            "revisit": {
                "at": self.table.depth,
                "depth": self._whole.depth,
                "report": self.tables.playtest_address(self.table),
                "asked": asked
                and {"prompt": asked.prompt, "options": [each.label for each in asked.options]},
            }
        }

    async def answer(self, request: Request) -> Json:
        if (action := request.get("do", str)) == "look":
            self._look(request.get("depth", int), request.get("seat", int))
            return {}
        if action not in LOOKING:
            raise CallError("This page cannot do that.")
        return await super().answer(request)
