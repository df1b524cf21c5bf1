"""One state array with its program: running it, calling into it, and keeping copies of it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from rulewright.dsl.model.manifest import Card
from rulewright.dsl.model.tree import Routine
from rulewright.dsl.model.types import ListOf
from rulewright.engine.compiler.assembler import Instruction
from rulewright.engine.compiler.layout import Piece
from rulewright.engine.compiler.operands import Operand, as_word
from rulewright.engine.compiler.program import Program
from rulewright.engine.vm import lists
from rulewright.engine.vm.memory import HEADER_WIDTH, Bound, Head, IntArray, Pile, Rec, Status, at, is_gone
from rulewright.engine.vm.spans import SPANS, span_in_use

# What a routine gives: one word, or a list's words.
Answer = int | list[int]
STATUSES = {status.value: status for status in Status}


@cache
def _interpreter() -> Callable[[NDArray[Any], IntArray, IntArray], int]:
    # Importing it compiles it, or loads it from the cache, so that waits until a match needs it.
    from rulewright.engine.vm.interpreter import run

    # Numba's dispatcher would double the cost of a call. Without it, the types must be just right.
    signatures = getattr(run, "signatures", None)
    return cast(Any, run).get_overload(signatures[0]) if signatures else run


@dataclass(frozen=True)
class Snapshot:
    """The parts of a state that are in use."""

    parts: tuple[tuple[int, IntArray], ...]


class Machine:
    def __init__(self, program: Program, state: IntArray) -> None:
        self.program, self.layout, self.fixed, self.state = program, program.layout, program.fixed, state
        # The same state, for Python, which reads and writes a word of this in a third of the time.
        self.words = cast(IntArray, state.data)
        # A designer's own names for components. Only wording that sees everything shows them.
        self.aliases: dict[int, str] = {}

    @staticmethod
    def blank(program: Program) -> "Machine":
        return Machine(program, np.zeros(len(program.first_state), np.int64))

    @staticmethod
    def restored(program: Program, snapshot: Snapshot) -> "Machine":
        machine = Machine.blank(program)
        machine.restore(snapshot)
        return machine

    def __reduce__(self) -> tuple[Any, ...]:
        return Machine, (self.program, self.state), {"aliases": self.aliases}

    def __getitem__(self, address: int) -> int:
        word: int = self.words[address]
        return word

    def __setitem__(self, address: int, word: int) -> None:
        self.words[address] = word

    def bound(self, bound: Bound) -> int:
        return self.fixed.item(bound)

    def register(self, operand: Operand) -> int:
        framed, address, plus = as_word(operand)
        return self[(self[Head.FP] & framed) + address] + plus

    @property
    def instruction(self) -> Instruction:
        return self.program.instructions[self[Head.PC]]

    @property
    def seats(self) -> list[Piece]:
        """The players, and then the referees."""
        return self.layout.players[: self[Head.PLAYER_COUNT] + len(self.layout.game.manifest.referees)]

    def card_of(self, thing: int, *, original: bool = False) -> Card | None:
        return self.layout.card_of(thing, self.__getitem__, original=original)

    def existing(self, pieces: Iterable[Piece]) -> list[Piece]:
        """Without spares that are not in use, and components that have been destroyed."""
        mortal = self.layout.mortal
        return [p for p in pieces if not (p.kind.name in mortal and is_gone(self.words, p.value))]

    def items(self, word: int) -> list[int]:
        return [lists.item(self.words, self.fixed, word, index) for index in range(lists.length(word))]

    def contents(self, zone: int) -> list[int]:
        things, thing = [], self[zone + Pile.TOP]
        while thing:
            things.append(thing)
            thing = self[at(thing) + Rec.NEXT]
        return things

    def layers(self, zone: int) -> list[list[int]]:
        """A zone's contents from the top, in groups whose order within is not settled."""
        layers: list[list[int]] = [[]]
        for thing in self.contents(zone):
            layers[-1].append(thing)
            layers += [] if self[at(thing) + Rec.TIED] else [[]]
        return layers[:-1]

    def run(self, code: NDArray[Any] | None = None) -> Status:
        return STATUSES[_interpreter()(self.program.code if code is None else code, self.fixed, self.state)]

    def jump_to(self, entry: int, frame: int | None = None) -> None:
        """Gets ready to run from the entry, on an empty stack unless a frame is given."""
        self[Head.PC], self[Head.FP] = entry, self.bound(Bound.STACK) if frame is None else frame
        self[Head.FUEL] = self.bound(Bound.STEP_LIMIT)

    def call(self, routine: Routine, arguments: Sequence[int], frame: int | None = None) -> None:
        """Gets ready to run the routine and then halt."""
        self.jump_to(self.program.invoke, frame)
        self[Head.RESULT] = self.program.entries[routine]
        for address, argument in enumerate(arguments, self[Head.FP] + 1):
            self.words[address] = argument

    def answer(self, routine: Routine) -> Answer:
        return self.items(self[Head.RESULT]) if isinstance(routine.result, ListOf) else self[Head.RESULT]

    @contextmanager
    def aside(self, routine: Routine, arguments: Sequence[int], viewer: int) -> Iterator[None]:
        """Gets ready to run a pure routine above whatever is running, and afterwards leaves no sign of it."""
        header = self.state[:HEADER_WIDTH].copy()
        self.call(routine, arguments, self[Head.FP] + self.program.widest_frame)
        self[Head.VIEWER] = viewer
        try:
            yield
        finally:
            self.state[:HEADER_WIDTH] = header

    def frames(self) -> Iterator[tuple[int, int]]:
        """The instruction and the frame of each routine that is running, innermost first."""
        pc, frame, program = self[Head.PC], self[Head.FP], self.program
        bottom = self.bound(Bound.STACK)
        while True:
            yield pc, frame
            if frame <= bottom or program.invoke <= pc <= program.invoke + 2:
                return
            pc = self.words[frame - 1]
            # A call's first operand is the register just below the frame that it makes.
            frame -= 1 + cast(int, program.instructions[pc].operands[0])

    def running(self) -> Iterator[Instruction]:
        """The present instruction and each call that led to it, even one that the compiler left out."""
        for pc, _ in self.frames():
            instruction = self.program.instructions[pc]
            yield from (instruction, instruction.raised_by) if instruction.raised_by else (instruction,)

    def spans_in_use(self) -> list[tuple[int, int]]:
        fixed = cast(IntArray, self.fixed.data)
        return [span_in_use(self.words, fixed, self.program.widest_frame, n) for n in range(SPANS)]

    def snapshot(self) -> Snapshot:
        return Snapshot(tuple([(a, self.state[a:b].copy()) for a, b in self.spans_in_use() if a < b]))

    def restore(self, snapshot: Snapshot) -> None:
        for start, words in snapshot.parts:
            self.state[start : start + len(words)] = words

    def copy(self) -> "Machine":
        return Machine.restored(self.program, self.snapshot())
