"""Every number of a game that can be compared or aimed at, under one id each."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from rulewright.dsl import CallError
from rulewright.dsl.diagnostics import suggest
from rulewright.dsl.phrases import spaced
from rulewright.dsl.tree import Routine
from rulewright.dsl.types import YES_NO
from rulewright.engine import Batch
from rulewright.engine.vm.memory import Words as Integers
from rulewright.workbench.balance.columns import Grouping, reports_of
from rulewright.workbench.balance.setups import Setup
from rulewright.workbench.balance.summary import SIDE
from rulewright.workbench.balance.telling import ending_names

EVERYONE, PER_GAME, ENDINGS = "All players", "Per game", "How games end"

Unit = Literal["win", "share", "number"]
# For each game of a batch, how much it counts for and what it adds. A figure is the ratio of their sums.
Terms = tuple[ArrayLike, ArrayLike]


@dataclass(frozen=True)
class Figure:
    """`label` names it within its `section`, and `name` anywhere. `group` says whose figure it is, if anyone's."""

    id: str
    section: str
    label: str
    name: str
    unit: Unit
    terms: Callable[[Batch], Terms]
    group: str = ""


def figures_of(setup: Setup) -> dict[str, Figure]:
    layout = setup.simulation.game.program.layout
    of_game, of_player = (reports_of(layout, per_player=each) for each in (False, True))
    measures = of_player.measures
    figures = [Figure("win", EVERYONE, "win rate", "the players' win rate", "win", partial(_total, None))]
    figures += [
        Figure(r.name, EVERYONE, spaced(r.name), spaced(r.name), _unit(r), partial(_total, r.name))
        for r in measures
    ]
    for seat in range(setup.simulation.players):
        members = partial(_in_seat, seat)
        figures += _of_group(f"seat.p{seat + 1}", "By seat", f"Seat {seat + 1}", members, measures)
    for name, grouping in (of_player.groupings | of_game.groupings).items():
        for place, (id_, label) in enumerate(grouping.labels.items()):
            members = partial(_in_group, name, grouping, place)
            if name in of_player.groupings:
                figures += _of_group(f"{name}.{id_}", f"By {spaced(name)}", label, members, measures)
            else:
                told, terms = f"games with {spaced(name)} {label}", partial(_share_of_games, members)
                figures.append(Figure(f"{name}.{id_}", f"By {spaced(name)}", label, told, "share", terms))
    figures.append(Figure("decisions", PER_GAME, "decisions", "decisions a game", "number", _decisions))
    figures += [
        Figure(r.name, PER_GAME, spaced(r.name), spaced(r.name), _unit(r), partial(_total, r.name))
        for r in of_game.measures
    ]
    # Where a report has the name of a built-in figure, the built-in one stands.
    found: dict[str, Figure] = {}
    for figure in (*figures, *_of_endings(setup)):
        found.setdefault(figure.id, figure)
    return found


def _unit(report: Routine) -> Unit:
    return "share" if report.result == YES_NO else "number"


def _of_group(
    id_: str, section: str, label: str, members: Callable[[Batch], Integers], measures: Iterable[Routine]
) -> Iterator[Figure]:
    def wins(batch: Batch) -> Terms:
        """A game counts once however many seats the group has, so that changing sides tilts nothing."""
        inside = members(batch)
        return inside.any(axis=1), (inside & batch.won).any(axis=1)

    def total(name: str, batch: Batch) -> Terms:
        inside = members(batch)
        return inside.sum(axis=1), (inside * batch.reports[name]).sum(axis=1)

    yield Figure(f"{id_}.win", section, label, f"the win rate of {label}", "win", wins, label)
    for report in measures:
        name, terms = f"{label}: {spaced(report.name)}", partial(total, report.name)
        yield Figure(f"{id_}.{report.name}", section, name, name, _unit(report), terms, label)


def _of_endings(setup: Setup) -> Iterator[Figure]:
    ways = ending_names(setup)

    def ends_in(numbers: list[int]) -> Callable[[Batch], Terms]:
        return lambda batch: (np.ones_like(batch.endings), np.isin(batch.endings, numbers))

    for reason in sorted({reason for reason, _ in ways}):
        terms = ends_in([n for n, way in enumerate(ways) if way[0] == reason])
        yield Figure(f"ending.{reason}", ENDINGS, reason, f"games that end with “{reason}”", "share", terms)
    terms = ends_in([n for n, (_, unfinished) in enumerate(ways) if unfinished])
    yield Figure("unfinished", ENDINGS, "unfinished, for any reason", "unfinished games", "share", terms)


def _total(report: str | None, batch: Batch) -> Terms:
    values = (batch.won if report is None else batch.reports[report]).reshape(len(batch.seeds), -1)
    return np.full(len(values), values.shape[1]), values.sum(axis=1)


def _decisions(batch: Batch) -> Terms:
    return np.ones_like(batch.decisions), batch.decisions


def _in_seat(seat: int, batch: Batch) -> Integers:
    return np.broadcast_to(np.arange(batch.won.shape[1]) == seat, batch.won.shape)


def _in_group(report: str, grouping: Grouping, place: int, batch: Batch) -> Integers:
    inside: Integers = grouping.groups_of(batch.reports[report]) == place
    return inside


def _share_of_games(members: Callable[[Batch], Integers], batch: Batch) -> Terms:
    return np.ones_like(batch.decisions), members(batch)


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
