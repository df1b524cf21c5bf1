"""Turns away other sites' pages, host names that are not ours, and too many requests."""

import ipaddress
import re
import time
from collections.abc import Collection
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

HOST = re.compile(r"(?:\[(?P<six>[0-9a-f:.]+)\]|(?P<name>[a-z0-9._-]+))(?::[0-9]{1,5})?")
REQUESTS_AT_ONCE, REQUESTS_A_SECOND = 600, 60
MOST_ADDRESSES = 4096
TOO_MANY = "Too many requests. Wait a moment."
SAFETY_HEADERS = {
    "content-security-policy": "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    # A page's address is the key to its seat.
    "referrer-policy": "no-referrer",
    "x-content-type-options": "nosniff",
    "cross-origin-resource-policy": "same-origin",
    "cache-control": "no-cache",
}


class Allowance:
    """Lets a burst through, and then a steady rate."""

    def __init__(self, burst: int, rate: float) -> None:
        self.burst, self.rate = burst, rate
        self._left, self._when = float(burst), time.monotonic()

    def spend(self) -> bool:
        now = time.monotonic()
        self._left, self._when = min(self.burst, self._left + (now - self._when) * self.rate), now
        allowed = self._left >= 1
        self._left -= allowed
        return allowed


class Guard:
    """`origins` are how the links start that lead here by name. A proxy may pass those on under another host."""

    def __init__(self, app: ASGIApp, origins: Collection[str], shared: bool) -> None:
        self.app, self.origins, self.shared = app, origins, shared
        self.names = {"localhost", *(urlsplit(origin).hostname for origin in origins)}
        self._allowances: dict[str, Allowance] = {}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_safely(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update({name: value for name, value in SAFETY_HEADERS.items() if name not in headers})
            await send(message)

        refusal = None if scope["type"] == "lifespan" else self._refusal(scope)
        if refusal and scope["type"] == "websocket":
            await send({"type": "websocket.close"})
        else:
            await (refusal or self.app)(scope, receive, send_safely)

    def _refusal(self, scope: Scope) -> PlainTextResponse | None:
        headers = Headers(scope=scope)
        host, origin = headers.get("host", "").lower(), headers.get("origin")
        if not self._is_ours(host):
            return PlainTextResponse("This server does not answer to that name. See `--name`.", 403)
        if origin is not None and origin.lower() not in (f"http://{host}", f"https://{host}", *self.origins):
            return PlainTextResponse("Other sites' pages may not use this server.", 403)
        if len(self._allowances) > MOST_ADDRESSES:
            self._allowances.clear()
        address = scope["client"][0] if scope.get("client") else ""
        if not self._allowances.setdefault(address, Allowance(REQUESTS_AT_ONCE, REQUESTS_A_SECOND)).spend():
            return PlainTextResponse(TOO_MANY, 429)
        return None

    def _is_ours(self, host: str) -> bool:
        """Another site can point a name of its own at this machine, but cannot pass for a bare address."""
        if not (found := HOST.fullmatch(host)):
            return False
        try:
            return ipaddress.ip_address(found["six"] or found["name"]).is_loopback or self.shared
        except ValueError:
            return found["name"] in self.names
