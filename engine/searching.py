"""Gives the compiled search bot its working space, and runs it in slices so that it can be interrupted."""

from concurrent.futures import CancelledError
from threading import Event

import numpy as np

from rulewright.engine.faults import fault_error
from rulewright.engine.lowering.program import Program
from rulewright.engine.machine import Machine
from rulewright.engine.redealing import plan_of
from rulewright.engine.vm.contest import Contest, row_of
from rulewright.engine.vm.memory import OPTION_WIDTH, Bound, Status, Words
from rulewright.engine.vm.opcodes import TRAP
from rulewright.engine.vm.plan import Plan
from rulewright.engine.vm.questions import DONE, count_open, next_open
from rulewright.engine.vm.search_tree import Tree

TREE_WORDS_PER_UNIT = 42
LARGEST_TREE = 8_000_000
MOST_BOOKMARK_WORDS = 2_000_000
# About what a bookmark takes besides the records.
BOOKMARK_MARGIN = 200


class Searcher:
    """One thread's search bot. Once `cancelled` is set, it raises CancelledError."""

    def __init__(self, program: Program, effort: int, cancelled: Event | None = None) -> None:
        from rulewright.engine.vm import dealing, search  # Importing them compiles them.

        self.program, self.effort, self.cancelled, self._think = program, effort, cancelled, search.think
        self.playouts = 0
        self._plan = plan = plan_of(program)
        self._code = program.code.copy()
        self._code["op"][plan[plan[Plan.ESTIMATES] :].nonzero()] += TRAP
        self._trial = Machine(program, np.zeros_like(program.first_state))
        most_options = (program.fixed[Bound.STACK] - program.fixed[Bound.QUESTIONS]) // OPTION_WIDTH + 1
        self._contest = np.zeros(row_of(most_options), dtype=np.int64)
        nodes = min(LARGEST_TREE, 1000 + TREE_WORDS_PER_UNIT * effort)
        # A playout counts the estimates that it passes, so with any it must run the rules all the way.
        can_skip = plan[Plan.IS_OPEN] and not program.game.estimates
        bookmarks = min(MOST_BOOKMARK_WORDS, effort * (program.fixed[Bound.LAST_SLOT] + BOOKMARK_MARGIN))
        tree = np.zeros(nodes + bookmarks * can_skip, dtype=np.int64)
        tree[Tree.NODES_END] = nodes
        deal, desk = np.zeros_like(program.first_state), dealing.new_desk(program.fixed, plan)
        self._space = deal, self._trial.state, desk, self._contest, tree

    def choose(self, state: Words, question: int, circumstance: str = "") -> int:
        """The address of the option to pick. The state is left as it is."""
        if count_open(state, question) == 1:
            return next_open(state, question, DONE)
        contest, status = self._contest, int(Status.PAUSED)
        contest[: Contest.ROWS] = 0
        contest[Contest.EFFORT] = self.effort
        while status == Status.PAUSED:
            if self.cancelled and self.cancelled.is_set():
                raise CancelledError
            status = self._think(self._code, self.program.fixed, self._plan, state, *self._space, question)
        if status != Status.HALTED:
            raise fault_error(self._trial, Status(status), circumstance)
        self.playouts += int(contest[Contest.PLAYOUTS])
        return int(contest[Contest.CHOICE])
