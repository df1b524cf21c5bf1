"""Keeps the parts of views, each with all that it was made from, and makes one again only if that differs.

A part is made from what is printed, from words of the state, and from answers: what a formula gives, or whether
the viewer is among some seats. Words and answers are checked at every use, for the match and viewer at hand.
So a kept part is just what that viewer would have been given afresh, whoever it was first made for.
"""

from array import array
from collections.abc import Callable, Hashable, Sequence
from threading import Lock
from typing import Any, Generic, NamedTuple, Protocol, TypeVar, cast
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from rulewright.dsl.model.tree import Routine
from rulewright.engine.compiler.layout import Piece
from rulewright.engine.compiler.program import Program
from rulewright.engine.machine import Answer, Machine
from rulewright.engine.view.wording import ALL_SEEING, Wording
from rulewright.engine.vm.knowledge import EVERYONE
from rulewright.engine.vm.memory import Head

MOST_MATCHES = 64

Part = TypeVar("Part")
# A method of the wording, and its arguments.
Lookup = tuple[Callable[..., Any], *tuple[Hashable, ...]]


class Kept(NamedTuple):
    part: object
    addresses: NDArray[np.int64]
    words: bytes
    answers: dict[Lookup, object]


class OnMachine(Protocol):
    machine: Machine


class ByMatch(Generic[Part]):
    """Parts for each of a game's latest matches, so that those played side by side do not push out each other's.

    A match is known by its luck, which its copies share. A new one starts with the parts of the last one used.
    """

    def __init__(self) -> None:
        self._games = WeakKeyDictionary[Program, dict[int, dict[Hashable, Part]]]()
        self._lock = Lock()

    def of(self, match: OnMachine) -> dict[Hashable, Part]:
        machine = match.machine
        with self._lock:
            matches, luck = self._games.setdefault(machine.program, {}), machine[Head.KEY_LOW]
            if (parts := matches.pop(luck, None)) is None:
                parts = next(reversed(matches.values()), {}).copy()
            matches[luck] = parts
            if len(matches) > MOST_MATCHES:
                del matches[next(iter(matches))]
            return parts


_KEPT = ByMatch[Kept]()


class CachingWording(Wording):
    """A wording that notes all it looks at. The match must stand still while it is in use.

    `opened` are the addresses of zones to show in full, even in a brief view.
    """

    def __init__(self, machine: Machine, viewer: int) -> None:
        super().__init__(machine, viewer)
        self.opened: set[int] = set()
        # Whoever sees everything also sees the designer's aliases, which are no part of the state.
        self._kept = {} if viewer == ALL_SEEING else _KEPT.of(self)
        self._addresses = array("q")
        self._asked: dict[Lookup, object] = {}
        self._answers: dict[Lookup, Any] = {}

    def cached(self, key: Hashable, make: Callable[..., Part], *arguments: object) -> Part:
        """The key must settle all that `make` depends on, apart from what it learns through this wording."""
        kept = self._kept.get(key)
        if kept and self._holds(kept):
            self._addresses.frombytes(kept.addresses.tobytes())
        else:
            kept = self._kept[key] = self._make(make, arguments)
        self._asked |= kept.answers
        return cast(Part, kept.part)

    def _holds(self, kept: Kept) -> bool:
        if self.machine.state.take(kept.addresses).tobytes() != kept.words:
            return False
        # In their first order, so that no formula runs here that making the part afresh would not run.
        return all(self._answer(lookup) == answer for lookup, answer in kept.answers.items())

    def _make(self, make: Callable[..., object], arguments: tuple[object, ...]) -> Kept:
        start, outer, self._asked = len(self._addresses), self._asked, {}
        try:
            part, asked = make(*arguments), self._asked
        finally:
            self._asked = outer
        addresses = np.array(self._addresses[start:], np.int64)
        return Kept(part, addresses, self.machine.state.take(addresses).tobytes(), asked)

    def _answer(self, lookup: Lookup) -> Any:
        if lookup not in self._answers:
            self._answers[lookup] = lookup[0](self, *lookup[1:])
        return self._answers[lookup]

    def _ask(self, *lookup: Any) -> Any:
        answer = self._asked[lookup] = self._answer(lookup)
        return answer

    def word(self, address: int) -> int:
        self._addresses.append(address)
        return self._read(address)

    def is_among(self, seats: int) -> bool:
        return seats == EVERYONE or bool(self._ask(Wording.is_among, seats))

    def _run(self, routine: Routine, arguments: Sequence[int]) -> Answer | None:
        answer: Answer | None = self._ask(Wording._run, routine, tuple(arguments))
        return answer

    def _copy_id(self, piece: Piece) -> str:
        return str(self._ask(Wording._copy_id, piece))

    def is_opened(self, zone: int) -> bool:
        return bool(self._ask(CachingWording._is_opened, zone))

    def _is_opened(self, zone: int) -> bool:
        return zone in self.opened
