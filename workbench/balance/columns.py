"""Sorts a game's reports into those that measure and those that group."""

from collections import Counter
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from rulewright.dsl.model.manifest import DECK_LIST
from rulewright.dsl.model.tree import Routine
from rulewright.dsl.model.types import PLAYER
from rulewright.engine import Simulation
from rulewright.workbench.balance.outline import endings_of, reports_of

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
    has_decks: bool = False


def columns_of(simulation: Simulation) -> Columns:
    of_game, of_player = (_reports_of(simulation, per_player=each) for each in (False, True))
    game = simulation.game.checked
    sole = any(step.winners and step.winners.type == PLAYER for step in endings_of(game))
    has_decks = bool(game.manifest.decks) and DECK_LIST in of_player.groupings
    return Columns(of_game, of_player, simulation.endings, sole, has_decks)


def _reports_of(simulation: Simulation, *, per_player: bool) -> Reports:
    measures, groupings = reports_of(simulation.game.checked, per_player=per_player)
    return Reports(measures, {r.name: _grouping(simulation.answers_of(r)) for r in groupings})


def _grouping(answers: dict[int, tuple[str, str]]) -> Grouping:
    labels = dict(answers.values())
    uses = Counter(labels.values())
    labels = {id_: label if uses[label] == 1 else f"{label} ({id_})" for id_, label in labels.items()}
    places = {id_: place for place, id_ in enumerate(labels)}
    words = sorted(answers)
    return Grouping(labels, np.array(words), np.array([places[answers[word][0]] for word in words]))
