"""Lists. One word holds a list's start and length, and its items never change once it is made.

A run is a list, or else a component, which then stands for itself and all under it in its zone. So a zone can be
gone through in place, for as long as nothing moves.
"""

from rulewright.engine.vm.fuel import charge
from rulewright.engine.vm.jit import apart, native
from rulewright.engine.vm.memory import (
    IN_FIXED,
    LENGTH_BITS,
    LENGTH_MASK,
    START_MASK,
    THING,
    WHOLE_ZONE,
    Bound,
    Head,
    IntArray,
    Pile,
    Rec,
    Status,
    at,
    get,
    put,
)


@native
def length(items: int) -> int:
    return items & LENGTH_MASK


@native
def start(items: int) -> int:
    return (items >> LENGTH_BITS) & START_MASK


@native
def item(state: IntArray, fixed: IntArray, items: int, index: int) -> int:
    return get(fixed if items & IN_FIXED else state, start(items) + index)


@native
def rest(items: int) -> int:
    return items + (1 << LENGTH_BITS) - 1 if length(items) else items


@native
def is_spent(run: int) -> bool:
    return not run & (THING | LENGTH_MASK)


@native
def opened(state: IntArray, source: int) -> tuple[int, int]:
    """A list or a whole zone as a run, with its size, which is -1 for a zone of none.

    A loop that counts up to the size can end without waiting for the last link.
    """
    if not source & WHOLE_ZONE:
        return source, length(source)
    if source < THING:
        return 0, -1
    return get(state, at(source) + Pile.TOP), get(state, at(source) + Pile.COUNT)


@native
def size_of(state: IntArray, source: int) -> int:
    return opened(state, source)[1]


@native
def step(state: IntArray, fixed: IntArray, run: int) -> tuple[int, int]:
    """The first of a run that is not spent, and the rest of it."""
    if run & THING:
        return run, get(state, at(run) + Rec.NEXT)
    return item(state, fixed, run, 0), run + (1 << LENGTH_BITS) - 1


@native
def contains(state: IntArray, fixed: IntArray, items: int, wanted: int) -> bool:
    index = 0
    while index < length(items) and item(state, fixed, items, index) != wanted:
        index += 1
    return index < length(items)


@native
def put_item(state: IntArray, fixed: IntArray, target: int, items: int, position: int) -> Status:
    if not 1 <= position <= length(items):
        return Status.NO_ITEM
    put(state, target, item(state, fixed, items, position - 1))
    return Status.RUNNING


@native
def room_left(state: IntArray, fixed: IntArray) -> int:
    return min(get(fixed, Bound.ARENA_END) - get(state, Head.ARENA_TOP), LENGTH_MASK)


@native
def keep_written(state: IntArray, target: int, count: int) -> None:
    """Makes a list of so many items that have been written at the top of the arena. An empty one is always 0."""
    first = get(state, Head.ARENA_TOP)
    put(state, Head.ARENA_TOP, first + count)
    put(state, target, ((first << LENGTH_BITS) + count) * min(count, 1))


@apart
def _copy(state: IntArray, fixed: IntArray, items: int, address: int) -> None:
    charge(state, length(items))
    for index in range(length(items)):
        put(state, address + index, item(state, fixed, items, index))


@native
def append(state: IntArray, fixed: IntArray, target: int, value: int) -> Status:
    """Grows the list at `target` in place if it ends the arena, and otherwise copies it there first."""
    items, top = get(state, target), get(state, Head.ARENA_TOP)
    count = length(items)
    in_place = start(items) + count == top and not items & IN_FIXED
    if top + (0 if in_place else count) >= get(fixed, Bound.ARENA_END) or count == LENGTH_MASK:
        return Status.LISTS_FULL
    if not in_place:
        if count:
            _copy(state, fixed, items, top)
        items = (top << LENGTH_BITS) + count
        top += count
    put(state, top, value)
    put(state, Head.ARENA_TOP, top + 1)
    put(state, target, items + 1)
    return Status.RUNNING


@apart
def free_all_but(state: IntArray, target: int, mark: int) -> None:
    """Frees the arena from the mark on, except for the list at `target`, which slides down to it."""
    items = get(state, target)
    first, moved = min(start(items), mark), length(items) if start(items) > mark else 0
    charge(state, moved)
    for index in range(moved):
        put(state, mark + index, get(state, start(items) + index))
    put(state, target, (first << LENGTH_BITS) + length(items))
    put(state, Head.ARENA_TOP, max(mark, first + length(items)))


@apart
def sort_pairs(state: IntArray, pairs: int) -> int:
    """Turns a fresh list of key, item, key, item... into the items by rising key, ties in order."""
    first, count = start(pairs), length(pairs) // 2
    for index in range(1, count):
        hole = first + 2 * index
        key, value = get(state, hole), get(state, hole + 1)
        while hole > first and get(state, hole - 2) > key:
            put(state, hole, get(state, hole - 2))
            put(state, hole + 1, get(state, hole - 1))
            hole -= 2
        charge(state, index - ((hole - first) >> 1))
        put(state, hole, key)
        put(state, hole + 1, value)
    for index in range(count):
        put(state, first + index, get(state, first + 2 * index + 1))
    return pairs - count


@apart
def clear_all(state: IntArray, fixed: IntArray, addresses: int) -> None:
    charge(state, length(addresses))
    for index in range(length(addresses)):
        put(state, item(state, fixed, addresses, index), 0)
