"""Collects instructions, labels and marks, and lays them out as code."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rulewright.dsl.source import Span
from rulewright.dsl.tree import Hook, Routine
from rulewright.dsl.types import Type
from rulewright.engine.lowering.marks import Label, Mark
from rulewright.engine.vm.opcodes import INSTRUCTION, Op


@dataclass(eq=False, slots=True)
class Instruction:
    """An `op` of None holds a place for an instruction that proved needless."""

    op: Op | None
    operands: tuple[int | Label, ...]
    span: Span
    within: Routine | Hook | None
    # What the operands do not show: further registers that it reads, and further places that it may go.
    also_reads: tuple[int, ...] = ()
    also_jumps: tuple[Label, ...] = ()
    # For chance, the type of the outcome.
    outcome: Type | None = None
    marks: tuple[Mark, ...] = ()


@dataclass
class Assembler:
    items: list[Instruction | Label | Mark] = field(default_factory=list)

    def assemble(self) -> tuple[NDArray[Any], list[Instruction]]:
        instructions = self._lay_out()
        rows = []
        for instruction in instructions:
            operands = [o.address if isinstance(o, Label) else int(o) for o in instruction.operands]
            rows.append((int(instruction.op or Op.NOTHING), *operands, 0, 0, 0)[:4])
        return np.array(rows, dtype=INSTRUCTION), instructions

    def _lay_out(self) -> list[Instruction]:
        items = [item for item in self.items if not isinstance(item, Instruction) or item.op is not None]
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
                item.address = len(placed)
            elif not _jumps_to_next(item, items, index):
                item.marks, marks = marks, ()
                placed.append(item)
        return placed


def _jumps_to_next(instruction: Instruction, items: list[Instruction | Label | Mark], index: int) -> bool:
    following = index + 1
    while instruction.op == Op.JUMP and following < len(items) and isinstance(items[following], Label):
        if items[following] is instruction.operands[0]:
            return True
        following += 1
    return False
