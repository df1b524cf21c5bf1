"""The gaps in a simulation that are too wide to be luck, in words."""

from collections.abc import Sequence

from scipy.special import ndtri

from rulewright.engine.wording import spaced
from rulewright.workbench.balance.cells import percent
from rulewright.workbench.balance.estimates import UPPER_QUANTILE, Z
from rulewright.workbench.balance.sections import Paragraph, Section
from rulewright.workbench.balance.summary import Group, Summary

FEWEST_GAMES = 30
MANY_UNFINISHED = 0.01


def findings_section(summary: Summary) -> Section:
    splits = ({} if summary.win_together else {"seat": summary.by_seat}) | summary.by_player_report
    splits = {name: [g for g in groups if g.count >= FEWEST_GAMES] for name, groups in splits.items()}
    splits = {name: groups for name, groups in splits.items() if len(groups) > 1}
    # Intervals are widened until all of them hold together, since the best of many is bound to look good.
    widening = float(ndtri(1 - (1 - UPPER_QUANTILE) / max(1, sum(map(len, splits.values()))))) / Z
    found = [_gap(spaced(name), groups, widening) for name, groups in splits.items()]
    if summary.win_together:
        found.insert(
            0, Paragraph(f"The players win {percent(summary.all_seats.win.rate)} of games.", "strong")
        )
    if (share := summary.unfinished / summary.games) >= MANY_UNFINISHED:
        found.append(Paragraph(f"{percent(share)} of games do not finish. Watch one to see why.", "strong"))
    return Section("What stands out", found, {"findings": [paragraph.text for paragraph in found]})


def _gap(name: str, groups: Sequence[Group], widening: float) -> Paragraph:
    def least(group: Group) -> float:
        return group.win.rate - widening * (group.win.rate - group.win.low)

    def most(group: Group) -> float:
        return group.win.rate + widening * (group.win.high - group.win.rate)

    best, worst = max(groups, key=least), min(groups, key=most)
    if least(best) <= most(worst):
        return Paragraph(f"No {name} wins clearly more often than another.")
    return Paragraph(
        f"The {name} matters: the win rate is {percent(best.win.rate)} for {best.label},"
        f" and {percent(worst.win.rate)} for {worst.label}.",
        "strong",
    )
