"""The web application: one page, its files, and a socket for each link."""

import asyncio
import mimetypes
from collections import Counter
from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager, nullcontext
from pathlib import Path

from starlette.applications import Starlette
from starlette.requests import HTTPConnection, Request
from starlette.responses import HTMLResponse, PlainTextResponse, Response
from starlette.routing import Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp
from starlette.websockets import WebSocket

from rulewright.dsl import CallError, ContentError
from rulewright.engine import RecordError
from rulewright.workbench.play.web.connection import GONE, Connection
from rulewright.workbench.play.web.guards import Allowance, Guard
from rulewright.workbench.play.web.guest import Guest
from rulewright.workbench.play.web.host import Host
from rulewright.workbench.play.web.lobby import Lobby
from rulewright.workbench.play.web.messages import Page
from rulewright.workbench.play.web.open_tables import OpenTable, OpenTables
from rulewright.workbench.play.web.playtest_pages import PlaytestPages
from rulewright.workbench.play.web.revisit import Revisit

STATIC = Path(__file__).parent / "static"
LARGEST_MESSAGE = 65_536
MOST_PAGES_A_LINK = 50
MESSAGES_AT_ONCE, MESSAGES_A_SECOND = 500, 30
CANNOT_OPEN = (RecordError, CallError, ContentError, OSError)
NO_TABLE = "This link leads to no table. Ask the host for a new one."


def application(tables: OpenTables, origins: Collection[str], *, shared: bool) -> ASGIApp:
    # Some Windows machines call scripts plain text, which browsers then refuse to run.
    mimetypes.add_type("text/javascript", ".js")
    shell = (STATIC / "index.html").read_text(encoding="utf-8")
    pages, allowances = Counter[str](), dict[str, Allowance]()
    playtests = PlaytestPages(tables)

    async def front(request: Request) -> HTMLResponse:
        token = request.path_params.get("token")
        return HTMLResponse(shell, 200 if token is None or tables.knows(token) else 404)

    async def playtest(request: Request) -> Response:
        if not (opened := _numbered(tables, request)):
            return PlainTextResponse(NO_TABLE, 404)
        try:
            return await playtests.response(await tables.table_of(opened))
        except CANNOT_OPEN as error:
            return PlainTextResponse(f"This table's save cannot be opened. {error}", 500)

    async def join(socket: WebSocket) -> None:
        token = socket.path_params["token"]
        await socket.accept()
        if not tables.knows(token):
            return await socket.close(GONE, NO_TABLE)
        if pages[token] >= MOST_PAGES_A_LINK:
            return await socket.close(GONE, "This link is open in too many pages. Close one, and reload.")
        pages[token] += 1
        try:
            revisits = "number" in socket.path_params
            if page := await (_revisit(tables, socket) if revisits else _page_for(token, tables, socket)):
                allowance = allowances.setdefault(token, Allowance(MESSAGES_AT_ONCE, MESSAGES_A_SECOND))
                with page.table.stopwatch.running() if isinstance(page, Guest) else nullcontext():
                    await Connection(socket, page, allowance, lambda: tables.knows(token)).run()
        finally:
            pages[token] -= 1

    @asynccontextmanager
    async def lifespan(_: Starlette) -> AsyncIterator[None]:
        watching = asyncio.create_task(tables.watch())
        yield
        watching.cancel()
        tables.shut_down()
        playtests.process.stop()

    routes = [
        Route("/", front),
        Route("/t/{token}", front),
        WebSocketRoute("/t/{token}/socket", join),
        Route("/t/{token}/playtest/{number}", playtest),
        Route("/t/{token}/playtest/{number}/position", front),
        WebSocketRoute("/t/{token}/playtest/{number}/position/socket", join),
        Mount("/static", StaticFiles(directory=STATIC)),
    ]
    return Guard(Starlette(routes=routes, lifespan=lifespan), origins, shared)


def _numbered(tables: OpenTables, asked: HTTPConnection) -> OpenTable | None:
    """Only the host's own link reaches a table by its number."""
    by_number = {str(number): opened for number, opened in tables.by_number.items()}
    return by_number.get(asked.path_params["number"]) if asked.path_params["token"] == tables.token else None


async def _revisit(tables: OpenTables, socket: WebSocket) -> Page | None:
    try:
        if not (opened := _numbered(tables, socket)):
            raise CallError(NO_TABLE)
        return await Revisit.opened(tables, await tables.table_of(opened), socket.query_params)
    except CANNOT_OPEN as error:
        await socket.send_json({"state": {"page": "damaged", "fault": str(error)}})
        await socket.close(GONE, "This position cannot be opened.")
        return None


async def _page_for(token: str, tables: OpenTables, socket: WebSocket) -> Page | None:
    if not (opened := tables.by_token.get(token)):
        return Lobby(tables) if token == tables.token else None
    try:
        table = await tables.table_of(opened)
    except CANNOT_OPEN as error:
        if token == opened.seating.host:
            await socket.send_json({"state": {"page": "damaged", "fault": str(error)}})
        await socket.close(GONE, "This table's save cannot be opened.")
        return None
    return (
        Host(tables, table)
        if token == opened.seating.host
        else Guest(tables, table, opened.seating.links[token])
    )
