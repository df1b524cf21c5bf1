"""Each figure of a comparison in both versions, with the difference and a verdict on it."""

from dataclasses import dataclass

from rulewright.workbench.balance.comparing import Comparison
from rulewright.workbench.balance.estimates import Difference
from rulewright.workbench.balance.figures import ENDINGS, EVENTS, Figure
from rulewright.workbench.balance.sources import LEVEL, SEATS, UNFINISHED
from rulewright.workbench.balance.worth.one_card import change_in_worth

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
            "identical": self.identical,
        }


def contrasts_of(comparison: Comparison) -> dict[str, Contrast]:
    """Groups, endings and events that never came up are left out. Reports, draws and unfinished games never are."""
    found, look, main = {}, comparison.look, comparison.main
    if main.card:
        before, after = comparison.weighings
        worths = (weighing.worth.mean if weighing.worth else None for weighing in (before, after))
        found[main.id] = Contrast(
            main, next(worths), next(worths), change_in_worth(before, after, look.main_risk), False
        )
    for id_, figure in comparison.figures.items():
        pairs, is_share = comparison.pairs(figure), figure.unit != "number"
        sums = pairs.sums(0), pairs.sums(1)
        if figure is main:
            difference = look.main(pairs, is_share)
        elif _came_up(figure, comparison):
            difference = look.other(pairs, is_share, len(comparison.figures) - 1)
        else:
            continue
        base, changed = (s.y / s.m if s.m else None for s in sums)
        found[id_] = Contrast(figure, base, changed, difference, pairs.identical)
    return found


def _came_up(figure: Figure, comparison: Comparison) -> bool:
    source = figure.in_competition
    sums = [comparison.pairs(figure).sums(version) for version in (0, 1)]
    if (
        source.of_all_games
        or figure.section == EVENTS
        or (figure.section == ENDINGS and source.measure not in (LEVEL, UNFINISHED))
    ):
        return any(found.y for found in sums)
    if figure.group:
        # A side that no game had still loses each game that another side sweeps.
        return any(
            figure.id in own and run.tally[own[figure.id].in_competition._replace(measure=SEATS)].m
            for run, own in zip((comparison.base, comparison.changed), comparison.own, strict=True)
        )
    return True
