"""Running totals of one figure over pairs of games that share a seed."""

from dataclasses import dataclass
from math import inf

import numpy as np

from rulewright.workbench.balance.columns import IntArray
from rulewright.workbench.balance.tally import Extent, Sums, Totals, games_by_run, widened


@dataclass(frozen=True, eq=False)
class Pairs:
    """`products` sums all products of 1, the base's two terms and the changed version's two, as whole numbers.

    `gaps` is the extent of the change within a pair, and `unmatched` that of the figure where only one game of a
    pair had it. `first_moved` has, for each way (1 or -1), the first seed on which the figure moved that way.
    `by_run` sums the four terms for each run of a learned bot.
    """

    products: Totals
    gaps: Extent
    unmatched: Extent
    first_moved: dict[int, int]
    by_run: Totals

    def __add__(self, later: "Pairs") -> "Pairs":
        gaps, unmatched = (
            (min(one[0], other[0]), max(one[1], other[1]))
            for one, other in ((self.gaps, later.gaps), (self.unmatched, later.unmatched))
        )
        first = later.first_moved | self.first_moved
        return Pairs(self.products + later.products, gaps, unmatched, first, self.by_run + later.by_run)

    def sums(self, version: int) -> Sums:
        """One version's own sums. The base is version 0."""
        m, y = 1 + 2 * version, 2 + 2 * version
        sums = (int(self.products[cell]) for cell in ((0, m), (m, m), (0, y), (m, y), (y, y)))
        by_run = tuple((int(run[m - 1]), int(run[y - 1])) for run in self.by_run)
        return Sums._make([*sums, by_run])

    @property
    def identical(self) -> bool:
        """Whether both games of every pair gave the same terms: their squared gaps sum to nothing."""
        products = self.products
        return all(products[a, a] + products[b, b] == 2 * products[a, b] for a, b in ((1, 3), (2, 4)))

    def swings(self, mean_gap: float) -> tuple[float, float]:
        """How far one pair has been from the mean change, downwards and upwards."""
        either_way = self.unmatched[1] - self.unmatched[0]
        return max(mean_gap - self.gaps[0], either_way, 1), max(self.gaps[1] - mean_gap, either_way, 1)


def pairs_of(base: IntArray, changed: IntArray, first_seed: int = 0, runs: int = 1) -> Pairs:
    """Each version has a row of weights and a row of totals, with a column for each game."""
    terms = widened(np.concatenate([np.ones_like(base[:1]), base, changed]))
    before, after = (totals / np.maximum(weights, 1) for weights, totals in (base, changed))
    in_base, in_changed = base[0] > 0, changed[0] > 0
    gaps, matched = after - before, in_base & in_changed
    extents = [
        (float(values.min(initial=inf)), float(values.max(initial=-inf)))
        for values in (gaps[matched], (before + after)[in_base != in_changed])
    ]
    moved = {way: matched & (gaps * way > 0) for way in (1, -1)}
    first = {way: first_seed + int(games.argmax()) for way, games in moved.items() if games.any()}
    by_run = np.array([terms[1:, games].sum(axis=1) for games in games_by_run(first_seed, runs)])
    return Pairs((terms @ terms.T).astype(object), extents[0], extents[1], first, by_run.astype(object))
