"""Proves that a move loses, in a duel with no secrets and no chance.

Training seldom meets a bad move, so playouts can miss both its punishment and the threats that follow it.
"""

from collections.abc import Callable
from functools import lru_cache

import numpy as np

from rulewright.engine.bots.dealing.redealing import unswappable_secret
from rulewright.engine.compiler.program import Program
from rulewright.engine.machine import Machine, Snapshot
from rulewright.engine.positions import position_key
from rulewright.engine.view.decisions import OpenQuestion
from rulewright.engine.vm.memory import Ask, Head, Status
from rulewright.engine.vm.opcodes import Op
from rulewright.engine.vm.questions import count_open, first_unanswered, nth_open, pick

# A move costs far less than a playout, so this many count as one unit of effort.
MOVES_PER_UNIT = 4
DEPTHS = range(1, 40, 2)


def is_open_duel(machine: Machine) -> bool:
    """Whether two seats play only to win, and each knows the position that any move leads to."""
    return len(machine.seats) == machine[Head.PLAYER_COUNT] == 2 and _is_open(machine.program)


@lru_cache(maxsize=8)
def _is_open(program: Program) -> bool:
    has_secrets = (
        program.layout.hideable
        or unswappable_secret(program)
        or any(site.question.secret for site in program.sites)
    )
    has_chance = np.isin(program.code["op"], (Op.DRAW, Op.RANDOM)).any()
    return not (has_secrets or has_chance or "payoff" in program.game.aims)


class LossProver:
    """`asked` is in a machine in which no bot plays, and which it uses up. `check_in` may raise to stop it."""

    def __init__(self, asked: OpenQuestion, effort: int, check_in: Callable[[], None]) -> None:
        self._asked, self._start, self._check_in = asked, asked.machine.snapshot(), check_in
        self._moves_left, self._is_cut_short = MOVES_PER_UNIT * effort, False
        self._known: dict[tuple[bytes, int], bool] = {}

    def loses(self, option: int) -> bool:
        """False unless it is proved. It looks further ahead each time, until all its effort is spent."""
        for depth in DEPTHS:
            self._known, self._is_cut_short = {}, False
            if self._loses_within(depth, self._start, self._asked.address, option):
                return True
            if not self._is_cut_short or self._moves_left <= 0:
                break
        return False

    def _loses_within(self, depth: int, before: Snapshot, question: int, option: int) -> bool:
        if self._moves_left <= 0:
            return False
        self._check_in()
        machine = self._asked.machine
        machine.restore(before)
        pick(machine.words, question, option)
        status = machine.run()
        self._moves_left = 0 if status is Status.RUNAWAY else self._moves_left - 1
        if status is not Status.CHOICE:
            winners = machine[Head.WINNERS] if status is Status.OVER else 0
            return bool(winners) and not winners >> (self._asked.seat - 1) & 1
        if not depth:
            self._is_cut_short = True
            return False
        if (key := (position_key(machine), depth)) not in self._known:
            state, now = machine.words, machine.snapshot()
            due = first_unanswered(state, machine.fixed)
            options = [nth_open(state, due, index) for index in range(count_open(state, due))]
            needs = all if state[due + Ask.SEAT] == self._asked.player else any
            self._known[key] = needs(self._loses_within(depth - 1, now, due, each) for each in options)
        return self._known[key]
