"""The gaps in a simulation that are too wide to be luck, in words and as marks on rows."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from statistics import fmean

from rulewright.dsl.phrases import counted, spaced
from rulewright.workbench.balance.cells import percent
from rulewright.workbench.balance.estimates import Rate, widening_for
from rulewright.workbench.balance.sections import Paragraph, Verdict
from rulewright.workbench.balance.sources import SIDE
from rulewright.workbench.balance.summary import Group, Summary

FEWEST_GAMES = 30
MANY_UNDECIDED = 0.01
WIN_RATE, SEAT = "the win rate", "seat"
VERDICTS = {1: Verdict("high", 1), 0: Verdict(""), -1: Verdict("low", -1)}


def widening_of(summaries: Sequence[Summary], runs: int) -> float:
    """Intervals are widened until all of them hold together, since the best of many is bound to look good."""
    return widening_for(sum(len(rates) for s in summaries for rates in _rates_to_compare(s).values()), runs)


def findings(summaries: Sequence[Summary], widening: float) -> list[Paragraph]:
    """With several numbers of players, each gets its chief finding, and the last the rest of its own."""
    told = [[*_on_winning(summary, widening), *_on_other_rates(summary, widening)] for summary in summaries]
    if len(summaries) == 1:
        return told[0]
    chief = [
        replace(found[0], text=f"{counted(summary.players, 'player')}. {found[0].text}")
        for summary, found in zip(summaries, told, strict=True)
        if found
    ]
    rest = " ".join(paragraph.text for paragraph in told[-1][1:])
    return chief + [Paragraph(f"Also with {counted(summaries[-1].players, 'player')}: {rest}")] * bool(rest)


def par_of(split: str, groups: Sequence[Group], summary: Summary) -> tuple[float | None, str]:
    """The win rate that all of a split's groups would have in an even game, and its name."""
    if split == SIDE and (rates := [group.win.rate for group in groups if group.win]):
        return fmean(rates), "an even share"
    return summary.all_seats.win.rate if summary.all_seats.win else None, "the average seat"


def verdicts(split: str, groups: Sequence[Group], summary: Summary, widening: float) -> list[Verdict]:
    """For each group, whether it wins clearly more or less than par."""
    rates, (par, _) = (
        _rates_to_compare(summary).get((spaced(split), WIN_RATE), {}),
        par_of(split, groups, summary),
    )
    is_uneven = rates and _gap(rates, widening)
    ways = {
        label: (low > par) - (high < par)
        for label, (low, high) in _widened(rates, widening).items()
        if par is not None and is_uneven
    }
    return [VERDICTS[ways.get(group.label, 0)] for group in groups]


def _on_winning(summary: Summary, widening: float) -> list[Paragraph]:
    found, compared = [], _rates_to_compare(summary)
    if summary.win_together and (win := summary.all_seats.win):
        games = "finished games" if summary.unfinished else "games"
        found.append(Paragraph(f"The players win {percent(win.rate)} of {games}.", "strong"))
    for split, groups in _splits(summary).items():
        if rates := compared.get((name := spaced(split), WIN_RATE)):
            marks = verdicts(split, groups, summary, widening)
            if gap := _gap(rates, widening):
                found.append(Paragraph(f"The {name} matters: {WIN_RATE} is {gap}.", "strong"))
            else:
                found.append(Paragraph(f"No {name} wins clearly more often than another."))
            for way, word in ((1, "above"), (-1, "below")):
                outliers = [g.label for g, mark in zip(groups, marks, strict=True) if mark.way == way]
                if outliers and len(groups) > 2:
                    found.append(Paragraph(f"Clearly {word} average: {', '.join(outliers)}."))
    if (share := summary.draws / summary.games) >= MANY_UNDECIDED:
        found.append(Paragraph(f"{percent(share)} of games are draws, which win rates leave out."))
    if (share := summary.unfinished / summary.games) >= MANY_UNDECIDED:
        found.append(Paragraph(f"{percent(share)} of games do not finish. Watch one to see why.", "strong"))
    return found


def _on_other_rates(summary: Summary, widening: float) -> list[Paragraph]:
    return [
        Paragraph(f"{what.capitalize()}: {gap}.")
        for (_, what), rates in _rates_to_compare(summary).items()
        if what != WIN_RATE and (gap := _gap(rates, widening))
    ]


def _splits(summary: Summary) -> dict[str, list[Group]]:
    # Sides often go by seat, and then a gap between seats would be the sides' gap told twice.
    seats_matter = not summary.win_together and SIDE not in summary.by_player_report
    return ({SEAT: summary.by_seat} if seats_matter else {}) | summary.by_player_report


def _rates_to_compare(summary: Summary) -> dict[tuple[str, str], dict[str, Rate]]:
    """By what splits the players and what is measured, and then by group."""
    found: dict[tuple[str, str], dict[str, Rate]] = {}
    for split, groups in _splits(summary).items():
        for group in groups:
            for what, rate in {WIN_RATE: group.win, **group.reports}.items():
                if isinstance(rate, Rate) and group.count >= FEWEST_GAMES:
                    found.setdefault((spaced(split), spaced(what)), {})[group.label] = rate
    return {key: rates for key, rates in found.items() if len(rates) > 1}


def _widened(rates: Mapping[str, Rate], widening: float) -> dict[str, tuple[float, float]]:
    return {
        label: (r.rate - widening * (r.rate - r.low), r.rate + widening * (r.high - r.rate))
        for label, r in rates.items()
    }


def _gap(rates: Mapping[str, Rate], widening: float) -> str:
    ends = _widened(rates, widening)
    best, worst = max(ends, key=lambda label: ends[label][0]), min(ends, key=lambda label: ends[label][1])
    if ends[best][0] <= ends[worst][1]:
        return ""
    return f"{percent(rates[best].rate)} for {best}, and {percent(rates[worst].rate)} for {worst}"
