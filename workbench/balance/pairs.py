"""Running totals of pairs of games that share a seed, and the differences that they show."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import sqrt

import numpy as np
from scipy.special import stdtrit

from rulewright.engine import Batch
from rulewright.engine.vm.memory import Words as Integers
from rulewright.workbench.balance.figures import Figure
from rulewright.workbench.balance.tally import Sums, Totals, roomy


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


def terms_of(figures: Iterable[Figure | None], batches: Sequence[Batch]) -> Integers:
    """Indexed by figure, term and game. A figure that this version lacks counts for nothing."""
    games = sum(len(batch.seeds) for batch in batches)
    rows = [
        np.hstack([np.array(f.terms(batch)) for batch in batches]) if f else np.zeros((2, games))
        for f in figures
    ]
    return np.array(rows, dtype=np.int64)


def products_of(base: Integers, changed: Integers) -> Totals:
    """For each figure, the sums of all products of 1, the base's two terms and the changed version's two.

    They are exact whole numbers, so they can be added up in any batches.
    """
    rows = np.concatenate([np.ones_like(base[:, :1]), base, changed], axis=1)
    return np.array([(terms := roomy(row)) @ terms.T for row in rows], dtype=object)


def sums_of(products: Totals, version: int) -> Sums:
    """One version's own sums, for one figure. The base is version 0."""
    m, y = 1 + 2 * version, 2 + 2 * version
    return Sums(*(int(products[cell]) for cell in ((0, m), (m, m), (0, y), (m, y), (y, y))))


def is_identical(products: Totals) -> bool:
    """Whether both games of every pair gave the figure the same terms: their squared gaps sum to nothing."""
    return all(products[a, a] + products[b, b] == 2 * products[a, b] for a, b in ((1, 3), (2, 4)))


def difference_of(products: Totals, risk: float, is_share: bool) -> Difference | None:
    """An interval that misses the truth with a chance of `risk`. None if either version never had the figure."""
    base, changed = sums_of(products, 0), sums_of(products, 1)
    if not base.m or not changed.m:
        return None
    size = (changed.y * base.m - base.y * changed.m) / (base.m * changed.m)
    # The delta method: each pair's part in the difference of two ratios, scaled to stay whole.
    of_base = np.array([0, base.y, -base.m, 0, 0], dtype=object) * changed.m**2
    of_changed = np.array([0, 0, 0, -changed.y, changed.m], dtype=object) * base.m**2
    paired, *apart = (
        (weights @ products @ weights) / (base.m * changed.m) ** 4
        for weights in (of_base + of_changed, of_base, of_changed)
    )
    games = min(sums.m**2 / sums.mm for sums in (base, changed))
    if games < 2:
        return Difference(size, None, None, None)
    quantile = -float(stdtrit(games - 1, risk / 2))
    # As in a score interval, the second part allows for pairs that differ too seldom to have been seen.
    reach = quantile * sqrt(paired * games / (games - 1) + (quantile / games) ** 2)
    low, high = size - reach, size + reach
    if is_share:
        low, high = max(low, -1.0), min(high, 1.0)
    return Difference(size, low, high, sum(apart) / paired if paired else None)
