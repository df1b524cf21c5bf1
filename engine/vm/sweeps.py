"""Whole loops in one instruction: finding, counting, adding up and selecting by a test of one field.

Each goes through a run. They count what passes and do not branch on it, as the processor could seldom guess.
"""

from rulewright.engine.vm.fields import passes, tested_field
from rulewright.engine.vm.jit import apart, native
from rulewright.engine.vm.lists import append, is_spent, size, step
from rulewright.engine.vm.memory import (
    LARGEST_NUMBER,
    LENGTH_BITS,
    LENGTH_MASK,
    Bound,
    Head,
    Status,
    Words,
    get,
    put,
)

EXHAUSTED = -1


@native
def seek(state: Words, fixed: Words, cursor: int, test: int, wanted: int) -> int:
    """Steps a loop on to its next item that passes the test, and gives it, or EXHAUSTED, or none if it meets one."""
    things = get(state, cursor)
    while not is_spent(things):
        thing, things = step(state, fixed, things)
        if not thing or passes(state, fixed, thing, test, wanted):
            put(state, cursor, things)
            return thing
    return EXHAUSTED


@native
def find_first(
    state: Words, fixed: Words, target: int, things: int, test: int, wanted: int, only_whether: int
) -> Status:
    put(state, target, things)
    thing = seek(state, fixed, target, test, wanted)
    put(state, target, int(thing > 0) if only_whether else max(thing, 0))
    return Status.RUNNING if thing else Status.MISSING


@apart
def count_passing(state: Words, fixed: Words, target: int, things: int, test: int, wanted: int) -> Status:
    count = 0
    for _ in range(size(state, things)):
        thing, things = step(state, fixed, things)
        if not thing:
            return Status.MISSING
        count += passes(state, fixed, thing, test, wanted)
    put(state, target, count)
    return Status.RUNNING


@apart
def add_up(state: Words, fixed: Words, target: int, things: int, field: int) -> Status:
    total = 0
    for _ in range(size(state, things)):
        thing, things = step(state, fixed, things)
        if not thing:
            return Status.MISSING
        total += tested_field(state, fixed, thing, field)
        if not -LARGEST_NUMBER <= total <= LARGEST_NUMBER:
            return Status.OVERFLOW
    put(state, target, total)
    return Status.RUNNING


@apart
def select(state: Words, fixed: Words, target: int, things: int, test: int, wanted: int) -> Status:
    first, count = get(state, Head.ARENA_TOP), 0
    room = min(get(fixed, Bound.ARENA_END) - first, LENGTH_MASK)
    for _ in range(size(state, things)):
        thing, things = step(state, fixed, things)
        if not thing or count == room:
            return Status.LISTS_FULL if thing else Status.MISSING
        put(state, first + count, thing)
        count += passes(state, fixed, thing, test, wanted)
    put(state, Head.ARENA_TOP, first + count)
    put(state, target, ((first << LENGTH_BITS) + count) * min(count, 1))
    return Status.RUNNING


@apart
def extend(state: Words, fixed: Words, target: int, items: int) -> Status:
    status = Status.RUNNING
    for _ in range(size(state, items)):
        value, items = step(state, fixed, items)
        status = append(state, fixed, target, value)
    return status
