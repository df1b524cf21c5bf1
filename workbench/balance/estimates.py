"""Rates and means with their 95% intervals."""

from dataclasses import dataclass
from math import sqrt

# Importing scipy.stats takes longer than a small simulation does.
from scipy.special import ndtri, stdtrit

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


def _games_worth(sums: Sums) -> float:
    """Kish's effective sample size. It is the number of games if each has as many seats in the group."""
    return sums.m**2 / sums.mm


def _variance_of_mean(sums: Sums) -> float:
    """The cluster-robust variance, Σ(y − mean × m)² / (Σm)², in whole numbers until the last step."""
    m, mm, y, my, yy = sums
    return (yy * m * m - 2 * y * my * m + y * y * mm) / m**4
