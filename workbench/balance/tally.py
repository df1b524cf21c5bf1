"""Running totals of simulated games.

They are exact whole numbers, so they do not depend on how the games were split into batches.
"""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from rulewright.engine import Batch
from rulewright.engine.vm.memory import Words as Integers
from rulewright.workbench.balance.columns import Reports

Totals = NDArray[Any]


class Sums(NamedTuple):
    """Sums over games of `m`, how many of a game's seats are in a group, and `y`, what those seats total.

    Games are independent and the seats of one game are not, so the squares are taken game by game.
    """

    m: int
    mm: int
    y: int
    my: int
    yy: int


@dataclass(frozen=True, eq=False)
class Tally:
    """Each array of sums is indexed by group, then by measure, then as `Sums`.

    The measures of a game are its decisions and then its reports. Those of a seat are its win and then its reports.
    """

    endings: Totals
    games_won_by_some_only: int
    of_games: Totals
    lowest: Integers
    highest: Integers
    of_all_seats: Totals
    by_seat: Totals
    by_report: dict[str, Totals]

    @property
    def games(self) -> int:
        return int(self.endings.sum())

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(
            self.endings + other.endings,
            self.games_won_by_some_only + other.games_won_by_some_only,
            self.of_games + other.of_games,
            np.minimum(self.lowest, other.lowest),
            np.maximum(self.highest, other.highest),
            self.of_all_seats + other.of_all_seats,
            self.by_seat + other.by_seat,
            {name: sums + other.by_report[name] for name, sums in self.by_report.items()},
        )


def tally_of(batch: Batch, of_game: Reports, of_player: Reports, ending_count: int) -> Tally:
    seats = batch.won.shape[1]
    # Games run along the last axis of everything, where NumPy is fastest.
    per_game = np.array([batch.decisions, *(batch.reports[r.name] for r in of_game.measures)])
    per_seat = np.array([batch.won.T, *(batch.reports[r.name].T for r in of_player.measures)], order="C")
    per_seat = roomy(per_seat)
    seat_totals = per_seat.sum(axis=1)

    by_report = {}
    for name, grouping in of_game.groupings.items():
        groups = grouping.groups_of(batch.reports[name])
        by_report[name] = _sums_by_group(
            groups, np.full_like(groups, seats), seat_totals, len(grouping.labels)
        )
    for name, grouping in of_player.groupings.items():
        groups = grouping.groups_of(np.ascontiguousarray(batch.reports[name].T))
        by_report[name] = _sums_by_group(*_pooled(groups, per_seat), len(grouping.labels))
    return Tally(
        np.bincount(batch.endings, minlength=ending_count + 1),
        int(np.count_nonzero(seat_totals[0] % seats)),
        np.array([_sums(1, roomy(per_game))]),
        per_game.min(axis=1),
        per_game.max(axis=1),
        np.array([_sums(seats, seat_totals)]),
        np.array([_sums(1, per_seat[:, seat]) for seat in range(seats)]),
        by_report,
    )


def roomy(values: Integers) -> Totals:
    """The values as Python's unbounded integers, if a sum of their squares could overflow."""
    largest_total = max(int(values.max()), -int(values.min())) * values[0].size
    return values.astype(object) if largest_total**2 // values.shape[-1] >= 2**62 else values


def _sums(size: int, totals: Totals) -> Totals:
    """For a group that has the same size in every game."""
    games = totals.shape[-1]
    rows = [Sums(size * games, size * size * games, y := int(t.sum()), size * y, int(t @ t)) for t in totals]
    return np.array(rows, dtype=object)


def _pooled(groups: Integers, per_seat: Totals) -> tuple[Integers, Integers, Totals]:
    """Moves the seats of a game that share a group onto the first of them, which leaves the rest empty."""
    sizes, totals = np.ones_like(groups), per_seat.copy()
    for later in range(1, len(groups)):
        for first in range(later):
            if (shared := groups[first] == groups[later]).any():
                for pool in (sizes, *totals):
                    moved = pool[later] * shared
                    pool[first] += moved
                    pool[later] -= moved
    return groups.ravel(), sizes.ravel(), totals.reshape(len(totals), -1)


def _sums_by_group(groups: Integers, sizes: Integers, totals: Totals, group_count: int) -> Totals:
    def summed(terms: Totals) -> Totals:
        sums = np.zeros(group_count, dtype=terms.dtype)
        np.add.at(sums, groups, terms)
        return sums

    m, mm = summed(sizes), summed(sizes * sizes)
    rows = [[m, mm, summed(y), summed(sizes * y), summed(y * y)] for y in totals]
    return np.array(rows, dtype=object).transpose(2, 0, 1)
