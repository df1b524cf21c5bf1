"""Collects instructions, labels and marks, and lays them out as code."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rulewright.dsl.model.tree import Hook, Routine
from rulewright.dsl.model.types import Type
from rulewright.dsl.source import Span
from rulewright.engine.compiler.marks import Held, Label, Mark
from rulewright.engine.compiler.operands import NONE, MemoryOperand, Operand
from rulewright.engine.vm.opcodes import INSTRUCTION, Op

OPERAND_COUNTS = {op: sum(role in "rwu" for role in op.roles) for op in Op}


@dataclass(eq=False, slots=True)
class Instruction:
    """An `op` of None holds a place for an instruction that proved needless."""

    op: Op | None
    operands: tuple[Operand | Label, ...]
    span: Span
    within: Routine | Hook | None
    # What the operands do not show: further registers that it reads or is done with, and further places to go.
    also_reads: tuple[int, ...] = ()
    forgets: tuple[int, ...] = ()
    also_jumps: tuple[Label, ...] = ()
    # For chance, the type of the outcome.
    outcome: Type | None = None
    marks: tuple[Mark, ...] = ()
    # In an event that is written out in place, the call that was left out.
    raised_by: "Instruction | None" = None
    # For a call or a question at which the match may wait.
    held: Held | None = None


Item = Instruction | Label | Mark


@dataclass
class Assembler:
    items: list[Item] = field(default_factory=list)
    asides: list[Item] = field(default_factory=list)

    def assemble(
        self, passes: Iterable[Callable[[list[Item]], list[Item]]], start: int = 0
    ) -> tuple[NDArray[Any], list[Instruction]]:
        items = [
            item
            for item in self.items + self.asides
            if not isinstance(item, Instruction) or item.op is not None
        ]
        for tidy in passes:
            items = tidy(items)
        instructions = self._lay_out(items, start)
        return np.array([_row(instruction) for instruction in instructions], dtype=INSTRUCTION), instructions

    def _lay_out(self, items: list[Item], start: int) -> list[Instruction]:
        placed: list[Instruction] = []
        marks: tuple[Mark, ...] = ()
        for index, item in enumerate(items):
            if isinstance(item, Mark):
                marks += (item,)
            elif isinstance(item, Label):
                if marks:
                    # The marks must not fire for code that jumps here.
                    placed.append(Instruction(Op.NOTHING, (), marks[0].span, placed[-1].within, marks=marks))
                    marks = ()
                item.address = start + len(placed)
            elif not jumps_to_next(item, items, index):
                item.marks, marks = marks, ()
                placed.append(item)
        return placed


def _row(instruction: Instruction) -> tuple[object, ...]:
    op = instruction.op or Op.NOTHING
    count = OPERAND_COUNTS[op]
    assert len(instruction.operands) == len(op.roles)
    words = [o if type(o) is MemoryOperand else (-1, o, 0) for o in instruction.operands[:count]]
    numbers = [o.address if type(o) is Label else o for o in instruction.operands[count:]]
    return (op, *(*numbers, 0, 0)[:2], *(*words, NONE, NONE, NONE)[:3])


def jumps_to_next(instruction: Instruction, items: list[Item], index: int) -> bool:
    following = index + 1
    while instruction.op == Op.JUMP and following < len(items) and isinstance(items[following], Label):
        if items[following] is instruction.operands[0]:
            return True
        following += 1
    return False
