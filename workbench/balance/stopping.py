"""When a comparison looks at its results, and how much risk of a false alarm each look may spend.

The risks of all figures at all looks add up to 5%, which bounds the chance of any false alarm at all.
"""

from dataclasses import dataclass

from rulewright.workbench.balance.estimates import Difference, difference_of
from rulewright.workbench.balance.pairs import Pairs

MAIN_RISK, OTHER_RISK = 0.04, 0.01
EARLY_LOOKS, LAST_LOOK = (1000, 2000, 3000, 5000, 7000), 10_000


@dataclass(frozen=True)
class Look:
    games: int
    share_of_risk: float

    @property
    def main_risk(self) -> float:
        return MAIN_RISK * self.share_of_risk

    def main(self, pairs: Pairs, is_share: bool) -> Difference | None:
        return difference_of(pairs, self.main_risk, is_share)

    def other(self, pairs: Pairs, is_share: bool, among: int) -> Difference | None:
        return difference_of(pairs, OTHER_RISK * self.share_of_risk / among, is_share)

    def settles(self, pairs: Pairs, is_share: bool) -> bool:
        """That little has moved so far is no reason to stop: it is how a rare change looks."""
        found = self.main(pairs, is_share)
        return found is not None and bool(found.direction)


def planned_looks(games: int | None, is_share: bool, comparisons: int = 1) -> list[Look]:
    """The last look has as much risk as the early ones.

    A number gets none of those, since one swing that has yet to come up could outweigh all that has.
    """
    if games is not None or not is_share:
        return [Look(games or LAST_LOOK, 1 / comparisons)]
    early = [Look(n, 0.5 / len(EARLY_LOOKS) / comparisons) for n in EARLY_LOOKS]
    return [*early, Look(LAST_LOOK, 0.5 / comparisons)]
