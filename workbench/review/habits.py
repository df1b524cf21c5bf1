"""What a player loses by keeping to a habit, while the others play as well as they can.

A habit binds one party: a seat, a side that always has the same seats, or all the players if they win together.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from rulewright.engine.simulation.experiments.laboratory import Orders, Way
from rulewright.workbench.balance.columns import IntArray
from rulewright.workbench.balance.worth.bench import Played, Reals
from rulewright.workbench.balance.worth.luck import Regression, explained_by
from rulewright.workbench.balance.worth.outliers import notable_at
from rulewright.workbench.balance.worth.study import Study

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


class Trials:
    """Games under habits. Each lot teaches the regression that takes luck out of the next."""

    def __init__(self, study: Study) -> None:
        self.bench, self.par, self._regression = study.bench, study.observed.par.mean(), study.regression
        self._ways = np.array([card.way & Way.DRAWN for card in study.cards], np.int64)

    def play(self, habits: Sequence[Habit], assign: Assigner, games: int) -> tuple[IntArray, Reals]:
        """For each game: the habits kept, and how far the bound party's result beat its par and its luck."""
        regression, coefficients = self._regression, self._regression.coefficients()
        lineups = (1 << np.arange(self.bench.players)) @ regression.parties
        ranks = np.array([habit.ranks for habit in habits])
        careless = np.array([habit.careless for habit in habits])

        def plan(luck: np.random.Generator, size: int) -> Orders:
            kept, bound = assign(luck, size), luck.choice(lineups, size)
            return Orders(
                self._ways, bound_seats=bound, ranks=kept @ ranks, careless=kept @ careless, labels=kept
            )

        def read(played: Played) -> tuple[IntArray, Reals, Regression]:
            luck = regression.luck_in(played)
            gains = luck.results - explained_by(luck, coefficients)[..., :-1].sum(axis=2)
            is_bound = np.asarray(played.orders.bound_seats)[:, None] == lineups
            return np.asarray(played.orders.labels), gains[is_bound], regression.of(luck)

        found = []
        for _, (kept, gains, more) in self.bench.play(games, [plan], read):
            found.append((kept, gains))
            self._regression += more
        kept, gains = map(np.concatenate, zip(*found, strict=True))
        return kept, gains


def habit_costs(study: Study, habits: Sequence[Habit], games: int) -> dict[Habit, Cost]:
    trials = Trials(study)
    costs = _one_at_a_time(trials, habits, int(games * FIRST_LOOK))
    wholes = [habit for habit in habits if habit.is_whole and not costs[habit].is_clear]
    costs |= _one_at_a_time(trials, wholes, int(games * CLOSER_LOOK * CLOSER_LOOKS))
    each_look = int(games * CLOSER_LOOK * (1 if wholes else 2))
    seen: dict[Habit, list[tuple[Reals, Reals]]] = {habit: [] for habit in habits if not habit.is_whole}
    for _ in range(CLOSER_LOOKS):
        if not (slight := [habit for habit in seen if not costs[habit].is_clear]):
            break
        share = min(0.5, MOST_AT_ONCE / len(slight))
        assign = partial(_now_and_then, len(slight), share)
        kept, gains = trials.play(slight, assign, min(MOST_GAMES, max(FEWEST_GAMES, each_look)))
        for column, habit in enumerate(slight):
            seen[habit].append((kept[:, column].astype(np.float64) - share, gains - gains.mean()))
            surprises, results = map(np.concatenate, zip(*seen[habit], strict=True))
            weight, usual = (
                float(surprises @ surprises),
                float(np.clip(trials.par + gains.mean(), 0, 1)),
            )
            error = np.sqrt(((surprises * results) ** 2).sum() + 1) / weight
            costs[habit] = Cost(
                -float(surprises @ results) / weight, error, usual, int((surprises > 0).sum())
            )
    return costs


def _now_and_then(habits: int, share: float, luck: np.random.Generator, games: int) -> IntArray:
    return (luck.random((games, habits)) < share).astype(np.int64)


def _one_at_a_time(trials: Trials, habits: Sequence[Habit], games: int) -> dict[Habit, Cost]:
    """Among rivals, the seats' pars add up to the same whatever the luck. A group's own par is measured again."""
    if not habits:
        return {}
    arms = len(habits) + round(np.sqrt(len(habits))) * trials.bench.together
    games = arms * min(MOST_GAMES, max(FEWEST_GAMES, games // arms))
    rows = np.eye(arms, len(habits), dtype=np.int64)
    kept, gains = trials.play(habits, lambda luck, size: rows[luck.integers(arms, size=size)], games)
    free, found = gains[~kept.any(axis=1)] if trials.bench.together else np.zeros(len(gains)), {}
    for habit, bound in zip(habits, (gains[column > 0] for column in kept.T), strict=True):
        error = np.sqrt(sum((part.var() + 1 / len(part)) / len(part) for part in (free, bound)))
        usual = float(np.clip(trials.par + free.mean(), 0, 1))
        found[habit] = Cost(float(free.mean() - bound.mean()), float(error), usual, len(bound))
    return found
