"""Sorts a game's reports into those that measure and those that group."""

from collections import Counter
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from rulewright.dsl.model.tree import EndGame, Routine, walk
from rulewright.dsl.model.types import NUMBER, PLAYER, YES_NO
from rulewright.engine import Simulation

IntArray = NDArray[np.int64]


@dataclass(frozen=True, eq=False)
class Grouping:
    """The answers that a report can give, as ids with their labels. Copies of a card are one answer."""

    labels: dict[str, str]
    sorted_words: IntArray
    group_of_word: IntArray

    def groups_of(self, words: IntArray) -> IntArray:
        return self.group_of_word[np.searchsorted(self.sorted_words, words)]


@dataclass(frozen=True)
class Reports:
    """A measure gives a number or a yes/no. A grouping gives a card, a player or a word."""

    measures: list[Routine]
    groupings: dict[str, Grouping]


@dataclass(frozen=True)
class Columns:
    """How to read a game's batches. `endings` has each ending's reason, and whether it leaves the game unfinished."""

    of_game: Reports
    of_player: Reports
    endings: list[tuple[str, bool]]
    # Whether some ending is won by a single player.
    has_sole_winner: bool = False


def columns_of(simulation: Simulation) -> Columns:
    of_game, of_player = (_reports_of(simulation, per_player=each) for each in (False, True))
    game = simulation.game.checked
    steps = walk((*(event.body for event in game.events.values()), *(hook.body for hook in game.hooks)))
    sole = any(isinstance(step, EndGame) and step.winners and step.winners.type == PLAYER for step in steps)
    return Columns(of_game, of_player, simulation.endings, sole)


def _reports_of(simulation: Simulation, *, per_player: bool) -> Reports:
    declared = simulation.game.checked.reports.values()
    reports = [report for report in declared if bool(report.parameters) == per_player]
    reports.sort(key=lambda report: (report.span.file.path, report.span.line))
    measures = [report for report in reports if report.result in (NUMBER, YES_NO)]
    return Reports(
        measures, {r.name: _grouping(simulation.answers_of(r)) for r in reports if r not in measures}
    )


def _grouping(answers: dict[int, tuple[str, str]]) -> Grouping:
    labels = dict(answers.values())
    uses = Counter(labels.values())
    labels = {id_: label if uses[label] == 1 else f"{label} ({id_})" for id_, label in labels.items()}
    places = {id_: place for place, id_ in enumerate(labels)}
    words = sorted(answers)
    return Grouping(labels, np.array(words), np.array([places[answers[word][0]] for word in words]))
