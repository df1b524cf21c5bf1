"""Whole loops in one instruction: finding, counting, adding up, ranking and selecting by a test of one field.

Each goes through a source, which is a list or a whole zone.
They count what passes and do not branch on it, as the processor could seldom guess.
"""

from rulewright.engine.vm.fields import passes, tested_field
from rulewright.engine.vm.fuel import charge
from rulewright.engine.vm.jit import apart, native
from rulewright.engine.vm.lists import append, contains, is_spent, keep_written, opened, room_left, step
from rulewright.engine.vm.memory import THING, Head, IntArray, Pile, Rec, Status, at, get, put
from rulewright.engine.vm.numbers import put_number

EXHAUSTED = -1


@native
def seek(state: IntArray, fixed: IntArray, cursor: int, test: int, wanted: int) -> int:
    """Steps a loop on to its next item that passes the test, and gives it, or EXHAUSTED, or none if it meets one."""
    things, passed_over = get(state, cursor), 0
    while not is_spent(things):
        thing, things = step(state, fixed, things)
        if not thing or passes(state, fixed, thing, test, wanted):
            put(state, cursor, things)
            charge(state, passed_over)
            return thing
        passed_over += 1
    charge(state, passed_over)
    return EXHAUSTED


@native
def find_first(
    state: IntArray, fixed: IntArray, target: int, source: int, test: int, wanted: int, only_whether: int
) -> Status:
    things, size = opened(state, source)
    put(state, target, things)
    thing = seek(state, fixed, target, test, wanted)
    put(state, target, int(thing > 0) if only_whether else max(thing, 0))
    return Status.RUNNING if thing and size >= 0 else Status.MISSING


@apart
def count_passing(
    state: IntArray, fixed: IntArray, target: int, source: int, test: int, wanted: int
) -> Status:
    (things, size), count = opened(state, source), 0
    for _ in range(size):
        thing, things = step(state, fixed, things)
        if not thing:
            return Status.MISSING
        count += passes(state, fixed, thing, test, wanted)
    put(state, target, count)
    return Status.RUNNING if size >= 0 else Status.MISSING


@native
def add_up(state: IntArray, fixed: IntArray, target: int, source: int, field: int) -> Status:
    (things, size), total = opened(state, source), 0
    # A zone is walked from both ends at once, since each link must wait for the one before it.
    pairs = size >> 1 if things & THING else 0
    lower = get(state, at(source) + Pile.BOTTOM) if pairs else 0
    for _ in range(pairs):
        total += tested_field(state, fixed, things, field) + tested_field(state, fixed, lower, field)
        things, lower = get(state, at(things) + Rec.NEXT), get(state, at(lower) + Rec.PREVIOUS)
    for _ in range(size - 2 * pairs):
        thing, things = step(state, fixed, things)
        if not thing:
            return Status.MISSING
        total += tested_field(state, fixed, thing, field)
    return put_number(state, target, total) if size >= 0 else Status.MISSING


@apart
def rank(
    state: IntArray, fixed: IntArray, leader: int, source: int, test: int, wanted: int, key: int
) -> Status:
    """Lets each item that passes challenge the leader, whose key is in the next word. `key` tests for beating it."""
    things, size = opened(state, source)
    first, best = get(state, leader), get(state, leader + 1)
    for _ in range(size):
        thing, things = step(state, fixed, things)
        if not thing:
            return Status.MISSING
        leads = int(passes(state, fixed, thing, test, wanted) & passes(state, fixed, thing, key, best))
        first += leads * (thing - first)
        best += leads * (tested_field(state, fixed, thing, key) - best)
    put(state, leader, first)
    put(state, leader + 1, best)
    return Status.RUNNING if size >= 0 else Status.MISSING


@apart
def select(state: IntArray, fixed: IntArray, target: int, source: int, test: int, wanted: int) -> Status:
    (things, size), first, count = opened(state, source), get(state, Head.ARENA_TOP), 0
    room = room_left(state, fixed)
    for _ in range(size):
        thing, things = step(state, fixed, things)
        if not thing or count == room:
            return Status.LISTS_FULL if thing else Status.MISSING
        put(state, first + count, thing)
        count += passes(state, fixed, thing, test, wanted)
    keep_written(state, target, count)
    return Status.RUNNING if size >= 0 else Status.MISSING


@apart
def extend(state: IntArray, fixed: IntArray, target: int, source: int) -> Status:
    items, size = opened(state, source)
    status = Status.RUNNING if size >= 0 else Status.MISSING
    for _ in range(size):
        value, items = step(state, fixed, items)
        status = append(state, fixed, target, value)
    return status


@apart
def leave_out(state: IntArray, fixed: IntArray, target: int, source: int, unwanted: int) -> Status:
    (items, size), first, count = opened(state, source), get(state, Head.ARENA_TOP), 0
    if size < 0 or size > room_left(state, fixed):
        return Status.MISSING if size < 0 else Status.LISTS_FULL
    for _ in range(size):
        value, items = step(state, fixed, items)
        put(state, first + count, value)
        count += not contains(state, fixed, unwanted, value)
    keep_written(state, target, count)
    return Status.RUNNING
