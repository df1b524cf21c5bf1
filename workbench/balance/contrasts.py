"""Each figure of a comparison in both versions, with the difference and a verdict on it."""

from dataclasses import dataclass

from rulewright.workbench.balance.comparing import Comparison
from rulewright.workbench.balance.estimates import mean_of
from rulewright.workbench.balance.figures import Figure
from rulewright.workbench.balance.pairs import Difference, is_identical, sums_of

UNCLEAR = "too close to call"


@dataclass(frozen=True)
class Contrast:
    """A version that never had the figure has no value, and then there is no difference."""

    figure: Figure
    base: float | None
    changed: float | None
    difference: Difference | None
    identical: bool

    @property
    def direction(self) -> int:
        return self.difference.direction if self.difference else 0

    @property
    def verdict(self) -> str:
        """More wins help whoever has them. Whether more of anything else is good is for the designer to say."""
        down, up = ("hurts", "helps") if self.figure.unit == "win" else ("lowers", "raises")
        return (down, UNCLEAR, up)[1 + self.direction]

    def as_json(self) -> dict[str, object]:
        found = self.difference
        return {
            "id": self.figure.id,
            "name": self.figure.name,
            "base": self.base,
            "changed": self.changed,
            "difference": found and found.size,
            "low": found and found.low,
            "high": found and found.high,
            "verdict": self.verdict,
        }


def contrasts_of(comparison: Comparison) -> dict[str, Contrast]:
    """Groups that nobody was in are left out, and so are endings and shares that never came up."""
    found, look, main = {}, comparison.look, comparison.main
    for id_, products in comparison.products_by_id.items():
        figure, sums = comparison.figures[id_], [sums_of(products, version) for version in (0, 1)]
        seen = any(s.y if figure.unit == "share" and not figure.group else s.m for s in sums)
        if figure is main:
            difference = look.main(products, figure.unit != "number")
        elif seen:
            difference = look.other(products, figure.unit != "number", len(comparison.figures) - 1)
        else:
            continue
        base, changed = (mean_of(s).mean if s.m else None for s in sums)
        found[id_] = Contrast(figure, base, changed, difference, is_identical(products))
    return found
