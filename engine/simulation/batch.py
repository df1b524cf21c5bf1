"""Plays many games without coming back to Python."""

from enum import IntEnum

import numba

from rulewright.engine.vm.arrays import copy
from rulewright.engine.vm.chance import seed_match
from rulewright.engine.vm.control import Code
from rulewright.engine.vm.counters import CARD_WIDTH, CardCount, count_end, count_start
from rulewright.engine.vm.interpreter import CODE, INT_ARRAY, run
from rulewright.engine.vm.jit import entry_point
from rulewright.engine.vm.lists import item, length
from rulewright.engine.vm.memory import FIRST_FAULT, Bound, Head, IntArray, Status, get, part, put


class Row(IntEnum):
    """What is kept of one game. The game's own reports follow, and then any counts of events."""

    ENDING = 0
    WINNERS = 1
    DECISIONS = 2
    REPORTS = 3


@entry_point(
    numba.int64(CODE, CODE, INT_ARRAY, INT_ARRAY, INT_ARRAY, INT_ARRAY, numba.int64, INT_ARRAY),
    "the simulator",
)
def play_games(
    code: Code,
    plain_code: Code,
    all_fixed: IntArray,
    start: IntArray,
    all_state: IntArray,
    seeds: IntArray,
    reports_entry: int,
    rows: IntArray,
) -> int:
    """Fills a row for each seed, and gives the number of games that were played to their end.

    It stops early at a fault or at a seat with no bot, and leaves the status in RESULT. With an empty `start`, it
    carries on with the one game in the state. The reports run on the plain code, so that they count for nothing.
    """
    state, fixed = part(all_state, 0, len(all_state)), part(all_fixed, 0, len(all_fixed))
    width, counting = len(rows) // len(seeds), get(fixed, Bound.LEDGER)
    for game in range(len(seeds)):
        if len(start):
            copy(start, state, 0, len(start))
            seed_match(state, get(seeds, game))
            if counting:
                count_start(state, fixed)
        status = run(code, all_fixed, all_state)
        if status < FIRST_FAULT and status != Status.CHOICE:
            put(state, Head.PC, reports_entry)
            put(state, Head.FP, get(fixed, Bound.STACK))
            put(state, Head.FUEL, get(fixed, Bound.STEP_LIMIT))
            status = run(plain_code, all_fixed, all_state)
        if status != Status.HALTED:
            put(state, Head.RESULT, status)
            return game
        if counting:
            count_end(state, fixed)
        row, reports = game * width, get(state, Head.RESULT)
        put(rows, row + Row.ENDING, get(state, Head.ENDING))
        put(rows, row + Row.WINNERS, get(state, Head.WINNERS))
        put(rows, row + Row.DECISIONS, get(state, Head.DECISIONS))
        for index in range(length(reports)):
            put(rows, row + Row.REPORTS + index, item(state, fixed, reports, index))
        for column in range(Row.REPORTS + length(reports), width):
            counter = len(state) - (width - column) * CARD_WIDTH + CardCount.FIRINGS
            put(rows, row + column, get(state, counter))
            put(state, counter, 0)
    return len(seeds)
