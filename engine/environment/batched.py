"""Steps many matches of one game at once."""

import secrets
from dataclasses import dataclass
from functools import cached_property
from mmap import ACCESS_COPY, mmap
from random import Random

import numpy as np
from numpy.typing import ArrayLike, NDArray

from rulewright.dsl.diagnostics import CallError
from rulewright.engine.environment.cells import CELLS, Cell, End, Order
from rulewright.engine.environment.observer import Observer
from rulewright.engine.game import SEEDS, Game, Settings, check_seed
from rulewright.engine.machine import Machine
from rulewright.engine.match.progress import IllegalChoice
from rulewright.engine.view.decisions import OpenQuestion
from rulewright.engine.view.options import Option
from rulewright.engine.vm.memory import Bound, Head, IntArray

MOST_MATCHES = 16_384


@dataclass(frozen=True, eq=False)
class BatchStep:
    """What the seat to act knows in each match, and how the last picks ended. No later step changes its arrays.

    Group `g` is `tokens[token_starts[g] : token_starts[g + 1]]`. Match `m` has the groups from `group_starts[m]` up to
    `group_starts[m + 1]`: its position, each thing that stands apart, and last its options.
    """

    seats: IntArray
    seeds: IntArray
    option_counts: IntArray
    tokens: IntArray
    token_starts: IntArray
    group_starts: IntArray
    rewards: IntArray
    terminated: NDArray[np.bool_]
    truncated: NDArray[np.bool_]

    @cached_property
    def token_groups(self) -> IntArray:
        return np.repeat(np.arange(len(self.token_starts) - 1), np.diff(self.token_starts))

    @cached_property
    def group_matches(self) -> IntArray:
        return np.repeat(np.arange(len(self.seats)), np.diff(self.group_starts))

    @cached_property
    def mask(self) -> NDArray[np.bool_]:
        """It is as wide as the most options that any match has now."""
        mask: NDArray[np.bool_] = np.arange(self.option_counts.max()) < self.option_counts[:, None]
        return mask

    @cached_property
    def option_groups(self) -> IntArray:
        """The group of each option, or -1 outside the mask."""
        firsts = self.group_starts[1:] - self.option_counts
        return np.where(self.mask, firsts[:, None] + np.arange(self.mask.shape[1]), -1)


class BatchEnvironment:
    """So many matches, each of which starts afresh as soon as it ends. It serves one thread."""

    def __init__(
        self, game: Game, matches: int, players: int | None = None, options: Settings | None = None
    ) -> None:
        if not (isinstance(matches, int | np.integer) and 1 <= matches <= MOST_MATCHES):
            raise CallError(f"`matches` is a whole number from 1 to {MOST_MATCHES:,}, not {matches!r}.")
        machine = game.laid_out(players, options)
        machine.jump_to(game.program.play)
        self.game, self.matches = game, int(matches)
        self.players, self.seats = machine[Head.PLAYER_COUNT], len(machine.seats)
        self._opening, self._observer = machine.state[: machine.bound(Bound.QUESTIONS)], Observer(game)
        self.token_count = self._observer.token_count
        # Most of a state is never touched. NumPy would ask for huge pages, and so for all of it.
        memory = mmap(-1, self.matches * machine.state.nbytes, access=ACCESS_COPY)
        self._states = np.frombuffer(memory, np.int64).reshape(self.matches, -1)
        # None while the matches are in no state to go on.
        self._table: IntArray | None = None
        self._stride = 0
        # For each match whose options are offered in another order than the rules', their indexes in that.
        self._reordered: dict[int, list[int]] = {}

    @property
    def token_names(self) -> tuple[str, ...]:
        return self._observer.token_names

    def reset(self, seed: int | None = None) -> BatchStep:
        """Match `m` gets the seed `seed + m`. The seed also fixes those of all the later matches."""
        seed = secrets.randbits(63) if seed is None else check_seed(seed)
        # Runs with neighbouring seeds would otherwise play the same matches for ever.
        self._stride = Random(seed).randrange(SEEDS.stop) | 1
        table = np.zeros((CELLS, self.matches), np.int64)
        table[Cell.ORDER], table[Cell.SEED] = Order.START, (seed + np.arange(self.matches)) & SEEDS[-1]
        return self._take_turns(table)

    def step(self, actions: ArrayLike) -> BatchStep:
        """Takes the index of an option for each match. If any is not on offer, no match is changed."""
        table, picks = self._under_way(), self._whole_numbers(actions)
        if (is_illegal := (picks < 0) | (picks >= table[Cell.OPTIONS])).any():
            match = is_illegal.argmax()
            raise IllegalChoice(
                f"Action {picks[match]} is not on offer in match {match}, where seat {table[Cell.SEAT, match]} "
                f"has the options 0 to {table[Cell.OPTIONS, match] - 1}."
            )
        table[Cell.ORDER], table[Cell.ENDED] = picks, End.NOT_YET
        for row, indexes in self._reordered.items():
            table[Cell.ORDER, row] = indexes[picks[row]]
        return self._take_turns(table)

    def options(self, match: int) -> tuple[Option, ...]:
        """What each action means in one match now. Wording them costs far more than a step."""
        if match not in range(self.matches):
            raise CallError(f"There is no match {match}. Matches go from 0 to {self.matches - 1}.")
        return self._question(self._under_way(), match).options()

    def _whole_numbers(self, actions: ArrayLike) -> IntArray:
        wanted = f"Give one whole number for each match, in the shape ({self.matches},)."
        try:
            picks = np.asarray(actions)
        except ValueError:
            raise IllegalChoice(wanted) from None
        if picks.shape != (self.matches,) or picks.dtype.kind not in "iu":
            raise IllegalChoice(f"{wanted} These actions are {picks.dtype} in the shape {picks.shape}.")
        return picks

    def _under_way(self) -> IntArray:
        if self._table is None:
            raise CallError("Call `reset` first, and again after a step that failed or was interrupted.")
        return self._table

    def _question(self, table: IntArray, match: int) -> OpenQuestion:
        return OpenQuestion(Machine(self.game.program, self._states[match]), int(table[Cell.QUESTION, match]))

    def _take_turns(self, table: IntArray) -> BatchStep:
        self._table, observer = None, self._observer
        rewards = np.zeros((self.matches, self.seats), np.int64)
        observer.take_turns(self._states, table, rewards, self._opening, self._stride)
        self._reordered = {
            match: observer.hide_options(self._question(table, match), table[Cell.GROUPS_END, match])
            for match in table[Cell.HAS_HIDDEN].nonzero()[0]
        }
        groups = observer.first_groups(table[Cell.GROUPS_END, -1])
        groups = groups.without_erased() if self._reordered else groups
        self._table, told = table, table.copy()
        return BatchStep(
            told[Cell.SEAT],
            told[Cell.SEED],
            told[Cell.OPTIONS],
            groups.tokens,
            groups.starts,
            np.concatenate(([0], told[Cell.GROUPS_END])),
            rewards,
            told[Cell.ENDED] == End.TERMINATED.value,
            told[Cell.ENDED] == End.TRUNCATED.value,
        )
