"""Builds the tables' playtest pages in a process of their own, where they hold up neither a click nor a bot."""

import asyncio
from dataclasses import dataclass
from functools import partial

from starlette.responses import HTMLResponse, PlainTextResponse, Response

from rulewright.dsl import CallError
from rulewright.workbench.play.playtest.order import Playtest
from rulewright.workbench.play.web.bot_process import BotProcess
from rulewright.workbench.play.web.open_tables import OpenTables
from rulewright.workbench.play.web.table import Table

# After this many seconds the browser is told to come back, as a proxy would not wait for long.
PATIENCE = 2
WORKING = "Going over the match. This page will load by itself."
# The page has its styles within it, and no script.
POLICY = "default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"


@dataclass
class _Building:
    made_from: object
    page: asyncio.Task[tuple[str, bool]]


class PlaytestPages:
    def __init__(self, tables: OpenTables) -> None:
        self.tables, self.process = tables, BotProcess()
        self._building: dict[int, _Building] = {}

    async def response(self, table: Table) -> Response:
        files, seating, live_game = table.files, table.seating, self.tables.live_game
        playtest = Playtest(
            files.number,
            files.save.path,
            files.diary.path,
            files.lines.listed(),
            live_game.folder,
            seating.controllers,
            seating.names,
            self.tables.playtest_address(table),
            table.is_over,
        )
        # While play goes on, a page that started again at each move might never be done.
        made_from = table.is_over and (playtest, files.diary.notes_taken, live_game.bot_file)
        building = self._building.get(files.number)
        if not building or building.made_from != made_from:
            page = asyncio.create_task(self.process.run(partial(_build, playtest)))
            building = self._building[files.number] = _Building(made_from, page)
        await asyncio.wait([building.page], timeout=PATIENCE)
        if not building.page.done():
            return PlainTextResponse(WORKING, 202, {"refresh": "0"})
        is_final = False
        try:
            text, is_final = building.page.result()
        except CallError:
            return PlainTextResponse("The process that builds this page has stopped. Load it again.", 500)
        finally:
            if not is_final and self._building.get(playtest.number) is building:
                del self._building[playtest.number]
        return HTMLResponse(text, headers={"content-security-policy": POLICY})


def _build(playtest: Playtest) -> tuple[str, bool]:
    # Imported late, since only that process needs the charts and the simulations.
    from rulewright.workbench.play.playtest.report import playtest_page

    return playtest_page(playtest)
