"""Questions put to seats: their options, and picking from them one at a time.

No rule runs from when the first option is offered until the last question is closed.
"""

from rulewright.engine.vm.jit import native
from rulewright.engine.vm.knowledge import knows
from rulewright.engine.vm.lists import append, start
from rulewright.engine.vm.memory import (
    OPTION_WIDTH,
    PICKS_MADE,
    QUESTION_WIDTH,
    RECORD_WIDTH,
    THING,
    Ask,
    Bound,
    Ear,
    Head,
    Opt,
    Print,
    Rec,
    Status,
    Words,
    at,
    bump,
    get,
    has_record,
    put,
)
from rulewright.engine.vm.seats import seat_bit

# The option that passes, declines or finishes.
DONE = 0
MOST_ARGUMENTS = OPTION_WIDTH - Opt.ARGUMENTS


@native
def open_question(state: Words, fixed: Words, site: int, details: int) -> Status:
    """`details` is the address of the player, and of the least and the most that they may pick."""
    question = get(state, Head.QUESTIONS_TOP)
    if not get(state, details):
        return Status.MISSING
    if question + QUESTION_WIDTH > get(fixed, Bound.STACK):
        return Status.OPTIONS_FULL
    put(state, question + Ask.END, bump(state, Head.QUESTIONS_TOP, QUESTION_WIDTH))
    put(state, question + Ask.SITE, site)
    put(state, question + Ask.SEAT, get(state, details))
    put(state, question + Ask.LEAST, get(state, details + 1))
    put(state, question + Ask.MOST, get(state, details + 2))
    put(state, question + Ask.PICKED, 0)
    put(state, question + Ask.CLOSED, 0)
    put(state, Head.QUESTION, question)
    return Status.RUNNING


@native
def _has_copies(fixed: Words, value: int) -> bool:
    return value >= THING and get(fixed, at(value) + Print.DESIGN) != 0


@native
def alike(state: Words, fixed: Words, seat: int, first: int, second: int) -> bool:
    """Whether nothing that the rules or the seat can see tells two values apart."""
    if first == second or not (_has_copies(fixed, first) and second >= THING):
        return first == second
    one, other = at(first), at(second)
    if get(fixed, one + Print.DESIGN) != get(fixed, other + Print.DESIGN):
        return False
    if get(state, one + Rec.ZONE) != get(state, other + Rec.ZONE):
        return False
    if get(state, one + Rec.PINS) or get(state, other + Rec.PINS):
        return False
    for offset in range(RECORD_WIDTH, get(fixed, one + Print.FIELDS_END)):
        if get(state, one + offset) != get(state, other + offset):
            return False
    return knows(state, fixed, seat, first) and knows(state, fixed, seat, second)


@native
def card_of(state: Words, option: int) -> int:
    listener = get(state, option + Opt.LISTENER)
    return get(state, listener + Ear.THIS) if listener else 0


@native
def _are_twins(state: Words, fixed: Words, seat: int, first: int, second: int) -> bool:
    one, other = get(state, first + Opt.LISTENER), get(state, second + Opt.LISTENER)
    if one != other and (
        get(state, one + Ear.HOOK) != get(state, other + Ear.HOOK)
        or get(state, one + Ear.GROUP) != 0
        or not alike(state, fixed, seat, card_of(state, first), card_of(state, second))
    ):
        return False
    for offset in range(Opt.ARGUMENTS + 0, OPTION_WIDTH):
        mine, theirs = get(state, first + offset), get(state, second + offset)
        if not alike(state, fixed, seat, mine, theirs):
            return False
        # One component named twice is not like two copies named once each.
        if (mine == card_of(state, first)) != (theirs == card_of(state, second)):
            return False
        for earlier in range(Opt.ARGUMENTS + 0, offset):
            if (mine == get(state, first + earlier)) != (theirs == get(state, second + earlier)):
                return False
    return True


@native
def _is_blind_pick(state: Words, fixed: Words, seat: int, value: int) -> bool:
    """Whether it lies unseen in a shuffled layer, where its place is an accident of storage and not chance."""
    if knows(state, fixed, seat, value):
        return False
    above = get(state, at(value) + Rec.PREVIOUS)
    return get(state, at(value) + Rec.TIED) != 0 or (above != 0 and get(state, at(above) + Rec.TIED) != 0)


@native
def _exposure(state: Words, fixed: Words, option: int) -> int:
    """Greater for an option whose components more seats know."""
    card, first = card_of(state, option), get(state, option + Opt.ARGUMENTS)
    known = get(state, at(card) + Rec.KNOWN) if card else 0
    return known + (get(state, at(first) + Rec.KNOWN) if has_record(fixed, first) else 0)


@native
def _put_best_known_first(state: Words, fixed: Words, option: int) -> None:
    """Using an unseen copy ahead of one that others saw would tell them that there were two."""
    twin = get(state, option + Opt.TWIN)
    while twin and _exposure(state, fixed, option) > _exposure(state, fixed, twin):
        for offset in range(Opt.LISTENER + 0, OPTION_WIDTH):
            word = get(state, twin + offset)
            put(state, twin + offset, get(state, option + offset))
            put(state, option + offset, word)
        option, twin = twin, get(state, twin + Opt.TWIN)


@native
def offer(state: Words, fixed: Words, arguments: int, count: int, listener: int) -> Status:
    question, option = get(state, Head.QUESTION), get(state, Head.QUESTIONS_TOP)
    if option + OPTION_WIDTH > get(fixed, Bound.STACK):
        return Status.OPTIONS_FULL
    put(state, question + Ask.END, bump(state, Head.QUESTIONS_TOP, OPTION_WIDTH))
    put(state, option + Opt.RANK, 0)
    put(state, option + Opt.TWIN, 0)
    put(state, option + Opt.SCORE, 0)
    put(state, option + Opt.LISTENER, listener)
    may_have_twin = _has_copies(fixed, card_of(state, option))
    seat = seat_bit(fixed, get(state, question + Ask.SEAT))
    for index in range(MOST_ARGUMENTS):
        put(state, option + Opt.ARGUMENTS + index, 0)
    for index in range(count):
        value = get(state, arguments + index)
        if _is_blind_pick(state, fixed, seat, value):
            return Status.UNORDERED
        put(state, option + Opt.ARGUMENTS + index, value)
        may_have_twin = may_have_twin or _has_copies(fixed, value)
    if may_have_twin:
        for earlier in range(option - OPTION_WIDTH, question + QUESTION_WIDTH - 1, -OPTION_WIDTH):
            if _are_twins(state, fixed, seat, earlier, option):
                put(state, option + Opt.TWIN, earlier)
                _put_best_known_first(state, fixed, option)
                break
    return Status.RUNNING


@native
def option_count(state: Words, question: int) -> int:
    return (get(state, question + Ask.END) - question - QUESTION_WIDTH) // OPTION_WIDTH


@native
def next_open(state: Words, question: int, after: int) -> int:
    """The first option after the given one (or after DONE, from the start) that may be picked now, or 0."""
    if get(state, question + Ask.PICKED) >= get(state, question + Ask.MOST):
        return 0
    option = after + OPTION_WIDTH if after else question + QUESTION_WIDTH
    while option < get(state, question + Ask.END):
        twin = get(state, option + Opt.TWIN)
        if not get(state, option + Opt.RANK) and (not twin or get(state, twin + Opt.RANK)):
            return option
        option += OPTION_WIDTH
    return 0


@native
def may_finish(state: Words, question: int) -> bool:
    enough = get(state, question + Ask.PICKED) >= get(state, question + Ask.LEAST)
    return enough or not next_open(state, question, DONE)


@native
def count_open(state: Words, question: int) -> int:
    """How many picks are possible now, counting DONE."""
    count, option = 1 if may_finish(state, question) else 0, next_open(state, question, DONE)
    while option:
        count, option = count + 1, next_open(state, question, option)
    return count


@native
def nth_open(state: Words, question: int, index: int) -> int:
    """DONE comes last."""
    option = next_open(state, question, DONE)
    for _ in range(index):
        option = next_open(state, question, option)
    return option


@native
def first_unanswered(state: Words, fixed: Words) -> int:
    question = get(fixed, Bound.QUESTIONS)
    while get(state, question + Ask.CLOSED):
        question = get(state, question + Ask.END)
    return question


@native
def pick(state: Words, question: int, option: int) -> None:
    if option != DONE:
        put(state, option + Opt.RANK, bump(state, question + Ask.PICKED, 1))
    if option == DONE or not next_open(state, question, DONE):
        put(state, question + Ask.CLOSED, 1)
    put(state, Head.LAST_PICK, option)
    bump(state, Head.DECISIONS, 1)
    bump(state, at(get(state, question + Ask.SEAT)) + PICKS_MADE, 1)


@native
def list_picks(state: Words, fixed: Words, target: int, question: int) -> Status:
    status = Status.RUNNING
    put(state, target, 0)
    for _ in range(get(state, question + Ask.PICKED)):
        status = append(state, fixed, target, 0)
    for option in range(question + QUESTION_WIDTH, get(state, question + Ask.END), OPTION_WIDTH):
        rank = get(state, option + Opt.RANK)
        if rank and status == Status.RUNNING:
            put(state, start(get(state, target)) + rank - 1, get(state, option + Opt.ARGUMENTS))
    return status
