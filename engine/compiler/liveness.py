"""Which registers can still make a difference, wherever a match may be suspended."""

from functools import lru_cache

import numpy as np

from rulewright.dsl.model.built_ins import BuiltIn
from rulewright.dsl.model.tree import Constant, Hook, Local, Operation, Routine
from rulewright.dsl.model.walking import walk
from rulewright.engine.compiler.marks import Label
from rulewright.engine.compiler.operands import registers_in
from rulewright.engine.compiler.program import Program
from rulewright.engine.vm.memory import IntArray
from rulewright.engine.vm.opcodes import DEAD_ENDS, Op

DEAD = 0
UNLIMITED = np.iinfo(np.int64).max
CALLS = (Op.CALL, Op.CALL_AT)
COMPARISONS = (BuiltIn.IS, BuiltIn.LESS, BuiltIn.AT_MOST, BuiltIn.GREATER, BuiltIn.AT_LEAST)


@lru_cache(maxsize=8)
def register_ceilings(program: Program) -> IntArray:
    """The word at each instruction's address says where its row starts.

    A row is a count of registers and then, for each, DEAD or the value above which all values act alike.
    """
    live, restarts = live_registers(program), _restart_ceilings(program)
    size = len(program.instructions)
    rows = [size] * size + [0]
    for pc, instruction in enumerate(program.instructions):
        if instruction.op in CALLS:
            kept = live[pc + 1] & ((1 << int(program.code[pc]["a"]["address"])) - 1)
        elif instruction.op in (Op.ASK, Op.RANDOM, Op.DRAW):
            kept = live[pc]
        else:
            continue
        row = [UNLIMITED if kept >> register & 1 else DEAD for register in range(kept.bit_length())]
        event = instruction.within.target if isinstance(instruction.within, Hook) else instruction.within
        # An event that has hooks keeps `restarts` just after its arguments.
        if isinstance(event, Routine) and event in restarts and kept >> len(event.parameters) & 1:
            row[len(event.parameters)] = restarts[event]
        rows[pc] = len(rows)
        rows += [len(row), *row]
    return np.array(rows, dtype=np.int64)


def _restart_ceilings(program: Program) -> dict[Routine, int]:
    """If `restarts` is only ever compared with numbers, all counts above the largest of them act alike."""
    ceilings: dict[Routine, int] = {}
    hooks = program.game.hooks
    captured = {variable for hook in hooks for variable in hook.captured}
    for hook in hooks:
        event = hook.target
        if not isinstance(event, Routine) or not event.restarts or event.restarts in captured:
            continue
        parts = list(walk((hook.condition, hook.body)))
        uses = [part for part in parts if isinstance(part, Local) and part.variable is event.restarts]
        compared_with = {
            side: other.value
            for part in parts
            if isinstance(part, Operation) and part.name in COMPARISONS
            for side, other in (part.operands, part.operands[::-1])
            if isinstance(other, Constant) and isinstance(other.value, int)
        }
        needed = [compared_with[use] + 1 if use in compared_with else UNLIMITED for use in uses]
        ceilings[event] = max([ceilings.get(event, 1), *needed])
    return ceilings


@lru_cache(maxsize=8)
def live_registers(program: Program) -> list[int]:
    """For each instruction, a bit for each register whose word may yet be read."""
    effects = []
    for pc, instruction in enumerate(program.instructions):
        op = instruction.op or Op.NOTHING
        roles = list(zip(op.roles, instruction.operands, strict=True))
        reads = {
            *instruction.also_reads,
            *(register for mark in instruction.marks for register in mark.reads),
        }
        reads |= {
            r for role, o in roles if role in "ru" and not isinstance(o, Label) for r in registers_in(o)
        }
        writes = {operand for role, operand in roles if role == "w" and isinstance(operand, int)}
        writes.update(instruction.forgets)
        jumps = [*instruction.also_jumps, *(o for _, o in roles if isinstance(o, Label) and op != Op.CALL)]
        following = [label.address for label in jumps] + [pc + 1] * (op not in DEAD_ENDS)
        effects.append((sum(1 << r for r in reads), ~sum(1 << r for r in writes), following))

    live = [0] * len(effects)
    changed = True
    while changed:
        changed = False
        for pc in reversed(range(len(effects))):
            now, unwritten, following = effects[pc]
            for successor in following:
                now |= live[successor] & unwritten
            changed, live[pc] = changed or now != live[pc], now
    return live
