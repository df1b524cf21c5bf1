"""The web application: one page, its files, and a socket for each link."""

import asyncio
import mimetypes
from collections import Counter
from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager
from pathlib import Path

from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import HTMLResponse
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
from rulewright.workbench.play.web.open_tables import OpenTables

STATIC = Path(__file__).parent / "static"
LARGEST_MESSAGE = 65_536
MOST_PAGES_A_LINK = 50
MESSAGES_AT_ONCE, MESSAGES_A_SECOND = 500, 30


def application(tables: OpenTables, names: Collection[str], *, shared: bool) -> ASGIApp:
    # Some Windows machines call scripts plain text, which browsers then refuse to run.
    mimetypes.add_type("text/javascript", ".js")
    shell = (STATIC / "index.html").read_text(encoding="utf-8")
    pages, allowances = Counter[str](), dict[str, Allowance]()

    async def front(request: Request) -> HTMLResponse:
        token = request.path_params.get("token")
        return HTMLResponse(shell, 200 if token is None or tables.knows(token) else 404)

    async def join(socket: WebSocket) -> None:
        token = socket.path_params["token"]
        await socket.accept()
        if not tables.knows(token):
            return await socket.close(GONE, "This link leads to no table. Ask the host for a new one.")
        if pages[token] >= MOST_PAGES_A_LINK:
            return await socket.close(GONE, "This link is open in too many pages. Close one, and reload.")
        pages[token] += 1
        try:
            if page := await _page_for(token, tables, socket):
                allowance = allowances.setdefault(token, Allowance(MESSAGES_AT_ONCE, MESSAGES_A_SECOND))
                await Connection(socket, page, allowance, lambda: tables.knows(token)).run()
        finally:
            pages[token] -= 1

    @asynccontextmanager
    async def lifespan(_: Starlette) -> AsyncIterator[None]:
        watching = asyncio.create_task(tables.watch())
        yield
        watching.cancel()
        tables.shut_down()

    routes = [
        Route("/", front),
        Route("/t/{token}", front),
        WebSocketRoute("/t/{token}/socket", join),
        Mount("/static", StaticFiles(directory=STATIC)),
    ]
    return Guard(Starlette(routes=routes, lifespan=lifespan), names, shared)


async def _page_for(token: str, tables: OpenTables, socket: WebSocket) -> Page | None:
    if not (opened := tables.by_token.get(token)):
        return Lobby(tables) if token == tables.token else None
    try:
        table = await tables.table_of(opened)
    except (RecordError, CallError, ContentError, OSError) as error:
        if token == opened.seating.host:
            await socket.send_json({"state": {"page": "damaged", "fault": str(error)}})
        await socket.close(GONE, "This table's save cannot be opened.")
        return None
    return (
        Host(tables, table)
        if token == opened.seating.host
        else Guest(tables, table, opened.seating.links[token])
    )
