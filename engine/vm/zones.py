"""Zones, as linked lists through the records of their components, so that none has a capacity."""

from rulewright.engine.vm.jit import native
from rulewright.engine.vm.knowledge import knows, learn, lose_track, viewers
from rulewright.engine.vm.listeners import drop_listeners, wake
from rulewright.engine.vm.lists import append, item, length
from rulewright.engine.vm.memory import Bound, Ear, Head, Pile, Rec, Status, Words, at, bump, get, put

# How a move is made.
TO_BOTTOM = 0
TO_TOP = 1
SHUFFLED = 2
DRAWN = 4


@native
def join(state: Words, zone: int, above: int, below: int) -> None:
    put(state, at(above) + Rec.NEXT if above else zone + Pile.TOP, below)
    put(state, at(below) + Rec.PREVIOUS if below else zone + Pile.BOTTOM, above)


@native
def _count(state: Words, fixed: Words, zone: int, amount: int) -> None:
    bump(state, zone + Pile.COUNT, amount)
    bump(state, at(get(fixed, zone + Pile.HOLDER)) + Rec.HELD, amount)


@native
def _unlink(state: Words, fixed: Words, record: int) -> None:
    zone, above = get(state, record + Rec.ZONE), get(state, record + Rec.PREVIOUS)
    if above and not get(state, record + Rec.TIED):
        put(state, at(above) + Rec.TIED, 0)
    put(state, record + Rec.TIED, 0)
    join(state, zone, above, get(state, record + Rec.NEXT))
    _count(state, fixed, zone, -1)


@native
def _holder(state: Words, fixed: Words, thing: int) -> int:
    zone = get(state, at(thing) + Rec.ZONE)
    return get(fixed, zone + Pile.HOLDER) if zone else 0


@native
def _is_within(state: Words, fixed: Words, thing: int, container: int) -> bool:
    while thing and thing != container:
        thing = _holder(state, fixed, thing)
    return thing != 0


@native
def _carry_contents(state: Words, fixed: Words, container: int) -> Status:
    """What lies on a component changes hands with it."""
    components, owner = get(fixed, Bound.COMPONENTS), get(state, at(container) + Rec.OWNER)
    status = Status.RUNNING
    for stage in range(2):
        for index in range(length(components)):
            thing = item(state, fixed, components, index)
            if thing == container or not _is_within(state, fixed, thing, container):
                continue
            if stage == 0:
                put(state, at(thing) + Rec.OWNER, owner)
            elif status == Status.RUNNING:
                learn(state, thing, viewers(state, fixed, get(state, at(thing) + Rec.ZONE)))
                drop_listeners(state, fixed, Ear.ANCHOR + 0, thing, False)
                status = wake(state, fixed, thing)
    return status


@native
def _place(state: Words, fixed: Words, thing: int, zone: int, above: int) -> Status:
    """Puts the thing under `above`: at the top if that is 0, and at the bottom if it is -1."""
    record, holder = at(thing), get(fixed, zone + Pile.HOLDER)
    source = get(state, record + Rec.ZONE)
    if _is_within(state, fixed, holder, thing):
        return Status.INSIDE_ITSELF
    if source:
        _unlink(state, fixed, record)
    above = get(state, zone + Pile.BOTTOM) if above < 0 else above
    join(state, zone, thing, get(state, at(above) + Rec.NEXT if above else zone + Pile.TOP))
    join(state, zone, above, thing)
    _count(state, fixed, zone, 1)
    if source == zone:
        return Status.RUNNING

    old_owner, owner = get(state, record + Rec.OWNER), get(state, at(holder) + Rec.OWNER)
    put(state, record + Rec.ZONE, zone)
    put(state, record + Rec.OWNER, owner)
    learn(state, thing, viewers(state, fixed, zone))
    if get(state, record + Rec.PINS) or (source and get(fixed, source + Pile.ACTIVE)):
        drop_listeners(state, fixed, Ear.ANCHOR + 0, thing, True)
    status = wake(state, fixed, thing)
    if status == Status.RUNNING and owner != old_owner and get(state, record + Rec.HELD):
        status = _carry_contents(state, fixed, thing)
    return status


@native
def move(state: Words, fixed: Words, thing: int, zone: int, manner: int) -> Status:
    if not thing:
        return Status.MISSING
    source = get(state, at(thing) + Rec.ZONE)
    if source and not manner & DRAWN:
        lose_track(state, fixed, source, zone)
    return _place(state, fixed, thing, zone, 0 if manner & TO_TOP else -1)


@native
def _new_pool(state: Words, fixed: Words, things: int) -> int:
    """Unseen components bring their old pools along. Or else a new deal would show which of them were shuffled."""
    pool, components = bump(state, Head.POOLS, 1), get(fixed, Bound.COMPONENTS)
    players = (1 << get(state, Head.PLAYER_COUNT)) - 1
    for index in range(length(things)):
        thing = item(state, fixed, things, index)
        old = 0 if knows(state, fixed, players, thing) else get(state, at(thing) + Rec.POOL)
        for other in range(length(components) if old and old != pool else 0):
            cell = at(item(state, fixed, components, other)) + Rec.POOL
            put(state, cell, pool if get(state, cell) == old else get(state, cell))
    return pool


@native
def move_all(state: Words, fixed: Words, things: int, zone: int, manner: int) -> Status:
    """Keeps their order, or their lack of one if they were shuffled together."""
    previous, previous_source, tied = 0, 0, False
    pool = _new_pool(state, fixed, things) if manner & SHUFFLED else 0
    for index in range(length(things)):
        thing = item(state, fixed, things, index)
        if not thing:
            return Status.MISSING
        if thing == previous:
            continue
        source, was_tied = get(state, at(thing) + Rec.ZONE), get(state, at(thing) + Rec.TIED) != 0
        if source and source != previous_source and not manner & DRAWN:
            lose_track(state, fixed, source, zone)
        status = _place(state, fixed, thing, zone, previous if manner & TO_TOP else -1)
        if status != Status.RUNNING:
            return status
        if previous and (pool or (tied and source == previous_source)):
            put(state, at(previous) + Rec.TIED, 1)
        if pool:
            put(state, at(thing) + Rec.POOL, pool)
            put(state, at(thing) + Rec.KNOWN, viewers(state, fixed, zone))
        previous, previous_source, tied = thing, source, was_tied
    return Status.RUNNING


@native
def append_contents(state: Words, fixed: Words, target: int, zone: int) -> Status:
    thing, status = get(state, zone + Pile.TOP), Status.RUNNING
    while thing:
        status = append(state, fixed, target, thing)
        thing = get(state, at(thing) + Rec.NEXT)
    return status


@native
def require_order(state: Words, zone: int, top_only: int) -> Status:
    thing = get(state, zone + Pile.TOP)
    while thing and not get(state, at(thing) + Rec.TIED):
        thing = 0 if top_only else get(state, at(thing) + Rec.NEXT)
    return Status.UNORDERED if thing else Status.RUNNING
