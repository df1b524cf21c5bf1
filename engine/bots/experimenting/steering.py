"""Narrows a seat's options to what its orders allow, now and then redirects its pick of a card, and counts."""

from typing import Any

from numpy.typing import NDArray

from rulewright.engine.bots.experimenting.notebook import (
    CERTAIN,
    Asking,
    CardNote,
    ChoiceNote,
    Lab,
    MoveNote,
    Note,
    Way,
    add_candidate,
    notes_of,
    roll_below,
    settle_candidates,
)
from rulewright.engine.vm.jit import apart, native
from rulewright.engine.vm.memory import Ask, Bound, Head, IntArray, Listener, Opt, Rec, at, bump, get, put
from rulewright.engine.vm.questions import DONE, MOST_ARGUMENTS, card_of, next_open, nth_open
from rulewright.engine.vm.seats import seat_bit, seat_of

# Below every rank that orders give.
WITHHELD = -(1 << 20)
# So that an option which the bot had all but ruled out can still be picked.
LEAST_CHANCE = 1e-12


@native
def _asking(state: IntArray, lab: IntArray, question: int) -> int:
    return get(lab, get(lab, Lab.SITES) + get(state, question + Ask.SITE))


@native
def _move_of(state: IntArray, lab: IntArray, question: int, option: int) -> int:
    asking = _asking(state, lab, question)
    if option == DONE:
        return get(lab, asking + Asking.DECLINING)
    listener = get(state, option + Opt.LISTENER)
    if listener:
        return get(lab, get(state, listener + Listener.HOOK))
    return get(lab, asking + Asking.ACCEPTING) or get(
        lab, asking + Asking.WORDS + get(state, option + Opt.ARGUMENTS)
    )


@native
def _named(state: IntArray, option: int, index: int) -> int:
    """The card that offers it, and then its arguments."""
    if option == DONE:
        return 0
    return get(state, option + Opt.ARGUMENTS + index - 1) if index else card_of(state, option)


@native
def _rank(state: IntArray, lab: IntArray, notes: IntArray, question: int, option: int, is_bound: bool) -> int:
    me = get(state, question + Ask.SEAT)
    for index in range(1 + MOST_ARGUMENTS):
        thing = _named(state, option, index)
        is_off = notes_of(lab, thing) != 0 and get(state, at(thing) + Rec.DORMANT) != 0
        if is_off and get(state, at(thing) + Rec.OWNER) == me:
            return WITHHELD
    return get(notes, _move_of(state, lab, question, option) + MoveNote.RANK) if is_bound else 0


@native
def _supplied(state: IntArray, lab: IntArray, notes: IntArray, option: int) -> int:
    """The notes of a card that it names, which is nobody's and is measured as chosen."""
    for index in range(1 + MOST_ARGUMENTS):
        thing = _named(state, option, index)
        card = notes_of(lab, thing)
        if card and get(notes, card + CardNote.WAY) & Way.CHOSEN and not get(state, at(thing) + Rec.OWNER):
            return card
    return 0


@apart
def narrow(
    state: IntArray,
    fixed: IntArray,
    lab: IntArray,
    notes: IntArray,
    question: int,
    chances: NDArray[Any],
    count: int,
    judged: float,
) -> None:
    """`chances` are those of the open options, and `judged` the seat's chance of winning."""
    me = get(state, question + Ask.SEAT)
    for seat in range(get(state, Head.PLAYER_COUNT) if get(lab, Lab.JUDGES_WINS) else 0):
        if seat == seat_of(fixed, me) or get(lab, Lab.IS_COOPERATIVE):
            put(notes, Note.JUDGED + seat, int(min(1.0, max(0.0, judged)) * CERTAIN))
    choice = get(lab, _asking(state, lab, question) + Asking.CHOICE)
    bump(notes, choice + ChoiceNote.DECISIONS, 1)
    is_bound = get(notes, Note.BOUND_SEATS) & seat_bit(fixed, me) != 0
    if not is_bound and not get(notes, Note.MEDDLED):
        return
    highest, option = WITHHELD, DONE
    for _ in range(count):
        option = next_open(state, question, option)
        highest = max(highest, _rank(state, lab, notes, question, option, is_bound))
    is_careless, option = is_bound and get(notes, choice + ChoiceNote.CARELESS) != 0, DONE
    for index in range(count):
        option = next_open(state, question, option)
        is_allowed = _rank(state, lab, notes, question, option, is_bound) == highest
        chances[index] = (1.0 if is_careless else max(LEAST_CHANCE, chances[index])) if is_allowed else 0.0


@apart
def _redirected(
    state: IntArray,
    lab: IntArray,
    notes: IntArray,
    question: int,
    seat: int,
    chances: NDArray[Any],
    count: int,
) -> int:
    """Each card on offer is as likely. It gives the bot's best option with that card, or -1 if there is one only."""
    cards, option = 0, DONE
    for _ in range(count):
        option = next_open(state, question, option)
        card = _supplied(state, lab, notes, option)
        if card and not get(notes, card + CardNote.NOW_COPIES):
            add_candidate(notes, card)
            cards += 1
    winner = get(notes, Note.CANDIDATE)
    for _ in range(roll_below(state, notes, cards)):
        winner = get(notes, winner + CardNote.NOW_NEXT)
    settle_candidates(state, notes, Way.CHOSEN + 0, seat, cards, winner)
    best, option = -1, DONE
    for index in range(count if cards > 1 else 0):
        option = next_open(state, question, option)
        if _supplied(state, lab, notes, option) == winner and (best < 0 or chances[index] > chances[best]):
            best = index
    return best


@native
def _count_cards(state: IntArray, lab: IntArray, notes: IntArray, me: int, option: int, column: int) -> None:
    for index in range(1 + MOST_ARGUMENTS):
        thing = _named(state, option, index)
        card = notes_of(lab, thing)
        owner = get(state, at(thing) + Rec.OWNER) if card else 0
        if card and (owner == me or not owner):
            bump(notes, card + column, 1)
            if column == CardNote.PICKS and not owner:
                bump(notes, card + CardNote.SUPPLY_PICKS, 1)
                put(notes, card + CardNote.PICKED_AT, get(notes, Note.QUESTIONS))


@native
def _count(state: IntArray, lab: IntArray, notes: IntArray, question: int, count: int, picked: int) -> None:
    me, stamp = get(state, question + Ask.SEAT), get(state, Head.DECISIONS) + 1
    taken, option = _move_of(state, lab, question, picked), DONE
    _count_cards(state, lab, notes, me, picked, CardNote.PICKS + 0)
    for _ in range(count):
        option = next_open(state, question, option)
        _count_cards(state, lab, notes, me, option, CardNote.OFFERS + 0)
        move = _move_of(state, lab, question, option)
        for offered in (move, taken):
            if move != taken and get(notes, offered + MoveNote.NOW_OFFER) != stamp:
                put(notes, offered + MoveNote.NOW_OFFER, stamp)
                bump(notes, offered + MoveNote.OFFERS, 1)
                bump(notes, offered + MoveNote.PICKS, 1 if offered == taken else 0)


@apart
def settle_pick(
    state: IntArray,
    fixed: IntArray,
    lab: IntArray,
    notes: IntArray,
    question: int,
    chances: NDArray[Any],
    count: int,
    index: int,
) -> int:
    """Gives the index to pick in place of the bot's. Only a pick that takes a card anyway is ever redirected."""
    me = get(state, question + Ask.SEAT)
    put(notes, Note.ACTOR, seat_of(fixed, me))
    if question == get(fixed, Bound.QUESTIONS) and not get(state, question + Ask.PICKED):
        bump(notes, Note.QUESTIONS, 1)
    option = nth_open(state, question, index)
    if count == 1 and option != DONE and not get(state, question + Ask.PICKED):
        bump(notes, get(lab, _asking(state, lab, question) + Asking.CHOICE) + ChoiceNote.FORCED, 1)
    card = _supplied(state, lab, notes, option)
    is_tested = card != 0 and count > 1 and get(notes, Note.TESTED_SEATS) & seat_bit(fixed, me) != 0
    if is_tested and roll_below(state, notes, CERTAIN) < get(notes, card + CardNote.MEDDLING):
        other = _redirected(state, lab, notes, question, seat_of(fixed, me), chances, count)
        if other >= 0 and other != index:
            index = other
            put(notes, Note.MEDDLED, 1)
    _count(state, lab, notes, question, count, nth_open(state, question, index))
    return index
