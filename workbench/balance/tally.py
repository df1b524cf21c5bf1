"""Running totals of simulated games.

They are exact whole numbers, so they do not depend on how the games were split into batches.
"""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from rulewright.engine import Batch
from rulewright.workbench.balance.columns import IntArray
from rulewright.workbench.balance.terms import (
    ALL_SEATS,
    CONTESTED,
    FINISHED_WINS,
    SPLIT_UP,
    WHOLE_GAME,
    BatchTerms,
    Source,
    Terms,
)

Totals = NDArray[Any]


class Sums(NamedTuple):
    """Sums over games of `m`, how much a game counts for in a figure, and `y`, what it adds.

    Games are independent and the seats of one game are not, so the squares are taken game by game.
    """

    m: int
    mm: int
    y: int
    my: int
    yy: int


@dataclass(frozen=True, eq=False)
class Tally:
    """`sums` are indexed by group and then as `Sums`. `extremes` are the least and most of each measure of a game."""

    endings: Totals
    sums: dict[tuple[str, str], Totals]
    extremes: dict[str, tuple[int, int]]

    @property
    def games(self) -> int:
        return int(self.endings.sum())

    @property
    def win_together(self) -> bool:
        """The games show it or, if nobody has won any, the rules do."""
        anyone_won = self[Source(ALL_SEATS, FINISHED_WINS)].y
        return not self[Source(WHOLE_GAME, SPLIT_UP if anyone_won else CONTESTED)].y

    def __getitem__(self, source: Source) -> Sums:
        sums = Sums(*self.sums[source.split, source.measure][source.group])
        if source.of_all_games:
            had = sums.m**2 // sums.mm if sums.m else 0
            return Sums(self.games, self.games, had, had, had)
        return sums

    def __add__(self, other: "Tally") -> "Tally":
        both = {name: ends + other.extremes[name] for name, ends in self.extremes.items()}
        return Tally(
            self.endings + other.endings,
            {key: sums + other.sums[key] for key, sums in self.sums.items()},
            {name: (min(ends), max(ends)) for name, ends in both.items()},
        )


def tally_of(batch: Batch, terms: BatchTerms, ending_count: int) -> Tally:
    of_games = {name: found.totals for (split, name), found in terms.items() if split == WHOLE_GAME}
    return Tally(
        np.bincount(batch.endings, minlength=ending_count),
        {key: _sums(found) for key, found in terms.items()},
        {name: (int(values.min()), int(values.max())) for name, values in of_games.items()},
    )


def widened(values: IntArray) -> Totals:
    """The values as Python's unbounded integers, if a sum of their squares could overflow."""
    largest = max(int(values.max()), -int(values.min()))
    return values.astype(object) if largest**2 * values.size >= 2**62 else values


def _sums(terms: Terms) -> Totals:
    m, y = terms.weights, widened(terms.totals)
    if terms.groups is None:
        rows = [[a.sum(), a @ a, b.sum(), a @ b, b @ b] for a, b in zip(m, y, strict=True)]
        return np.array([list(map(int, row)) for row in rows], dtype=object)
    sums = np.zeros((len(Sums._fields), terms.group_count), dtype=y.dtype)
    for row, values in zip(sums, (m, m * m, y, m * y, y * y), strict=True):
        np.add.at(row, terms.groups.ravel(), values.ravel().astype(y.dtype, copy=False))
    return sums.T.astype(object)
