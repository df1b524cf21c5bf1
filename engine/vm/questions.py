"""Questions put to seats, and picking from their options one at a time.

No rule runs from when the first option is offered until the last question is closed.
"""

from rulewright.engine.vm.jit import apart, native
from rulewright.engine.vm.lists import keep_written, room_left
from rulewright.engine.vm.memory import (
    LENGTH_MASK,
    OPTION_WIDTH,
    PICKS_MADE,
    QUESTION_WIDTH,
    Ask,
    Bound,
    Head,
    IntArray,
    Listener,
    Opt,
    Status,
    at,
    bump,
    get,
    part,
    put,
)

# The option that passes, declines or finishes.
DONE = 0
MOST_ARGUMENTS = OPTION_WIDTH - Opt.ARGUMENTS


@native
def card_of(state: IntArray, option: int) -> int:
    listener = get(state, option + Opt.LISTENER)
    return get(state, listener + Listener.THIS) if listener else 0


@native
def option_count(state: IntArray, question: int) -> int:
    return get(state, question + Ask.OPTIONS)


@native
def _is_full(asked: IntArray) -> bool:
    return get(asked, Ask.PICKED) >= min(get(asked, Ask.MOST), get(asked, Ask.OPTIONS))


@native
def next_open(state: IntArray, question: int, after: int) -> int:
    """The first option after the given one (or after DONE, from the start) that may be picked now, or 0."""
    asked = part(state, question, QUESTION_WIDTH)
    if _is_full(asked):
        return 0
    option = after + OPTION_WIDTH if after else question + QUESTION_WIDTH
    while option < get(asked, Ask.END):
        twin = get(state, option + Opt.TWIN)
        if not get(state, option + Opt.RANK) and (not twin or get(state, twin + Opt.RANK)):
            return option
        option += OPTION_WIDTH
    return 0


@native
def may_finish(state: IntArray, question: int) -> bool:
    asked = part(state, question, QUESTION_WIDTH)
    return get(asked, Ask.PICKED) >= get(asked, Ask.LEAST) or _is_full(asked)


@native
def count_open(state: IntArray, question: int) -> int:
    """How many picks are possible now, counting DONE."""
    asked = part(state, question, QUESTION_WIDTH)
    if _is_full(asked):
        return 1
    is_plain = not get(asked, Ask.TWINS)
    count = get(asked, Ask.OPTIONS) - get(asked, Ask.PICKED) if is_plain else _count_merged(state, question)
    return count + may_finish(state, question)


@apart
def _count_merged(state: IntArray, question: int) -> int:
    count, option = 0, next_open(state, question, DONE)
    while option:
        count, option = count + 1, next_open(state, question, option)
    return count


@native
def nth_open(state: IntArray, question: int, index: int) -> int:
    """DONE comes last."""
    asked = part(state, question, QUESTION_WIDTH)
    if get(asked, Ask.TWINS) or get(asked, Ask.PICKED) or _is_full(asked):
        return _walk_to(state, question, index)
    return question + QUESTION_WIDTH + OPTION_WIDTH * index if index < get(asked, Ask.OPTIONS) else DONE


@apart
def _walk_to(state: IntArray, question: int, index: int) -> int:
    option = next_open(state, question, DONE)
    for _ in range(index):
        option = next_open(state, question, option)
    return option


@native
def first_unanswered(state: IntArray, fixed: IntArray) -> int:
    question = get(fixed, Bound.QUESTIONS)
    while get(state, question + Ask.CLOSED):
        question = get(state, question + Ask.END)
    return question


@native
def pick(state: IntArray, question: int, option: int) -> None:
    asked = part(state, question, QUESTION_WIDTH)
    if option != DONE:
        put(state, option + Opt.RANK, bump(asked, Ask.PICKED, 1))
    if option == DONE or _is_full(asked):
        put(asked, Ask.CLOSED, 1)
    put(state, Head.LAST_PICK, option)
    bump(state, Head.DECISIONS, 1)
    bump(state, at(get(asked, Ask.SEAT)) + PICKS_MADE, 1)


@native
def last_picked(state: IntArray) -> int:
    option = get(state, Head.LAST_PICK)
    return get(state, option + Opt.ARGUMENTS) if option != DONE else 0


@apart
def list_picks(state: IntArray, fixed: IntArray, target: int, question: int) -> Status:
    start, count = get(state, Head.ARENA_TOP), get(state, question + Ask.PICKED)
    if count >= room_left(state, fixed):
        return Status.LISTS_FULL
    for option in range(question + QUESTION_WIDTH, get(state, question + Ask.END), OPTION_WIDTH):
        # Those that were not picked land just past the list.
        rank = get(state, option + Opt.RANK)
        put(state, start + min(count, (rank - 1) & LENGTH_MASK), get(state, option + Opt.ARGUMENTS))
    keep_written(state, target, count)
    return Status.RUNNING
