"""Counts what cards, actions and seats do, at the instructions that engine/counting.py flags.

`counts` follows the state. `ledger` follows `fixed` and mirrors it: at a component's record or an action's row it
holds the address of its row in `counts`, and at a zone whether a card there is in play. The table of firings
comes last.
"""

from enum import IntEnum

from rulewright.engine.vm.jit import apart, native
from rulewright.engine.vm.lists import item, length, size, step
from rulewright.engine.vm.memory import (
    OPTION_WIDTH,
    QUESTION_WIDTH,
    THING,
    Ask,
    Bound,
    Ear,
    Head,
    Opt,
    Pile,
    Rec,
    Words,
    at,
    bump,
    get,
    part,
    put,
)
from rulewright.engine.vm.seats import seat_bit, seat_of

# A whole win. Any share of up to twelve seats is a whole number of these.
WHOLE_WIN = 27_720


class Ledger(IntEnum):
    """The header of `ledger`. All but the first are addresses in `counts`."""

    # For each instruction, the address of pairs that end in 0: a card's row, and 1 if each time counts.
    FIRINGS = 0
    CARDS = 1
    ACTIONS = 2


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
    NOW_LAST_OFFER = 2


class SeatCount(IntEnum):
    ASKED = 0
    FORCED = 1
    WAITS = 2
    WAITED = 3
    LONGEST_WAITS = 4
    NOW_LAST_CHOICE = 5  # the clock just after it, or 0 before the seat's first
    NOW_LONGEST_WAIT = 6


IN_PLAY = 1 << 32
CLOCK_WIDTH, CARD_WIDTH, SEAT_WIDTH = len(Clock), len(CardCount), len(SeatCount)


@native
def ledger_in(fixed: Words) -> Words:
    return part(fixed, get(fixed, Bound.LEDGER), len(fixed) - get(fixed, Bound.LEDGER))


@native
def counts_in(state: Words, fixed: Words) -> Words:
    return part(state, get(fixed, Bound.ARENA_END), len(state) - get(fixed, Bound.ARENA_END))


@native
def _holder_of(state: Words, fixed: Words, zone: int) -> int:
    return seat_bit(fixed, get(state, at(get(fixed, zone + Pile.HOLDER)) + Rec.OWNER))


@native
def _enters(ledger: Words, counts: Words, thing: int, holder: int) -> None:
    row = get(ledger, at(thing)) if thing else 0
    if row:
        put(counts, row + CardCount.NOW_HOLDERS, get(counts, row + CardCount.NOW_HOLDERS) | holder | IN_PLAY)


@native
def count_start(state: Words, fixed: Words) -> None:
    """What starts in a shared supply has yet to appear, unless its effects are already active."""
    ledger, counts = ledger_in(fixed), counts_in(state, fixed)
    components = get(fixed, Bound.COMPONENTS)
    for index in range(length(components)):
        thing = item(state, fixed, components, index)
        zone = get(state, at(thing) + Rec.ZONE)
        if get(ledger, zone) and (get(state, at(thing) + Rec.OWNER) or get(fixed, zone + Pile.ACTIVE)):
            _enters(ledger, counts, thing, _holder_of(state, fixed, zone))


@apart
def _count_actions(state: Words, ledger: Words, counts: Words, question: int) -> None:
    stamp = bump(counts, Clock.QUESTIONS, 1)
    for option in range(question + QUESTION_WIDTH, get(state, question + Ask.END), OPTION_WIDTH):
        row = get(ledger, get(state, get(state, option + Opt.LISTENER) + Ear.HOOK))
        bump(counts, row + ActionCount.TAKEN, 1 if get(state, option + Opt.RANK) else 0)
        if get(counts, row + ActionCount.NOW_LAST_OFFER) != stamp:
            put(counts, row + ActionCount.NOW_LAST_OFFER, stamp)
            bump(counts, row + ActionCount.OFFERED, 1)


@native
def _is_real_choice(asked: Words) -> bool:
    options = get(asked, Ask.OPTIONS)
    least, most = max(0, get(asked, Ask.LEAST)), min(options, get(asked, Ask.MOST))
    return least < most or (options - get(asked, Ask.TWINS) > 1 and 0 < most < options)


@native
def count_answers(state: Words, fixed: Words) -> None:
    """Seats that choose at the same time do not wait for each other, and are one choice to wait for."""
    ledger, counts = ledger_in(fixed), counts_in(state, fixed)
    question, clock = get(fixed, Bound.QUESTIONS), get(counts, Clock.REAL_CHOICES)
    while question < get(state, Head.QUESTIONS_TOP):
        asked = part(state, question, QUESTION_WIDTH)
        row = part(counts, CLOCK_WIDTH + SEAT_WIDTH * seat_of(fixed, get(asked, Ask.SEAT)), SEAT_WIDTH)
        if get(asked, Ask.OPTIONS) and get(state, question + QUESTION_WIDTH + Opt.LISTENER):
            _count_actions(state, ledger, counts, question)
        bump(row, SeatCount.ASKED, 1)
        if _is_real_choice(asked):
            last = get(row, SeatCount.NOW_LAST_CHOICE)
            wait = max(0, clock - last) * min(last, 1)
            bump(row, SeatCount.WAITS, min(wait, 1))
            bump(row, SeatCount.WAITED, wait)
            put(row, SeatCount.NOW_LONGEST_WAIT, max(wait, get(row, SeatCount.NOW_LONGEST_WAIT)))
            put(row, SeatCount.NOW_LAST_CHOICE, clock + 1)
            put(counts, Clock.REAL_CHOICES, clock + 1)
        else:
            bump(row, SeatCount.FORCED, 1)
        question = get(asked, Ask.END)


@apart
def count_firing(state: Words, fixed: Words, pc: int) -> None:
    """What a bot only thinks about does not count."""
    ledger, counts = ledger_in(fixed), counts_in(state, fixed)
    firing = get(ledger, get(ledger, Ledger.FIRINGS) + pc)
    while get(ledger, firing) and not get(state, Head.VIEWER):
        put(counts, get(ledger, firing) + CardCount.NOW_FIRED, 1)
        bump(counts, get(ledger, firing) + CardCount.FIRINGS, get(ledger, firing + 1))
        firing += 2


@native
def count_move(state: Words, fixed: Words, thing: int, cell: int) -> None:
    ledger = ledger_in(fixed)
    if cell >= THING and get(ledger, at(cell)):
        _enters(ledger, counts_in(state, fixed), thing, _holder_of(state, fixed, at(cell)))


@native
def count_moves(state: Words, fixed: Words, things: int, cell: int) -> None:
    for _ in range(size(state, things)):
        thing, things = step(state, fixed, things)
        count_move(state, fixed, thing, cell)


@native
def _bits(seats: int) -> int:
    count = 0
    while seats:
        count, seats = count + 1, seats & (seats - 1)
    return count


@native
def count_end(state: Words, fixed: Words) -> None:
    """A card wins with the share of its holders who win or, if nobody held it, of all the players."""
    ledger, counts = ledger_in(fixed), counts_in(state, fixed)
    players, winners = (1 << get(state, Head.PLAYER_COUNT)) - 1, get(state, Head.WINNERS)
    for address in range(get(ledger, Ledger.CARDS), get(ledger, Ledger.ACTIONS), CARD_WIDTH):
        row = part(counts, address, CARD_WIDTH)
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
    for address in range(CLOCK_WIDTH, get(ledger, Ledger.CARDS), SEAT_WIDTH):
        row = part(counts, address, SEAT_WIDTH)
        bump(row, SeatCount.LONGEST_WAITS, get(row, SeatCount.NOW_LONGEST_WAIT))
        put(row, SeatCount.NOW_LAST_CHOICE, 0)
        put(row, SeatCount.NOW_LONGEST_WAIT, 0)
