"""What two cards are worth together, beyond what each is worth alone.

What luck leaves unexplained of a result is set against the product of two cards' surprises, which is large only where
luck gave both or neither. That is done for each seat and, where seats win together, for each party.

A pair takes two draws. What one draw adds to the product tells only of the moment at which it was made, and would
make any two cards seem a pair where losers draw more. So that part is taken out, by way of the notes' signed sums.
"""

from dataclasses import dataclass, replace
from enum import IntEnum

import numpy as np
from scipy.special import ndtri

from rulewright.engine.simulation.experiments.laboratory import CERTAIN, Flags, Noted, SeatNote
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
    WEIGHT = 1
    GAINS = 2
    SQUARED_GAINS = 3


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

    def of(self, noted: Noted, luck: Luck, regression: Regression, explained: Reals) -> "PairSums":
        """The sums of that batch alone. Its cards are the regression's, or none."""
        # No chance passes 0 or 1, so two cards that each all but settle a game do not seem to undo each other.
        left = luck.results - np.clip(explained, -regression.par, 1 - regression.par)
        members = regression.parties.T.astype(np.float32)
        notes = SeatNote.SURPRISES, SeatNote.SIGNED_SURPRISES, SeatNote.SIGNED_CHANCES
        sums = [noted.by_seat(note)[:, self.cards, : members.shape[1]].transpose(0, 2, 1) for note in notes]
        by_seat = np.array(sums, np.float32) / CERTAIN
        holders: list[tuple[Reals, Reals]] = [(by_seat, left @ members)]
        if len(self.totals) > 1:
            holders.append((members @ by_seat, left))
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
        together, weight, gains, squared_gains = self.totals.swapaxes(0, 1)
        weight = np.maximum(weight, 1e-9)
        extra = gains / weight
        error = np.sqrt(squared_gains + 2) / weight
        is_seen = np.triu(together >= FEWEST_TOGETHER, 1)
        # Half the risk is kept for the few tied pairs. Only pairs that gain are findings, so all is spent on that side.
        looks = np.where(is_seen & self.tied, np.count_nonzero(is_seen & self.tied), np.inf)
        risk = RISK / 2 * (1 / max(1, int(is_seen.sum())) + 1 / looks)
        return extra, error, np.where(is_seen, extra / error + ndtri(risk), -np.inf)


def _totals(sums: Reals, unexplained: Reals) -> list[Reals]:
    """Both are by game and holder, and `sums` first by `SeatNote`.

    One draw's product of surprises is -(surprise × other's chance), both ways round, less the product of the chances.
    """
    own, signed, chances = sums.reshape(len(sums), unexplained.size, -1)
    left, shared = unexplained.reshape(-1, 1).astype(np.float32), signed + chances / 2
    had, size = (own > 0).astype(np.float32), np.abs(left)

    def both_ways(first: Reals, second: Reals) -> Reals:
        product: Reals = first.T @ second
        return product + product.T

    squares, own_shared, own_chances = own**2, own * shared, own * chances
    weighted, crossed = squares * size, shared * chances * size
    return [
        had.T @ had,
        squares.T @ squares + both_ways(own_shared, own_chances),
        own.T @ (own * left) + both_ways(shared, chances * left),
        weighted.T @ weighted
        + 2 * (both_ways(own_shared, own_chances * left**2) + crossed.T @ crossed)
        + both_ways(shared**2, (chances * left) ** 2),
    ]
