"""Makes equal positions look equal, however they were reached. A tidied match still plays on.

The order of an unshuffled zone is part of a position, since rules can read it.
"""

from collections.abc import Callable
from functools import cache, lru_cache
from typing import Any

import numba
import numpy as np
from numpy.typing import NDArray

from rulewright.engine.compiler.liveness import DEAD, register_ceilings
from rulewright.engine.compiler.program import Program
from rulewright.engine.machine import Machine
from rulewright.engine.vm.control import caller_frame, fetch
from rulewright.engine.vm.jit import entry_point, native
from rulewright.engine.vm.knowledge import EVERYONE
from rulewright.engine.vm.listeners import listeners_end, listeners_start
from rulewright.engine.vm.lists import item, length
from rulewright.engine.vm.making import clear_links
from rulewright.engine.vm.memory import (
    LISTENER_WIDTH,
    NEVER_USED,
    PICKS_MADE,
    STREAM,
    THING,
    TICKET,
    Bound,
    Head,
    IntArray,
    Listener,
    Pile,
    Print,
    Rec,
    at,
    get,
    put,
)
from rulewright.engine.vm.opcodes import INSTRUCTION, Op
from rulewright.engine.vm.zones import join


def position_key(machine: Machine) -> bytes:
    tidied = tidy_copy(machine)
    tidied.state[incidental_words(machine.program)] = 0
    return b"".join(tidied.state[start:end].tobytes() for start, end in tidied.spans_in_use())


def tidy_copy(machine: Machine) -> Machine:
    other, program = machine.copy(), machine.program
    scratch = np.empty(len(other.state) + other[Head.TICKETS], dtype=np.int64)
    lookups = register_ceilings(program), zone_addresses(program)
    _compiled_tidy()(program.code, other.fixed, other.state, *lookups, program.widest_frame, scratch)
    return other


@lru_cache(maxsize=8)
def incidental_words(program: Program) -> IntArray:
    """Where the random state, the budgets and other words lie that no rule can read."""
    layout = program.layout
    addresses = [address for address in range(Head.PC) if address != Head.TICKETS]
    addresses += [at(holder.value) + STREAM for holder in (layout.game_piece, *layout.players)]
    addresses += [at(player.value) + PICKS_MADE for player in layout.players]
    addresses += [at(piece.value) + Rec.POOL for piece in layout.components]
    addresses += [zone + STREAM for zone in layout.places]
    return np.array(addresses, dtype=np.int64)


@lru_cache(maxsize=8)
def zone_addresses(program: Program) -> IntArray:
    return np.array(list(program.layout.places), dtype=np.int64)


@cache
def _compiled_tidy() -> Callable[..., None]:
    words = numba.int64[::1]
    signature = numba.void(numba.from_dtype(INSTRUCTION)[::1], words, words, words, words, numba.int64, words)
    return entry_point(signature, "the comparing of positions")(tidy)


@native
def tidy(
    code: NDArray[Any],
    fixed: IntArray,
    state: IntArray,
    ceilings: IntArray,
    zones: IntArray,
    widest_frame: int,
    scratch: IntArray,
) -> None:
    if get(state, Head.ENDING):
        # Nothing will run again, so it does not matter what was under way.
        put(state, Head.PC, 0)
        put(state, Head.FP, get(fixed, Bound.STACK))
        put(state, Head.ARENA_TOP, get(fixed, Bound.ARENA))
    if fetch(code, get(state, Head.PC))["op"] != Op.ASK + 0:
        put(state, Head.QUESTIONS_TOP, get(fixed, Bound.QUESTIONS))
    stack_end = get(state, Head.FP) + widest_frame
    _clear_dead_registers(code, fixed, state, ceilings, stack_end)
    _renumber_tickets(fixed, state, stack_end, scratch)
    _clear_the_destroyed(fixed, state, stack_end)
    for zone in zones:
        if get(state, zone + Pile.COUNT) > 1:
            _sort_shuffled_layers(state, zone, scratch)


@native
def _clear_dead_registers(
    code: NDArray[Any], fixed: IntArray, state: IntArray, ceilings: IntArray, end: int
) -> None:
    pc, frame = get(state, Head.PC), get(state, Head.FP)
    while True:
        row = get(ceilings, pc)
        for register in range(end - frame):
            ceiling = get(ceilings, row + 1 + register) if register < get(ceilings, row) else DEAD
            put(state, frame + register, 0 if ceiling == DEAD else min(ceiling, get(state, frame + register)))
        if frame <= get(fixed, Bound.STACK):
            return
        end, pc = frame - 1, get(state, frame - 1)
        frame = caller_frame(code, pc, frame)


@native
def _clear_the_destroyed(fixed: IntArray, state: IntArray, stack_end: int) -> None:
    """One that nothing speaks of any more is as if it had never been created."""
    spares = get(fixed, Bound.SPARES)
    for index in range(length(spares)):
        thing = item(state, fixed, spares, index)
        record = at(thing)
        if get(state, record + Rec.PREVIOUS) >= NEVER_USED:
            continue
        put(state, record + Rec.PREVIOUS, NEVER_USED - 1)
        if not (get(state, record + Rec.PINS) or is_mentioned(fixed, state, stack_end, thing)):
            clear_links(state, fixed, thing)
            for address in range(record, record + get(fixed, record + Print.FIELDS_END)):
                put(state, address, 0)
            put(state, record + Rec.PREVIOUS, NEVER_USED)
            put(state, record + Rec.KNOWN, EVERYONE)


@native
def is_mentioned(fixed: IntArray, state: IntArray, stack_end: int, thing: int) -> bool:
    """Whether a running rule, or a question that it has asked, holds it."""
    return (
        is_among(state, get(fixed, Bound.QUESTIONS), get(state, Head.QUESTIONS_TOP), thing)
        or is_among(state, get(fixed, Bound.STACK), stack_end, thing)
        or is_among(state, get(fixed, Bound.ARENA), get(state, Head.ARENA_TOP), thing)
    )


@native
def is_among(words: IntArray, first: int, beyond: int, wanted: int) -> bool:
    while first < beyond and get(words, first) != wanted:
        first += 1
    return first < beyond


@native
def _renumber_tickets(fixed: IntArray, state: IntArray, stack_end: int, numbers: IntArray) -> None:
    """Tickets are serial numbers, so only which of them are the same matters."""
    issued = get(state, Head.TICKETS)
    if issued >= len(numbers):
        return
    for serial in range(issued + 1):
        put(numbers, serial, 0)
    count = 0
    for listener in range(listeners_start(fixed), listeners_end(state, fixed), LISTENER_WIDTH):
        count = _renumber(state, listener + Listener.TICKET, numbers, count)
        count = _renumber(state, listener + Listener.GROUP, numbers, count)
    for address in range(get(fixed, Bound.STACK), stack_end):
        count = _renumber(state, address, numbers, count)
    for address in range(get(fixed, Bound.ARENA), get(state, Head.ARENA_TOP)):
        count = _renumber(state, address, numbers, count)
    put(state, Head.TICKETS, count)


@native
def _renumber(state: IntArray, address: int, numbers: IntArray, count: int) -> int:
    word = get(state, address)
    if TICKET <= word < THING:
        if not get(numbers, word - TICKET):
            count += 1
            put(numbers, word - TICKET, count)
        put(state, address, TICKET + get(numbers, word - TICKET))
    return count


@native
def _sort_shuffled_layers(state: IntArray, zone: int, layer: IntArray) -> None:
    above, thing, size, was_sorted = 0, get(state, zone + Pile.TOP), 0, True
    while thing:
        hole = size
        while hole and get(layer, hole - 1) > thing:
            put(layer, hole, get(layer, hole - 1))
            hole, was_sorted = hole - 1, False
        put(layer, hole, thing)
        size, below = size + 1, get(state, at(thing) + Rec.NEXT)
        if not get(state, at(thing) + Rec.TIED):
            if not was_sorted:
                _relink(state, zone, above, layer, size, below)
            above, size, was_sorted = get(layer, size - 1), 0, True
        thing = below


@native
def _relink(state: IntArray, zone: int, above: int, layer: IntArray, size: int, below: int) -> None:
    for index in range(size):
        thing = get(layer, index)
        join(state, zone, above, thing)
        put(state, at(thing) + Rec.TIED, 1 if index + 1 < size else 0)
        above = thing
    join(state, zone, above, below)
