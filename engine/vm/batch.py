"""Plays many games without coming back to Python."""

from enum import IntEnum

import numba

from rulewright.engine.vm.chance import seed_match
from rulewright.engine.vm.control import Code
from rulewright.engine.vm.counters import count_end, count_start, count_trap
from rulewright.engine.vm.interpreter import CODE, WORDS, run
from rulewright.engine.vm.jit import entry_point
from rulewright.engine.vm.lists import item, length
from rulewright.engine.vm.memory import FIRST_FAULT, Bound, Head, Status, Words, get, put


class Row(IntEnum):
    """What is kept of one game. The game's own reports follow."""

    ENDING = 0
    WINNERS = 1
    DECISIONS = 2
    REPORTS = 3


@entry_point(numba.int64(CODE, WORDS, WORDS, WORDS, WORDS, numba.int64, WORDS, WORDS, WORDS), "the simulator")
def play_games(
    code: Code,
    fixed: Words,
    start: Words,
    state: Words,
    seeds: Words,
    reports_entry: int,
    rows: Words,
    ledger: Words,
    counts: Words,
) -> int:
    """Fills a row for each seed, and gives the number of games that were played to their end.

    It stops early at a fault or at a seat with no bot, and leaves the status in RESULT. With an empty `start`, it
    carries on with the one game in `state`. With an empty `ledger`, it counts nothing.
    """
    width = len(rows) // len(seeds)
    for game in range(len(seeds)):
        if len(start):
            for address in range(len(start)):
                put(state, address, get(start, address))
            seed_match(state, get(seeds, game))
            if len(ledger):
                count_start(state, fixed, ledger, counts)
        for reporting in range(2):
            if reporting:
                put(state, Head.PC, reports_entry)
                put(state, Head.FP, get(fixed, Bound.STACK))
                put(state, Head.FUEL, get(fixed, Bound.STEP_LIMIT))
            status = Status.TRAP + 0
            while status == Status.TRAP:
                status = run(code, fixed, state)
                if status == Status.TRAP and not reporting:
                    count_trap(state, fixed, ledger, counts)
            if status >= FIRST_FAULT or status == Status.CHOICE:
                put(state, Head.RESULT, status)
                return game
        if len(ledger):
            count_end(state, ledger, counts)
        row, reports = game * width, get(state, Head.RESULT)
        put(rows, row + Row.ENDING, get(state, Head.ENDING))
        put(rows, row + Row.WINNERS, get(state, Head.WINNERS))
        put(rows, row + Row.DECISIONS, get(state, Head.DECISIONS))
        for index in range(length(reports)):
            put(rows, row + Row.REPORTS + index, item(state, fixed, reports, index))
    return len(seeds)
