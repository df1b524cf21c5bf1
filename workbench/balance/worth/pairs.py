"""What two cards are worth together, beyond what each is worth alone.

What luck leaves unexplained of a result is set against the product of two cards' surprises, which is large only where
luck gave both or neither. That is done for each seat and, where seats win together, for each party.

One draw gives one card, so two cards of a pile have a product that is below 0 on the whole, and more so the more is
drawn. That part is taken out in proportion to their spreads, or any two would seem a pair where losers draw more.
"""

from dataclasses import dataclass, replace
from enum import IntEnum

import numpy as np
from scipy.special import ndtri

from rulewright.engine.simulation.experiments.laboratory import Flags
from rulewright.workbench.balance.columns import IntArray
from rulewright.workbench.balance.worth.bench import Reals
from rulewright.workbench.balance.worth.luck import Luck, Regression

# With the cards' own risk, a game in which nothing stands apart has a card named in at most one review in 25.
RISK = 0.01
FEWEST_TOGETHER = 50
# A pair is a suspect while it is within so many standard errors of being sure.
NEARLY = 1.7


class Total(IntEnum):
    TOGETHER = 0
    PRODUCTS = 1
    SQUARES = 2
    GAINS = 3
    SQUARED_GAINS = 4
    SPREADS = 5
    SPREAD_GAINS = 6


@dataclass(frozen=True)
class Pair:
    """It `is_sure` if its extra is too large to be luck. It `is_shared` among a party's seats."""

    first: int
    second: int
    extra: float
    error: float
    together: int
    is_shared: bool
    is_sure: bool


@dataclass(frozen=True)
class PairSums:
    """`totals` are by holder (a seat, then any larger party), `Total`, card and card."""

    cards: IntArray
    tied: Flags
    totals: Reals

    @staticmethod
    def among(cards: IntArray, tied: Flags, parties: Flags) -> "PairSums":
        holders, size = 1 + (parties.shape[1] < len(parties)), len(cards)
        return PairSums(cards, tied, np.zeros((holders, len(Total), size, size)))

    def __add__(self, other: "PairSums") -> "PairSums":
        return replace(self, totals=self.totals + other.totals)

    def of(self, luck: Luck, regression: Regression, explained: Reals) -> "PairSums":
        """The sums of that batch alone. Its cards are the regression's, or none."""
        # No chance passes 0 or 1, so two cards that each all but settle a game do not seem to undo each other.
        left = luck.results - np.clip(explained, -regression.par, 1 - regression.par)
        members = regression.parties.T.astype(np.float32)
        surprises, variances = (
            part[:, self.cards].transpose(0, 2, 1) for part in (luck.surprises, luck.variances)
        )
        holders: list[tuple[Reals, Reals, Reals]] = [(surprises, variances, left @ members)]
        if len(self.totals) > 1:
            holders.append((luck.own[..., : len(self.cards)], members @ variances, left))
        return replace(self, totals=np.array([_totals(*holder) for holder in holders], float))

    def estimates(self) -> list[Pair]:
        """For each pair that came up together often enough, by the holder for which it is clearest."""
        extra, error, lead = self._measured()
        first, second = np.nonzero(np.isfinite(lead).any(axis=0))
        at = lead.argmax(axis=0)[first, second], first, second
        together = self.totals[:, Total.TOGETHER][at].astype(int)
        parts = (
            self.cards[first],
            self.cards[second],
            extra[at],
            error[at],
            together,
            at[0] > 0,
            lead[at] >= 0,
        )
        return [Pair(*row) for row in zip(*(part.tolist() for part in parts), strict=True)]

    def suspects(self) -> IntArray:
        """The cards of pairs that may be strong, but are not yet well beyond doubt."""
        is_near = np.abs(self._measured()[2].max(axis=0)) < NEARLY
        return self.cards.compress(is_near.any(axis=0) | is_near.any(axis=1))

    def _measured(self) -> tuple[Reals, Reals, Reals]:
        """By holder, card and card: the extra, its error, and by how many errors it is more than sure."""
        together, products, squares, gains, squared_gains, spreads, spread_gains = self.totals.swapaxes(0, 1)
        weight = np.maximum(squares, 1e-9)
        extra = (gains - products * spread_gains / np.maximum(spreads, 1e-9)) / weight
        error = np.sqrt(squared_gains + 2) / weight
        is_seen = np.triu(together >= FEWEST_TOGETHER, 1)
        # Half the risk is kept for the few tied pairs. Only pairs that gain are findings, so all is spent on that side.
        looks = np.where(is_seen & self.tied, np.count_nonzero(is_seen & self.tied), np.inf)
        risk = RISK / 2 * (1 / max(1, int(is_seen.sum())) + 1 / looks)
        return extra, error, np.where(is_seen, extra / error + ndtri(risk), -np.inf)


def _totals(surprises: Reals, variances: Reals, unexplained: Reals) -> list[Reals]:
    """All are by game and holder."""
    own, spreads = (part.reshape(unexplained.size, -1) for part in (surprises, np.sqrt(variances)))
    left = unexplained.reshape(-1, 1).astype(np.float32)
    had, squares = (own > 0).astype(np.float32), own**2
    weighted = squares * np.abs(left)
    return [
        had.T @ had,
        own.T @ own,
        squares.T @ squares,
        own.T @ (own * left),
        weighted.T @ weighted,
        spreads.T @ spreads,
        spreads.T @ (spreads * left),
    ]
