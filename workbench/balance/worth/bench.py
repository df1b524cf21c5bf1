"""Plays a setup's games under orders, on threads, in batches that are the same on any number of them."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from rulewright.dsl import CallError
from rulewright.engine import SimulationFault
from rulewright.engine.cores import usable_cores
from rulewright.engine.simulation.experiments.laboratory import Laboratory, Noted, Orders
from rulewright.workbench.balance.setups import Setup
from rulewright.workbench.balance.workers import watchable

Reals = NDArray[np.floating[Any]]
Result = TypeVar("Result")

FIRST_GAMES = 40
BATCH_MICROSECONDS, LARGEST_BATCH = 100_000, 2000


@dataclass(frozen=True)
class Played:
    """`results` are 1 for a win, and an even share for a game that nobody won or lost."""

    orders: Orders
    noted: Noted
    results: Reals


# Given a batch's own luck and its number of games.
Planner = Callable[[np.random.Generator, int], Orders]


def refuse_search(setup: Setup) -> None:
    if setup.seating.has_search:
        raise CallError(
            "Cards' worths take too many games for `search`. Use `learned`, which is the default."
        )


class Bench:
    """Each call goes on to games that have not been played yet. `advance` is told each further number of them.

    `seconds` is about how long one core would have taken over them all.
    """

    def __init__(self, setup: Setup, workers: int | None) -> None:
        refuse_search(setup)
        self.setup, self._workers = setup, workers or usable_cores()
        self.laboratory = laboratory = Laboratory(setup.simulation)
        self.subjects, self.players, self.runs = laboratory.subjects, laboratory.players, laboratory.runs
        self.games, self.seconds, self._batches = 0, 0.0, 0
        self.advance: Callable[[int], None] = lambda _: None

        first = self._noted(0, FIRST_GAMES, 0, Orders())
        winners = first.won.sum(axis=1)
        is_contested = setup.columns.has_sole_winner or ((winners > 0) & (winners < self.players)).any()
        self.together = self.players == 1 or not (is_contested or laboratory.survey.team)
        self.has_teams = laboratory.survey.team is not None
        self.microseconds_a_game = float(first.microseconds) / FIRST_GAMES

    def games_in(self, seconds: float) -> int:
        """About how many one core plays in that time."""
        return int(seconds * 1e6 / self.microseconds_a_game)

    def play(
        self, games: int, planners: Iterable[Planner], read: Callable[[Played], Result]
    ) -> Iterator[tuple[int, Result]]:
        """Plays so many games for each planner. It yields, in order, the planner's number and what was read."""
        most = max(1, min(LARGEST_BATCH, int(BATCH_MICROSECONDS / self.microseconds_a_game)))
        batches = self.runs * -(-games // (most * self.runs))
        sizes = [size for size in np.diff(np.arange(batches + 1) * games // batches).tolist() if size]

        def job(planner: Planner, first: int, size: int, run: int) -> tuple[float, Result]:
            luck = np.random.default_rng([abs(self.setup.seating.seed), first])
            orders = planner(luck, size)
            noted = self._noted(first, size, run, orders)
            return noted.microseconds, read(Played(orders, noted, self._results(noted)))

        pending: deque[tuple[int, int, Future[tuple[float, Result]]]] = deque()

        def oldest() -> tuple[int, Result]:
            number, size, future = pending.popleft()
            microseconds, result = future.result()
            self.seconds += microseconds / 1e6
            self.advance(size)
            return number, result

        with ThreadPoolExecutor(self._workers) as pool:
            try:
                for number, planner in enumerate(planners):
                    for size in sizes:
                        future = pool.submit(job, planner, self.games, size, self._batches % self.runs)
                        pending.append((number, size, future))
                        self.games, self._batches = self.games + size, self._batches + 1
                        if len(pending) > 2 * self._workers:
                            yield oldest()
                while pending:
                    yield oldest()
            finally:
                pool.shutdown(cancel_futures=True)

    def _noted(self, first: int, count: int, run: int, orders: Orders) -> Noted:
        try:
            return self.laboratory.play(first, count, run, orders)
        except SimulationFault as fault:
            raise watchable(fault, self.setup) from None

    def _results(self, noted: Noted) -> Reals:
        if self.together:
            return noted.won.astype(np.float64)
        winners = noted.won.sum(axis=1)
        is_decided = noted.finished & (winners > 0) & ((winners < self.players) | self.has_teams)
        return np.where(is_decided[:, None], noted.won, 0.5 if self.has_teams else 1 / self.players)
