"""The contest between the learned bot's own pick, the favourite, and the options that challenge it.

All are played out in the same deals with the same luck, and a challenger is judged by its lead over the favourite,
deal by deal. That takes out most of the noise. The worse half drops out at even steps of the effort.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from math import sqrt

# In standard errors: how far a challenger must lead to overrule the favourite, or to do so at once, and how far it
# must trail to be given up early.
CLEAR_LEAD, SURE_LEAD, CLEAR_LAG = 2.0, 4.0, 1.5
# As a share of a win. A lead that is steady but smaller than this may be only a quirk of the network's judgement.
LEAST_LEAD = 0.01
FEWEST_DEALS = 8
# An option that has made no difference in this many deals is taken to make none.
DEALS_TO_MATTER = 24


@dataclass
class _Challenger:
    option: int
    must_never_trail: bool
    has_trailed: bool = False
    lead: float = 0.0
    squares: float = 0.0

    @property
    def standard_errors(self) -> float:
        """The error is what it would be with no true lead, which keeps a few lucky deals from counting much."""
        return self.lead / sqrt(self.squares) if self.squares else 0.0


class Contest:
    def __init__(
        self, favourite: int, challengers: Sequence[int], mixed_with: Collection[int], effort: int
    ) -> None:
        """Training has balanced the favourite against the options that it is `mixed_with`, as a bluff is balanced.

        Deals ignore what rivals' play has given away, so one of those wins only if it is as good in every deal.
        """
        self.favourite, self.entered = favourite, challengers
        self._challengers = [_Challenger(option, option in mixed_with) for option in challengers]
        self._left, self._deals = effort, 0
        self._plan_next_cut()

    @property
    def options(self) -> list[int]:
        """Those that are still in, with the favourite first."""
        return [self.favourite, *(challenger.option for challenger in self._challengers)]

    @property
    def is_over(self) -> bool:
        is_sure = len(self._challengers) == 1 and self._challengers[0].standard_errors > SURE_LEAD
        return is_sure or not self._challengers or self._left < len(self.options)

    @property
    def winner(self) -> int:
        clear = (
            challenger.option
            for challenger in self._challengers
            if challenger.standard_errors > CLEAR_LEAD and challenger.lead > LEAST_LEAD * self._deals
        )
        return next(clear, self.favourite)

    def record(self, results: Sequence[float], effort: int) -> None:
        """Takes the result of each of `options` in one deal, and the effort that they took."""
        self._left -= effort
        self._deals += 1
        for challenger, result in zip(self._challengers, results[1:], strict=True):
            lead = result - results[0]
            challenger.lead += lead
            challenger.squares += lead * lead
            challenger.has_trailed |= lead < -LEAST_LEAD
        self._challengers = sorted(filter(self._has_hope, self._challengers), key=lambda each: -each.lead)
        if self._left <= self._next_cut:
            del self._challengers[(len(self._challengers) + 1) // 2 :]
            self._plan_next_cut()

    def _has_hope(self, challenger: _Challenger) -> bool:
        if challenger.must_never_trail and challenger.has_trailed:
            return False
        is_idle = self._deals >= DEALS_TO_MATTER and challenger.squares <= LEAST_LEAD * LEAST_LEAD
        return self._deals < FEWEST_DEALS or not (is_idle or challenger.standard_errors < -CLEAR_LAG)

    def _plan_next_cut(self) -> None:
        stages = (len(self._challengers) - 1).bit_length() + 1
        self._next_cut = self._left - self._left // stages
