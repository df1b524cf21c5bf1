"""Building a question: its options, and which of them are interchangeable."""

from rulewright.engine.vm.fields import NO_TEST, passes
from rulewright.engine.vm.fuel import charge
from rulewright.engine.vm.jit import apart, native
from rulewright.engine.vm.knowledge import knows
from rulewright.engine.vm.lists import opened, step
from rulewright.engine.vm.memory import (
    OPTION_WIDTH,
    QUESTION_WIDTH,
    RECORD_WIDTH,
    THING,
    Ask,
    Bound,
    Head,
    IntArray,
    Listener,
    Opt,
    Print,
    Rec,
    Status,
    at,
    bump,
    get,
    has_record,
    part,
    put,
)
from rulewright.engine.vm.questions import card_of
from rulewright.engine.vm.seats import seat_bit


@native
def open_question(
    state: IntArray, fixed: IntArray, player: int, least: int, most: int, site: int, alone: int
) -> Status:
    """One that is not `alone` joins those that are open."""
    question = get(fixed, Bound.QUESTIONS) if alone else get(state, Head.QUESTIONS_TOP)
    if not player:
        return Status.MISSING
    if question + QUESTION_WIDTH > get(fixed, Bound.STACK):
        return Status.OPTIONS_FULL
    asked = part(state, question, QUESTION_WIDTH)
    put(asked, Ask.END, question + QUESTION_WIDTH)
    put(asked, Ask.SITE, site)
    put(asked, Ask.SEAT, player)
    put(asked, Ask.LEAST, least)
    put(asked, Ask.MOST, most)
    put(asked, Ask.PICKED, 0)
    put(asked, Ask.CLOSED, 0)
    put(asked, Ask.OPTIONS, 0)
    put(asked, Ask.TWINS, 0)
    put(state, Head.QUESTIONS_TOP, question + QUESTION_WIDTH)
    put(state, Head.QUESTION, question)
    return Status.RUNNING


@native
def _write_option(state: IntArray, option: int, value: int) -> None:
    words = part(state, option, OPTION_WIDTH)
    put(words, Opt.RANK, 0)
    put(words, Opt.TWIN, 0)
    put(words, Opt.LISTENER, 0)
    put(words, Opt.ARGUMENTS, value)
    put(words, Opt.ARGUMENTS + 1, 0)
    put(words, Opt.ARGUMENTS + 2, 0)


@native
def _take_in(state: IntArray, count: int) -> None:
    """Adds options that have been written to the question."""
    asked = part(state, get(state, Head.QUESTION), QUESTION_WIDTH)
    put(asked, Ask.END, bump(state, Head.QUESTIONS_TOP, OPTION_WIDTH * count))
    bump(asked, Ask.OPTIONS, count)


@native
def _asked_seat(state: IntArray, fixed: IntArray) -> int:
    return seat_bit(fixed, get(state, get(state, Head.QUESTION) + Ask.SEAT))


@native
def offer(state: IntArray, fixed: IntArray, value: int) -> Status:
    option = get(state, Head.QUESTIONS_TOP)
    if option + OPTION_WIDTH > get(fixed, Bound.STACK):
        return Status.OPTIONS_FULL
    _write_option(state, option, value)
    _take_in(state, 1)
    return _vet(state, fixed, option) if value >= THING else Status.RUNNING


@apart
def offer_all(state: IntArray, fixed: IntArray, source: int, test: int, wanted: int) -> Status:
    """Offers those of a list or a zone that pass a field test. One that fails is written, and then written over."""
    (items, size), count = opened(state, source), 0
    first, limit = get(state, Head.QUESTIONS_TOP), get(fixed, Bound.STACK) - OPTION_WIDTH
    seat, designs = _asked_seat(state, fixed), 0
    charge(state, size)
    for _ in range(size):
        value, items = step(state, fixed, items)
        option = first + OPTION_WIDTH * count
        if option > limit:
            return Status.OPTIONS_FULL
        _write_option(state, option, value)
        if value < THING:
            if test != NO_TEST:
                return Status.MISSING
            count += 1
            continue
        is_offered, design = passes(state, fixed, value, test, wanted), get(fixed, at(value) + Print.DESIGN)
        count += is_offered
        if design or not knows(state, fixed, seat, value):
            # A bit for each design that has come by, which few designs share. The first of its design has no twin.
            bit = 1 << design % 61
            needs_vetting, designs = designs & bit != 0 or not knows(state, fixed, seat, value), designs | bit
            if needs_vetting and is_offered and _vet(state, fixed, option) != Status.RUNNING:
                return Status.UNORDERED
    _take_in(state, count)
    return Status.RUNNING if size >= 0 else Status.MISSING


@apart
def offer_action(state: IntArray, fixed: IntArray, arguments: int, count: int, listener: int) -> Status:
    option, status = get(state, Head.QUESTIONS_TOP), offer(state, fixed, 0)
    if status != Status.RUNNING:
        return status
    put(state, option + Opt.LISTENER, listener)
    for index in range(count):
        put(state, option + Opt.ARGUMENTS + index, get(state, arguments + index))
    return _vet(state, fixed, option)


@apart
def _vet(state: IntArray, fixed: IntArray, option: int) -> Status:
    """Refuses a blind pick, and ties the option to an earlier one that comes to the same."""
    question, seat = get(state, Head.QUESTION), _asked_seat(state, fixed)
    may_have_twin = _has_copies(fixed, card_of(state, option))
    for address in range(option + Opt.ARGUMENTS, option + OPTION_WIDTH):
        if _is_blind_pick(state, fixed, seat, get(state, address)):
            return Status.UNORDERED
        may_have_twin = may_have_twin or _has_copies(fixed, get(state, address))
    if may_have_twin:
        for earlier in range(option - OPTION_WIDTH, question + QUESTION_WIDTH - 1, -OPTION_WIDTH):
            if _are_twins(state, fixed, seat, earlier, option):
                put(state, option + Opt.TWIN, earlier)
                bump(state, question + Ask.TWINS, 1)
                _put_best_known_first(state, fixed, option)
                break
    return Status.RUNNING


@native
def _has_copies(fixed: IntArray, value: int) -> bool:
    return value >= THING and get(fixed, at(value) + Print.DESIGN) != 0


@native
def alike(state: IntArray, fixed: IntArray, seat: int, first: int, second: int) -> bool:
    """Whether nothing that the rules or the seat can see tells two values apart."""
    if first == second or not (_has_copies(fixed, first) and second >= THING):
        return first == second
    one, other = at(first), at(second)
    if get(fixed, one + Print.DESIGN) != get(fixed, other + Print.DESIGN):
        return False
    if get(state, one + Rec.ZONE) != get(state, other + Rec.ZONE):
        return False
    if get(state, one + Rec.OWNER) != get(state, other + Rec.OWNER):
        return False
    if get(state, one + Rec.PINS) or get(state, other + Rec.PINS):
        return False
    for offset in range(RECORD_WIDTH, get(fixed, one + Print.FIELDS_END)):
        if get(state, one + offset) != get(state, other + offset):
            return False
    return knows(state, fixed, seat, first) and knows(state, fixed, seat, second)


@native
def _are_twins(state: IntArray, fixed: IntArray, seat: int, first: int, second: int) -> bool:
    one, other = get(state, first + Opt.LISTENER), get(state, second + Opt.LISTENER)
    if one != other and (
        get(state, one + Listener.HOOK) != get(state, other + Listener.HOOK)
        or get(state, one + Listener.GROUP) != 0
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
def _is_blind_pick(state: IntArray, fixed: IntArray, seat: int, value: int) -> bool:
    """Whether it lies unseen in a shuffled layer, where its place is an accident of storage and not chance."""
    if knows(state, fixed, seat, value):
        return False
    above = get(state, at(value) + Rec.PREVIOUS)
    return get(state, at(value) + Rec.TIED) != 0 or (above != 0 and get(state, at(above) + Rec.TIED) != 0)


@native
def _exposure(state: IntArray, fixed: IntArray, option: int) -> int:
    """Greater for an option whose components more seats know."""
    card, first = card_of(state, option), get(state, option + Opt.ARGUMENTS)
    known = get(state, at(card) + Rec.KNOWN) if card else 0
    return known + (get(state, at(first) + Rec.KNOWN) if has_record(fixed, first) else 0)


@native
def _put_best_known_first(state: IntArray, fixed: IntArray, option: int) -> None:
    """Using an unseen copy ahead of one that others saw would tell them that there were two."""
    twin = get(state, option + Opt.TWIN)
    while twin and _exposure(state, fixed, option) > _exposure(state, fixed, twin):
        for offset in range(Opt.LISTENER + 0, OPTION_WIDTH):
            word = get(state, twin + offset)
            put(state, twin + offset, get(state, option + offset))
            put(state, option + offset, word)
        option, twin = twin, get(state, twin + Opt.TWIN)
