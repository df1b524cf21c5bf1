"""What two cards are worth together, beyond what each is worth alone.

A regression on the cards' surprises explains what it can of a seat's result. What is left is set against the product
of two cards' surprises, which is large only where luck gave the seat both or neither.
"""

from dataclasses import dataclass

import numpy as np

from rulewright.workbench.balance.columns import IntArray
from rulewright.workbench.balance.worth.bench import Reals

# Pairs grow as the square of the cards, so only those among the cards that come up most are looked at.
MOST_PAIRED = 200
FEWEST_TOGETHER = 50
# Holds down the coefficients of cards that seldom came up, or that always come in place of each other.
RIDGE = 20.0


@dataclass(frozen=True)
class Pair:
    first: int
    second: int
    extra: float
    error: float
    together: int


@dataclass(frozen=True)
class PairSums:
    """`products` and `with_result` are the regression's, whose last term is a constant. `totals` are by pair."""

    cards: IntArray
    products: Reals
    with_result: Reals
    totals: Reals

    @staticmethod
    def among(cards: IntArray) -> "PairSums":
        size = len(cards) + 1
        return PairSums(cards, np.zeros((size, size)), np.zeros(size), np.zeros((5, size, size)))

    def __add__(self, other: "PairSums") -> "PairSums":
        sums = (getattr(self, name) + getattr(other, name) for name in ("products", "with_result", "totals"))
        return PairSums(self.cards, *sums)

    @property
    def mean_result(self) -> float:
        """Beside par."""
        return float(self.with_result[-1] / max(1, self.products[-1, -1]))

    def coefficients(self) -> Reals | None:
        ridged = self.products + RIDGE * np.eye(len(self.products))
        return np.linalg.solve(ridged, self.with_result).astype(np.float64) if self.products.any() else None

    def estimates(self) -> list[Pair]:
        """For each pair that came up together often enough."""
        together, products, squares, gains, squared_gains = self.totals
        rows, unexplained = max(1, products[-1, -1]), gains[-1, -1]
        first, second = np.nonzero(np.triu(together[:-1, :-1] >= FEWEST_TOGETHER, 1))
        weight = (squares - products**2 / rows)[first, second]
        extra = (gains - products * unexplained / rows)[first, second] / weight
        error = np.sqrt(squared_gains[first, second] + 2) / weight
        parts = self.cards[first], self.cards[second], extra, error, together[first, second].astype(int)
        return [Pair(*row) for row in zip(*(part.tolist() for part in parts), strict=True)]


def pair_sums(
    cards: IntArray, coefficients: Reals | None, surprises: Reals, results: Reals, par: Reals
) -> PairSums:
    """The coefficients come from earlier games. Without any, only the regression gains."""
    own = np.ones((results.size, len(cards) + 1), np.float32)
    own[:, :-1] = surprises[:, cards].transpose(0, 2, 1).reshape(results.size, len(cards))
    products, totals = own.T @ own, np.zeros((5, len(cards) + 1, len(cards) + 1))
    if coefficients is not None:
        # No chance passes 0 or 1, so two cards that each all but settle a game do not seem to undo each other.
        expected = np.clip(par + (own @ coefficients).reshape(results.shape), 0, 1)
        unexplained = (results - expected).reshape(-1, 1).astype(np.float32)
        had, squares = (own > 0).astype(np.float32), own**2
        weighted = squares * np.abs(unexplained)
        totals[:] = (
            had.T @ had,
            products,
            squares.T @ squares,
            own.T @ (own * unexplained),
            weighted.T @ weighted,
        )
    return PairSums(cards, products.astype(np.float64), own.T @ (results - par).ravel(), totals)
