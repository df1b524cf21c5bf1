"""Which seats know which components, and the checks that keep advice and screens to that."""

from rulewright.engine.vm.fuel import charge
from rulewright.engine.vm.jit import apart, native
from rulewright.engine.vm.lists import item, length
from rulewright.engine.vm.memory import THING, Head, Pile, Rec, Seen, Status, Words, at, get, has_record, put
from rulewright.engine.vm.seats import seat_bit

EVERYONE = (1 << 32) - 1


@native
def audience(state: Words, fixed: Words, holder: int, seen_by: int) -> int:
    if seen_by == Seen.OWNER:
        return seat_bit(fixed, get(state, at(holder) + Rec.OWNER))
    return EVERYONE if seen_by == Seen.EVERYONE else 0


@native
def viewers(state: Words, fixed: Words, zone: int) -> int:
    return audience(state, fixed, get(fixed, zone + Pile.HOLDER), get(fixed, zone + Pile.SEEN_BY))


@native
def learn(state: Words, thing: int, seats: int) -> None:
    put(state, at(thing) + Rec.KNOWN, get(state, at(thing) + Rec.KNOWN) | seats)


@native
def lose_track(state: Words, fixed: Words, source: int, see_it_arrive: int) -> None:
    """Seats that see neither zone cannot tell which component moves, so they are sure of none."""
    witnesses = viewers(state, fixed, source) | see_it_arrive
    thing = get(state, source + Pile.TOP) if witnesses != EVERYONE else 0
    if thing:
        charge(state, get(state, source + Pile.COUNT))
    while thing:
        put(state, at(thing) + Rec.KNOWN, get(state, at(thing) + Rec.KNOWN) & witnesses)
        thing = get(state, at(thing) + Rec.NEXT)


@apart
def reveal(state: Words, fixed: Words, things: int, player: int) -> Status:
    """Shows the things to the player or, if that is -1, to everyone."""
    charge(state, length(things))
    for index in range(length(things)):
        thing = item(state, fixed, things, index)
        if not thing or not player:
            return Status.MISSING
        learn(state, thing, EVERYONE if player < 0 else seat_bit(fixed, player))
    return Status.RUNNING


@native
def knows(state: Words, fixed: Words, seats: int, value: int) -> bool:
    return not has_record(fixed, value) or get(state, at(value) + Rec.KNOWN) & seats == seats


@native
def peek(state: Words, fixed: Words, value: int) -> Status:
    """Refuses a component, or a list with one in it, that the viewer does not know."""
    viewer = get(state, Head.VIEWER)
    if value >= THING:
        return Status.RUNNING if knows(state, fixed, viewer, value) else Status.PEEKED
    return _peek_list(state, fixed, viewer, value) if viewer else Status.RUNNING


@apart
def _peek_list(state: Words, fixed: Words, viewer: int, things: int) -> Status:
    charge(state, length(things))
    for index in range(length(things)):
        if not knows(state, fixed, viewer, item(state, fixed, things, index)):
            return Status.PEEKED
    return Status.RUNNING


@native
def peek_zone(state: Words, fixed: Words, top: int) -> Status:
    viewer = get(state, Head.VIEWER)
    thing = top if viewer else 0
    while thing and knows(state, fixed, viewer, thing):
        thing = get(state, at(thing) + Rec.NEXT)
        charge(state, 1)
    return Status.PEEKED if thing else Status.RUNNING


@native
def peek_field(state: Words, fixed: Words, holder: int, seen_by: int) -> Status:
    viewer = get(state, Head.VIEWER)
    allowed = not holder or audience(state, fixed, holder, seen_by) & viewer == viewer
    return Status.RUNNING if allowed else Status.PEEKED
