"""A stand-in for a machine, which notes all that is learnt of the match through it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple, cast

from numpy.typing import NDArray

from rulewright.dsl.model.tree import Routine
from rulewright.dsl.model.types import ListOf
from rulewright.engine.machine import Answer, Machine
from rulewright.engine.vm.memo import REFUSED, Probe
from rulewright.engine.vm.memory import THING, Bound, Head, IntArray, Rec, Status


class Look(NamedTuple):
    kind: Probe
    operand: int
    seen: int


class WatchedWords:
    """Offers only the reading of single words, so any other use of the state fails, and is not missed."""

    def __init__(self, machine: Machine, viewer: int, looks: list[Look]) -> None:
        self._machine, self._viewer, self._looks = machine, viewer, looks
        self._read: set[int] = set()

    def item(self, address: int) -> int:
        address, word = int(address), self._machine[address]
        # Who else knows a component is kept back, so that it cannot make one option into several.
        layout = self._machine.layout
        if is_knowledge := address < layout.records_end and THING + address - Rec.KNOWN in layout.pieces:
            word &= self._viewer
        if address not in self._read:
            self._looks.append(Look(Probe.READ, -address if is_knowledge else address, word))
            # Each call leaves other things on the stack and in the arena.
            if address < self._machine.bound(Bound.STACK):
                self._read.add(address)
        return word

    __getitem__ = item


class Watched(Machine):
    """What the viewer works out from it alone comes out the same in any match that gives the same `looks`."""

    def __init__(self, machine: Machine, viewer: int) -> None:
        self.program, self.layout, self.fixed = machine.program, machine.layout, machine.fixed
        self.aliases, self.looks = {}, list[Look]()
        self.state = self.words = cast(IntArray, WatchedWords(machine, viewer, self.looks))
        self._machine, self._entry = machine, 0

    @contextmanager
    def aside(self, routine: Routine, arguments: Sequence[int], viewer: int) -> Iterator[None]:
        self.looks += [Look(Probe.PASS, argument, 0) for argument in arguments]
        self._entry = self.program.entries[routine]
        with self._machine.aside(routine, arguments, viewer):
            yield

    def run(self, code: NDArray[Any] | None = None) -> Status:
        status = self._machine.run(code)
        seen = self._machine[Head.RESULT] if status == Status.HALTED else REFUSED
        self.looks.append(Look(Probe.CALL, self._entry, seen))
        return status

    def answer(self, routine: Routine) -> Answer:
        word = self._machine[Head.RESULT]
        return self.items(word) if isinstance(routine.result, ListOf) else word
