"""What each game adds to each figure. This is the only definition of them, for `sim`, `compare` and `tune`."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import lcm

import numpy as np

from rulewright.dsl.model.manifest import DECK_LIST
from rulewright.engine import Batch
from rulewright.workbench.balance.columns import Columns, IntArray
from rulewright.workbench.balance.sources import (
    ALL_SEATS,
    CONTESTED,
    DECIDED_WINS,
    DECISIONS,
    EACH_EVENT,
    EACH_SEAT,
    FINISHED_WINS,
    LEVEL,
    MATCHUP,
    NEVER,
    SEATS,
    SIDE,
    SPLIT_UP,
    TIMES,
    UNFINISHED,
    WHOLE_GAME,
    Source,
    ending_measure,
)


@dataclass(frozen=True)
class Terms:
    """How much each game counts for, and what it adds. A figure is the ratio of their sums.

    The arrays are indexed by row and game. A row is one group or, with `groups`, the group named there. At most
    one of a game's rows counts for any one group.
    """

    weights: IntArray
    totals: IntArray
    groups: IntArray | None = None
    group_count: int = 0


BatchTerms = dict[tuple[str, str], Terms]


def terms_of(batch: Batch, columns: Columns) -> BatchTerms:
    games, seats = batch.won.shape
    # Games run along the last axis of everything, where NumPy is fastest.
    names = [report.name for report in columns.of_player.measures]
    per_seat = np.array([batch.won.T, *(batch.reports[name].T for name in names)], np.int64, order="C")
    everyone, ones = per_seat.sum(axis=1, keepdims=True), np.ones((1, games), np.int64)
    finished = np.array([not unfinished for _, unfinished in columns.endings])[batch.endings]
    split_up = finished & (everyone[0, 0] > 0) & (everyone[0, 0] < seats)
    swept = np.zeros_like(finished)
    if SIDE in columns.of_player.groupings and seats > 1:
        sides = batch.reports[SIDE]
        swept = finished & (everyone[0, 0] == seats) & (sides == sides[:, :1]).all(axis=1)
    whole_win = lcm(*range(1, seats + 1))

    def of_seats(
        split: str, sizes: IntArray, totals: IntArray, groups: IntArray | None = None, count: int = 0
    ) -> Iterator[tuple[tuple[str, str], Terms]]:
        # A game counts once for a group of any size, or else the side that gains players as it wins would be flattered.
        present, won = (sizes > 0) * whole_win, totals[0] * (whole_win // np.maximum(sizes, 1))
        for measure, counted in ((DECIDED_WINS, split_up | swept), (FINISHED_WINS, finished)):
            yield (split, measure), Terms(present * counted, won * counted, groups, count)
        for measure, values in zip((SEATS, *names), (sizes, *totals[1:]), strict=True):
            yield (split, measure), Terms(sizes, values, groups, count)

    of_game = {
        DECISIONS: batch.decisions,
        UNFINISHED: ~finished,
        LEVEL: finished & ~(split_up | swept),
        SPLIT_UP: split_up,
    }
    of_game |= {NEVER: 0 * ones[0], CONTESTED: ones[0] * (columns.has_sole_winner and seats > 1)}
    of_game |= {r.name: batch.reports[r.name] for r in columns.of_game.measures}
    for reason in {reason for reason, _ in columns.endings}:
        of_game[ending_measure(reason)] = np.array([why == reason for why, _ in columns.endings])[
            batch.endings
        ]
    found = {
        (WHOLE_GAME, name): Terms(ones, values[None].astype(np.int64)) for name, values in of_game.items()
    }
    if batch.events is not None:
        times = np.ascontiguousarray(batch.events.T)
        found[EACH_EVENT, TIMES] = Terms(np.ones_like(times), times)
    found.update(of_seats(ALL_SEATS, seats * ones, everyone))
    found.update(of_seats(EACH_SEAT, np.ones_like(per_seat[0]), per_seat))
    for name, grouping in columns.of_game.groupings.items():
        groups = grouping.groups_of(batch.reports[name])[None]
        found.update(of_seats(name, seats * ones, everyone, groups, len(grouping.labels)))
    for name, grouping in columns.of_player.groupings.items():
        groups = grouping.groups_of(np.ascontiguousarray(batch.reports[name].T))
        found.update(of_seats(name, *_pooled(groups, per_seat), groups, len(grouping.labels)))
        if name == SIDE:
            found[SIDE, DECIDED_WINS] = _with_sweeps(found[SIDE, DECIDED_WINS], swept, whole_win)
    if columns.has_decks and seats > 1:
        grouping = columns.of_player.groupings[DECK_LIST]
        decks, count = grouping.groups_of(batch.reports[DECK_LIST].T), len(grouping.labels)
        own, other = np.nonzero(~np.eye(seats, dtype=bool))
        pairs = decks[own] * count + decks[other]
        found.update(of_seats(MATCHUP, *_pooled(pairs, per_seat[:, own]), pairs, count * count))
    return found


def _pooled(groups: IntArray, per_seat: IntArray) -> tuple[IntArray, IntArray]:
    """Moves the seats of a game that share a group onto the first of them, which leaves the rest empty."""
    sizes, totals = np.ones_like(groups), per_seat.copy()
    for later in range(1, len(groups)):
        for first in range(later):
            if (shared := groups[first] == groups[later]).any():
                for pool in (sizes, *totals):
                    moved = pool[later] * shared
                    pool[first] += moved
                    pool[later] -= moved
    return sizes, totals


def _with_sweeps(wins: Terms, swept: IntArray, whole_win: int) -> Terms:
    """A side that wins with every player on it has beaten the other sides, though none of them is left."""
    assert wins.groups is not None
    sides = np.broadcast_to(np.arange(wins.group_count)[:, None], (wins.group_count, len(swept)))
    lost = (swept & (sides != wins.groups[0])) * whole_win
    weights, totals = np.vstack([wins.weights, lost]), np.vstack([wins.totals, 0 * lost])
    return Terms(weights, totals, np.vstack([wins.groups, sides]), wins.group_count)


def by_game(terms: BatchTerms, source: Source) -> tuple[IntArray, IntArray]:
    """One figure's weight and total in each game."""
    found = terms[source.split, source.measure]
    if found.groups is None:
        return found.weights[source.group], found.totals[source.group]
    inside = found.groups == source.group
    if source.of_all_games:
        return np.ones_like(found.groups[0]), inside[0].astype(np.int64)
    return (found.weights * inside).sum(axis=0), (found.totals * inside).sum(axis=0)
