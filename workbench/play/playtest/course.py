"""The chance of winning through one match, its turning points, and the notes that people left along the way."""

import shlex
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

from rulewright.dsl.phrases import counted
from rulewright.workbench.balance.sections import (
    Block,
    Cell,
    Curve,
    Finding,
    LineChart,
    Listing,
    Paragraph,
    Pin,
    Ranking,
    Section,
    Verdict,
)
from rulewright.workbench.play.playtest.study import Study
from rulewright.workbench.training.strength import strength_of

MOST_TURNING_POINTS, LEAST_SWING = 5, 0.1
CURVES_A_CHART, LINES_AT_EACH_END = 3, 3

# By seat, the chance at each depth where there is one. Even partners judge differently, so no two seats share a curve.
Chances = Mapping[int, Mapping[int, float]]


@dataclass(frozen=True)
class Swing:
    """How a seat's chance went from one of its choices to the next."""

    seat: int
    start: int
    end: int
    before: float
    after: float


def course_sections(study: Study) -> list[Section]:
    chances, notes = chances_in(study), _notes(study)
    swings = turning_points(chances)
    turns = [_turning_point(study, swing) for swing in swings]
    pins = [
        (swing.seat, Pin(str(n), turn.title, turn.link, swing.start, swing.before))
        for n, (swing, turn) in enumerate(zip(swings, turns, strict=True), 1)
    ]
    on_the_line = set(study.places)
    note_pins = [
        Pin(f"✎{n}", f"Note {n}: {found.title}", found.link, note.place.depth)
        for n, (note, found) in enumerate(zip(study.entries.notes, notes, strict=True), 1)
        if note.place in on_the_line
    ]
    calm = Paragraph(f"No chance moved by {100 * LEAST_SWING:.0f} points from one choice to the next.")
    return [
        Section("The chance of winning", [*_charts(study, chances, pins, note_pins), *_about_the_bot(study)]),
        Section("Turning points", [Ranking(turns)] if turns else [calm] * bool(chances)),
        Section("Notes", [Ranking(notes, in_full=len(notes)) if notes else Paragraph("Nobody left a note.")]),
    ]


def chances_in(study: Study) -> Chances:
    if not (calibration := study.bots.calibration):
        return {}
    chances: dict[int, dict[int, float]] = {}
    for position in study.positions:
        if (choice := position.choice) and choice.judgement is not None and choice.is_first_pick:
            chances.setdefault(choice.seat, {})[position.depth] = calibration.chance(choice.judgement)
    if (outcome := study.match.outcome) and not outcome.unfinished and not calibration.by_payoff:
        # A player who dropped out lost then, and not in all that followed.
        out = {player.seat for player in study.match.view().players if player.out}
        for seat in chances.keys() - out:
            chances[seat][len(study.positions)] = float(seat in outcome.winners)
    return chances


def turning_points(chances: Chances) -> list[Swing]:
    """The largest swings, in the order of play. Of those that overlap, only the largest counts."""
    swings = [
        Swing(seat, start, end, curve[start], curve[end])
        for seat, curve in chances.items()
        for start, end in pairwise(curve)
        if abs(curve[end] - curve[start]) >= LEAST_SWING
    ]
    kept: list[Swing] = []
    for swing in sorted(swings, key=lambda swing: -abs(swing.after - swing.before)):
        if all(swing.end <= other.start or other.end <= swing.start for other in kept):
            kept.append(swing)
    return sorted(kept[:MOST_TURNING_POINTS], key=lambda swing: swing.start)


def _turning_point(study: Study, swing: Swing) -> Finding:
    choice, points = study.positions[swing.start].choice, round(100 * swing.after) - round(100 * swing.before)
    assert choice
    told = [line for position in study.positions[swing.start : swing.end] for line in position.told]
    if (skipped := len(told) - 2 * LINES_AT_EACH_END) > 1:
        told[LINES_AT_EACH_END:-LINES_AT_EACH_END] = [f"… {counted(skipped, 'more line')} …"]
    return Finding(
        f"{study.when(swing.start)}: {study.name_of(swing.seat)}, from {swing.before:.0%} to {swing.after:.0%}",
        Verdict(f"{points:+} points", 1 if points > 0 else -1),
        "\n".join(told) or f"{choice.prompt} → {choice.picked.label}",
        link=study.link(swing.start, choice.seat),
    )


def _notes(study: Study) -> list[Finding]:
    lines, findings = study.lines_with(study.entries.notes), []
    for note in study.entries.notes:
        line, who = lines.get(note.place), study.name_of(note.by)
        title = f"{study.when(note.place.depth)}: {who}" if line == 0 else who
        link = "" if line is None else study.link(note.place.depth, note.by, line)
        findings.append(
            Finding(title, Verdict("on a line of play that was left" * (line != 0)), note.text, link=link)
        )
    return findings


def _charts(
    study: Study, chances: Chances, pins: Sequence[tuple[int, Pin]], note_pins: Sequence[Pin]
) -> Iterator[LineChart]:
    depths = range(len(study.positions) + 1)
    seats = sorted(chances, key=lambda seat: (not study.is_person(seat), seat))
    charts = -(-len(seats) // CURVES_A_CHART)
    for chart in range(charts):
        some = seats[chart * len(seats) // charts : (chart + 1) * len(seats) // charts]
        yield LineChart(
            "Choices made",
            "As the learned bot sees it. A number is a turning point, and ✎ a note.",
            [Cell(str(depth), depth) for depth in depths],
            [Curve(study.name_of(seat), [Cell("", chances[seat].get(d)) for d in depths]) for seat in some],
            "",
            x_unit="number",
            # It gives every chart the same scale.
            line=1,
            pins=[*(pin for seat, pin in pins if seat in some), *(() if chart else note_pins)],
        )


def _about_the_bot(study: Study) -> Iterator[Block]:
    bots = study.bots
    if bots.fault:
        yield Listing("There is no chance of winning to show, as the bots could not play:", bots.fault)
    elif not bots.learned:
        yield Paragraph(
            "This game has no learned bot yet. So the chance of winning, the turning points and what the bot would"
            " have picked are missing."
        )
        yield Listing(
            "Train one, and then load this page again:",
            shlex.join(["rulewright", "train", str(study.playtest.folder)]),
        )
    elif not (calibration := bots.calibration):
        yield Paragraph(
            "The learned bot's own games nearly all end alike, so it can give no chance of winning."
        )
    else:
        text = "Each chance is judged at one of that seat's choices, from what it knew, and with bots to play on."
        text += " So seats can disagree." * (study.match.players > 1)
        text += f" The chances are corrected by how {calibration.games:,} of its own games turned out"
        text += f", with {calibration.slips:.0%} of picks made at random." if calibration.slips else "."
        text += " The winner is whoever ends with the highest payoff." * calibration.by_payoff
        yield Paragraph(text, "faint")
    if bots.learned and not bots.is_current:
        yield Paragraph(
            "The bot has not been trained on these very rules and options, so it may misjudge what is new."
        )
    if bots.learned and (strength := strength_of(bots.learned, study.match.game.checked)).trouble:
        yield Listing(strength.trouble, strength.line) if strength.line else Paragraph(strength.trouble)
