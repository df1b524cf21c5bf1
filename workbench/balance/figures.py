"""Every number of a game that can be compared or aimed at, under one id each."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal

from rulewright.dsl import CallError
from rulewright.dsl.diagnostics import suggest
from rulewright.dsl.model.tree import Routine
from rulewright.dsl.model.types import YES_NO
from rulewright.dsl.phrases import spaced
from rulewright.workbench.balance import terms
from rulewright.workbench.balance.setups import Setup
from rulewright.workbench.balance.terms import ALL_SEATS, EACH_SEAT, SIDE, WHOLE_GAME, Source

EVERYONE, PER_GAME, ENDINGS = "All players", "Per game", "How games end"

Unit = Literal["win", "share", "number"]


@dataclass(frozen=True)
class Figure:
    """`label` names it within its `section`, and `name` anywhere. `group` says whose figure it is, if anyone's."""

    id: str
    section: str
    label: str
    name: str
    unit: Unit
    in_competition: Source
    group: str = ""

    def source(self, together: bool) -> Source:
        """What counts as a win or a draw depends on whether the players always win or lose together."""
        if self.unit == "win":
            return self.in_competition._replace(measure=terms.wins_measure(together))
        if self.in_competition.measure == terms.LEVEL:
            return self.in_competition._replace(measure=terms.draws_measure(together))
        return self.in_competition


def figures_of(setup: Setup) -> dict[str, Figure]:
    of_game, of_player = setup.columns.of_game, setup.columns.of_player
    measures, wins = of_player.measures, Source(ALL_SEATS, terms.DECIDED_WINS)
    figures = [Figure("win", EVERYONE, "win rate", "the players' win rate", "win", wins)]
    figures += _of_reports(measures, EVERYONE, ALL_SEATS)
    for seat in range(setup.simulation.players):
        figures += _of_group(f"seat.p{seat + 1}", "By seat", f"Seat {seat + 1}", EACH_SEAT, seat, measures)
    for name, grouping in (of_player.groupings | of_game.groupings).items():
        for place, (id_, label) in enumerate(grouping.labels.items()):
            if name in of_player.groupings:
                figures += _of_group(f"{name}.{id_}", f"By {spaced(name)}", label, name, place, measures)
            else:
                told, source = f"games with {spaced(name)} {label}", Source(name, terms.SEATS, place, True)
                figures.append(Figure(f"{name}.{id_}", f"By {spaced(name)}", label, told, "share", source))
    length = Source(WHOLE_GAME, terms.DECISIONS)
    figures.append(Figure("decisions", PER_GAME, "decisions", "decisions a game", "number", length))
    figures += _of_reports(of_game.measures, PER_GAME, WHOLE_GAME)
    # Where a report has the name of a built-in figure, the one listed first stands.
    found: dict[str, Figure] = {}
    for figure in (*figures, *_of_endings(setup)):
        found.setdefault(figure.id, figure)
    return found


def _unit(report: Routine) -> Unit:
    return "share" if report.result == YES_NO else "number"


def _of_reports(reports: Iterable[Routine], section: str, split: str) -> Iterator[Figure]:
    for report in reports:
        name = spaced(report.name)
        yield Figure(report.name, section, name, name, _unit(report), Source(split, report.name))


def _of_group(
    id_: str, section: str, label: str, split: str, place: int, measures: Iterable[Routine]
) -> Iterator[Figure]:
    wins = Source(split, terms.DECIDED_WINS, place)
    yield Figure(f"{id_}.win", section, label, f"the win rate of {label}", "win", wins, label)
    for report in measures:
        name, source = f"{label}: {spaced(report.name)}", Source(split, report.name, place)
        yield Figure(f"{id_}.{report.name}", section, name, name, _unit(report), source, label)


def _of_endings(setup: Setup) -> Iterator[Figure]:
    def share(id_: str, label: str, name: str, measure: str) -> Figure:
        return Figure(id_, ENDINGS, label, name, "share", Source(WHOLE_GAME, measure))

    for reason in sorted({reason for reason, _ in setup.columns.endings}):
        yield share(
            f"ending.{reason}", reason, f"games that end with “{reason}”", terms.ending_measure(reason)
        )
    # A game may well have its own report of the cards drawn.
    draws = "drawn_games" if "draws" in setup.version.checked.reports else "draws"
    yield share(draws, "drawn, for any reason", "drawn games", terms.LEVEL)
    yield share("unfinished", "unfinished, for any reason", "unfinished games", terms.UNFINISHED)


def usual_figure(figures: dict[str, Figure], win_together: bool) -> Figure:
    """The group's win rate, or else that of the first side, or else that of the first seat."""
    sides = (f for f in figures.values() if f.id.startswith(f"{SIDE}.") and f.unit == "win")
    return figures["win"] if win_together else next(sides, figures["seat.p1.win"])


def find_figure(figures: dict[str, Figure], asked: str) -> Figure:
    """By its id or its name. What comes before a group's id may be left out, and so may `.win`."""
    wanted = re.sub(r"\b(wins|win rate)$", "win", _plain(asked))
    for forms in (_full_names, _short_names):
        found = [figure for figure in figures.values() if wanted in map(_plain, forms(figure))]
        if len(found) == 1:
            return found[0]
        if found:
            raise CallError(f"`{asked}` could be {' or '.join(f'`{figure.id}`' for figure in found)}.")
    known = [figure.id.partition(".")[2].removesuffix(".win") or figure.id for figure in figures.values()]
    examples = ", ".join(f"`{id_}`" for id_ in figures if "." not in id_)
    hint = (
        suggest(asked, known)
        or f"Use a seat such as `p1`, a side, a character, an ending, or one of {examples}."
    )
    raise CallError(f"The game has no figure called `{asked}`. {hint}")


def _full_names(figure: Figure) -> list[str]:
    return [figure.id]


def _short_names(figure: Figure) -> list[str]:
    short = figure.id.partition(".")[2] or figure.id
    won = [figure.id.removesuffix(".win"), short.removesuffix(".win"), f"{figure.label} win"]
    return [short, figure.label, *won * (figure.unit == "win")]


def _plain(text: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", text.lower()))
