"""Counts what cards, actions and seats do, at the instructions that engine/simulation/counting.py flags.

`counts` follows the state. `ledger` follows `fixed` and mirrors it: at a component's record or an action's row it
holds the address of its row in `counts`, and at a zone whether a card there is in play. The table of firings
comes last.
"""

from enum import IntEnum

from rulewright.engine.vm.jit import apart, native
from rulewright.engine.vm.lists import opened, step
from rulewright.engine.vm.memory import (
    BOT,
    KEEPS_OWNER,
    OPTION_WIDTH,
    QUESTION_WIDTH,
    THING,
    Ask,
    Bot,
    Bound,
    Head,
    IntArray,
    Listener,
    Opt,
    Pile,
    Rec,
    at,
    bump,
    get,
    original_of,
    part,
    put,
)
from rulewright.engine.vm.seats import seat_bit, seat_of

# A whole win. Any share of up to twelve seats is a whole number of these.
WHOLE_WIN = 27_720


class Ledger(IntEnum):
    """The header of `ledger`."""

    # For each instruction, the address of pairs that end in 0: a card's row, and 1 if each time counts.
    FIRINGS = 0
    CARDS = 1  # this and the next two are addresses in `counts`
    ACTIONS = 2
    SITES = 3  # a word for each place that asks: the real choices that a guided bot made there
    STARTERS = 4  # the components that are in play from the start, up to the firings


class Clock(IntEnum):
    """The header of `counts`. The seats' rows follow."""

    REAL_CHOICES = 0
    QUESTIONS = 1


class CardCount(IntEnum):
    """Here and below, the columns from NOW on are about the present game."""

    APPEARED = 0
    FIRED = 1
    FIRINGS = 2
    HELD = 3
    WON = 4
    WON_SQUARED = 5
    NOW_FIRED = 6
    NOW_HOLDERS = 7  # a bit for each seat, and IN_PLAY


class ActionCount(IntEnum):
    OFFERED = 0
    TAKEN = 1
    GUIDED = 2  # the offers that were a real choice for a guided bot
    NOW_LAST_OFFER = 3


class SeatCount(IntEnum):
    ASKED = 0
    FORCED = 1
    WAITS = 2
    WAITED = 3
    LONGEST_WAITS = 4
    NOW_LAST_CHOICE = 5  # the clock just after it, or 0 before the seat's first
    NOW_LONGEST_WAIT = 6


IN_PLAY = 1 << 32
CLOCK_WIDTH, CARD_WIDTH, ACTION_WIDTH, SEAT_WIDTH = map(len, (Clock, CardCount, ActionCount, SeatCount))


@native
def _noted(fixed: IntArray, address: int) -> int:
    """A word of the ledger."""
    return get(fixed, get(fixed, Bound.LEDGER) + address)


@native
def _counts(state: IntArray, fixed: IntArray, address: int, width: int) -> IntArray:
    return part(state, get(fixed, Bound.ARENA_END) + address, width)


@native
def _holder_of(state: IntArray, fixed: IntArray, thing: int, zone: int) -> int:
    holder = thing if get(fixed, zone + Pile.TRAITS) & KEEPS_OWNER else get(fixed, zone + Pile.HOLDER)
    return seat_bit(fixed, get(state, at(holder) + Rec.OWNER))


@native
def _enters(state: IntArray, fixed: IntArray, thing: int, holder: int) -> None:
    row = _noted(fixed, original_of(state, fixed, at(thing)))
    if row:
        holders = _counts(state, fixed, row + CardCount.NOW_HOLDERS, 1)
        put(holders, 0, get(holders, 0) | holder | IN_PLAY)


@native
def count_start(state: IntArray, fixed: IntArray) -> None:
    for index in range(_noted(fixed, Ledger.STARTERS), _noted(fixed, Ledger.FIRINGS)):
        thing = _noted(fixed, index)
        _enters(state, fixed, thing, _holder_of(state, fixed, thing, get(state, at(thing) + Rec.ZONE)))


@apart
def _count_actions(state: IntArray, fixed: IntArray, question: int, guided: int) -> None:
    stamp = bump(_counts(state, fixed, 0, CLOCK_WIDTH), Clock.QUESTIONS, 1)
    for option in range(question + QUESTION_WIDTH, get(state, question + Ask.END), OPTION_WIDTH):
        hook = get(state, get(state, option + Opt.LISTENER) + Listener.HOOK)
        row = _counts(state, fixed, _noted(fixed, hook), ACTION_WIDTH)
        bump(row, ActionCount.TAKEN, 1 if get(state, option + Opt.RANK) else 0)
        if get(row, ActionCount.NOW_LAST_OFFER) != stamp:
            put(row, ActionCount.NOW_LAST_OFFER, stamp)
            bump(row, ActionCount.OFFERED, 1)
            bump(row, ActionCount.GUIDED, guided)


@native
def _is_real_choice(asked: IntArray) -> bool:
    options = get(asked, Ask.OPTIONS)
    least, most = max(0, get(asked, Ask.LEAST)), min(options, get(asked, Ask.MOST))
    return least < most or (options - get(asked, Ask.TWINS) > 1 and 0 < most < options)


@native
def count_answers(state: IntArray, fixed: IntArray) -> None:
    """Seats that choose at the same time do not wait for each other, and are one choice to wait for."""
    clocks = _counts(state, fixed, 0, CLOCK_WIDTH)
    question, clock = get(fixed, Bound.QUESTIONS), get(clocks, Clock.REAL_CHOICES)
    while question < get(state, Head.QUESTIONS_TOP):
        asked = part(state, question, QUESTION_WIDTH)
        row = _counts(
            state, fixed, CLOCK_WIDTH + SEAT_WIDTH * seat_of(fixed, get(asked, Ask.SEAT)), SEAT_WIDTH
        )
        is_real = _is_real_choice(asked)
        guided = 1 if is_real and get(state, at(get(asked, Ask.SEAT)) + BOT) == Bot.GUIDED else 0
        bump(_counts(state, fixed, _noted(fixed, Ledger.SITES) + get(asked, Ask.SITE), 1), 0, guided)
        if get(asked, Ask.OPTIONS) and get(state, question + QUESTION_WIDTH + Opt.LISTENER):
            _count_actions(state, fixed, question, guided)
        bump(row, SeatCount.ASKED, 1)
        if is_real:
            last = get(row, SeatCount.NOW_LAST_CHOICE)
            wait = max(0, clock - last) * min(last, 1)
            bump(row, SeatCount.WAITS, min(wait, 1))
            bump(row, SeatCount.WAITED, wait)
            put(row, SeatCount.NOW_LONGEST_WAIT, max(wait, get(row, SeatCount.NOW_LONGEST_WAIT)))
            put(row, SeatCount.NOW_LAST_CHOICE, clock + 1)
            put(clocks, Clock.REAL_CHOICES, clock + 1)
        else:
            bump(row, SeatCount.FORCED, 1)
        question = get(asked, Ask.END)


@apart
def count_firing(state: IntArray, fixed: IntArray, pc: int) -> None:
    """What a bot only thinks about does not count."""
    firing = _noted(fixed, _noted(fixed, Ledger.FIRINGS) + pc)
    while _noted(fixed, firing) and get(state, Head.VIEWER) <= 0:
        row = _counts(state, fixed, _noted(fixed, firing), CARD_WIDTH)
        put(row, CardCount.NOW_FIRED, 1)
        bump(row, CardCount.FIRINGS, _noted(fixed, firing + 1))
        firing += 2


@native
def count_move(state: IntArray, fixed: IntArray, thing: int, cell: int) -> None:
    if thing and cell >= THING and _noted(fixed, at(cell)):
        _enters(state, fixed, thing, _holder_of(state, fixed, thing, at(cell)))


@native
def count_moves(state: IntArray, fixed: IntArray, moved: int, cell: int) -> None:
    things, size = opened(state, moved)
    for _ in range(size):
        thing, things = step(state, fixed, things)
        count_move(state, fixed, thing, cell)


@native
def _bits(seats: int) -> int:
    count = 0
    while seats:
        count, seats = count + 1, seats & (seats - 1)
    return count


@native
def count_end(state: IntArray, fixed: IntArray) -> None:
    """A card wins with the share of its holders who win or, if nobody held it, of all the players."""
    players, winners = (1 << get(state, Head.PLAYER_COUNT)) - 1, get(state, Head.WINNERS)
    for address in range(_noted(fixed, Ledger.CARDS), _noted(fixed, Ledger.ACTIONS), CARD_WIDTH):
        row = _counts(state, fixed, address, CARD_WIDTH)
        holders, fired = get(row, CardCount.NOW_HOLDERS) & players, get(row, CardCount.NOW_FIRED)
        if fired | get(row, CardCount.NOW_HOLDERS):
            won = WHOLE_WIN // _bits(holders or players) * _bits((holders or players) & winners)
            bump(row, CardCount.APPEARED, 1)
            bump(row, CardCount.FIRED, fired)
            bump(row, CardCount.HELD, min(holders, 1))
            bump(row, CardCount.WON, won)
            bump(row, CardCount.WON_SQUARED, won * won)
            put(row, CardCount.NOW_FIRED, 0)
            put(row, CardCount.NOW_HOLDERS, 0)
    for address in range(CLOCK_WIDTH, _noted(fixed, Ledger.CARDS), SEAT_WIDTH):
        row = _counts(state, fixed, address, SEAT_WIDTH)
        bump(row, SeatCount.LONGEST_WAITS, get(row, SeatCount.NOW_LONGEST_WAIT))
        put(row, SeatCount.NOW_LAST_CHOICE, 0)
        put(row, SeatCount.NOW_LONGEST_WAIT, 0)
