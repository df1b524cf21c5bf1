"""What a player loses by keeping to a habit, while the others play as well as they can.

A habit binds one seat, one side, or all the players if they win together.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from rulewright.engine.simulation.experiments.laboratory import Orders
from rulewright.workbench.balance.columns import IntArray
from rulewright.workbench.balance.worth.bench import Bench, Played, Reals
from rulewright.workbench.balance.worth.outliers import notable_at

# The shares of the games for a first look at each habit, and for each of the closer looks at those that seem harmless.
FIRST_LOOK, CLOSER_LOOK, CLOSER_LOOKS = 0.3, 0.175, 2
FEWEST_GAMES, MOST_GAMES = 40, 20_000
# Slight habits are tried a few in a game.
MOST_AT_ONCE = 4
CLEAR_ERRORS, HARMLESS_ERRORS = 3.0, 2.0


@dataclass(frozen=True, eq=False)
class Habit:
    """`ranks` are by move, and `careless` by choice. A habit that `is_whole` covers every decision."""

    ranks: IntArray
    careless: IntArray
    is_whole: bool = False


@dataclass(frozen=True)
class Cost:
    """The win rate that is lost, from the `usual` one."""

    lost: float
    error: float
    usual: float
    games: int

    @property
    def is_clear(self) -> bool:
        return self.lost - CLEAR_ERRORS * self.error > 0 and self.lost > notable_at(self.usual)

    @property
    def is_harmless(self) -> bool:
        return self.lost + HARMLESS_ERRORS * self.error < notable_at(self.usual)


# Given a batch's luck and its number of games, whether each habit is kept in each game.
Assigner = Callable[[np.random.Generator, int], IntArray]


def habit_costs(bench: Bench, habits: Sequence[Habit], games: int, par: Reals) -> dict[Habit, Cost]:
    costs = _one_at_a_time(bench, habits, int(games * FIRST_LOOK), par)
    wholes = [habit for habit in habits if habit.is_whole and not costs[habit].is_clear]
    costs |= _one_at_a_time(bench, wholes, int(games * CLOSER_LOOK * CLOSER_LOOKS), par)
    each_look = int(games * CLOSER_LOOK * (1 if wholes else 2))
    seen: dict[Habit, list[tuple[Reals, Reals]]] = {habit: [] for habit in habits if not habit.is_whole}
    for _ in range(CLOSER_LOOKS):
        if not (slight := [habit for habit in seen if not costs[habit].is_clear]):
            break
        share = min(0.5, MOST_AT_ONCE / len(slight))
        assign = partial(_now_and_then, len(slight), share)
        kept, gains = _play(bench, slight, assign, min(MOST_GAMES, max(FEWEST_GAMES, each_look)), par)
        for column, habit in enumerate(slight):
            seen[habit].append((kept[:, column].astype(np.float64) - share, gains - gains.mean()))
            surprises, results = map(np.concatenate, zip(*seen[habit], strict=True))
            weight, usual = float(surprises @ surprises), float(np.clip(par.mean() + gains.mean(), 0, 1))
            error = np.sqrt(((surprises * results) ** 2).sum() + 1) / weight
            costs[habit] = Cost(
                -float(surprises @ results) / weight, error, usual, int((surprises > 0).sum())
            )
    return costs


def _now_and_then(habits: int, share: float, luck: np.random.Generator, games: int) -> IntArray:
    return (luck.random((games, habits)) < share).astype(np.int64)


def _one_at_a_time(bench: Bench, habits: Sequence[Habit], games: int, par: Reals) -> dict[Habit, Cost]:
    """Among rivals, the seats' pars add up to the same whatever the luck. A group's own par is measured again."""
    if not habits:
        return {}
    arms = len(habits) + round(np.sqrt(len(habits))) * bench.together
    games = arms * min(MOST_GAMES, max(FEWEST_GAMES, games // arms))
    rows = np.eye(arms, len(habits), dtype=np.int64)
    kept, gains = _play(bench, habits, lambda luck, size: rows[luck.integers(arms, size=size)], games, par)
    free, found = gains[~kept.any(axis=1)] if bench.together else np.zeros(len(gains)), {}
    for habit, bound in zip(habits, (gains[column > 0] for column in kept.T), strict=True):
        error = np.sqrt(sum((part.var() + 1 / len(part)) / len(part) for part in (free, bound)))
        usual = float(np.clip(par.mean() + free.mean(), 0, 1))
        found[habit] = Cost(float(free.mean() - bound.mean()), float(error), usual, len(bound))
    return found


def _play(
    bench: Bench, habits: Sequence[Habit], assign: Assigner, games: int, par: Reals
) -> tuple[IntArray, Reals]:
    """For each game: the habits kept, and how far the bound seats' result beat their par."""
    gap = 1 if bench.together else min(2, bench.players) if bench.has_teams else bench.players
    seats = np.arange(bench.players)
    lineups = np.array([(seats % gap == first) @ (1 << seats) for first in range(gap)])
    ranks, careless = (
        np.array([habit.ranks for habit in habits]),
        np.array([habit.careless for habit in habits]),
    )

    def plan(luck: np.random.Generator, size: int) -> Orders:
        kept = assign(luck, size)
        bound = luck.choice(lineups, size)
        return Orders(bound_seats=bound, ranks=kept @ ranks, careless=kept @ careless, labels=kept)

    def read(played: Played) -> tuple[IntArray, Reals]:
        bound = np.asarray(played.orders.bound_seats)[:, None] >> seats & 1
        return np.asarray(played.orders.labels), ((played.results - par) * bound).sum(axis=1) / bound.sum(
            axis=1
        )

    kept, gains = zip(*(found for _, found in bench.play(games, [plan], read)), strict=True)
    return np.concatenate(kept), np.concatenate(gains)
