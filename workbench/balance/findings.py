"""The gaps in a simulation that are too wide to be luck, in words."""

from collections.abc import Mapping

from rulewright.dsl.phrases import spaced
from rulewright.workbench.balance.cells import percent
from rulewright.workbench.balance.estimates import Rate, widening_for
from rulewright.workbench.balance.sections import Paragraph, Section
from rulewright.workbench.balance.summary import Summary
from rulewright.workbench.balance.terms import SIDE

FEWEST_GAMES = 30
MANY_UNDECIDED = 0.01
WIN_RATE = "the win rate"


def findings_section(summary: Summary, runs: int) -> Section:
    rates = _rates_to_compare(summary)
    # Intervals are widened until all of them hold together, since the best of many is bound to look good.
    widening = widening_for(sum(map(len, rates.values())), runs)
    found = []
    if summary.win_together and (win := summary.all_seats.win):
        games = "finished games" if summary.unfinished else "games"
        found.append(Paragraph(f"The players win {percent(win.rate)} of {games}.", "strong"))
    for (split, what), by_label in rates.items():
        gap = _gap(by_label, widening)
        if what == WIN_RATE and gap:
            found.append(Paragraph(f"The {split} matters: {what} is {gap}.", "strong"))
        elif what == WIN_RATE:
            found.append(Paragraph(f"No {split} wins clearly more often than another."))
        elif gap:
            found.append(Paragraph(f"{what.capitalize()}: {gap}."))
    if (share := summary.draws / summary.games) >= MANY_UNDECIDED:
        found.append(Paragraph(f"{percent(share)} of games are draws, which win rates leave out."))
    if (share := summary.unfinished / summary.games) >= MANY_UNDECIDED:
        found.append(Paragraph(f"{percent(share)} of games do not finish. Watch one to see why.", "strong"))
    return Section("What stands out", found, {"findings": [paragraph.text for paragraph in found]})


def _rates_to_compare(summary: Summary) -> dict[tuple[str, str], dict[str, Rate]]:
    """By what splits the players and what is measured, and then by group."""
    # Sides often go by seat, and then a gap between seats would be the sides' gap told twice.
    seats_matter = not summary.win_together and SIDE not in summary.by_player_report
    found: dict[tuple[str, str], dict[str, Rate]] = {}
    for split, groups in (
        ({"seat": summary.by_seat} if seats_matter else {}) | summary.by_player_report
    ).items():
        for group in groups:
            for what, rate in {WIN_RATE: group.win, **group.reports}.items():
                if isinstance(rate, Rate) and group.count >= FEWEST_GAMES:
                    found.setdefault((spaced(split), spaced(what)), {})[group.label] = rate
    return {key: rates for key, rates in found.items() if len(rates) > 1}


def _gap(rates: Mapping[str, Rate], widening: float) -> str:
    least = {label: r.rate - widening * (r.rate - r.low) for label, r in rates.items()}
    most = {label: r.rate + widening * (r.high - r.rate) for label, r in rates.items()}
    best, worst = max(least, key=least.__getitem__), min(most, key=most.__getitem__)
    if least[best] <= most[worst]:
        return ""
    return f"{percent(rates[best].rate)} for {best}, and {percent(rates[worst].rate)} for {worst}"
