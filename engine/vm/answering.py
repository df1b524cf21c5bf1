"""The random and guided bots, which answer inside the interpreter.

A bot's luck is a hash of its own key and of how many picks its seat has made. It never touches the game's.
"""

from rulewright.engine.vm.chance import below, mix, noise
from rulewright.engine.vm.jit import apart, native
from rulewright.engine.vm.memory import (
    BOT,
    LARGEST_NUMBER,
    LUCK_WIDTH,
    PICKS_MADE,
    UNADVISED,
    Ask,
    Bot,
    Bound,
    Head,
    IntArray,
    Status,
    at,
    bump,
    get,
    part,
    put,
)
from rulewright.engine.vm.questions import DONE, count_open, may_finish, next_open, nth_open, pick
from rulewright.engine.vm.seats import player_at, seat_bit, seat_of

# At one decision in so many, the guided bot takes an action that has no advice, whatever else is on offer.
CURIOSITY = 4


@native
def set_bots(state: IntArray, fixed: IntArray, seats: int, bot: int) -> None:
    for seat in range(seats):
        put(state, at(player_at(fixed, seat)) + BOT, bot)


@native
def _bot_of(state: IntArray, question: int) -> int:
    return get(state, at(get(state, question + Ask.SEAT)) + BOT)


@native
def _luck(state: IntArray, fixed: IntArray, question: int, count: int, draw: int) -> int:
    player = get(state, question + Ask.SEAT)
    return below(count, _noise(state, seat_of(fixed, player), draw, get(state, at(player) + PICKS_MADE)))


@native
def _noise(state: IntArray, seat: int, draw: int, picks: int) -> int:
    return noise(mix(get(state, Head.BOT_KEY) + seat + (draw << 5)), picks)


@native
def _first_luck(state: IntArray, fixed: IntArray, question: int, count: int) -> int:
    """`_luck` for draw 0. The seat's next is worked out ahead, so that the rules need not wait for the hash."""
    player = get(state, question + Ask.SEAT)
    seat, picks = seat_of(fixed, player), get(state, at(player) + PICKS_MADE)
    ahead = part(state, get(fixed, Bound.ARENA) - LUCK_WIDTH * (seat + 1), LUCK_WIDTH)
    name = (
        (picks << 32) + get(state, Head.BOT_KEY) + 1
    )  # All that the noise depends on, so it cannot be stale.
    bits = get(ahead, 1) if get(ahead, 0) == name else _noise(state, seat, 0, picks)
    put(ahead, 0, name + (1 << 32))
    put(ahead, 1, _noise(state, seat, 0, picks + 1))
    return below(count, bits)


@native
def _start_advice(state: IntArray, fixed: IntArray, question: int) -> None:
    put(state, Head.QUESTION, question)
    put(state, Head.VIEWER, seat_bit(fixed, get(state, question + Ask.SEAT)))
    put(state, Head.CONSIDERING, DONE)
    put(state, Head.BEST_OPTION, DONE)
    put(state, Head.BEST_SCORE, 0 if may_finish(state, question) else -LARGEST_NUMBER - 1)
    put(state, Head.TIES, 1)


@native
def answer(state: IntArray, fixed: IntArray, has_advice: bool) -> Status:
    """Lets bots answer what they can. If advice must be scored first, it returns with a viewer set."""
    question, status = get(fixed, Bound.QUESTIONS), Status.RUNNING
    while question < get(state, Head.QUESTIONS_TOP):
        if get(state, Head.DECISIONS) == get(state, Head.DECISION_LIMIT):
            return Status.PAUSED
        bot, closed = _bot_of(state, question), get(state, question + Ask.CLOSED)
        count = 0 if closed or bot == Bot.NONE else count_open(state, question)
        if count > 1 and has_advice and bot != Bot.RANDOM:
            _start_advice(state, fixed, question)
            return Status.RUNNING
        if count:
            index = _first_luck(state, fixed, question, count)
            pick(state, question, nth_open(state, question, index))
        else:
            status = status if closed else Status.CHOICE
            question = get(state, question + Ask.END)
    return status


@apart
def consider(state: IntArray) -> int:
    """The next option to score. When none is left, it picks the best and gives 0."""
    question = get(state, Head.QUESTION)
    option = next_open(state, question, get(state, Head.CONSIDERING))
    put(state, Head.CONSIDERING, option)
    if not option:
        put(state, Head.VIEWER, 0)
        pick(state, question, get(state, Head.BEST_OPTION))
    return option


@apart
def score(state: IntArray, fixed: IntArray, points: int) -> None:
    question = get(state, Head.QUESTION)
    if points == UNADVISED and _luck(state, fixed, question, CURIOSITY, 1):
        points = 0
    if points > get(state, Head.BEST_SCORE):
        put(state, Head.BEST_SCORE, points)
        put(state, Head.TIES, 0)
    if points == get(state, Head.BEST_SCORE):
        ties = bump(state, Head.TIES, 1)
        if ties == 1 or _luck(state, fixed, question, ties, ties) == 0:
            put(state, Head.BEST_OPTION, get(state, Head.CONSIDERING))
