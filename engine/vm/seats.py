"""Players, and the order that they sit in."""

from rulewright.engine.vm.jit import apart, native
from rulewright.engine.vm.lists import append, item, length
from rulewright.engine.vm.memory import (
    GAME,
    IN_FIXED,
    LENGTH_BITS,
    START_PLAYER,
    Bound,
    Head,
    IntArray,
    Print,
    Rec,
    Status,
    at,
    get,
    put,
)


@native
def player_at(fixed: IntArray, seat: int) -> int:
    return get(fixed, Bound.FIRST_SEAT) + seat * get(fixed, Bound.SEAT_WIDTH)


@native
def seat_of(fixed: IntArray, player: int) -> int:
    return get(fixed, at(player) + Print.NUMBER) - 1


@native
def seat_bit(fixed: IntArray, player: int) -> int:
    return 1 << seat_of(fixed, player) if player else 0


@native
def is_out(state: IntArray, player: int) -> bool:
    return get(state, at(player) + Rec.DORMANT) != 0


@native
def has_dropped_out(state: IntArray, fixed: IntArray, player: int, out_before: int) -> bool:
    return seat_bit(fixed, player) & get(state, Head.PLAYERS_OUT) & ~out_before != 0


@native
def owner_of(state: IntArray, fixed: IntArray, thing: int) -> int:
    """A player owns themselves, and a part goes with its card."""
    return get(state, at(get(fixed, at(thing) + Print.WHOLE)) + Rec.OWNER) if thing else 0


@native
def acting_player(state: IntArray, fixed: IntArray, subject: int) -> int:
    return owner_of(state, fixed, subject) or get(state, at(GAME) + START_PLAYER) or player_at(fixed, 0)


@native
def seats_from(state: IntArray, fixed: IntArray, first: int, player: int) -> int:
    """How far clockwise from `first` the player sits."""
    distance = seat_of(fixed, player) - seat_of(fixed, first)
    return distance + get(state, Head.PLAYER_COUNT) if distance < 0 else distance


@native
def _seating(state: IntArray, fixed: IntArray) -> int:
    """The address of the players, listed twice over."""
    count = get(state, Head.PLAYER_COUNT)
    return get(fixed, Bound.SEATINGS) + count * (count - 1)


@native
def list_players(state: IntArray, fixed: IntArray, target: int, first: int, even_if_out: int) -> Status:
    if not first:
        return Status.MISSING
    count, seat = get(state, Head.PLAYER_COUNT), seat_of(fixed, first)
    seat = seat if seat < count else 0  # Referees sit after the players.
    players = IN_FIXED + ((_seating(state, fixed) + seat) << LENGTH_BITS) + count
    put(state, target, players)
    if even_if_out or not get(state, Head.PLAYERS_OUT):
        return Status.RUNNING
    return _leave_out(state, fixed, target, players)


@apart
def _leave_out(state: IntArray, fixed: IntArray, target: int, players: int) -> Status:
    status = Status.RUNNING
    put(state, target, 0)
    for index in range(length(players)):
        if not is_out(state, item(state, fixed, players, index)):
            status = append(state, fixed, target, item(state, fixed, players, index))
    return status


@native
def put_next_player(state: IntArray, fixed: IntArray, target: int, player: int) -> Status:
    if not player:
        return Status.MISSING
    count = get(state, Head.PLAYER_COUNT)
    place = _seating(state, fixed) + min(seat_of(fixed, player) + 1, count)
    last = place + count - 1
    while get(state, Head.PLAYERS_OUT) and place < last and is_out(state, get(fixed, place)):
        place += 1
    put(state, target, get(fixed, place))
    return Status.RUNNING


@apart
def end_game(state: IntArray, fixed: IntArray, ending: int, winners: int) -> Status:
    bits = 0
    for index in range(length(winners)):
        bits |= seat_bit(fixed, item(state, fixed, winners, index))
    put(state, Head.ENDING, ending)
    put(state, Head.WINNERS, bits)
    return Status.OVER
