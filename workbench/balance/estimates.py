"""Rates, means and differences with their intervals. Every interval of a figure is worked out here."""

from dataclasses import dataclass
from math import sqrt

import numpy as np

# Importing scipy.stats takes longer than a small simulation does.
from scipy.special import ndtri, stdtrit

from rulewright.workbench.balance.pairs import Pairs
from rulewright.workbench.balance.tally import Sums

UPPER_QUANTILE = 0.975
Z = float(ndtri(UPPER_QUANTILE))


@dataclass(frozen=True)
class Rate:
    rate: float
    low: float
    high: float


@dataclass(frozen=True)
class Mean:
    """There is no interval until there are two games' worth of evidence."""

    mean: float
    low: float | None
    high: float | None


@dataclass(frozen=True)
class Difference:
    """The changed version less the base. `saving` is how many times as many games it would take unpaired."""

    size: float
    low: float | None
    high: float | None
    saving: float | None

    @property
    def direction(self) -> int:
        """1 or -1 if the interval is clear of zero, and otherwise 0."""
        if self.low is None or self.high is None:
            return 0
        return (self.low > 0) - (self.high < 0)


def wilson(rate: float, trials: float) -> Rate:
    """Unlike that of scipy.stats, this takes a number of trials that is not whole."""
    pull = Z * Z / trials
    centre = (rate + pull / 2) / (1 + pull)
    reach = Z * sqrt((rate * (1 - rate) + pull / 4) / trials) / (1 + pull)
    return Rate(rate, centre - reach if rate > 0 else 0.0, centre + reach if rate < 1 else 1.0)


def rate_of(sums: Sums) -> Rate:
    """The seats of one game count as one trial, or as less if the spread between games says so."""
    rate, trials = sums.y / sums.m, _games_worth(sums)
    if variance := _variance_of_mean(sums):
        trials = min(trials, rate * (1 - rate) / variance)
    return wilson(rate, trials)


def mean_of(sums: Sums) -> Mean:
    """Student's interval, on the spread between games."""
    mean, games = sums.y / sums.m, _games_worth(sums)
    if games < 2:
        return Mean(mean, None, None)
    reach = float(stdtrit(games - 1, UPPER_QUANTILE)) * sqrt(_variance_of_mean(sums) * games / (games - 1))
    return Mean(mean, mean - reach, mean + reach)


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
    quantile = -float(stdtrit(games - 1, risk / 2))

    def reach(swing: float) -> float:
        """The score interval for a count of such swings. A run that met too few understates its own variance."""
        pull = quantile * swing / (2 * games)
        return quantile * (pull + sqrt(paired * games / (games - 1) + pull**2))

    # On the side where the swings have been larger, larger ones still are likely to be waiting.
    down, up = (1.0, 1.0) if is_share else pairs.swings(size)
    low, high = size - reach(max(up, 2 * down - up)), size + reach(max(down, 2 * up - down))
    if is_share:
        low, high = max(low, -1.0), min(high, 1.0)
    return Difference(size, low, high, sum(apart) / paired if paired else None)


def _games_worth(sums: Sums) -> float:
    """Kish's effective sample size. It is the number of games if each has as many seats in the group."""
    return sums.m**2 / sums.mm


def _variance_of_mean(sums: Sums) -> float:
    """The cluster-robust variance, Σ(y − mean × m)² / (Σm)², in whole numbers until the last step."""
    m, mm, y, my, yy = sums
    return (yy * m * m - 2 * y * my * m + y * y * mm) / m**4
