"""Zones, as linked lists through the records of their components, so that none has a capacity."""

from rulewright.engine.vm.fuel import charge
from rulewright.engine.vm.jit import apart, native
from rulewright.engine.vm.knowledge import EVERYONE, knows, learn, lose_track, mistake_for_copy, viewers
from rulewright.engine.vm.listeners import drop_listeners, wake
from rulewright.engine.vm.lists import item, length, opened, step
from rulewright.engine.vm.memory import (
    IS_ACTIVE,
    KEEPS_OWNER,
    RECORD_WIDTH,
    THING,
    WHOLE_ZONE,
    ZONE_WIDTH,
    Bound,
    Head,
    IntArray,
    Listener,
    Pile,
    Print,
    Rec,
    Status,
    at,
    bump,
    get,
    part,
    put,
)

# How a move is made.
TO_BOTTOM = 0
TO_TOP = 1
SHUFFLED = 2
DRAWN = 4


@native
def join(state: IntArray, zone: int, above: int, below: int) -> None:
    put(state, at(above) + Rec.NEXT if above else zone + Pile.TOP, below)
    put(state, at(below) + Rec.PREVIOUS if below else zone + Pile.BOTTOM, above)


@native
def _count(state: IntArray, fixed: IntArray, zone: int, amount: int) -> None:
    bump(state, zone + Pile.COUNT, amount)
    bump(state, at(get(fixed, zone + Pile.HOLDER)) + Rec.HELD, amount)


@native
def unlink(state: IntArray, fixed: IntArray, thing: int) -> None:
    record = part(state, at(thing), RECORD_WIDTH)
    zone, above = get(record, Rec.ZONE), get(record, Rec.PREVIOUS)
    # With nothing above, this clears its own tie twice over, which is cheaper than a guess.
    tie = at(above or get(state, zone + Pile.TOP)) + Rec.TIED
    put(state, tie, get(state, tie) & get(record, Rec.TIED))
    put(record, Rec.TIED, 0)
    join(state, zone, above, get(record, Rec.NEXT))
    _count(state, fixed, zone, -1)


@native
def holder_of(state: IntArray, fixed: IntArray, thing: int) -> int:
    zone = get(state, at(thing) + Rec.ZONE)
    return get(fixed, zone + Pile.HOLDER) if zone else 0


@native
def _is_within(state: IntArray, fixed: IntArray, thing: int, container: int, barred: int) -> bool:
    """By way of no zone that has the `barred` trait."""
    while thing and thing != container:
        zone = get(state, at(thing) + Rec.ZONE)
        thing = 0 if get(fixed, zone + Pile.TRAITS) & barred else holder_of(state, fixed, thing)
        charge(state, 1)
    return thing != 0


@apart
def carry_contents(state: IntArray, fixed: IntArray, container: int) -> Status:
    """What lies on a component changes hands with it, unless its zone keeps owners."""
    components, owner = get(fixed, Bound.COMPONENTS), get(state, at(container) + Rec.OWNER)
    status = Status.RUNNING
    charge(state, 2 * length(components))
    for stage in range(2):
        for index in range(length(components)):
            thing = item(state, fixed, components, index)
            if thing == container or not _is_within(state, fixed, thing, container, KEEPS_OWNER):
                continue
            if stage == 0:
                put(state, at(thing) + Rec.OWNER, owner)
            elif status == Status.RUNNING:
                learn(state, thing, viewers(state, fixed, get(state, at(thing) + Rec.ZONE)))
                drop_listeners(state, fixed, Listener.ANCHOR + 0, thing, False)
                status = wake(state, fixed, thing)
    return status


@native
def _place(state: IntArray, fixed: IntArray, thing: int, zone: int, above: int, seen: int) -> Status:
    """Puts the thing under `above`: at the top if that is 0, and at the bottom if it is -1. `seen` is by whom."""
    record, holder = part(state, at(thing), RECORD_WIDTH), get(fixed, zone + Pile.HOLDER)
    source, pile = get(record, Rec.ZONE), part(state, zone, ZONE_WIDTH)
    if holder == thing or (get(record, Rec.HELD) and _is_within(state, fixed, holder, thing, 0)):
        return Status.INSIDE_ITSELF
    if get(record, Rec.PREVIOUS) | get(state, at(holder) + Rec.PREVIOUS) < 0:
        return Status.DESTROYED
    if source:
        unlink(state, fixed, thing)
    below = 0 if above < 0 else get(state, at(above) + Rec.NEXT) if above else get(pile, Pile.TOP)
    above = get(pile, Pile.BOTTOM) if above < 0 else above
    join(state, zone, thing, below)
    join(state, zone, above, thing)
    _count(state, fixed, zone, 1)
    if source == zone:
        return Status.RUNNING

    old_owner, traits = get(record, Rec.OWNER), get(fixed, zone + Pile.TRAITS)
    owner = old_owner if traits & KEEPS_OWNER else get(state, at(holder) + Rec.OWNER)
    put(record, Rec.ZONE, zone)
    put(record, Rec.OWNER, owner)
    put(record, Rec.KNOWN, get(record, Rec.KNOWN) | seen)
    if get(record, Rec.PINS) or (source and get(fixed, source + Pile.TRAITS) & IS_ACTIVE):
        drop_listeners(state, fixed, Listener.ANCHOR + 0, thing, True)
    status = wake(state, fixed, thing) if traits & IS_ACTIVE else Status.RUNNING
    if get(record, Rec.HELD) and status == Status.RUNNING and owner != old_owner:
        status = carry_contents(state, fixed, thing)
    return status


@native
def _come_into_sight(state: IntArray, fixed: IntArray, thing: int, seen: int, manner: int) -> None:
    """What is drawn is known by its place."""
    if (
        get(fixed, at(thing) + Print.DESIGN)
        and seen & ~get(state, at(thing) + Rec.KNOWN)
        and not manner & DRAWN
    ):
        mistake_for_copy(state, fixed, thing, seen, 0)


@native
def move(state: IntArray, fixed: IntArray, thing: int, cell: int, manner: int) -> Status:
    if not thing or cell < THING:
        return Status.MISSING
    source, seen = get(state, at(thing) + Rec.ZONE), viewers(state, fixed, at(cell))
    if seen != EVERYONE and source and not manner & DRAWN:
        lose_track(state, fixed, source, seen)
    _come_into_sight(state, fixed, thing, seen, manner)
    return _place(state, fixed, thing, at(cell), 0 if manner & TO_TOP else -1, seen)


@apart
def _new_pool(state: IntArray, fixed: IntArray, things: int, size: int) -> int:
    """Unseen components bring their old pools along. Or else a new deal would show which of them were shuffled."""
    pool, components = bump(state, Head.POOLS, 1), get(fixed, Bound.COMPONENTS)
    players = (1 << get(state, Head.PLAYER_COUNT)) - 1
    for _ in range(size):
        thing, things = step(state, fixed, things)
        old = 0 if knows(state, fixed, players, thing) else get(state, at(thing) + Rec.POOL)
        searched = length(components) if old and old != pool else 0
        charge(state, searched)
        for other in range(searched):
            cell = at(item(state, fixed, components, other)) + Rec.POOL
            put(state, cell, pool if get(state, cell) == old else get(state, cell))
    return pool


@apart
def move_all(state: IntArray, fixed: IntArray, moved: int, cell: int, manner: int) -> Status:
    """Moves a list or a whole zone. It keeps their order, or their lack of one if they were shuffled together."""
    things, size = opened(state, moved)
    if cell < THING or size < 0:
        return Status.MISSING
    zone, previous, previous_source, tied = at(cell), 0, 0, False
    pool = _new_pool(state, fixed, things, size) if manner & SHUFFLED else 0
    seen, stays = viewers(state, fixed, zone), moved == cell + WHOLE_ZONE
    for _ in range(size):
        thing, things = step(state, fixed, things)
        if not thing:
            return Status.MISSING
        if thing == previous:
            continue
        record = part(state, at(thing), RECORD_WIDTH)
        source, was_tied = get(record, Rec.ZONE), get(record, Rec.TIED) != 0
        if seen != EVERYONE and source and source != previous_source and not manner & DRAWN:
            lose_track(state, fixed, source, seen)
        if not stays:
            _come_into_sight(state, fixed, thing, seen, manner)
            status = _place(state, fixed, thing, zone, previous if manner & TO_TOP else -1, seen)
            if status != Status.RUNNING:
                return status
        if previous and (pool or (tied and source == previous_source)):
            put(state, at(previous) + Rec.TIED, 1)
        if pool:
            put(record, Rec.POOL, pool)
            put(record, Rec.KNOWN, seen)
        previous, previous_source, tied = thing, source, was_tied
    return Status.RUNNING


@native
def require_order(state: IntArray, top: int, top_only: int) -> Status:
    thing = top
    while thing and not get(state, at(thing) + Rec.TIED):
        thing = 0 if top_only else get(state, at(thing) + Rec.NEXT)
        charge(state, 1)
    return Status.UNORDERED if thing else Status.RUNNING
