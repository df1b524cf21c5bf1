"""A key that is equal for equal positions, however they were reached."""

from functools import lru_cache

import numpy as np

from rulewright.engine.lowering.marks import Label
from rulewright.engine.lowering.program import Program
from rulewright.engine.machine import Machine
from rulewright.engine.vm.listeners import listeners_end, listeners_start
from rulewright.engine.vm.memory import PICKS_MADE, STREAM, THING, TICKET, Bound, Head, Pile, Rec, Words, at
from rulewright.engine.vm.opcodes import DEAD_ENDS, Op


def position_key(machine: Machine) -> bytes:
    """Leaves out the random state, the budgets, dead registers and the order within shuffled layers."""
    blank = machine.copy()
    layout, state = blank.layout, blank.state
    state[: Head.PC] = 0
    for holder in (layout.table, *layout.players):
        state[at(holder.value) + STREAM] = 0
    for player in layout.players:
        state[at(player.value) + PICKS_MADE] = 0
    for piece in layout.components:
        state[[at(piece.value) + column for column in (Rec.PREVIOUS, Rec.NEXT, Rec.TIED, Rec.POOL)]] = 0
    order = []
    for address in layout.places:
        state[[address + Pile.TOP, address + Pile.BOTTOM, address + STREAM]] = 0
        order += [word for layer in machine.layers(address) for word in (*sorted(layer), 0)]

    stack = []
    if not machine[Head.ENDING]:
        for pc, frame in machine.frames():
            stack += [
                pc,
                *(
                    machine[frame + register]
                    for register in _live_registers(machine.program, pc, frame != machine[Head.FP])
                ),
            ]
    records = state[: listeners_start(blank.fixed)]
    listeners = state[len(records) : listeners_end(state, blank.fixed)]
    asking = machine.instruction.op == Op.ASK
    questions = state[blank.bound(Bound.QUESTIONS) : blank[Head.QUESTIONS_TOP] if asking else 0]
    arena = state[blank.bound(Bound.ARENA) : blank[Head.ARENA_TOP]]
    state[Head.QUESTIONS_TOP] = len(questions)
    return _renumbered(
        np.concatenate([records, listeners, questions, arena, np.array(order + stack, dtype=np.int64)])
    ).tobytes()


def _renumbered(words: Words) -> Words:
    """Tickets are serial numbers, so only which of them are the same matters."""
    tickets = (words >= TICKET) & (words < THING)
    first_seen: dict[int, int] = {}
    words[tickets] = [
        TICKET + first_seen.setdefault(ticket, len(first_seen)) for ticket in words[tickets].tolist()
    ]
    return words


def _live_registers(program: Program, pc: int, in_call: bool) -> list[int]:
    """The registers whose words may yet be read, at an instruction or, in a call, once that returns."""
    if not in_call:
        return sorted(_liveness(program)[pc])
    return sorted(register for register in _liveness(program)[pc + 1] if register < program.code[pc]["a"])


@lru_cache(maxsize=8)
def _liveness(program: Program) -> list[frozenset[int]]:
    effects = []
    for pc, instruction in enumerate(program.instructions):
        op = instruction.op or Op.NOTHING
        roles = list(zip(op.roles, instruction.operands, strict=True))
        reads = {
            *instruction.also_reads,
            *(register for mark in instruction.marks for register in mark.reads),
        }
        reads |= {operand for role, operand in roles if role in "ru" and isinstance(operand, int)}
        writes = {operand for role, operand in roles if role == "w"}
        jumps = [*instruction.also_jumps, *(o for _, o in roles if isinstance(o, Label) and op != Op.CALL)]
        following = [label.address for label in jumps] + [pc + 1] * (op not in DEAD_ENDS)
        effects.append((frozenset(reads), writes, following))

    live = [frozenset[int]()] * len(effects)
    changed = True
    while changed:
        changed = False
        for pc in reversed(range(len(effects))):
            needed, written, following = effects[pc]
            now = needed.union(*(live[successor] - written for successor in following))
            changed, live[pc] = changed or now != live[pc], now
    return live
