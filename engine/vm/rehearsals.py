"""Trying out an action's costs, to learn whether they can all be paid, and then putting everything back.

The game's own code runs, with its effects, but nothing is logged or counted and nobody is asked. Each try takes one
way through the choices and the chance that it meets. Ways are numbered, with a digit for each fork.
"""

from enum import IntEnum

from rulewright.engine.vm.fuel import charge
from rulewright.engine.vm.jit import apart, native
from rulewright.engine.vm.memory import Ask, Bound, Head, IntArray, Status, bump, get, put
from rulewright.engine.vm.questions import count_open, nth_open, pick

MOST_WAYS = 500
# A way with more forks than this is most likely going round a loop that only another way leaves.
MOST_FORKS = 200


class Try(IntEnum):
    """A rehearsal, in the arena. The state up to the end of the listeners follows, and then the questions."""

    EXIT = 0  # where to go if the costs can be paid
    FRAME = 1
    LISTENERS_END = 2
    WAY = 3
    WAYS = 4  # known of so far
    DIGITS = 5  # of the way, that are yet to be used
    WAYS_MET = 6  # on this try
    FORKS = 7
    SAVED = 8


@native
def is_rehearsing(state: IntArray) -> bool:
    return get(state, Head.REHEARSAL) != 0


@native
def _copy(state: IntArray, source: int, target: int, count: int) -> None:
    for offset in range(count):
        put(state, target + offset, get(state, source + offset))


@native
def _start_try(state: IntArray, fixed: IntArray, row: int, way: int) -> None:
    put(state, row + Try.WAY, way)
    put(state, row + Try.DIGITS, way)
    put(state, row + Try.WAYS_MET, 1)
    put(state, row + Try.FORKS, 0)
    size = get(state, row + Try.LISTENERS_END) + get(state, Head.QUESTIONS_TOP) - get(fixed, Bound.QUESTIONS)
    put(state, Head.ARENA_TOP, row + Try.SAVED + size)
    put(state, Head.REHEARSAL, row)
    put(state, Head.WATCH_CHANCE, 1)
    put(state, Head.FORCED, 0)
    charge(state, size >> 2)


@apart
def begin_rehearsal(state: IntArray, fixed: IntArray, exit_: int, frame: int) -> Status:
    row, end = get(state, Head.ARENA_TOP), get(state, get(fixed, Bound.LAST_SLOT))
    questions = get(fixed, Bound.QUESTIONS)
    asked = get(state, Head.QUESTIONS_TOP) - questions
    if row + Try.SAVED + end + asked >= get(fixed, Bound.ARENA_END):
        return Status.LISTS_FULL
    put(state, row + Try.EXIT, exit_)
    put(state, row + Try.FRAME, frame)
    put(state, row + Try.LISTENERS_END, end)
    put(state, row + Try.WAYS, 1)
    _copy(state, 0, row + Try.SAVED, end)
    _copy(state, questions, row + Try.SAVED + end, asked)
    _start_try(state, fixed, row, 0)
    return Status.RUNNING


@apart
def end_rehearsal(state: IntArray, fixed: IntArray) -> int:
    """Puts all back but the steps that were spent. It gives the rehearsal's row, which is not yet written over."""
    row, fuel, questions = get(state, Head.REHEARSAL), get(state, Head.FUEL), get(fixed, Bound.QUESTIONS)
    end = get(state, row + Try.LISTENERS_END)
    _copy(state, row + Try.SAVED, 0, end)
    _copy(state, row + Try.SAVED + end, questions, get(state, Head.QUESTIONS_TOP) - questions)
    put(state, Head.FUEL, fuel)
    return row


@apart
def give_up_rehearsal(state: IntArray, fixed: IntArray) -> None:
    """The action is offered, so that the ending or fault that was met comes when it is really taken."""
    row = end_rehearsal(state, fixed)
    put(state, Head.PC, get(state, row + Try.EXIT))
    put(state, Head.FP, get(state, row + Try.FRAME))


@apart
def try_another_way(state: IntArray, fixed: IntArray) -> bool:
    row = end_rehearsal(state, fixed)
    way, ways = get(state, row + Try.WAY) + 1, max(get(state, row + Try.WAYS), get(state, row + Try.WAYS_MET))
    put(state, row + Try.WAYS, ways)
    if way < ways:
        _start_try(state, fixed, row, way)
    return way < ways


@apart
def take_fork(state: IntArray, count: int) -> int:
    """An index below the count, or -1 to give the rehearsal up."""
    row = get(state, Head.REHEARSAL)
    digits = get(state, row + Try.DIGITS)
    put(state, row + Try.DIGITS, digits // count)
    put(state, row + Try.WAYS_MET, min(get(state, row + Try.WAYS_MET) * count, MOST_WAYS))
    return digits % count if bump(state, row + Try.FORKS, 1) <= MOST_FORKS else -1


@apart
def answer_in_rehearsal(state: IntArray, fixed: IntArray) -> Status:
    question = get(fixed, Bound.QUESTIONS)
    while question < get(state, Head.QUESTIONS_TOP):
        if get(state, question + Ask.CLOSED):
            question = get(state, question + Ask.END)
            continue
        count = count_open(state, question)
        index = take_fork(state, count)
        if index < 0:
            return Status.CHOICE
        # Passing comes last among the options, and is tried first as it costs least.
        pick(state, question, nth_open(state, question, count - 1 - index))
    return Status.RUNNING
