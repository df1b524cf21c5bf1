"""Which seats know which components, and the checks that keep advice and screens to that."""

from rulewright.engine.vm.fuel import charge
from rulewright.engine.vm.jit import apart, native
from rulewright.engine.vm.lists import contains, item, length
from rulewright.engine.vm.memory import (
    THING,
    Head,
    IntArray,
    Pile,
    Print,
    Rec,
    Seen,
    Status,
    at,
    face_of,
    get,
    has_record,
    put,
)
from rulewright.engine.vm.seats import seat_bit

EVERYONE = (1 << 32) - 1
# As the viewer, this gathers in its low bits the seats that could not have worked out what is being run.
NOTING = -(1 << 32)
EITHER, BOTH, ONLY_FIRST = range(3)


@native
def audience(state: IntArray, fixed: IntArray, holder: int, seen_by: int) -> int:
    if seen_by == Seen.OWNER:
        return seat_bit(fixed, get(state, at(holder) + Rec.OWNER))
    return EVERYONE if seen_by == Seen.EVERYONE else 0


@native
def viewers(state: IntArray, fixed: IntArray, zone: int) -> int:
    return audience(state, fixed, get(fixed, zone + Pile.HOLDER), get(fixed, zone + Pile.SEEN_BY))


@native
def learn(state: IntArray, thing: int, seats: int) -> None:
    put(state, at(thing) + Rec.KNOWN, get(state, at(thing) + Rec.KNOWN) | seats)


@native
def lose_track(state: IntArray, fixed: IntArray, source: int, see_it_arrive: int) -> None:
    """Seats that see neither zone cannot tell which component moves, so they are sure of none."""
    witnesses = viewers(state, fixed, source) | see_it_arrive
    thing = get(state, source + Pile.TOP) if witnesses != EVERYONE else 0
    if thing:
        charge(state, get(state, source + Pile.COUNT))
    while thing:
        put(state, at(thing) + Rec.KNOWN, get(state, at(thing) + Rec.KNOWN) & witnesses)
        thing = get(state, at(thing) + Rec.NEXT)


@native
def _design(state: IntArray, fixed: IntArray, thing: int) -> int:
    return get(fixed, face_of(state, fixed, at(thing)) + Print.DESIGN)


@apart
def mistake_for_copy(state: IntArray, fixed: IntArray, thing: int, seats: int, shown_too: int) -> None:
    """Seats that come to see a component cannot tell it from a copy which they knew to be in the same zone.

    So they are no longer sure of that copy, unless it is in the list that is shown along with it.
    """
    zone, design = get(state, at(thing) + Rec.ZONE), _design(state, fixed, thing)
    seats &= ~get(state, at(thing) + Rec.KNOWN)
    other = get(state, zone + Pile.TOP) if zone else 0
    while other and seats:
        if _design(state, fixed, other) == design and not contains(state, fixed, shown_too, other):
            known = get(state, at(other) + Rec.KNOWN)
            put(state, at(other) + Rec.KNOWN, known & ~seats)
            seats &= ~known
        other = get(state, at(other) + Rec.NEXT)
        charge(state, 1 + length(shown_too))


@apart
def reveal(state: IntArray, fixed: IntArray, things: int, player: int) -> Status:
    """Shows the things to the player or, if that is -1, to everyone."""
    charge(state, length(things))
    for index in range(length(things)):
        thing = item(state, fixed, things, index)
        if not thing or not player:
            return Status.MISSING
        seats = EVERYONE if player < 0 else seat_bit(fixed, player)
        if get(fixed, at(thing) + Print.DESIGN):
            mistake_for_copy(state, fixed, thing, seats, things)
        learn(state, thing, seats)
    return Status.RUNNING


@native
def knows(state: IntArray, fixed: IntArray, seats: int, value: int) -> bool:
    return not has_record(fixed, value) or get(state, at(value) + Rec.KNOWN) & seats == seats


@native
def known_to(state: IntArray, fixed: IntArray, value: int) -> int:
    return get(state, at(value) + Rec.KNOWN) if has_record(fixed, value) else EVERYONE


@native
def look(state: IntArray, seats: int) -> Status:
    """Looks at something that only these seats know. While NOTING, it notes the others and refuses nothing."""
    viewer = get(state, Head.VIEWER)
    if viewer < 0:
        put(state, Head.VIEWER, viewer | (EVERYONE & ~seats))
    return Status.RUNNING if viewer < 0 or seats & viewer == viewer else Status.PEEKED


@native
def peek(state: IntArray, fixed: IntArray, value: int) -> Status:
    """Refuses a component, or a list with one in it, that the viewer does not know."""
    if not get(state, Head.VIEWER):
        return Status.RUNNING
    return look(state, known_to(state, fixed, value)) if value >= THING else _peek_list(state, fixed, value)


@apart
def _peek_list(state: IntArray, fixed: IntArray, things: int) -> Status:
    charge(state, length(things))
    seats = EVERYONE
    for index in range(length(things)):
        seats &= known_to(state, fixed, item(state, fixed, things, index))
    return look(state, seats)


@native
def peek_zone(state: IntArray, fixed: IntArray, top: int) -> Status:
    seats, thing = EVERYONE, top if get(state, Head.VIEWER) else 0
    while thing:
        seats &= get(state, at(thing) + Rec.KNOWN)
        thing = get(state, at(thing) + Rec.NEXT)
        charge(state, 1)
    return look(state, seats)


@native
def peek_field(state: IntArray, fixed: IntArray, holder: int, seen_by: int) -> Status:
    return look(state, audience(state, fixed, holder, seen_by)) if holder else Status.RUNNING


@native
def combine(one: int, other: int, how: int) -> int:
    """Of two sets of seats."""
    return one | other if how == EITHER else one & (other if how == BOTH else ~other)
