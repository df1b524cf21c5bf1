"""Counts what cards, actions and seats do, at the traps that engine/counting.py sets.

`ledger` mirrors `fixed`: at a component's record or an action's row it holds the address of its row in `counts`,
and at a zone whether a card there is in play. A table of what each trap means follows.
"""

from enum import IntEnum

from rulewright.engine.vm.jit import native
from rulewright.engine.vm.lists import item, length
from rulewright.engine.vm.memory import (
    OPTION_WIDTH,
    QUESTION_WIDTH,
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
    put,
)
from rulewright.engine.vm.questions import option_count
from rulewright.engine.vm.seats import seat_bit, seat_of

# A whole win. Any share of up to twelve seats is a whole number of these.
WHOLE_WIN = 27_720


class Ledger(IntEnum):
    """The header of `ledger`. All but the first are addresses in `counts`."""

    TRAPS = 0  # for each instruction, the address of its meanings, each a Trap and two operands, ending in 0
    SEATS = 1
    CARDS = 2
    ACTIONS = 3


class Trap(IntEnum):
    ANSWERED = 1
    FIRES = 2  # a card's row, and 1 if each time counts
    MOVES_ONE = 3  # the registers of the component and of the zone
    MOVES_SEVERAL = 4


class Clock(IntEnum):
    """The header of `counts`."""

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
    NOW_IN_PLAY = 6
    NOW_FIRED = 7
    NOW_HOLDERS = 8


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


CARD_WIDTH, SEAT_WIDTH = len(CardCount), len(SeatCount)


@native
def _enters(state: Words, fixed: Words, ledger: Words, counts: Words, thing: int, zone: int) -> None:
    row = get(ledger, at(thing)) if thing else 0
    if row and get(ledger, zone):
        holder = seat_bit(fixed, get(state, at(get(fixed, zone + Pile.HOLDER)) + Rec.OWNER))
        put(counts, row + CardCount.NOW_IN_PLAY, 1)
        put(counts, row + CardCount.NOW_HOLDERS, get(counts, row + CardCount.NOW_HOLDERS) | holder)


@native
def count_start(state: Words, fixed: Words, ledger: Words, counts: Words) -> None:
    """What starts in a shared supply has yet to appear, unless its effects are already active."""
    components = get(fixed, Bound.COMPONENTS)
    for index in range(length(components)):
        thing = item(state, fixed, components, index)
        zone = get(state, at(thing) + Rec.ZONE)
        if get(state, at(thing) + Rec.OWNER) or get(fixed, zone + Pile.ACTIVE):
            _enters(state, fixed, ledger, counts, thing, zone)


@native
def _count_options(state: Words, ledger: Words, counts: Words, question: int) -> bool:
    """Counts the actions among them, and says whether there was a real choice."""
    stamp, distinct = bump(counts, Clock.QUESTIONS, 1), 0
    for option in range(question + QUESTION_WIDTH, get(state, question + Ask.END), OPTION_WIDTH):
        distinct += 0 if get(state, option + Opt.TWIN) else 1
        listener = get(state, option + Opt.LISTENER)
        if listener:
            row = get(ledger, get(state, listener + Ear.HOOK))
            bump(counts, row + ActionCount.TAKEN, 1 if get(state, option + Opt.RANK) else 0)
            if get(counts, row + ActionCount.NOW_LAST_OFFER) != stamp:
                put(counts, row + ActionCount.NOW_LAST_OFFER, stamp)
                bump(counts, row + ActionCount.OFFERED, 1)
    options = option_count(state, question)
    least, most = max(0, get(state, question + Ask.LEAST)), min(options, get(state, question + Ask.MOST))
    return least < most or (distinct > 1 and 0 < most < options)


@native
def _count_answers(state: Words, fixed: Words, ledger: Words, counts: Words) -> None:
    """Seats that choose at the same time do not wait for each other, and are one choice to wait for."""
    question, clock = get(fixed, Bound.QUESTIONS), get(counts, Clock.REAL_CHOICES)
    while question < get(state, Head.QUESTIONS_TOP):
        row = get(ledger, Ledger.SEATS) + SEAT_WIDTH * seat_of(fixed, get(state, question + Ask.SEAT))
        bump(counts, row + SeatCount.ASKED, 1)
        if _count_options(state, ledger, counts, question):
            last = get(counts, row + SeatCount.NOW_LAST_CHOICE)
            if 0 < last < clock:
                bump(counts, row + SeatCount.WAITS, 1)
                bump(counts, row + SeatCount.WAITED, clock - last)
                put(
                    counts,
                    row + SeatCount.NOW_LONGEST_WAIT,
                    max(clock - last, get(counts, row + SeatCount.NOW_LONGEST_WAIT)),
                )
            put(counts, row + SeatCount.NOW_LAST_CHOICE, clock + 1)
            put(counts, Clock.REAL_CHOICES, clock + 1)
        else:
            bump(counts, row + SeatCount.FORCED, 1)
        question = get(state, question + Ask.END)


@native
def count_trap(state: Words, fixed: Words, ledger: Words, counts: Words) -> None:
    """What a bot only thinks about does not count."""
    meaning, frame = get(ledger, get(ledger, Ledger.TRAPS) + get(state, Head.PC)), get(state, Head.FP)
    while get(ledger, meaning) and not get(state, Head.VIEWER):
        trap, first, second = get(ledger, meaning), get(ledger, meaning + 1), get(ledger, meaning + 2)
        if trap == Trap.ANSWERED:
            _count_answers(state, fixed, ledger, counts)
        elif trap == Trap.FIRES:
            put(counts, first + CardCount.NOW_FIRED, 1)
            bump(counts, first + CardCount.FIRINGS, second)
        else:
            things = get(state, frame + first)
            for index in range(1 if trap == Trap.MOVES_ONE else length(things)):
                thing = things if trap == Trap.MOVES_ONE else item(state, fixed, things, index)
                _enters(state, fixed, ledger, counts, thing, get(state, frame + second))
        meaning += 3


@native
def _bits(seats: int) -> int:
    count = 0
    while seats:
        count, seats = count + 1, seats & (seats - 1)
    return count


@native
def count_end(state: Words, ledger: Words, counts: Words) -> None:
    """A card wins with the share of its holders who win or, if nobody held it, of all the players."""
    players = (1 << get(state, Head.PLAYER_COUNT)) - 1
    for row in range(get(ledger, Ledger.CARDS), get(ledger, Ledger.ACTIONS), CARD_WIDTH):
        holders = get(counts, row + CardCount.NOW_HOLDERS) & players
        fired = get(counts, row + CardCount.NOW_FIRED)
        if fired or get(counts, row + CardCount.NOW_IN_PLAY):
            won = (
                WHOLE_WIN
                * _bits((holders or players) & get(state, Head.WINNERS))
                // _bits(holders or players)
            )
            bump(counts, row + CardCount.APPEARED, 1)
            bump(counts, row + CardCount.FIRED, fired)
            bump(counts, row + CardCount.HELD, 1 if holders else 0)
            bump(counts, row + CardCount.WON, won)
            bump(counts, row + CardCount.WON_SQUARED, won * won)
        for address in range(row + CardCount.NOW_IN_PLAY, row + CARD_WIDTH):
            put(counts, address, 0)
    for row in range(get(ledger, Ledger.SEATS), get(ledger, Ledger.CARDS), SEAT_WIDTH):
        bump(counts, row + SeatCount.LONGEST_WAITS, get(counts, row + SeatCount.NOW_LONGEST_WAIT))
        put(counts, row + SeatCount.NOW_LAST_CHOICE, 0)
        put(counts, row + SeatCount.NOW_LONGEST_WAIT, 0)
