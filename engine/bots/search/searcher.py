"""Gives the compiled search bot its working space, and runs it in slices so that it can be interrupted."""

import logging
from collections.abc import Iterator
from concurrent.futures import CancelledError
from functools import lru_cache
from itertools import chain, cycle, repeat
from threading import Event

import numpy as np

from rulewright.engine.bots.dealing.plan import Plan
from rulewright.engine.bots.dealing.redealing import plan_of, why_no_deal
from rulewright.engine.bots.dealing.replays import replayed_deals
from rulewright.engine.bots.dealing.sightings import Trail, own_question
from rulewright.engine.bots.search.contest import Contest, row_of
from rulewright.engine.bots.search.tree import Tree
from rulewright.engine.compiler.program import Program
from rulewright.engine.faults import fault_error
from rulewright.engine.machine import Machine, Snapshot
from rulewright.engine.view.decisions import OpenQuestion
from rulewright.engine.vm.memory import OPTION_WIDTH, PICKS_MADE, Bound, Head, IntArray, Status, at
from rulewright.engine.vm.opcodes import TRAP
from rulewright.engine.vm.questions import DONE, count_open, next_open

TREE_WORDS_PER_UNIT = 42
LARGEST_TREE = 8_000_000
MOST_BOOKMARK_WORDS = 2_000_000
# About what a bookmark takes besides the records.
BOOKMARK_MARGIN = 200


@lru_cache(maxsize=64)
def _warn_once(text: str) -> None:
    logging.getLogger("rulewright").warning(text)


class Searcher:
    """One thread's search bot. Once `cancelled` is set, it raises CancelledError."""

    def __init__(self, program: Program, effort: int, cancelled: Event | None = None) -> None:
        from rulewright.engine.bots.dealing import permuting as dealing  # Importing them compiles them.
        from rulewright.engine.bots.search import search  # Importing them compiles them.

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
        self._desk = desk = np.zeros(most_options + 2, dtype=np.int64) if plan[Plan.IS_REPLAYED] else desk
        self._space = deal, self._trial.state, desk, self._contest, tree

    def choose(self, state: IntArray, question: int, circumstance: str = "") -> int:
        """The address of the option to pick, in a game whose deals are swaps. The state is left as it is."""
        if count_open(state, question) == 1:
            return next_open(state, question, DONE)
        return self._decide(repeat((state, question)), circumstance)

    def choose_by_trail(self, asked: OpenQuestion, trail: Trail | None) -> int | None:
        """The same in a game that is replayed. If no deal is to be had, it says so and gives None."""
        if len(asked.candidates) == 1:
            return asked.candidates[0].address
        key, picks = asked.machine[Head.BOT_KEY], asked.machine[at(asked.player) + PICKS_MADE]
        found = replayed_deals(self.program, trail, (picks << 32) + key, self.effort) if trail else ()
        snapshots = (moments[-1].snapshot for moments in found)
        if (first := next(snapshots, None)) is None:
            _warn_once(
                f"`search` plays as `guided` does where it has no deal. {why_no_deal(self.program, trail)}"
            )
            return None
        machine = Machine.blank(self.program)
        options = [candidate.address for candidate in self._lay_out(first, machine, asked).candidates]
        deals = (self._lay_out(snapshot, machine, asked) for snapshot in cycle(chain([first], snapshots)))
        choice = self._decide((machine.state, own.address) for own in deals)
        return asked.candidates[options.index(choice)].address

    def _lay_out(self, deal: Snapshot, machine: Machine, asked: OpenQuestion) -> OpenQuestion:
        """The seat sees the same options in the same order in every deal, so each is named by its number."""
        machine.restore(deal)
        machine[Head.BOT_KEY] = asked.machine[Head.BOT_KEY]
        own = own_question(machine, Status.CHOICE, asked.seat)
        assert own
        for number, candidate in enumerate(own.candidates, 1):
            if candidate.address != DONE:
                self._desk[(candidate.address - own.address) // OPTION_WIDTH] = number
        return own

    def _decide(self, sources: Iterator[tuple[IntArray, int]], circumstance: str = "") -> int:
        contest, status = self._contest, int(Status.PAUSED)
        contest[: Contest.ROWS] = 0
        contest[Contest.EFFORT] = self.effort
        while status == Status.PAUSED:
            if self.cancelled and self.cancelled.is_set():
                raise CancelledError
            state, question = next(sources)
            status = self._think(self._code, self.program.fixed, self._plan, state, *self._space, question)
        if status != Status.HALTED:
            raise fault_error(self._trial, Status(status), circumstance)
        self.playouts += int(contest[Contest.PLAYOUTS])
        return int(contest[Contest.CHOICE])
