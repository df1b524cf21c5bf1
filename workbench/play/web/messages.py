"""What a page sends, read with suspicion, and what any page must be able to answer."""

import asyncio
import json
from typing import Any, Protocol, TypeVar

from rulewright.dsl import CallError

Json = dict[str, Any]
Wanted = TypeVar("Wanted")


class Request:
    def __init__(self, fields: object) -> None:
        if not isinstance(fields, dict):
            raise CallError("A request is a JSON object.")
        self.fields = fields

    @classmethod
    def read(cls, text: str) -> "Request":
        try:
            fields = json.loads(text)
            # Half of a surrogate pair can be read, but could then be neither saved nor sent.
            json.dumps(fields, ensure_ascii=False).encode()
        except (ValueError, RecursionError):
            fields = None
        return cls(fields)

    def get(self, name: str, form: type[Wanted], default: Wanted | None = None) -> Wanted:
        value = self.fields.get(name, default)
        if not isinstance(value, form) or type(value) is not form:
            raise CallError(f"The request's `{name}` is missing or of the wrong form.")
        return value

    def list_of(self, name: str, form: type[Wanted]) -> list[Wanted]:
        return [Request({name: item}).get(name, form) for item in self.get(name, list)]


class Page(Protocol):
    """The server's side of one open page. Whatever changes what it shows sets the events in `watchers`."""

    @property
    def watchers(self) -> set[asyncio.Event]: ...

    async def catch_up(self) -> None:
        """Does any slow work that an edit to the game's files calls for."""

    def state(self) -> Json: ...

    async def answer(self, request: Request) -> Json: ...
