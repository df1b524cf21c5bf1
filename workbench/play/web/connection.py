"""Joins one open page to the server: answers its requests, and sends its state whenever that changes."""

import asyncio
import json
from collections.abc import Callable
from contextlib import suppress

from starlette.websockets import WebSocket, WebSocketDisconnect

from rulewright.dsl import CallError, ContentError
from rulewright.workbench.play.web.guards import TOO_MANY, Allowance
from rulewright.workbench.play.web.host import Host
from rulewright.workbench.play.web.lobby import Lobby
from rulewright.workbench.play.web.messages import Json, Page, Request

# Tells the page not to try again.
GONE = 4404
ONLY_ASKING = ("why", "log", "rules", "everything", "preview", "recall", "editable", "lines")


class Connection:
    """`allowance` is shared by all the pages of one link."""

    def __init__(
        self, socket: WebSocket, page: Page, allowance: Allowance, is_open: Callable[[], bool]
    ) -> None:
        self.socket, self.page, self.allowance, self.is_open = socket, page, allowance, is_open
        self._changed = asyncio.Event()
        self._shown = ""

    async def run(self) -> None:
        self.page.watchers.add(self._changed)
        for watcher in self.page.watchers:
            watcher.set()
        tasks = [asyncio.create_task(self._listen()), asyncio.create_task(self._follow())]
        try:
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            # Starlette reports a send to a page that has just left as a RuntimeError.
            with suppress(WebSocketDisconnect, RuntimeError):
                await asyncio.gather(*done)
                await self.socket.close(GONE)
        finally:
            self.page.watchers.discard(self._changed)
            for task in tasks:
                task.cancel()

    async def _follow(self) -> None:
        while await self._changed.wait() and self.is_open():
            if self._changed.is_set():
                await self._show()

    async def _listen(self) -> None:
        while (message := await self.socket.receive())["type"] == "websocket.receive" and self.is_open():
            await self.socket.send_text(json.dumps(await self._reply(message.get("text") or "")))

    async def _reply(self, text: str) -> Json:
        number, allowed = 0, self.allowance.spend()
        # Even within a burst, other pages get a turn between two of this one's requests.
        await asyncio.sleep(0 if allowed else 1 / self.allowance.rate)
        try:
            request = Request.read(text)
            number = request.get("n", int, 0)
            if not allowed:
                raise CallError(TOO_MANY)
            reply = await self.page.answer(request)
        except CallError as error:
            reply = {"error": str(error)}
        except (ContentError, OSError) as error:
            # A diagnostic can quote a hidden card, and the host's paths are nobody else's business.
            reply = {
                "error": str(error) if isinstance(self.page, Host | Lobby) else "That could not be done."
            }
        else:
            if request.fields["do"] not in ONLY_ASKING:
                await self._show()
        return {"re": number, **reply}

    async def _show(self) -> None:
        """A state that is no different is not sent, or its coming would tell of someone's secret move."""
        self._changed.clear()
        await self.page.catch_up()
        text = json.dumps({"state": self.page.state()}, separators=(",", ":"))
        if text != self._shown:
            self._shown = text
            await self.socket.send_text(text)
