"""From each game's surprises and results to each card's worth.

A card's surprises, each times how far the result then beat the seat's chance, sum to its worth times their variance.
Controls, which have a mean of 0, take out more of the noise: the same surprises, times what else tells of the result.
"""

from dataclasses import dataclass
from enum import IntEnum

import numpy as np
from scipy.special import chdtri, ndtri, stdtrit

from rulewright.engine.simulation.experiments.laboratory import CERTAIN, CardNote, Flags
from rulewright.workbench.balance.estimates import UPPER_QUANTILE, Mean, mean_of
from rulewright.workbench.balance.tally import Sums
from rulewright.workbench.balance.worth.bench import Played, Reals

# About as many times as the rarer of the two alternatives must have come up.
LEAST_WEIGHT = 20
# The runs of a bot are taken to disagree when luck alone would part them so far this seldom.
DISAGREEMENT = 0.01
# For the controls by a constant, by the bot's forecast and by the other luck. They keep a rare card's fit near 0.
CONTROL_RIDGES = 6.0, 0.5, 0.5


class Total(IntEnum):
    """Over games. The first five are as in a tally's `Sums`."""

    WEIGHT = 0
    WEIGHT_SQUARED = 1
    GAIN = 2
    WEIGHT_BY_GAIN = 3
    GAIN_SQUARED = 4
    DEPRIVED = 5
    BROKEN = 6
    SEATS = 7  # for each seat, the size of its surprises


@dataclass(frozen=True)
class WorthSums:
    """`totals` are by run of the bot, `Total` and card. `controls` has their products, and then those with the gain."""

    totals: Reals
    controls: Reals

    @staticmethod
    def empty(runs: int, seats: int, cards: int) -> "WorthSums":
        controls = len(CONTROL_RIDGES)
        return WorthSums(
            np.zeros((runs, Total.SEATS + seats, cards)), np.zeros((cards, controls, controls + 1))
        )

    def __add__(self, other: "WorthSums") -> "WorthSums":
        return WorthSums(self.totals + other.totals, self.controls + other.controls)

    def corrections(self) -> Reals:
        """By card, how much of each control to take from a gain."""
        ridged = self.controls[..., :-1] + np.diag(CONTROL_RIDGES)
        return np.linalg.solve(ridged, self.controls[..., -1:])[..., 0].astype(np.float64)

    def __getitem__(self, total: int | slice) -> Reals:
        summed: Reals = self.totals[:, total].sum(axis=0)
        return summed

    @property
    def is_measured(self) -> Flags:
        return self[Total.WEIGHT] >= LEAST_WEIGHT

    @property
    def worths(self) -> Reals:
        return self[Total.GAIN] / np.maximum(self[Total.WEIGHT], 1)

    @property
    def by_run(self) -> Reals:
        return self.totals[:, Total.GAIN] / np.maximum(self.totals[:, Total.WEIGHT], 1)

    @property
    def errors(self) -> Reals:
        """Standard errors from the luck of the games, or from the runs' spread where that is clearly wider."""
        worth, weight = self.worths, np.maximum(self[Total.WEIGHT], 1)
        spread = self[Total.GAIN_SQUARED] - 2 * worth * self[Total.WEIGHT_BY_GAIN]
        # Two full swings more, as a few games that all went one way would claim no error at all.
        of_games = np.maximum(spread + worth**2 * self[Total.WEIGHT_SQUARED], 0) + 2
        freedom = max(1, len(self.totals) - 1)
        gaps = self.totals[:, Total.GAIN] - worth * self.totals[:, Total.WEIGHT]
        of_runs = (gaps**2).sum(axis=0) * (freedom + 1) / freedom
        disagree = of_runs * freedom > of_games * chdtri(freedom, DISAGREEMENT)
        # So few runs show their own spread only roughly.
        widening = stdtrit(freedom, UPPER_QUANTILE) / ndtri(UPPER_QUANTILE)
        errors: Reals = np.where(disagree, widening * np.sqrt(of_runs), np.sqrt(of_games)) / weight
        return errors

    def estimate(self, card: int) -> Mean:
        return mean_of(self.of(card), (-1, 1))

    def of(self, card: int) -> Sums:
        own = self.totals[:, :, card]
        by_run = tuple(map(tuple, own[:, [Total.WEIGHT, Total.GAIN]].tolist())) if len(own) > 1 else ()
        m, mm, y, my, yy = own[:, : Total.DEPRIVED].sum(axis=0).tolist()
        return Sums(m, mm, y, my, yy, by_run)


def sums_of(
    played: Played, surprises: Reals, other_luck: Reals, par: Reals, corrections: Reals, runs: int
) -> WorthSums:
    """`surprises` are by game, card and seat. `other_luck` is their sum, each times what the other luck explains.

    The corrections must come from earlier games.
    """
    notes = played.noted.cards
    weight, deprived = (
        notes[..., CardNote.VARIANCE] / CERTAIN,
        notes[..., CardNote.DEPRIVED] > 0,
    )
    expected = notes[..., CardNote.EXPECTED] / CERTAIN
    gain = np.einsum("gcs,gs->gc", surprises, played.results) - expected
    columns = np.stack([surprises.sum(axis=2), expected - surprises @ par, other_luck, gain]).transpose(
        2, 0, 1
    )
    gain -= (corrections[:, None] @ columns[:, :-1])[:, 0].T
    parts = weight, weight**2, gain, weight * gain, gain**2, deprived, deprived[played.noted.broken]
    own = np.vstack([*(part.sum(axis=0) for part in parts), np.abs(surprises).sum(axis=0).T])
    totals = np.zeros((runs, *own.shape))
    totals[played.noted.run] = own
    return WorthSums(totals, columns[:, :-1] @ columns.transpose(0, 2, 1))
