"""Creating and destroying components, and making one a copy of another.

A kind that is created has spare records. One that is destroyed lies in no zone, and keeps its fields for the rules
that are still speaking of it, until its record is needed again. That is put off for as long as can be.
"""

from rulewright.engine.vm.fields import write_reference
from rulewright.engine.vm.fuel import charge
from rulewright.engine.vm.jit import apart, native
from rulewright.engine.vm.knowledge import known_to, lose_track, viewers
from rulewright.engine.vm.listeners import drop_listeners, wake
from rulewright.engine.vm.lists import contains, item, length, opened, step
from rulewright.engine.vm.memory import (
    HEADER_WIDTH,
    NEVER_USED,
    RECORD_WIDTH,
    ZONE_WIDTH,
    Bound,
    Head,
    IntArray,
    Listener,
    Pile,
    Print,
    Rec,
    Status,
    Stock,
    at,
    bump,
    face_of,
    get,
    is_gone,
    original_of,
    put,
    stock_of,
)
from rulewright.engine.vm.rehearsals import is_rehearsing
from rulewright.engine.vm.zones import holder_of, unlink

# The model of a component that is to be what it first was.
ITSELF = -1


@native
def _erase(state: IntArray, thing: int, start: int, end: int) -> int:
    """Gives how many words named it."""
    erased = 0
    charge(state, (end - start) >> 3)
    for address in range(start, end):
        if get(state, address) == thing:
            put(state, address, 0)
            erased += 1
    return erased


@native
def clear_links(state: IntArray, fixed: IntArray, thing: int) -> None:
    links = get(fixed, stock_of(fixed, at(thing)) + Stock.LINKS)
    for index in range(length(links)):
        write_reference(state, fixed, thing + item(state, fixed, links, index), 0)


@native
def _print_fields(state: IntArray, fixed: IntArray, thing: int, pattern: int, offsets: int) -> None:
    """Sets these words as a new one of the design has them."""
    links = get(fixed, stock_of(fixed, at(thing)) + Stock.LINKS)
    charge(state, length(offsets) * (1 + length(links)))
    for index in range(length(offsets)):
        offset = item(state, fixed, offsets, index)
        word, is_link = get(fixed, get(fixed, pattern + Print.NUMBER) + offset), False
        for link in range(length(links)):
            is_link |= item(state, fixed, links, link) == offset
        if is_link:
            write_reference(state, fixed, thing + offset, word)
        else:
            put(state, at(thing) + offset, word)


@native
def _longest_free(state: IntArray, fixed: IntArray, spares: int) -> int:
    """One that a lasting effect still speaks of is not free."""
    best = 0
    charge(state, length(spares))
    for index in range(length(spares)):
        spare = item(state, fixed, spares, index)
        is_free = is_gone(state, spare) and not get(state, at(spare) + Rec.PINS)
        if is_free and (
            not best or get(state, at(spare) + Rec.PREVIOUS) > get(state, at(best) + Rec.PREVIOUS)
        ):
            best = spare
    return best


@apart
def create(state: IntArray, fixed: IntArray, target: int, model: int, owner: int, stock: int) -> Status:
    """The new one lies in no zone, and must be moved next. `target` is the highest register in use."""
    if not model:
        return Status.MISSING
    pattern, known = face_of(state, fixed, at(model)), known_to(state, fixed, model)
    thing = _longest_free(state, fixed, get(fixed, stock + Stock.SPARES))
    if not thing:
        return Status.TOO_MANY
    record = at(thing)
    # A rehearsal could not take this back.
    if get(state, record + Rec.PREVIOUS) != NEVER_USED and not is_rehearsing(state):
        _erase(state, thing, get(fixed, Bound.STACK), target)
        _erase(state, thing, get(fixed, Bound.ARENA), get(state, Head.ARENA_TOP))
    for address in range(record, record + RECORD_WIDTH):
        put(state, address, 0)
    _print_fields(state, fixed, thing, pattern, get(fixed, stock + Stock.FIELDS))
    put(state, record + Rec.KNOWN, known)
    put(state, record + Rec.OWNER, owner)
    put(state, target, thing)
    return Status.RUNNING


@native
def _first_held(state: IntArray, fixed: IntArray, thing: int) -> int:
    zone = at(thing) + RECORD_WIDTH
    while not get(state, zone + Pile.TOP):
        zone += ZONE_WIDTH
    return get(state, zone + Pile.TOP)


@native
def _remove(state: IntArray, fixed: IntArray, thing: int) -> None:
    record, spares = at(thing), get(fixed, stock_of(fixed, at(thing)) + Stock.SPARES)
    lose_track(state, fixed, get(state, record + Rec.ZONE), 0)
    unlink(state, fixed, thing)
    drop_listeners(state, fixed, Listener.ANCHOR + 0, thing, True)
    latest = NEVER_USED
    charge(state, length(spares))
    for index in range(length(spares) if contains(state, fixed, spares, thing) else 0):
        latest = min(latest, get(state, at(item(state, fixed, spares, index)) + Rec.PREVIOUS))
    put(state, record + Rec.ZONE, 0)
    put(state, record + Rec.NEXT, 0)
    put(state, record + Rec.PREVIOUS, latest - 1)
    put(state, record + Rec.DORMANT, 1)
    clear_links(state, fixed, thing)
    if get(state, record + Rec.PINS):
        bump(state, record + Rec.PINS, -_erase(state, thing, HEADER_WIDTH, get(fixed, Bound.RECORDS_END)))


@apart
def destroy(state: IntArray, fixed: IntArray, listed: int) -> Status:
    """What lies on one goes first."""
    things, size = opened(state, listed)
    for _ in range(size):
        whole, things = step(state, fixed, things)
        if not whole:
            return Status.MISSING
        thing = whole
        while not is_gone(state, whole):
            if get(state, at(thing) + Rec.HELD):
                thing = _first_held(state, fixed, thing)
            else:
                holder = holder_of(state, fixed, thing)
                _remove(state, fixed, thing)
                thing = holder
    return Status.RUNNING


@apart
def become(state: IntArray, fixed: IntArray, thing: int, model: int) -> Status:
    """Whoever knows neither the model nor the zone no longer knows the copy."""
    if not thing or not model:
        return Status.MISSING
    if is_gone(state, thing):
        return Status.RUNNING
    record, stock = at(thing), stock_of(fixed, at(thing))
    if model == ITSELF:
        pattern = original_of(state, fixed, record)
    else:
        pattern = face_of(state, fixed, at(model))
        seats = known_to(state, fixed, model) | viewers(state, fixed, get(state, record + Rec.ZONE))
        put(state, record + Rec.KNOWN, get(state, record + Rec.KNOWN) & seats)
    if pattern == face_of(state, fixed, record):
        return Status.RUNNING
    _print_fields(state, fixed, thing, pattern, get(fixed, stock + Stock.PRINTED))
    drop_listeners(state, fixed, Listener.ANCHOR + 0, thing, False)
    return wake(state, fixed, thing)
