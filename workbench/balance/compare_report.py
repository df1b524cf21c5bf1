"""What a comparison found, laid out in sections."""

from collections.abc import Sequence
from dataclasses import asdict, replace

from numpy import format_float_positional

from rulewright.dsl.phrases import counted
from rulewright.workbench.balance.bot_report import strength_at, strength_json, with_bot_section
from rulewright.workbench.balance.cells import decimal, percent
from rulewright.workbench.balance.comparing import Comparison
from rulewright.workbench.balance.contrasts import UNCLEAR, Contrast, contrasts_of
from rulewright.workbench.balance.course_report import course_section, typical_game_of
from rulewright.workbench.balance.estimates import Difference
from rulewright.workbench.balance.figures import CARD_WORTH, ENDINGS, EVENTS, EVERYONE, PER_GAME, Unit
from rulewright.workbench.balance.glossary import LIKELY_RANGE, VERDICT
from rulewright.workbench.balance.invariants import invariants_section
from rulewright.workbench.balance.notable_games import games_to_watch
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
)
from rulewright.workbench.balance.sim_report import (
    INTERRUPTED,
    TRAINING_LUCK,
    bots_named,
    cautions,
    has_guided_player,
    random_play,
    undecided_text,
)
from rulewright.workbench.balance.summary import summarise, undecided
from rulewright.workbench.balance.usage_changes import SIDES, usage_changes
from rulewright.workbench.balance.worth.one_card import UNMEASURED
from rulewright.workbench.balance.worth.report import points as points_text
from rulewright.workbench.console.spelling import as_command

HEADER = "", "base", "changed", "difference", LIKELY_RANGE, VERDICT
WORTH_TELLING = 1.1
# What happens in more than three games in N is all but sure to come up in N games.
RULE_OF_THREE = 3
TERMS = {
    "difference": "Changed less base. For a rate it is in percentage points, so from 50% to 53% is +3.",
    LIKELY_RANGE: "Luck moves every figure a little. The true difference is very likely to be in this range.",
}
UNDECIDED_TERMS = {
    "unclear": "The range holds zero, so luck could explain the difference."
    " The figure named by --measure gets a narrower range than the others.",
    "unmoved": "It was the same in both versions, in every pair of games.",
}
HOW_TO_READ = (
    "The likely ranges allow for stopping early and for the number of figures:"
    " the chance that any one of them is wrong is about 5% at most."
)


def compare_report(comparisons: Sequence[Comparison], interrupted: bool) -> Report:
    """There is a comparison for each number of players. The last is told in full."""
    comparison = comparisons[-1]
    contrasts, summary = contrasts_of(comparison), summarise(comparison.changed)
    sections = [_verdict(comparison, contrasts), *_breakdowns(comparison, contrasts)]
    base, changed, learner = comparison.base, comparison.changed, comparison.base.setup.learner
    is_guided = has_guided_player(summary)
    runs = dict(zip(SIDES, (base, changed), strict=True))
    sections.append(
        course_section({side: typical_game_of(run) for side, run in runs.items() if not interrupted})
    )
    sections += usage_changes(base.counts, changed.counts, is_guided=is_guided, is_learned=bool(learner))
    sections.append(_turned(comparison))
    if len(comparisons) > 1:
        sections.insert(0, _by_player_count(comparisons))
    caveats = random_play([summarise(run) for c in comparisons for run in (c.base, c.changed)])
    sections[0] = replace(sections[0], blocks=[*sections[0].blocks, *caveats])
    inspections = [pair for c in comparisons for pair in zip(SIDES, c.inspections, strict=False)]
    invariants = invariants_section(inspections)
    sections.insert(0 if any(found.broken for _, found in inspections) else len(sections), invariants)
    bots = {side: strength_at(run.setup) for side, run in runs.items()}
    adapting = learner and (
        "Both versions began with the base version's bot, and each trained it for"
        f" {counted(learner.adapted_for, 'more decision')} a run."
        + " That bot was still improving when its own training stopped."
        * learner.start_was_improving
    )
    labelled = {f"{side.capitalize()} version:": strength for side, strength in bots.items()}
    sections = with_bot_section(sections, base.setup, labelled, adapting or "")
    introduction = [
        Paragraph(f"Base: {as_command(comparison.base.setup.version.words)}"),
        Paragraph(f"Changed: {as_command(comparison.changed.setup.version.words)}"),
        Paragraph(
            f"{counted(comparison.games, 'game')} of each on the same seeds,"
            f" {counted(summary.players, 'player')}, {bots_named(summary)}, seed {summary.seed}."
            f" Played in {comparison.seconds:.2f} s.",
            "faint",
        ),
        *[INTERRUPTED] * interrupted,
    ]
    notes = [
        Paragraph(HOW_TO_READ + f" {TRAINING_LUCK}" * (base.setup.runs > 1), "faint"),
        *cautions(summary),
    ]
    data = _as_json(comparison) | {"interrupted": interrupted}
    data["learned_bot"] = (
        {side: strength_json(strength) for side, strength in bots.items()} if learner else None
    )
    return Report(summary.game, introduction, sections, notes, data)


def _as_json(comparison: Comparison) -> dict[str, object]:
    contrasts = contrasts_of(comparison)
    main, runs = contrasts[comparison.main.id], {"base": comparison.base, "changed": comparison.changed}
    untimed = {name: asdict(summarise(run)) for name, run in runs.items()}
    return {
        "verdict": main.verdict,
        "main": main.as_json(),
        "identical": all(contrast.identical for contrast in contrasts.values()),
        "games": comparison.games,
        "players": comparison.base.setup.simulation.players,
        "seconds": comparison.seconds,
        "interrupted": comparison.interrupted,
        "pairing_saving": main.difference and main.difference.saving,
        "differences": [contrast.as_json() for contrast in contrasts.values()],
        **{name: {k: v for k, v in found.items() if k != "seconds"} for name, found in untimed.items()},
    }


def _verdict(comparison: Comparison, contrasts: dict[str, Contrast]) -> Section:
    main = contrasts[comparison.main.id]
    figure, found = main.figure, main.difference
    left = [
        Paragraph(
            f"{side.capitalize()} version. {undecided_text(undecided(run.tally, comparison.win_together))}",
            "faint",
        )
        for side, run in zip(SIDES, (comparison.base, comparison.changed), strict=True)
    ]
    if all(contrast.identical for contrast in contrasts.values()):
        advice = (
            f"The winners, length, ending, reports and events were the same in all {counted(comparison.games, 'pair')}."
            " Either the change never came into play, or nothing measures what it does."
            f" {_could_be_rarer(comparison)}"
        )
        return Section("The two versions played identically", [Paragraph(advice), *left])
    if found is None:
        advice = f"Both versions must have {figure.name} for it to be compared."
        advice += " A win rate needs games that were decided." * (figure.unit == "win")
        advice += f" {UNMEASURED}" * bool(figure.card)
        return Section("Nothing to compare", [Paragraph(f"{advice} Choose another with --measure."), *left])
    points = " points" * (figure.unit != "number")
    told = (
        f"{figure.name[0].upper()}{figure.name[1:]}: from {value_text(main.base, figure.unit)}"
        f" to {value_text(main.changed, figure.unit)}, a difference of {_signed(found.size, main)}{points}."
    )
    if found.low is not None:
        told += f" The true difference is likely to be from {_interval(found, main)}{points}."
    blocks: list[Block] = [Paragraph(told, "strong")]
    if figure.card:
        games, meaning = comparison.weighings[0].games, comparison.weighings[0].meaning
        blocks.append(
            Paragraph(f"Worth: {meaning} It comes from experiments in {counted(games, 'game')} of each.")
        )
    if main.identical:
        blocks.append(Paragraph(f"It was the same in every pair. {_could_be_rarer(comparison)}"))
    elif found.runs_disagree:
        blocks.append(
            Paragraph(
                "The bot's runs disagree on this, so training it for longer would help more than --games."
            )
        )
    elif not main.direction:
        halve = "halve" if comparison.base.setup.runs == 1 else "at best halve"
        blocks.append(Paragraph(f"Four times as many games, with --games, would {halve} that range."))
    if figure.unit == "number" and not main.identical and (one_in := comparison.games // RULE_OF_THREE) > 1:
        blocks.append(
            Paragraph(f"A swing rarer than 1 game in {one_in:,} may not have come up, and would change that.")
        )
    before, after = (summarise(run).played_at_random for run in (comparison.base, comparison.changed))
    if new := [name for name in after if name not in before]:
        blocks.append(
            Paragraph(f"That is with {', '.join(new)} played at random. Sensible use may even reverse it.")
        )
    general = [
        c
        for c in contrasts.values()
        if c is not main and not (c.figure.group or c.figure.section == EVENTS or _is_idle(c, comparison))
    ]
    for way, word in ((1, "up"), (-1, "down")):
        if listed := [_from_and_to(c) for c in general if c.direction == way]:
            blocks.append(Paragraph(f"Clearly {word}: {'; '.join(listed)}."))
    reports = comparison.changed.setup.version.checked.reports
    if still := [c.figure.name for c in general if c.identical and c.figure.id in reports]:
        blocks.append(Paragraph(f"Never moved, in any pair: {', '.join(still)}."))
    blocks += left
    if found.saving and found.saving >= WORTH_TELLING:
        saved = f"Without shared seeds, this would have taken {found.saving:.1f} times as many games."
        blocks.append(Paragraph(saved, "faint"))
    return Section(_headline(main), blocks)


def _headline(contrast: Contrast) -> str:
    figure = contrast.figure
    what = figure.name if "“" in figure.name or figure.name.startswith("the ") else f"“{figure.name}”"
    whom = what if figure.unit != "win" else figure.group or "the players"
    return f"The change {contrast.verdict} {whom}" if contrast.direction else UNCLEAR.capitalize()


def _could_be_rarer(comparison: Comparison) -> str:
    if (one_in := comparison.games // RULE_OF_THREE) < 2:
        return "So few games show little. Ask for more with --games."
    return f"The change could still matter, by any amount, in up to 1 game in {one_in:,}."


def _is_idle(contrast: Contrast, comparison: Comparison) -> bool:
    """Where all win together, a seat's wins are the group's. Where they do not, the group has none."""
    id_ = contrast.figure.id
    return (
        id_.startswith("seat.") and contrast.figure.unit == "win" if comparison.win_together else id_ == "win"
    )


def _from_and_to(contrast: Contrast) -> str:
    base, changed = (value_text(value, contrast.figure.unit) for value in (contrast.base, contrast.changed))
    return f"{contrast.figure.name} ({base} to {changed})"


def _breakdowns(comparison: Comparison, contrasts: dict[str, Contrast]) -> list[Section]:
    """Events and a group's other figures are many, so only those that clearly moved are listed."""
    by_title: dict[str, list[Contrast]] = {comparison.main.section: []}
    for contrast in contrasts.values():
        figure = contrast.figure
        minor = (figure.group and figure.unit != "win") or (figure.section == EVENTS and contrast.difference)
        minor = minor and not contrast.direction
        if figure is comparison.main or not (minor or _is_idle(contrast, comparison)):
            by_title.setdefault(figure.section, []).append(contrast)
    sections = []
    for title, rows in by_title.items():
        if title in (EVERYONE, PER_GAME, EVENTS, CARD_WORTH):
            blocks: list[Block] = [_table(rows, "times a game" * (title == EVENTS))]
        else:
            others = [c for c in rows if c.figure.group and c.figure.unit != "win"]
            leading = [c for c in rows if c not in others]
            what = "win rate" if title != ENDINGS and rows[0].figure.group else "share of games"
            blocks = [_charted(_table(leading, what), what, "win")] * bool(leading)
            blocks += [_table(others, "clearly moved")] * bool(others)
        sections.append(Section(title, blocks))
    return sections


def _by_player_count(comparisons: Sequence[Comparison]) -> Section:
    rows = []
    for comparison in comparisons:
        main = contrasts_of(comparison)[comparison.main.id]
        label = counted(comparison.base.setup.simulation.players, "player")
        label += f", {main.figure.group}" * bool(main.figure.group)
        rows.append(replace(main, figure=replace(main.figure, label=label)))
    figure = comparisons[-1].main
    what = "win rate" if figure.unit == "win" else figure.name
    players = counted(comparisons[-1].base.setup.simulation.players, "player")
    by_verdict: dict[str, list[str]] = {}
    for comparison, row in zip(comparisons, rows, strict=True):
        by_verdict.setdefault(_headline(row), []).append(str(comparison.base.setup.simulation.players))
    blocks: list[Block] = [
        *(
            Paragraph(f"{told}, with {' or '.join(counts)} playing.", "strong")
            for told, counts in by_verdict.items()
        ),
        _charted(_table(rows, what), what, figure.unit),
        *(
            Paragraph(f"{counted(run.setup.simulation.players, 'player')}, {side}. {undecided_text(left)}")
            for c in comparisons[:-1]
            for side, run in zip(SIDES, (c.base, c.changed), strict=True)
            if (left := undecided(run.tally, c.win_together)).draws or left.unfinished
        ),
        Paragraph(f"The rest of this report is for {players}.", "faint"),
    ]
    return Section("By player count", blocks, {"by_player_count": list(map(_as_json, comparisons))})


def _turned(comparison: Comparison) -> Section:
    figure, games = comparison.main, []
    whom = figure.group or "the players"
    if figure.card:
        return games_to_watch([])
    for way, word, outcomes in ((1, "higher", ("loss", "win")), (-1, "lower", ("win", "loss"))):
        if (seed := comparison.pairs(figure).first_moved.get(way)) is None:
            continue
        whys = [f"One game under the base rules ({figure.name})", f"The same seed, {word} with the change"]
        if figure.unit == "win":
            whys = [
                f"A {outcomes[0]} for {whom} under the base rules",
                f"The same seed, a {outcomes[1]} with the change",
            ]
        games += [(whys[0], comparison.base.setup, seed), (whys[1], comparison.changed.setup, seed)]
    return games_to_watch(games)


def _charted(table: Tabulation, what: str, unit: Unit) -> Tabulation:
    axis = f"Change in {what}" + ", in points" * (unit != "number")
    chart = Chart(
        HEADER.index("difference"), axis, "number" if unit == "number" else "points", 0, "no change"
    )
    return replace(table, chart=chart)


def _table(contrasts: Sequence[Contrast], corner: str = "") -> Tabulation:
    rows: list[Row] = []
    terms = dict(TERMS)
    for contrast in contrasts:
        values = [Cell(value_text(v, contrast.figure.unit), v) for v in (contrast.base, contrast.changed)]
        change: Row = [Cell(""), Cell(""), Verdict("in one version only")]
        if found := contrast.difference:
            size = Cell(_signed(found.size, contrast), found.size, found.low, found.high)
            word = "unmoved" if contrast.identical else contrast.verdict if contrast.direction else "unclear"
            change = [size, Cell(_interval(found, contrast)), Verdict(word, contrast.direction)]
            terms |= {term: meaning for term, meaning in UNDECIDED_TERMS.items() if term == word}
        rows.append([contrast.figure.label, *values, *change])
    return Tabulation((corner, *HEADER[1:]), rows, terms=terms)


def value_text(value: float | None, unit: Unit) -> str:
    if value is None:
        return ""
    if unit == "points":
        return f"{points_text(value)} points"
    return decimal(value, value) if unit == "number" else percent(value)


def _signed(size: float, contrast: Contrast) -> str:
    """Only no difference at all reads as zero."""
    is_number = contrast.figure.unit == "number"
    size *= 1 if is_number else 100
    text = decimal(size, contrast.base or 0, "+") if is_number else f"{size:+.1f}"
    if text.strip("+-0."):
        return text
    return format_float_positional(size, 1, fractional=False, sign=True) if size else "0"


def _interval(found: Difference, contrast: Contrast) -> str:
    if found.low is None or found.high is None:
        return ""
    return f"{_signed(found.low, contrast)} to {_signed(found.high, contrast)}"
