"""A simulation's summary, as a designer reads it."""

from collections.abc import Sequence
from dataclasses import replace

from rulewright.engine.wording import spaced
from rulewright.workbench.balance.estimates import Mean, Rate, wilson
from rulewright.workbench.balance.summary import Group, Spread, Summary
from rulewright.workbench.fault_display import counted
from rulewright.workbench.page import Page
from rulewright.workbench.spelling import spelled

FEW_GAMES = 100


def print_summary(summary: Summary) -> None:
    page = Page()
    _introduction(summary, page)
    _wins(summary, page)
    for name, groups in summary.by_player_report.items():
        page.heading(f"By {spaced(name)}")
        _group_table(groups, "played", page)
    for name, groups in summary.by_game_report.items():
        page.heading(f"By {spaced(name)}")
        _game_group_table(groups, summary, page)
    _per_game(summary, page)
    _endings(summary, page)
    _notes(summary, page)


def _introduction(summary: Summary, page: Page) -> None:
    page.paragraph(summary.game, style="bold")
    if summary.house_rules:
        page.paragraph(f"With {', '.join(summary.house_rules)}.")
    if summary.options:
        page.paragraph(f"Set {', '.join(f'{name}={spelled(v)}' for name, v in summary.options.items())}.")
    bots = f"{summary.bots[0]} bot" if len(set(summary.bots)) == 1 else f"bots {', '.join(summary.bots)}"
    page.paragraph(
        f"{counted(summary.games, 'game')}, {counted(summary.players, 'player')}, {bots}, seed {summary.seed}."
        f" Played in {summary.seconds:.2f} s."
    )
    if summary.interrupted:
        page.paragraph("Interrupted: these are the games that had finished.", style="bold")


def _wins(summary: Summary, page: Page) -> None:
    if not summary.win_together:
        page.heading("Win rate by seat")
        seats = summary.by_seat
        if len(set(summary.bots)) > 1:
            seats = [
                replace(s, label=f"{s.label}, {bot}") for s, bot in zip(seats, summary.bots, strict=False)
            ]
        _group_table(seats, "", page)
        return
    win, whose = summary.all_seats.win, ", all seats together" if summary.players > 1 else ""
    page.heading(f"Win rate {percent(win.rate)} (95% interval {_interval(win)}){whose}")
    if reports := summary.all_seats.reports:
        averages = ", ".join(f"{spaced(name)} {_with_margin(found)}" for name, found in reports.items())
        page.paragraph(f"Per player: {averages}", indent=2)


def _group_table(groups: Sequence[Group], count_title: str, page: Page) -> None:
    header = ["", count_title, "win rate", "95% interval", *map(spaced, groups[0].reports)]
    rows = [
        [
            g.label,
            f"{g.count:,}",
            percent(g.win.rate),
            _interval(g.win),
            *map(_with_margin, g.reports.values()),
        ]
        for g in groups
    ]
    for row in () if count_title else (header, *rows):
        del row[1]
    page.table(header, rows)


def _game_group_table(groups: Sequence[Group], summary: Summary, page: Page) -> None:
    """Where seats compete, the average seat's win rate says little, so only the shares are given."""
    if summary.win_together:
        _group_table(groups, "games", page)
    else:
        _share_table([(group.label, group.count) for group in groups], summary.games, page)


def _share_table(counts: Sequence[tuple[str, int]], games: int, page: Page) -> None:
    rows = [[label, f"{n:,}", percent(n / games), _interval(wilson(n / games, games))] for label, n in counts]
    page.table(["", "games", "share", "95% interval"], rows)


def _per_game(summary: Summary, page: Page) -> None:
    page.heading("Per game")
    rows = []
    for name, found in (("decisions", summary.length), *summary.reports.items()):
        spread = ["", ""]
        if isinstance(found, Spread):
            deviation = "" if found.deviation is None else _number(found.deviation, found.mean)
            spread = [deviation, f"{found.lowest:,} to {found.highest:,}"]
        rows.append([spaced(name), _with_margin(found), *spread])
    page.table(["", "mean", "std deviation", "range"], rows)


def _endings(summary: Summary, page: Page) -> None:
    page.heading("How games end")
    counts = [(e.reason + " (unfinished)" * e.unfinished, e.games) for e in summary.endings]
    _share_table(counts, summary.games, page)
    share = f"{summary.unfinished:,} ({percent(summary.unfinished / summary.games)}), counted as not won"
    page.paragraph(f"Unfinished: {share if summary.unfinished else 'none'}.", indent=2)


def _notes(summary: Summary, page: Page) -> None:
    page.paragraph("\n± gives a 95% interval.", style="dim")
    if summary.games < FEW_GAMES:
        page.paragraph("These are rough figures, from few games. Ask for more with --games.")
    marked = [
        f"{n:,} {origin}" for origin in ("invented", "partly printed") if (n := summary.origins[origin])
    ]
    if marked:
        cards = counted(sum(summary.origins.values()), "card")
        page.paragraph(
            f"These figures rest on invented numbers ({' and '.join(marked)}, of {cards}),"
            " so they do not measure the published game."
        )


def percent(rate: float) -> str:
    """Only never is 0.0% and only always is 100.0%."""
    if 0 < rate < 0.0005:
        return "<0.1%"
    return ">99.9%" if 0.9995 <= rate < 1 else f"{rate:.1%}"


def _interval(rate: Rate) -> str:
    return f"{100 * rate.low:.1f} to {rate.high:.1%}"


def _with_margin(found: Rate | Mean) -> str:
    if isinstance(found, Rate):
        return f"{percent(found.rate)} ±{100 * max(found.high - found.rate, found.rate - found.low):.1f}"
    margin = "" if found.high is None else f" ±{_number(found.high - found.mean, found.mean)}"
    return _number(found.mean, found.mean) + margin


def _number(value: float, scale: float) -> str:
    return f"{value:z,.{2 if abs(scale) < 100 else 1}f}"
