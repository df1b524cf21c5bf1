"""The compiled step of the search: from one position to each that can come next."""

from collections.abc import Callable
from enum import IntEnum
from functools import cache
from typing import Any, NamedTuple

import numba
from numpy.typing import NDArray

from rulewright.engine.odds.packing import MOST_BYTES_A_WORD, Bytes, pack, reset, unpack
from rulewright.engine.positions import is_among, is_mentioned, tidy
from rulewright.engine.vm.answering import CURIOSITY
from rulewright.engine.vm.chance import top_layer_size
from rulewright.engine.vm.control import fetch, read
from rulewright.engine.vm.interpreter import CODE, INT_ARRAY, run
from rulewright.engine.vm.jit import entry_point, native
from rulewright.engine.vm.lists import item, length
from rulewright.engine.vm.memory import (
    BOT,
    FIRST_FAULT,
    LARGEST_NUMBER,
    OPTION_WIDTH,
    QUESTION_WIDTH,
    UNADVISED,
    Ask,
    Bot,
    Bound,
    Head,
    IntArray,
    Opt,
    Pile,
    Rec,
    Status,
    at,
    get,
    put,
)
from rulewright.engine.vm.offers import alike
from rulewright.engine.vm.opcodes import ADVISED, Op
from rulewright.engine.vm.questions import DONE, first_unanswered, may_finish, next_open, pick
from rulewright.engine.vm.seats import seat_bit, seat_of

# After this many forced choices in a row, the next is a position of its own, so that a loop of them shows.
MOST_FORCED = 64
# A branch is two words: where its packed position ends, or else FINISHED and the answer.
FINISHED = -1
NO_ROOM = 0


class Plan(IntEnum):
    """What is asked, and of whom. The arguments of the formula follow."""

    WIDEST_FRAME = 0
    INVOKE = 1
    FORMULA = 2  # its entry, or 0 to ask who has won
    ABOUT_A_COPY = 3
    GUIDED = 4  # a bit for each such seat
    BEST = 5
    CHOOSER = 6  # set to the bit of the seat that chooses at the position, or to 0 for chance
    ARGUMENTS = 7


class Sighting(IntEnum):
    """At a component's address, a bit for each best-playing seat that has had to choose without knowing it."""

    AT_HOME = 0  # in its first zone, but not in a shuffled layer
    ELSEWHERE = 1


class Workspace(NamedTuple):
    """The arrays that the step works with. `asked` has, for each site, the seats that had a real choice there.

    `stops` marks each instruction at which a position has been opened.
    `zones` are those that are tidied. Any other must lie as it does in the base.
    """

    fixed: IntArray
    state: IntArray
    base: IntArray
    notes: IntArray
    ceilings: IntArray
    zones: IntArray
    plan: IntArray
    unseen: IntArray
    asked: IntArray
    stops: IntArray
    scratch: IntArray
    moves: IntArray
    branches: IntArray


@cache
def compiled_branch() -> Callable[..., int]:
    work = numba.types.NamedUniTuple(INT_ARRAY, len(Workspace._fields), Workspace)
    packed = numba.types.Array(numba.uint8, 1, "C", readonly=True)
    return entry_point(numba.int64(CODE, CODE, work, packed, numba.uint8[::1]), "the odds")(branch)


def branch(code: NDArray[Any], scoring_code: NDArray[Any], work: Workspace, packed: Bytes, out: Bytes) -> int:
    """Gives the number of branches, NO_ROOM if `out` is too small, or a fault's status below zero."""
    fixed, state, base, widest = work.fixed, work.state, work.base, get(work.plan, Plan.WIDEST_FRAME)
    unpack(fixed, state, base, widest, packed)
    count = _list_moves(code, scoring_code, work)
    if count < 0:
        return count
    if get(work.plan, Plan.CHOOSER) & get(work.plan, Plan.GUIDED):
        # Only following advice runs any rules. Otherwise the state is still that position, and can be unpacked over.
        reset(state, base, work.notes)
    end = 0
    for index in range(count):
        move = get(work.moves, index)
        if index and move == get(work.moves, index - 1):
            put(work.branches, 2 * index, get(work.branches, 2 * index - 2))
            put(work.branches, 2 * index + 1, get(work.branches, 2 * index - 1))
            continue
        if end + MOST_BYTES_A_WORD * len(state) > len(out):
            return NO_ROOM
        unpack(fixed, state, base, widest, packed)
        status = _play(code, work, move)
        if status >= FIRST_FAULT:
            return -status
        if status in (Status.CHOICE + 0, Status.CHANCE + 0):
            tidy(code, fixed, state, work.ceilings, work.zones, widest, work.scratch)
            put(work.branches, 2 * index, end)
            end = pack(fixed, state, base, work.notes, widest, out, end)
            put(work.branches, 2 * index + 1, end)
            continue
        status = judge(code, fixed, state, work.plan)
        if status >= FIRST_FAULT:
            return -status
        put(work.branches, 2 * index, FINISHED)
        put(work.branches, 2 * index + 1, get(state, Head.RESULT))
        reset(state, base, work.notes)
    return count


@native
def judge(code: NDArray[Any], fixed: IntArray, state: IntArray, plan: IntArray) -> int:
    """Puts the answer to the question in RESULT."""
    if not get(plan, Plan.FORMULA):
        put(state, Head.RESULT, get(state, Head.WINNERS))
        return Status.HALTED + 0
    put(state, Head.PC, get(plan, Plan.INVOKE))
    put(state, Head.FP, get(fixed, Bound.STACK))
    put(state, Head.FUEL, get(fixed, Bound.STEP_LIMIT))
    put(state, Head.RESULT, get(plan, Plan.FORMULA))
    for index in range(len(plan) - Plan.ARGUMENTS):
        put(state, get(fixed, Bound.STACK) + 1 + index, get(plan, Plan.ARGUMENTS + index))
    return run(code, fixed, state)


@native
def _play(code: NDArray[Any], work: Workspace, move: int) -> int:
    """Makes the move, and any forced choices after it."""
    fixed, state = work.fixed, work.state
    if get(work.plan, Plan.CHOOSER):
        pick(state, first_unanswered(state, fixed), move)
    else:
        put(state, Head.FORCED, move + 1)
    status, forced = run(code, fixed, state), 0
    while status == Status.CHOICE and forced < MOST_FORCED:
        question = first_unanswered(state, fixed)
        if _list_options(work, question, work.scratch) > 1:
            break
        pick(state, question, get(work.scratch, 0))
        status, forced = run(code, fixed, state), forced + 1
    return status


@native
def _list_moves(code: NDArray[Any], scoring_code: NDArray[Any], work: Workspace) -> int:
    """Fills `moves` with the options, or the indexes of the outcomes. Those left to luck are equally likely."""
    fixed, state = work.fixed, work.state
    instruction = fetch(code, get(state, Head.PC))
    put(work.plan, Plan.CHOOSER, 0)
    put(work.stops, get(state, Head.PC), 1)
    if instruction["op"] == Op.DRAW + 0:
        return _list_draws(work, at(read(state, get(state, Head.FP), instruction["b"])))
    if instruction["op"] == Op.RANDOM + 0:
        count = length(read(state, get(state, Head.FP), instruction["b"]))
        for index in range(count):
            put(work.moves, index, index)
        return count
    question = first_unanswered(state, fixed)
    seat = 1 << seat_of(fixed, get(state, question + Ask.SEAT))
    put(work.plan, Plan.CHOOSER, seat)
    count = _list_options(work, question, work.moves)
    if count > 1:
        _add_seat(work.asked, get(state, question + Ask.SITE), seat)
        if seat & get(work.plan, Plan.BEST):
            _note_unseen(work, seat)
        if seat & get(work.plan, Plan.GUIDED) and instruction["e"] & ADVISED:
            return _list_advised(scoring_code, work, question)
    return count


@native
def _list_options(work: Workspace, question: int, options: IntArray) -> int:
    state, count = work.state, 0
    option = next_open(state, question, DONE)
    seat = seat_bit(work.fixed, get(state, question + Ask.SEAT))
    if option and get(work.plan, Plan.ABOUT_A_COPY) and seat & get(work.plan, Plan.BEST):
        # The question tells copies apart, though the game does not.
        for each in range(question + QUESTION_WIDTH, get(state, question + Ask.END), OPTION_WIDTH):
            put(options, count, each)
            count += 0 if get(state, each + Opt.RANK) else 1
    else:
        while option:
            put(options, count, option)
            count, option = count + 1, next_open(state, question, option)
    put(options, count, DONE)
    return count + 1 if may_finish(state, question) else count


@native
def _list_advised(scoring_code: NDArray[Any], work: Workspace, question: int) -> int:
    """Watches the guided bot score the options, and keeps all that tie for the highest."""
    state = work.state
    count, best = (1, 0) if may_finish(state, question) else (0, -LARGEST_NUMBER - 1)
    put(work.moves, 0, DONE)
    put(state, at(get(state, question + Ask.SEAT)) + BOT, Bot.GUIDED)
    put(state, Head.DECISION_LIMIT, get(state, Head.DECISIONS) + 1)
    status, unadvised = run(scoring_code, work.fixed, state), 0
    while status == Status.TRAP:
        points = read(state, get(state, Head.FP), fetch(scoring_code, get(state, Head.PC))["a"])
        if points == UNADVISED:
            put(work.scratch, unadvised, get(state, Head.CONSIDERING))
            points, unadvised = 0, unadvised + 1
        if points > best:
            count, best = 0, points
        if points == best:
            put(work.moves, count, get(state, Head.CONSIDERING))
            count += 1
        status = run(scoring_code, work.fixed, state)
    if status >= FIRST_FAULT:
        return -status
    return _mix_in_unadvised(work, count, unadvised) if unadvised else count


@native
def _mix_in_unadvised(work: Workspace, favoured: int, unadvised: int) -> int:
    """Repeats the moves, and the actions with no advice in `scratch`, as often as the bot's curiosity has it."""
    count, repeats = CURIOSITY * favoured * unadvised, (CURIOSITY - 1) * unadvised
    if count > len(work.moves):
        return -(Status.OPTIONS_FULL + 0)
    for index in range(count - 1, -1, -1):
        beyond = index - favoured * repeats
        move = get(work.moves, index // repeats) if beyond < 0 else get(work.scratch, beyond // favoured)
        put(work.moves, index, move)
    return count


@native
def _list_draws(work: Workspace, zone: int) -> int:
    """Of copies that nothing tells apart, the first is drawn in place of each of the others."""
    state, count = work.state, top_layer_size(work.state, zone)
    thing, leader = get(state, zone + Pile.TOP), 0
    for index in range(count):
        is_nameless = not _is_mentioned(work, thing)
        follows = leader != 0 and is_nameless and alike(state, work.fixed, 0, leader, thing)
        if follows and get(state, at(leader) + Rec.KNOWN) == get(state, at(thing) + Rec.KNOWN):
            put(work.moves, index, get(work.moves, index - 1))
        else:
            put(work.moves, index, index)
            leader = thing if is_nameless else 0
        thing = get(state, at(thing) + Rec.NEXT)
    return count


@native
def _is_mentioned(work: Workspace, thing: int) -> bool:
    fixed, state, plan = work.fixed, work.state, work.plan
    stack_end = get(state, Head.FP) + get(plan, Plan.WIDEST_FRAME)
    return is_among(plan, Plan.ARGUMENTS + 0, len(plan), thing) or is_mentioned(
        fixed, state, stack_end, thing
    )


@native
def _note_unseen(work: Workspace, seat: int) -> None:
    state, components = work.state, get(work.fixed, Bound.COMPONENTS)
    for index in range(length(components)):
        record = at(item(state, work.fixed, components, index))
        if get(state, record + Rec.KNOWN) & seat:
            continue
        zone = get(state, record + Rec.ZONE)
        # The last card of a shuffled pile is no secret to one who has seen the rest.
        is_last = get(state, zone + Pile.COUNT) == 1 and _is_shuffled(work.base, record)
        if zone != get(work.base, record + Rec.ZONE):
            _add_seat(work.unseen, record + Sighting.ELSEWHERE, seat)
        elif not _is_shuffled(state, record) and not is_last:
            _add_seat(work.unseen, record + Sighting.AT_HOME, seat)


@native
def _is_shuffled(state: IntArray, record: int) -> bool:
    above = get(state, record + Rec.PREVIOUS)
    return get(state, record + Rec.TIED) != 0 or (above != 0 and get(state, at(above) + Rec.TIED) != 0)


@native
def _add_seat(words: IntArray, address: int, seat: int) -> None:
    put(words, address, get(words, address) | seat)
