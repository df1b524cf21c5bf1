"""What a simulation found, laid out in sections."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, replace

from rulewright.dsl.model.manifest import Setting
from rulewright.dsl.phrases import counted, spaced
from rulewright.workbench.balance.bot_report import strength_at, strength_json, with_bot_section
from rulewright.workbench.balance.cells import count_cell, decimal, margin_cell, percent, rate_cells
from rulewright.workbench.balance.course_report import course_section, typical_game_of
from rulewright.workbench.balance.estimates import Rate, rate_of
from rulewright.workbench.balance.figures import event_figures
from rulewright.workbench.balance.findings import SEAT, findings, par_of, verdicts, widening_of
from rulewright.workbench.balance.glossary import LIKELY_RANGE, VERDICT, explained
from rulewright.workbench.balance.matchups import matchup_section
from rulewright.workbench.balance.notable_games import notable_section
from rulewright.workbench.balance.running import Run
from rulewright.workbench.balance.sections import (
    Block,
    Cell,
    Chart,
    Paragraph,
    Report,
    Row,
    Section,
    Tabulation,
    Verdict,
    way_of,
)
from rulewright.workbench.balance.sources import SEATS, SIDE, Source
from rulewright.workbench.balance.summary import Group, Spread, Summary, Undecided, spread_of, summarise
from rulewright.workbench.balance.usage_report import naming, share_cell, usage_sections
from rulewright.workbench.balance.worth.glance import card_findings, quick_study
from rulewright.workbench.balance.worth.report import worth_sections
from rulewright.workbench.balance.worth.study import Study
from rulewright.workbench.console.spelling import spelled

MOST_NAMED = 12
EVENTS_AT_EACH_END = 5
FEW_GAMES = 100
TRAINING_LUCK = "Likely ranges allow for the luck of training, as well as that of the games."
OUTLIERS = {
    VERDICT: "High or low means too far from the average to be luck, even allowing for how many are compared."
}
INTERRUPTED = Paragraph("Interrupted: these are the games that had finished.", "strong")


def sim_report(runs: Sequence[Run], workers: int | None, interrupted: bool) -> Report:
    """There is a run for each number of players. The last is told in full, and its cards may be weighed."""
    summaries = [summarise(run) for run in runs]
    summary = replace(summaries[-1], interrupted=interrupted)
    widening = widening_of(summaries, runs[-1].setup.runs)
    study = None if interrupted else quick_study(runs[-1], workers)
    found = findings(summaries, widening) + card_findings(study)
    data: dict[str, object] = {"findings": [paragraph.text for paragraph in found]}
    sections = [Section("What stands out", [*found, *random_play(summaries)], data)]
    sections += [_by_player_count(summaries, widening)] if len(runs) > 1 else []
    sections += _sections(runs[-1], summary, study, widening)
    strength = strength_at(runs[-1].setup)
    sections = with_bot_section(sections, runs[-1].setup, {"": strength})
    introduction = [
        *changes_made(summary.house_rules, summary.options),
        Paragraph(
            f"{counted(summary.games, 'game')}, {counted(summary.players, 'player')},"
            f" {bots_named(summary)}, seed {summary.seed}. Played in {summary.seconds:.2f} s.",
            "faint",
        ),
        *[INTERRUPTED] * interrupted,
    ]
    notes = [Paragraph(TRAINING_LUCK, "faint")] * (runs[-1].setup.runs > 1) + cautions(summary)
    data = asdict(summary) | {"learned_bot": strength_json(strength)}
    return Report(summary.game, introduction, sections, notes, data)


def _sections(run: Run, summary: Summary, study: Study | None, widening: float) -> list[Section]:
    return [
        *(
            Section(f"By {spaced(name)}", [_judged_table(name, groups, summary, widening)])
            for name, groups in summary.by_player_report.items()
        ),
        matchup_section(run),
        _wins(summary, widening),
        *(worth_sections(study) if study else []),
        *(
            Section(f"By {spaced(name)}", [_game_group_table(run, name, summary)])
            for name in summary.by_game_report
        ),
        course_section({"": None if summary.interrupted else typical_game_of(run)}),
        _per_game(summary),
        _endings(summary),
        _events(run),
        *usage_sections(run.counts, study, is_guided=has_guided_player(summary)),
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


def some_of(names: Sequence[str]) -> str:
    return ", ".join(names[:MOST_NAMED]) + f" and {len(names) - MOST_NAMED:,} more" * (
        len(names) > MOST_NAMED
    )


def random_play(summaries: Sequence[Summary]) -> list[Paragraph]:
    names = sorted({name for summary in summaries for name in summary.played_at_random})
    text = (
        f"Played at random, as the guided bot has no advice for them: {some_of(names)}."
        " Sensible play may give other figures. Write advice for them"
    )
    text += (
        ", or use --bot learned." if has_guided_player(summaries[-1]) else ", since referees do not learn."
    )
    return [Paragraph(text, "plain" if has_guided_player(summaries[-1]) else "faint")] * bool(names)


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
        found.append(Paragraph(f"Not simulated, as they have text but no effect: {some_of(ids)}."))
    if ids := summary.text_ignored:
        found.append(
            Paragraph(f"These cards are played, but no effect is written for their text: {some_of(ids)}.")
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


def _by_player_count(summaries: Sequence[Summary], widening: float) -> Section:
    together = all(summary.win_together for summary in summaries)
    rows, lengths = list[Row](), list[Row]()
    for summary in summaries:
        split = SIDE if SIDE in summary.by_player_report else SEAT
        groups = summary.by_player_report.get(SIDE, [summary.all_seats] if together else summary.by_seat)
        players = counted(summary.players, "player")
        for group, verdict in zip(groups, verdicts(split, groups, summary, widening), strict=True):
            label = players + f", {group.label}" * (group is not summary.all_seats)
            rows.append([label, *rate_cells(group.win), verdict])
        left = [share_cell(count, summary.games) for count in (summary.draws, summary.unfinished)]
        lengths.append([players, *left, *map(margin_cell, (summary.length, *summary.reports.values()))])
    header = ["", "win rate", LIKELY_RANGE, VERDICT]
    wins = Tabulation(header, rows, Chart(1, "Win rate"), terms=explained("win rate", LIKELY_RANGE))
    header = ["", "draws", "unfinished", "decisions", *map(spaced, summaries[0].reports)]
    tables = _with_verdicts_if_any(wins), Tabulation(header, lengths, terms=explained("decisions", "±"))
    rest = Paragraph(f"The rest of this report is for {counted(summaries[-1].players, 'player')}.", "faint")
    return Section("By player count", [*tables, rest], {"by_player_count": list(map(asdict, summaries))})


def _wins(summary: Summary, widening: float) -> Section:
    if summary.win_together:
        everyone = replace(summary.all_seats, label="All seats together" if summary.players > 1 else "Seat 1")
        return Section("Win rate", [replace(_group_table([everyone], ""), chart=None)])
    seats, bots = summary.by_seat, summary.bots[: summary.players]
    marks = verdicts(SEAT, seats, summary, widening)
    if len(set(bots)) > 1:
        seats = [replace(seat, label=f"{seat.label}, {bot}") for seat, bot in zip(seats, bots, strict=True)]
    return Section("Win rate by seat", [_group_table(seats, "", par_of(SEAT, seats, summary), marks)])


def _judged_table(split: str, groups: Sequence[Group], summary: Summary, widening: float) -> Tabulation:
    marks = verdicts(split, groups, summary, widening)
    return _group_table(groups, "played", par_of(split, groups, summary), marks)


def _group_table(
    groups: Sequence[Group],
    count_title: str,
    par: tuple[float | None, str] = (None, ""),
    marks: Sequence[Verdict] = (),
) -> Tabulation:
    shown = bool(count_title)
    header = ["", "win rate", LIKELY_RANGE, VERDICT, *[count_title] * shown, *map(spaced, groups[0].reports)]
    rows: list[Row] = [
        [
            g.label,
            *rate_cells(g.win),
            mark,
            *[count_cell(g.count)] * shown,
            *map(margin_cell, g.reports.values()),
        ]
        for g, mark in zip(groups, marks or [Verdict("")] * len(groups), strict=True)
    ]
    terms = explained(
        "win rate", LIKELY_RANGE, *["played"] * (count_title == "played"), *["±"] * bool(groups[0].reports)
    )
    chart = Chart(1, "Win rate", "share", *par, highest_first=shown)
    return _with_verdicts_if_any(Tabulation(header, rows, chart, terms=terms))


def _with_verdicts_if_any(table: Tabulation) -> Tabulation:
    if any(map(way_of, table.rows)):
        return replace(table, terms={**table.terms, **OUTLIERS})
    place = table.header.index(VERDICT)
    rows = [[*row[:place], *row[place + 1 :]] for row in table.rows]
    return replace(table, header=[*table.header[:place], *table.header[place + 1 :]], rows=rows)


def _game_group_table(run: Run, name: str, summary: Summary) -> Tabulation:
    """Where seats compete, the average seat's win rate says little, so only the shares are given."""
    if summary.win_together:
        groups = summary.by_game_report[name]
        return _group_table(groups, "games", par_of(name, groups, summary))
    labels = run.setup.columns.of_game.groupings[name].labels.values()
    shares = {label: run.tally[Source(name, SEATS, place, True)] for place, label in enumerate(labels)}
    return _share_table([(label, sums.y, rate_of(sums)) for label, sums in shares.items() if sums.y])


def _share_table(counts: Sequence[tuple[str, int, Rate]]) -> Tabulation:
    rows: list[list[str | Cell]] = [[label, count_cell(n), *rate_cells(share)] for label, n, share in counts]
    chart = Chart(2, "Share of games", highest_first=True)
    return Tabulation(["", "games", "share", LIKELY_RANGE], rows, chart, terms=explained(LIKELY_RANGE))


def _per_game(summary: Summary) -> Section:
    found = {spaced(name): each for name, each in (("decisions", summary.length), *summary.reports.items())}
    table = _spreads(found, "")
    return Section("Per game", [replace(table, terms={**explained("decisions"), **table.terms})])


def _events(run: Run) -> Section:
    figures = event_figures(run.setup.version.checked).values()
    found = {figure.label: spread_of(run.tally, figure.in_competition) for figure in figures}
    happened = dict(sorted(((n, s) for n, s in found.items() if s.highest), key=lambda pair: -pair[1].mean))
    blocks: list[Block] = [replace(_spreads(happened, "times a game"), ends=EVENTS_AT_EACH_END)] * bool(
        happened
    )
    blocks += naming("Never happened", [name for name in found if name not in happened])
    return Section("Events", blocks, {"events": [{"name": name, **asdict(s)} for name, s in found.items()]})


def _spreads(by_label: Mapping[str, Rate | Spread], corner: str) -> Tabulation:
    rows: list[Row] = []
    for label, found in by_label.items():
        deviation = extent = Cell("")
        if isinstance(found, Spread):
            if found.deviation is not None:
                deviation = Cell(decimal(found.deviation, found.mean), found.deviation)
            width = found.highest - found.lowest
            extent = Cell(f"{found.lowest:,} to {found.highest:,}", width, found.lowest, found.highest)
        rows.append([label, margin_cell(found), deviation, extent])
    header = [corner, "mean", "std deviation", "range"]
    return Tabulation(header, rows, terms=explained("±", *header[1:]))


def _endings(summary: Summary) -> Section:
    counts = [(e.reason + " (unfinished)" * e.unfinished, e.games, e.share) for e in summary.endings]
    told = undecided_text(Undecided(summary.games, summary.draws, summary.unfinished))
    told += " Win rates leave these out." * bool(summary.draws or summary.unfinished)
    blocks: list[Block] = [_share_table(counts), Paragraph(told)]
    return Section("How games end", blocks)
