"""Running totals of simulated games.

They are exact whole numbers, so they do not depend on how the games were split into batches.
"""

from dataclasses import dataclass
from math import inf
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from rulewright.engine import Batch
from rulewright.workbench.balance.columns import IntArray
from rulewright.workbench.balance.sources import (
    ALL_SEATS,
    CONTESTED,
    DECISIONS,
    FINISHED_WINS,
    SPLIT_UP,
    TIMES,
    WHOLE_GAME,
    Source,
)
from rulewright.workbench.balance.terms import BatchTerms, Terms

Totals = NDArray[Any]
# The least and the most of some values. With no values, the least is the greater.
Extent = tuple[float, float]


class Sums(NamedTuple):
    """Sums over games of `m`, how much a game counts for in a figure, and `y`, what it adds.

    Games are independent and the seats of one game are not, so the squares are taken game by game.
    `by_run` has `m` and `y` for the games of each of a learned bot's runs, if it has several.
    """

    m: int
    mm: int
    y: int
    my: int
    yy: int
    by_run: tuple[tuple[int, int], ...] = ()


@dataclass(frozen=True, eq=False)
class Tally:
    """`sums` are indexed by group and then as `Sums`, and `endings` by run and ending.

    `extents` have each group's least and most in one game, for the length, reports and events.
    """

    endings: Totals
    sums: dict[tuple[str, str], Totals]
    extents: dict[tuple[str, str], Totals]

    @property
    def games(self) -> int:
        return int(self.endings.sum())

    @property
    def win_together(self) -> bool:
        """The games show it or, if nobody has won any, the rules do."""
        anyone_won = self[Source(ALL_SEATS, FINISHED_WINS)].y
        return not self[Source(WHOLE_GAME, SPLIT_UP if anyone_won else CONTESTED)].y

    def __getitem__(self, source: Source) -> Sums:
        m, mm, y, my, yy, *rest = self.sums[source.split, source.measure][source.group]
        by_run = tuple(zip(rest[::2], rest[1::2], strict=True))
        if source.of_all_games:
            seats = mm // m if m else 1
            return self._share([weight // seats for weight, _ in by_run or [(m, y)]])
        return Sums(m, mm, y, my, yy, by_run)

    def ending(self, number: int) -> Sums:
        return self._share(self.endings[:, number].tolist())

    def extent(self, source: Source) -> Extent:
        least, most = self.extents[source.split, source.measure][source.group].tolist()
        return least, most

    def _share(self, had: list[int]) -> Sums:
        by_run = tuple(zip(self.endings.sum(axis=1).tolist(), had, strict=True))
        return Sums(self.games, self.games, sum(had), sum(had), sum(had), by_run if len(had) > 1 else ())

    def __add__(self, other: "Tally") -> "Tally":
        both = {key: np.hstack([ends, other.extents[key]]) for key, ends in self.extents.items()}
        return Tally(
            self.endings + other.endings,
            {key: sums + other.sums[key] for key, sums in self.sums.items()},
            {
                key: np.column_stack([e[:, ::2].min(axis=1), e[:, 1::2].max(axis=1)])
                for key, e in both.items()
            },
        )


def tally_of(batch: Batch, terms: BatchTerms, ending_count: int, runs: int = 1) -> Tally:
    games = games_by_run(int(batch.seeds[0]), runs)
    return Tally(
        np.array([np.bincount(batch.endings[some], minlength=ending_count) for some in games]),
        {key: _sums(found, games if runs > 1 else []) for key, found in terms.items()},
        {
            key: _extents(found)
            for key, found in terms.items()
            if key[1] in (DECISIONS, TIMES, *batch.reports)
        },
    )


def games_by_run(first_seed: int, runs: int) -> list[slice]:
    """Which of some games on successive seeds each run of a learned bot plays."""
    return [slice((run - first_seed) % runs, None, runs) for run in range(runs)]


def widened(values: IntArray) -> Totals:
    """The values as Python's unbounded integers, if a sum of their squares could overflow."""
    largest = max(int(values.max()), -int(values.min()))
    return values.astype(object) if largest**2 * values.size >= 2**62 else values


def _sums(terms: Terms, by_run: list[slice]) -> Totals:
    m, y = terms.weights, widened(terms.totals)
    if terms.groups is None:
        mm, my, yy = (np.einsum("ij,ij->i", *pair) for pair in ((m, m), (m, y), (y, y)))
        of_runs = (values[:, games].sum(axis=1) for games in by_run for values in (m, y))
        return np.array(
            [part.tolist() for part in (m.sum(axis=1), mm, y.sum(axis=1), my, yy, *of_runs)], object
        ).T
    wanted = [(values, slice(None)) for values in (m, m * m, y, m * y, y * y)]
    wanted += [(values, games) for games in by_run for values in (m, y)]
    sums = np.zeros((len(wanted), terms.group_count), dtype=y.dtype)
    for row, (values, games) in zip(sums, wanted, strict=True):
        np.add.at(row, terms.groups[:, games].ravel(), values[:, games].ravel().astype(y.dtype, copy=False))
    return sums.T.astype(object)


def _extents(terms: Terms) -> Totals:
    if terms.groups is None:
        means = terms.totals / terms.weights
        return np.column_stack([means.min(axis=1), means.max(axis=1)])
    counted, ends = terms.weights > 0, np.tile([inf, -inf], (terms.group_count, 1))
    means = terms.totals[counted] / terms.weights[counted]
    np.minimum.at(ends[:, 0], terms.groups[counted], means)
    np.maximum.at(ends[:, 1], terms.groups[counted], means)
    return ends
