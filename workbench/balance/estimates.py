"""Rates, means and differences with their intervals. Every interval of a figure is worked out here.

Each is the wider of two: one for the luck of the games, and one for the spread between a learned bot's runs.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import inf, sqrt

import numpy as np

# Importing scipy.stats takes longer than a small simulation does.
from scipy.special import chdtri, ndtri, stdtrit

from rulewright.workbench.balance.pairs import Pairs
from rulewright.workbench.balance.tally import Extent, Sums

RISK = 0.05
UPPER_QUANTILE = 1 - RISK / 2
Z = float(ndtri(UPPER_QUANTILE))


@dataclass(frozen=True)
class Rate:
    rate: float
    low: float
    high: float


@dataclass(frozen=True)
class Mean:
    """There is no interval until there are two games' worth of evidence, and they differ."""

    mean: float
    low: float | None
    high: float | None


@dataclass(frozen=True)
class Difference:
    """The changed version less the base. `saving` is how many times as many games it would take unpaired.

    `runs_disagree` if the bot's runs differ on it by more than the luck of their games explains.
    """

    size: float
    low: float | None
    high: float | None
    saving: float | None
    runs_disagree: bool = False

    @property
    def direction(self) -> int:
        """1 or -1 if the interval is clear of zero, and otherwise 0."""
        if self.low is None or self.high is None:
            return 0
        return (self.low > 0) - (self.high < 0)


def wilson(rate: float, trials: float, risk: float = RISK) -> Rate:
    """Unlike that of scipy.stats, this takes a number of trials that is not whole."""
    z = float(ndtri(1 - risk / 2))
    pull = z * z / trials
    centre = (rate + pull / 2) / (1 + pull)
    reach = z * sqrt((rate * (1 - rate) + pull / 4) / trials) / (1 + pull)
    return Rate(rate, centre - reach if rate > 0 else 0.0, centre + reach if rate < 1 else 1.0)


def rate_of(sums: Sums, risk: float = RISK) -> Rate:
    """The seats of one game count as one trial, or as less if the spread between games says so."""
    rate, trials = sums.y / sums.m, _games_worth(sums)
    if variance := _variance_of_mean(sums):
        trials = min(trials, rate * (1 - rate) / variance)
    found, reach = wilson(rate, trials, risk), _between_runs([sums], risk)
    return Rate(rate, max(0.0, min(found.low, rate - reach)), min(1.0, max(found.high, rate + reach)))


def mean_of(sums: Sums, extent: Extent, risk: float = RISK) -> Mean:
    """`extent` is that of single games. Nothing bounds a number, so one that never varied gives no interval."""
    mean, games, (least, most) = sums.y / sums.m, _games_worth(sums), extent
    if games < 2 or least == most:
        return Mean(mean, None, None)
    reaches = _between_games(_variance_of_mean(sums), games, max(mean - least, 1), max(most - mean, 1), risk)
    if (of_runs := _between_runs([sums], risk)) == inf:
        return Mean(mean, least, most)
    down, up = (max(reach, of_runs) for reach in reaches)
    return Mean(mean, mean - down, mean + up)


def widening_for(intervals: int, runs: int) -> float:
    """How many times as wide so many 95% intervals must be, if they are all to hold together."""
    quantiles = [1 - RISK / 2 / max(1, intervals), UPPER_QUANTILE]
    together, alone = stdtrit(runs - 1, quantiles) if runs > 1 else ndtri(quantiles)
    return float(together / alone)


def deviation_of(sums: Sums) -> float | None:
    """The sample standard deviation, of a measure that has one value in each game."""
    return sqrt((sums.m * sums.yy - sums.y**2) / (sums.m * (sums.m - 1))) if sums.m > 1 else None


def difference_of(pairs: Pairs, risk: float, is_share: bool) -> Difference | None:
    """An interval that misses the truth with a chance of `risk`. None if either version never had the figure."""
    base, changed = pairs.sums(0), pairs.sums(1)
    if not base.m or not changed.m:
        return None
    size = (changed.y * base.m - base.y * changed.m) / (base.m * changed.m)
    games = min(map(_games_worth, (base, changed)))
    # A share moves by at most 1 in a game. Nothing bounds a number, so one that never moved gives no interval.
    if games < 2 or (pairs.identical and not is_share):
        return Difference(size, None, None, None)
    # The delta method: each pair's part in the difference of two ratios, scaled to stay whole.
    of_base = np.array([0, base.y, -base.m, 0, 0], dtype=object) * changed.m**2
    of_changed = np.array([0, 0, 0, -changed.y, changed.m], dtype=object) * base.m**2
    paired, *apart = (
        (weights @ pairs.products @ weights) / (base.m * changed.m) ** 4
        for weights in (of_base + of_changed, of_base, of_changed)
    )
    swings = (1.0, 1.0) if is_share else pairs.swings(size)
    if (of_runs := _between_runs([base, changed], risk)) == inf:
        return Difference(size, *((-1.0, 1.0) if is_share else (size - swings[0], size + swings[1])), None)
    down, up = (max(reach, of_runs) for reach in _between_games(paired, games, *swings, risk))
    low, high = (max(size - down, -1.0), min(size + up, 1.0)) if is_share else (size - down, size + up)
    variance, freedom = _variance_of_runs([base, changed])
    disagree = freedom > 0 and variance * freedom > paired * float(chdtri(freedom, RISK))
    return Difference(size, low, high, sum(apart) / paired if paired else None, disagree)


def difference_apart(base: Sums, changed: Sums, risk: float) -> Difference:
    """Of two figures that go from -1 to 1, and whose games are not paired. Shared seeds make it err wide."""
    size, games = changed.y / changed.m - base.y / base.m, min(map(_games_worth, (base, changed)))
    of_games, _ = _between_games(_variance_of_mean(base) + _variance_of_mean(changed), games, 1, 1, risk)
    reach = max(of_games, min(2.0, _between_runs([base, changed], risk)))
    return Difference(size, size - reach, size + reach, None)


def _between_games(variance: float, games: float, down: float, up: float, risk: float) -> tuple[float, float]:
    """How far an interval reaches down and up, given the largest swing of one game each way."""
    quantile = -float(stdtrit(games - 1, risk / 2))

    def reach(swing: float) -> float:
        """The score interval for a count of such swings. A sample that met too few understates its own variance."""
        pull = quantile * swing / (2 * games)
        return quantile * (pull + sqrt(variance * games / (games - 1) + pull**2))

    # On the side where the swings have been larger, larger ones still are likely to be waiting.
    return reach(max(up, 2 * down - up)), reach(max(down, 2 * up - down))


def _between_runs(versions: Sequence[Sums], risk: float) -> float:
    """Student's reach, with each run as one observation. A run's figure holds both its training's luck and its games'.

    Taking the games' part out of that, to give it a smaller quantile, would miss too often with so few runs.
    """
    variance, freedom = _variance_of_runs(versions)
    return -float(stdtrit(freedom, risk / 2)) * sqrt(variance) if freedom else 0.0


def _variance_of_runs(versions: Sequence[Sums]) -> tuple[float, int]:
    """The cluster-robust variance of one version's figure, or of the difference of two, and its degrees of freedom.

    Runs can have very unequal shares of a figure, as when one of them favours a character. That run's luck then hides
    in the figure itself, so the spread is scaled up to allow for it. Of one run alone, nothing tells how lucky it was.
    """
    if min(len(s.by_run) for s in versions) < 2:
        return 0.0, 0
    shares = np.array([[m / s.m for m, _ in s.by_run] for s in versions])
    if (np.count_nonzero(shares, axis=1) < 2).any():
        return inf, 1
    parts = [[(y * s.m - s.y * m) / s.m**2 for m, y in s.by_run] for s in versions]
    gaps = np.array(parts[0]) - sum(map(np.array, parts[1:]))
    squares, cubes = (shares**2).sum(axis=1), (shares**3).sum(axis=1)
    scale = (squares / (squares - 2 * cubes + squares**2)).max()
    return float(gaps @ gaps * scale), max(1, round(1 / squares.max()) - 1)


def _games_worth(sums: Sums) -> float:
    """Kish's effective sample size. It is the number of games if each has as many seats in the group."""
    return sums.m**2 / sums.mm


def _variance_of_mean(sums: Sums) -> float:
    """The cluster-robust variance, Σ(y − mean × m)² / (Σm)², in whole numbers until the last step."""
    m, mm, y, my, yy, _ = sums
    return (yy * m * m - 2 * y * my * m + y * y * mm) / m**4
