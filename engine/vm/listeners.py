"""The effects that are active now, in one array that is sorted by what they hook.

A slot is one form of effect on one event, value or window. The word at a slot's address is where its
listeners start, and the next word is where they end.
"""

from rulewright.engine.vm.fuel import charge
from rulewright.engine.vm.jit import apart, native
from rulewright.engine.vm.knowledge import EVERYONE, known_to, look
from rulewright.engine.vm.lists import append, item, length, rest, sort_pairs
from rulewright.engine.vm.memory import (
    IS_ACTIVE,
    LISTENER_WIDTH,
    TICKET,
    Bound,
    Head,
    HookRow,
    IntArray,
    Listener,
    Pile,
    Print,
    Rec,
    Status,
    at,
    bump,
    face_of,
    get,
    has_record,
    put,
)
from rulewright.engine.vm.seats import acting_player, is_out, seat_bit, seats_from

SEAT_RANKS = 64


@native
def listeners_start(fixed: IntArray) -> int:
    return get(fixed, Bound.LAST_SLOT) + 1


@native
def listeners_end(state: IntArray, fixed: IntArray) -> int:
    return get(state, get(fixed, Bound.LAST_SLOT))


@native
def new_ticket(state: IntArray) -> int:
    return TICKET + bump(state, Head.TICKETS, 1)


@native
def _shift_slots_after(state: IntArray, fixed: IntArray, hook: int, amount: int) -> None:
    """It is charged for the listeners that move along with them, too."""
    first = get(fixed, hook + HookRow.SLOT)
    moved = (listeners_end(state, fixed) - get(state, first)) // LISTENER_WIDTH
    charge(state, listeners_start(fixed) - first + moved)
    for slot in range(first + 1, listeners_start(fixed)):
        bump(state, slot, amount)


@native
def write_listener(state: IntArray, fixed: IntArray, place: int, hook: int, this: int, me: int) -> None:
    for word in range(place, place + LISTENER_WIDTH):
        put(state, word, 0)
    put(state, place + Listener.HOOK, hook)
    put(state, place + Listener.ENTRY, get(fixed, hook + HookRow.ENTRY))
    put(state, place + Listener.ONLY_FOR, me if get(fixed, hook + HookRow.MINE_ONLY) else 0)
    put(state, place + Listener.TICKET, new_ticket(state))
    put(state, place + Listener.THIS, this)
    put(state, place + Listener.ME, me)


@apart
def _insert(state: IntArray, fixed: IntArray, hook: int, this: int, me: int) -> int:
    """The address of a new listener, or 0 if there is no room."""
    end = listeners_end(state, fixed)
    if end + LISTENER_WIDTH > get(fixed, Bound.QUESTIONS):
        return 0
    slot = get(fixed, hook + HookRow.SLOT)
    place = get(state, slot)
    while place < get(state, slot + 1) and get(state, place + Listener.HOOK) <= hook:
        place += LISTENER_WIDTH
    for word in range(end - 1, place - 1, -1):
        put(state, word + LISTENER_WIDTH, get(state, word))
    _shift_slots_after(state, fixed, hook, LISTENER_WIDTH)
    write_listener(state, fixed, place, hook, this, me)
    return place


@native
def _pin(state: IntArray, fixed: IntArray, listener: int, amount: int) -> None:
    if get(state, listener + Listener.GROUP):
        for word in range(listener + Listener.THIS, listener + LISTENER_WIDTH):
            if has_record(fixed, get(state, word)):
                bump(state, at(get(state, word)) + Rec.PINS, amount)


@apart
def listen(state: IntArray, fixed: IntArray, hook: int, details: int) -> Status:
    """Starts a rule or a lasting effect. `details` is the address of its words from THIS on."""
    listener = _insert(state, fixed, hook, get(state, details), get(state, details + 1))
    if not listener:
        return Status.EFFECTS_FULL
    for offset in range(LISTENER_WIDTH - Listener.THIS):
        put(state, listener + Listener.THIS + offset, get(state, details + offset))
    _pin(state, fixed, listener, 1)
    return Status.RUNNING


@native
def active_hooks(state: IntArray, fixed: IntArray, card: int) -> int:
    """The list of a card's own effects, if it lies where they are active."""
    record = at(card)
    me = get(state, record + Rec.OWNER)
    asleep = get(state, record + Rec.DORMANT) != 0 or (me != 0 and is_out(state, me))
    if asleep or not get(fixed, get(state, record + Rec.ZONE) + Pile.TRAITS) & IS_ACTIVE:
        return 0
    return get(fixed, face_of(state, fixed, record) + Print.HOOKS)


@apart
def wake(state: IntArray, fixed: IntArray, card: int) -> Status:
    hooks, me = active_hooks(state, fixed, card), get(state, at(card) + Rec.OWNER)
    for index in range(length(hooks)):
        listener = _insert(state, fixed, item(state, fixed, hooks, index), card, me)
        if not listener:
            return Status.EFFECTS_FULL
        put(state, listener + Listener.ANCHOR, card)
    return Status.RUNNING


@apart
def drop_listeners(state: IntArray, fixed: IntArray, column: int, value: int, lasting_too: bool) -> None:
    """Ends every card's effect, or lasting effect too, that has the value in that column."""
    charge(state, (listeners_end(state, fixed) - listeners_start(fixed)) // LISTENER_WIDTH)
    for listener in range(
        listeners_end(state, fixed) - LISTENER_WIDTH, listeners_start(fixed) - 1, -LISTENER_WIDTH
    ):
        if get(state, listener + column) == value and (
            lasting_too
            if get(state, listener + Listener.GROUP)
            else get(state, listener + Listener.ANCHOR) != 0
        ):
            if column == Listener.ME and get(fixed, get(state, listener + Listener.HOOK) + HookRow.OUTLASTS):
                continue
            _pin(state, fixed, listener, -1)
            _shift_slots_after(state, fixed, get(state, listener + Listener.HOOK), -LISTENER_WIDTH)
            for word in range(listener, listeners_end(state, fixed)):
                put(state, word, get(state, word + LISTENER_WIDTH))


@apart
def set_out(state: IntArray, fixed: IntArray, player: int, out: int) -> Status:
    if not player:
        return Status.MISSING
    was_out, status = is_out(state, player), Status.RUNNING
    bump(state, Head.PLAYERS_OUT, (out - get(state, at(player) + Rec.DORMANT)) * seat_bit(fixed, player))
    put(state, at(player) + Rec.DORMANT, out)
    if out:
        drop_listeners(state, fixed, Listener.ME + 0, player, True)
    elif was_out:
        components = get(fixed, Bound.COMPONENTS)
        charge(state, length(components))
        for index in range(length(components)):
            card = item(state, fixed, components, index)
            if status == Status.RUNNING and get(state, at(card) + Rec.OWNER) == player:
                status = wake(state, fixed, card)
    return status


@native
def scan(state: IntArray, fixed: IntArray, cursor: int, slot: int, otherwise: int) -> int:
    """Steps past the slot's next listener that may concern the subject, and gives the address of its code.

    The subject's owner is in the register after the cursor. An effect that the viewer does not know is passed over.
    """
    listener, end = get(state, cursor), get(state, slot + 1)
    while listener < end:
        only_for = get(state, listener + Listener.ONLY_FOR)
        is_unseen = get(state, Head.VIEWER) != 0 and _is_unseen(state, fixed, listener)
        if (not only_for or only_for == get(state, cursor + 1)) and not is_unseen:
            put(state, cursor, listener + LISTENER_WIDTH)
            return get(state, listener + Listener.ENTRY)
        listener += LISTENER_WIDTH
        charge(state, 1)
    return otherwise


@apart
def _is_unseen(state: IntArray, fixed: IntArray, listener: int) -> bool:
    if not get(state, listener + Listener.GROUP):
        viewer = get(state, Head.VIEWER)
        return viewer > 0 and not known_to(state, fixed, get(state, listener + Listener.ANCHOR)) & viewer
    seats = EVERYONE & ~get(state, listener + Listener.VEIL)
    for word in range(listener + Listener.CAPTURED, listener + Listener.VEIL):
        seats &= known_to(state, fixed, get(state, word))
    return look(state, seats) != Status.RUNNING


@apart
def gather(state: IntArray, fixed: IntArray, target: int, slot: int, subject: int) -> Status:
    """Fills the empty list with the tickets of a slot's listeners in firing order: by priority, then by owner."""
    status = Status.RUNNING
    for listener in range(get(state, slot), get(state, slot + 1), LISTENER_WIDTH):
        me = get(state, listener + Listener.ME)
        turn = 1 + seats_from(state, fixed, acting_player(state, fixed, subject), me) if me else 0
        append(
            state,
            fixed,
            target,
            turn - SEAT_RANKS * get(fixed, get(state, listener + Listener.HOOK) + HookRow.PRIORITY),
        )
        status = append(state, fixed, target, get(state, listener + Listener.TICKET))
    if status == Status.RUNNING:
        put(state, target, sort_pairs(state, get(state, target)))
    return status


@native
def find(state: IntArray, slot: int, ticket: int) -> int:
    for listener in range(get(state, slot), get(state, slot + 1), LISTENER_WIDTH):
        if get(state, listener + Listener.TICKET) == ticket:
            return listener
        charge(state, 1)
    return 0


@native
def fire(state: IntArray, fixed: IntArray, cursor: int, tickets: int, slot: int, otherwise: int) -> int:
    """Takes the next gathered listener that is still active, and leaves the cursor just past it."""
    while length(get(state, tickets)):
        listener = find(state, slot, item(state, fixed, get(state, tickets), 0))
        put(state, tickets, rest(get(state, tickets)))
        if listener:
            put(state, cursor, listener + LISTENER_WIDTH)
            return get(state, listener + Listener.ENTRY)
    return otherwise


@apart
def set_counter(state: IntArray, ticket: int, slot: int, value: int) -> None:
    listener = find(state, slot, ticket)
    if listener:
        put(state, listener + Listener.COUNTER, value)
