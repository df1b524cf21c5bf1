"""When a comparison looks at its results, and how much risk of a false alarm each look may spend.

The risks of all figures at all looks add up to 5%, which bounds the chance of any false alarm at all.
"""

from dataclasses import dataclass

from rulewright.workbench.balance.pairs import Difference, difference_of, is_identical
from rulewright.workbench.balance.tally import Totals

MAIN_RISK, OTHER_RISK = 0.04, 0.01
EARLY_LOOKS, LAST_LOOK = (1000, 2000, 3000, 5000, 7000), 10_000
# No designer would act on a change in a share that is surely smaller than this.
NEGLIGIBLE = 0.01


@dataclass(frozen=True)
class Look:
    games: int
    share_of_risk: float

    def main(self, products: Totals, is_share: bool) -> Difference | None:
        return difference_of(products, MAIN_RISK * self.share_of_risk, is_share)

    def other(self, products: Totals, is_share: bool, among: int) -> Difference | None:
        return difference_of(products, OTHER_RISK * self.share_of_risk / among, is_share)

    def settles(self, products: Totals, is_share: bool) -> bool:
        found = self.main(products, is_share)
        if found is None or found.low is None or found.high is None:
            return False
        if is_share:
            return bool(found.direction) or max(-found.low, found.high) < NEGLIGIBLE
        return bool(found.direction) or is_identical(products)


def planned_looks(games: int | None, comparisons: int = 1) -> list[Look]:
    """With a fixed number of games there is one look. Otherwise the last has as much risk as the early ones."""
    if games is not None:
        return [Look(games, 1 / comparisons)]
    early = [Look(n, 0.5 / len(EARLY_LOOKS) / comparisons) for n in EARLY_LOOKS]
    return [*early, Look(LAST_LOOK, 0.5 / comparisons)]
