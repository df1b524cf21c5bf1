"""Makes a pick in each of many matches, and writes down what the next seat to act knows."""

import numba

from rulewright.engine.bots.learned.observing import observe
from rulewright.engine.bots.learned.plan import MOST_TOKENS, Plan
from rulewright.engine.bots.learned.spaces import Observed
from rulewright.engine.environment.cells import MOST_SKIPPED, Cell, Order, Trouble
from rulewright.engine.environment.ordering import append_groups, shows_unseen_order
from rulewright.engine.vm.arrays import copy
from rulewright.engine.vm.chance import seed_match
from rulewright.engine.vm.control import Code
from rulewright.engine.vm.interpreter import CODE, INT_ARRAY, run
from rulewright.engine.vm.jit import entry_point, native
from rulewright.engine.vm.knowledge import knows
from rulewright.engine.vm.memory import (
    FIRST_FAULT,
    OPTION_WIDTH,
    QUESTION_WIDTH,
    Ask,
    Bound,
    Head,
    IntArray,
    Opt,
    Status,
    get,
    put,
)
from rulewright.engine.vm.questions import card_of, first_unanswered, nth_open, pick
from rulewright.engine.vm.seats import player_at, seat_bit, seat_of

GRID = numba.int64[:, ::1]
LAST_SEED = (1 << 63) - 1


@native
def _reward(code: Code, fixed: IntArray, state: IntArray, plan: IntArray, rewards: IntArray) -> int:
    """Gives the status of a fault in the payoff, and leaves the state at that fault; or else 0."""
    winners, stack = get(state, Head.WINNERS), get(fixed, Bound.STACK)
    for seat in range(get(state, Head.PLAYER_COUNT)):
        reward = 2 * (winners >> seat & 1) - 1 if winners else 0
        if get(plan, Plan.PAYOFF):
            put(state, Head.PC, get(plan, Plan.INVOKE))
            put(state, Head.FP, stack)
            put(state, Head.FUEL, get(fixed, Bound.STEP_LIMIT))
            put(state, Head.RESULT, get(plan, Plan.PAYOFF))
            put(state, stack + 1, player_at(fixed, seat))
            status = run(code, fixed, state)
            if status >= FIRST_FAULT:
                return status
            reward = get(state, Head.RESULT)
        put(rewards, seat, reward)
    return 0


@native
def _has_hidden(state: IntArray, fixed: IntArray, question: int) -> bool:
    viewer = seat_bit(fixed, get(state, question + Ask.SEAT))
    for option in range(question + QUESTION_WIDTH, get(state, question + Ask.END), OPTION_WIDTH):
        if not knows(state, fixed, viewer, card_of(state, option)):
            return True
        for address in range(option + Opt.ARGUMENTS, option + OPTION_WIDTH):
            if not knows(state, fixed, viewer, get(state, address)):
                return True
    return False


@entry_point(
    numba.int64(CODE, *[INT_ARRAY] * 9, *[GRID] * 3, *[numba.int64] * 3),
    "the learning environment",
)
def take_turns(
    code: Code,
    fixed: IntArray,
    plan: IntArray,
    desk: IntArray,
    seen: IntArray,
    tokens: IntArray,
    starts: IntArray,
    opening: IntArray,
    ends: IntArray,
    private_zones: IntArray,
    states: IntArray,
    table: IntArray,
    rewards: IntArray,
    first: int,
    stride: int,
    limit: int,
) -> int:
    """Carries out the order for each match from `first` on. It gives their number, or the first with a trouble.

    `ends` has the End of each ending. A match that ends starts again from `opening`, `stride` seeds further on.
    """
    groups = table[Cell.GROUPS_END + 0, first - 1] if first else 0
    for match in range(first, len(states)):
        state, cells = states[match], table[:, match]
        order = cells[Cell.ORDER + 0]
        if max(get(starts, groups), groups) + len(seen) >= len(tokens):
            cells[Cell.TROUBLE + 0] = Trouble.NO_ROOM + 0
            return match
        # Read in a row, the records reach the cache far sooner than by following the links of each zone.
        copy(state, seen, 0, min(get(fixed, Bound.RECORDS_END), len(seen)))
        if order >= 0:
            question = cells[Cell.QUESTION + 0]
            pick(state, question, nth_open(state, question, order))
        skipped = 0
        while order != Order.LOOK:
            if order == Order.START:
                copy(opening, state, 0, len(opening))
                seed_match(state, int(cells[Cell.SEED + 0]))
            status = run(code, fixed, state)
            if status == Status.CHOICE and get(state, Head.DECISIONS) < limit:
                cells[Cell.QUESTION + 0] = first_unanswered(state, fixed)
                break
            trouble = status if status >= FIRST_FAULT else 0
            if order == Order.START:
                skipped += 1
                trouble = trouble or (Trouble.NO_DECISIONS + 0 if skipped == MOST_SKIPPED else 0)
            elif not trouble:
                cells[Cell.ENDED + 0] = get(ends, get(state, Head.ENDING))
                trouble = _reward(code, fixed, state, plan, rewards[match])
            if trouble:
                cells[Cell.TROUBLE + 0] = trouble
                return match
            cells[Cell.SEED + 0], order = (int(cells[Cell.SEED + 0]) + stride) & LAST_SEED, Order.START + 0
        question = int(cells[Cell.QUESTION + 0])
        if observe(code, fixed, state, plan, desk, question, seen) >= MOST_TOKENS:
            cells[Cell.TROUBLE + 0] = Trouble.TOO_MUCH_TO_SEE + 0
            return match
        player = get(state, question + Ask.SEAT)
        sorts = shows_unseen_order(state, fixed, private_zones, seat_bit(fixed, player))
        cells[Cell.GROUPS_END + 0] = groups = append_groups(seen, tokens, starts, groups, sorts)
        cells[Cell.SEAT + 0] = seat_of(fixed, player) + 1
        cells[Cell.OPTIONS + 0] = get(seen, Observed.OPTIONS)
        cells[Cell.HAS_HIDDEN + 0] = _has_hidden(state, fixed, question)
    return len(states)
