"""The section of a report on the chance of winning over a typical game."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass

import numpy as np

from rulewright.engine.simulation.courses import DECIDED, STEPS, USUAL_GAMES, Courses, courses_of
from rulewright.workbench.balance.running import Run
from rulewright.workbench.balance.sections import Block, Cell, Curve, LineChart, Paragraph, Section

QUARTILES = 0.25, 0.5, 0.75
FEWEST_FOR_A_CURVE = 5
LOPSIDED = 0.75


@dataclass(frozen=True)
class TypicalCurve:
    """The quartiles at each step, of the games that were won or of those that were lost."""

    won: bool
    games: int
    low: list[float]
    median: list[float]
    high: list[float]


@dataclass(frozen=True)
class TypicalGame:
    """Medians of the result's chance at the `opening` and of the share of a game after which it stayed `decided`."""

    games: int
    win_together: bool
    by_payoff: bool
    opening: float
    decided: float
    lead_changes: float
    curves: list[TypicalCurve]


def typical_game(courses: Courses) -> TypicalGame:
    curves = [
        TypicalCurve(won, len(chances), *np.quantile(chances, QUARTILES, axis=0).round(4).tolist())
        for won in (True, False)
        if len(chances := courses.chances[courses.won == won]) >= FEWEST_FOR_A_CURVE
    ]
    opening = np.where(courses.won, courses.chances[:, 0], 1 - courses.chances[:, 0])
    figures = float(np.median(opening)), float(np.median(courses.decided)), float(courses.lead_changes.mean())
    return TypicalGame(len(courses.seeds), courses.together, courses.by_payoff, *figures, curves)


def typical_game_of(run: Run) -> TypicalGame | None:
    """It replays some of the run's games. Ctrl-C then costs only this."""
    courses, games = None, min(USUAL_GAMES, run.tally.games)
    with suppress(KeyboardInterrupt):
        courses = courses_of(run.setup.simulation, together=run.tally.win_together, games=games)
    return typical_game(courses) if courses else None


def typical_json(found: TypicalGame | None) -> dict[str, object] | None:
    return asdict(found) if found else None


def course_section(versions: Mapping[str, TypicalGame | None]) -> Section:
    """Each version is under its name. One alone needs none."""
    told = {name: found for name, found in versions.items() if found}
    blocks: list[Block] = [
        Paragraph(f"{name.capitalize()}: " * bool(name) + course_text(found), "strong")
        for name, found in told.items()
    ]
    for won in (True, False):
        blocks += _chart(told, won)
    if first := next(iter(told.values()), None):
        blocks.append(Paragraph(_how_to_read(first), "faint"))
    by_name = {name: typical_json(found) for name, found in versions.items()}
    return Section("A typical game", blocks, {"typical_game": by_name.get("", by_name) if told else None})


def course_text(found: TypicalGame) -> str:
    when = f"is decided {found.decided:.0%} of the way through"
    if found.decided in (0, 1):
        when = "is in doubt until its last choice" if found.decided else "is decided before its first choice"
    if found.opening >= LOPSIDED and found.decided:
        when += f", though its result is {found.opening:.0%} likely from the start"
    turns = "The outlook swings between a win and a loss" if found.win_together else "The lead changes"
    return f"A typical game {when}. {turns} {found.lead_changes:.1f} times a game."


def _chart(versions: Mapping[str, TypicalGame], won: bool) -> Iterator[LineChart]:
    curves = [
        Curve(
            name or "a typical game",
            [Cell(f"{m:.0%}", m, *ends) for m, *ends in zip(c.median, c.low, c.high, strict=True)],
        )
        for name, found in versions.items()
        for c in found.curves
        if c.won == won
    ]
    axis = "The eventual winner's chance of winning"
    if any(found.win_together for found in versions.values()):
        axis = f"The players' chance of winning, in games that they {'win' if won else 'lose'}"
    steps = [Cell(f"{step / STEPS:.0%}", step / STEPS) for step in range(STEPS + 1)]
    if curves:
        line = DECIDED if won else 1 - DECIDED
        yield LineChart(
            "Share of the game played",
            axis,
            steps,
            curves,
            "the middle half of games",
            line=line,
            line_label="decided",
        )


def _how_to_read(found: TypicalGame) -> str:
    what = "its result" if found.win_together else "the winner's chance"
    text = f"A game is decided once {what} stays at least {DECIDED:.0%}{' sure' * found.win_together}."
    text += " The winner is whoever ends with the highest payoff." * found.by_payoff
    return (
        f"{text} These chances are the bot's own at each choice, corrected by how {found.games:,} games turned out."
        " A better player might see the result sooner."
    )
