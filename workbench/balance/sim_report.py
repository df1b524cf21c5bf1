"""What a simulation found, laid out in sections."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, replace

from rulewright.dsl.model.manifest import Setting
from rulewright.dsl.phrases import counted, spaced
from rulewright.workbench.balance.bot_report import strength_at, strength_json, with_bot_section
from rulewright.workbench.balance.cells import count_cell, decimal, margin_cell, percent, rate_cells
from rulewright.workbench.balance.estimates import Rate, rate_of
from rulewright.workbench.balance.findings import findings_section
from rulewright.workbench.balance.notable_games import notable_section
from rulewright.workbench.balance.running import Run
from rulewright.workbench.balance.sections import Block, Cell, Chart, Paragraph, Report, Section, Tabulation
from rulewright.workbench.balance.summary import Group, Spread, Summary, Undecided, summarise
from rulewright.workbench.balance.terms import SEATS, SIDE, Source
from rulewright.workbench.balance.usage_report import share_cell, usage_sections
from rulewright.workbench.console.spelling import spelled

MOST_NAMED = 12
FEW_GAMES = 100
TRAINING_LUCK = "Intervals allow for the luck of training, as well as that of the games."
INTERRUPTED = Paragraph("Interrupted: these are the games that had finished.", "strong")


def sim_report(runs: Sequence[Run], interrupted: bool) -> Report:
    """There is a run for each number of players. The last is told in full."""
    summaries = [summarise(run) for run in runs]
    summary = replace(summaries[-1], interrupted=interrupted)
    sections = _sections(runs[-1], summary)
    if len(runs) > 1:
        sections.insert(0, _by_player_count(summaries))
    strength = strength_at(runs[-1].setup)
    sections = with_bot_section(sections, runs[-1].setup, {"": strength})
    introduction = [
        *changes_made(summary.house_rules, summary.options),
        Paragraph(
            f"{counted(summary.games, 'game')}, {counted(summary.players, 'player')},"
            f" {bots_named(summary)}, seed {summary.seed}. Played in {summary.seconds:.2f} s."
        ),
        *random_play(summaries),
        *[INTERRUPTED] * interrupted,
    ]
    about = "± gives a 95% interval." + f" {TRAINING_LUCK}" * (runs[-1].setup.runs > 1)
    notes = [Paragraph(about, "faint"), *cautions(summary)]
    data = asdict(summary) | {"learned_bot": strength_json(strength)}
    return Report(summary.game, introduction, sections, notes, data)


def _sections(run: Run, summary: Summary) -> list[Section]:
    return [
        findings_section(summary, run.setup.runs),
        _wins(summary),
        *(
            Section(f"By {spaced(name)}", [_group_table(groups, "played", summary)])
            for name, groups in summary.by_player_report.items()
        ),
        *(
            Section(f"By {spaced(name)}", [_game_group_table(run, name, summary)])
            for name in summary.by_game_report
        ),
        _per_game(summary),
        _endings(summary),
        *usage_sections(run.counts, is_guided=has_guided_player(summary)),
        notable_section(run.setup, run.notable),
    ]


def changes_made(house_rules: Sequence[str], options: Mapping[str, Setting]) -> list[Paragraph]:
    lists = {"With": house_rules, "Set": [f"{name}={spelled(value)}" for name, value in options.items()]}
    return [Paragraph(f"{word} {', '.join(listed)}.") for word, listed in lists.items() if listed]


def bots_named(summary: Summary) -> str:
    bots, referees = summary.bots[: summary.players], summary.bots[summary.players :]
    named = f"{bots[0]} bot" if len(set(bots)) == 1 else f"bots {', '.join(bots)}"
    return named + f" ({', '.join(referees)} as referee)" * (not set(referees) <= {bots[0]})


def has_guided_player(summary: Summary) -> bool:
    return "guided" in summary.bots[: summary.players]


def _some_of(names: Sequence[str]) -> str:
    return ", ".join(names[:MOST_NAMED]) + f" and {len(names) - MOST_NAMED:,} more" * (
        len(names) > MOST_NAMED
    )


def random_play(summaries: Sequence[Summary]) -> list[Paragraph]:
    names = sorted({name for summary in summaries for name in summary.played_at_random})
    text = (
        f"Played at random, as the guided bot has no advice for them: {_some_of(names)}."
        " Sensible play may give other figures. Write advice for them"
    )
    text += (
        ", or use --bot learned." if has_guided_player(summaries[-1]) else ", since referees do not learn."
    )
    return [Paragraph(text, "strong")] * bool(names)


def undecided_text(found: Undecided) -> str:
    draws, unfinished = (
        f"{count:,} ({percent(count / found.games)})" if count else "none"
        for count in (found.draws, found.unfinished)
    )
    return f"Draws: {draws}. Unfinished: {unfinished}."


def cautions(summary: Summary) -> list[Paragraph]:
    found = []
    if summary.games < FEW_GAMES:
        found.append(Paragraph("These are rough figures, from few games. Ask for more with --games."))
    if ids := summary.not_simulated:
        found.append(Paragraph(f"Not simulated, as they have text but no effect: {_some_of(ids)}."))
    if ids := summary.text_ignored:
        found.append(
            Paragraph(f"These cards are played, but no effect is written for their text: {_some_of(ids)}.")
        )
    marked = [
        f"{n:,} {origin}" for origin in ("invented", "partly printed") if (n := summary.origins[origin])
    ]
    if marked:
        cards = counted(sum(summary.origins.values()), "card")
        found.append(
            Paragraph(
                f"These figures rest on invented numbers ({' and '.join(marked)}, of {cards}),"
                " so they do not measure the published game."
            )
        )
    return found


def _by_player_count(summaries: Sequence[Summary]) -> Section:
    together = all(summary.win_together for summary in summaries)
    rows: list[list[str | Cell]] = []
    for summary in summaries:
        groups = summary.by_player_report.get(SIDE, [summary.all_seats] if together else summary.by_seat)
        lengths = [margin_cell(found) for found in (summary.length, *summary.reports.values())]
        left = [share_cell(count, summary.games) for count in (summary.draws, summary.unfinished)]
        for group in groups:
            label = counted(summary.players, "player") + f", {group.label}" * (group is not summary.all_seats)
            rows.append([label, *rate_cells(group.win), *left, *lengths])
    header = [
        "",
        "win rate",
        "95% interval",
        "draws",
        "unfinished",
        "decisions",
        *map(spaced, summaries[0].reports),
    ]
    rest = Paragraph(f"The rest of this report is for {counted(summaries[-1].players, 'player')}.", "faint")
    data = {"by_player_count": list(map(asdict, summaries))}
    return Section("By player count", [Tabulation(header, rows, Chart(1, "Win rate")), rest], data)


def _wins(summary: Summary) -> Section:
    if summary.win_together:
        everyone = replace(summary.all_seats, label="All seats together" if summary.players > 1 else "Seat 1")
        return Section("Win rate", [replace(_group_table([everyone], "", summary), chart=None)])
    seats = summary.by_seat
    if len(set(summary.bots)) > 1:
        seats = [replace(s, label=f"{s.label}, {bot}") for s, bot in zip(seats, summary.bots, strict=False)]
    return Section("Win rate by seat", [_group_table(seats, "", summary)])


def _group_table(groups: Sequence[Group], count_title: str, summary: Summary) -> Tabulation:
    shown = bool(count_title)
    header = ["", *[count_title] * shown, "win rate", "95% interval", *map(spaced, groups[0].reports)]
    rows: list[list[str | Cell]] = [
        [g.label, *[count_cell(g.count)] * shown, *rate_cells(g.win), *map(margin_cell, g.reports.values())]
        for g in groups
    ]
    average = summary.all_seats.win.rate if summary.all_seats.win else None
    return Tabulation(
        header, rows, Chart(1 + shown, "Win rate", "share", average, "the average seat", highest_first=shown)
    )


def _game_group_table(run: Run, name: str, summary: Summary) -> Tabulation:
    """Where seats compete, the average seat's win rate says little, so only the shares are given."""
    if summary.win_together:
        return _group_table(summary.by_game_report[name], "games", summary)
    labels = run.setup.columns.of_game.groupings[name].labels.values()
    shares = {label: run.tally[Source(name, SEATS, place, True)] for place, label in enumerate(labels)}
    return _share_table([(label, sums.y, rate_of(sums)) for label, sums in shares.items() if sums.y])


def _share_table(counts: Sequence[tuple[str, int, Rate]]) -> Tabulation:
    rows: list[list[str | Cell]] = [[label, count_cell(n), *rate_cells(share)] for label, n, share in counts]
    return Tabulation(
        ["", "games", "share", "95% interval"], rows, Chart(2, "Share of games", highest_first=True)
    )


def _per_game(summary: Summary) -> Section:
    rows: list[list[str | Cell]] = []
    for name, found in (("decisions", summary.length), *summary.reports.items()):
        deviation = extent = Cell("")
        if isinstance(found, Spread):
            if found.deviation is not None:
                deviation = Cell(decimal(found.deviation, found.mean), found.deviation)
            width = found.highest - found.lowest
            extent = Cell(f"{found.lowest:,} to {found.highest:,}", width, found.lowest, found.highest)
        rows.append([spaced(name), margin_cell(found), deviation, extent])
    return Section("Per game", [Tabulation(["", "mean", "std deviation", "range"], rows)])


def _endings(summary: Summary) -> Section:
    counts = [(e.reason + " (unfinished)" * e.unfinished, e.games, e.share) for e in summary.endings]
    told = undecided_text(Undecided(summary.games, summary.draws, summary.unfinished))
    told += " Win rates leave these out." * bool(summary.draws or summary.unfinished)
    blocks: list[Block] = [_share_table(counts), Paragraph(told)]
    return Section("How games end", blocks)
