"""Sorts a game's reports into those that measure and those that group."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from rulewright.dsl.model.tree import EndGame, Routine, walk
from rulewright.dsl.model.types import NUMBER, PLAYER, YES_NO, Thing, WordType
from rulewright.dsl.phrases import spaced
from rulewright.engine.compiler.layout import Layout
from rulewright.engine.compiler.program import Program
from rulewright.engine.vm.memory import IntArray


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


def columns_of(program: Program) -> Columns:
    stopped = f"Stopped at the limit of {program.game.manifest.limits.decisions:,} decisions"
    of_game, of_player = (_reports_of(program.layout, per_player=each) for each in (False, True))
    game = program.game
    steps = walk((*(event.body for event in game.events.values()), *(hook.body for hook in game.hooks)))
    sole = any(isinstance(step, EndGame) and step.winners and step.winners.type == PLAYER for step in steps)
    return Columns(of_game, of_player, [(stopped, True), *program.endings], sole)


def _reports_of(layout: Layout, *, per_player: bool) -> Reports:
    reports = [report for report in layout.game.reports.values() if bool(report.parameters) == per_player]
    reports.sort(key=lambda report: (report.span.file.path, report.span.line))
    measures = [report for report in reports if report.result in (NUMBER, YES_NO)]
    return Reports(measures, {r.name: _grouping(r, layout) for r in reports if r not in measures})


def _grouping(report: Routine, layout: Layout) -> Grouping:
    answers: dict[int, tuple[str, str]] = {}
    match report.result:
        case WordType(members):
            answers = {layout.words[word]: (word, spaced(word)) for word in members}
        case Thing("player"):
            answers = {p.value: (p.name, f"Seat {n}") for n, p in enumerate(layout.players, 1)}
        case Thing(kind):
            pieces = (piece for piece in layout.pieces.values() if piece.kind.name == kind)
            answers = {piece.value: (piece.card.id, piece.card.name) for piece in pieces if piece.card}
    answers[0] = "none", "none"
    labels = dict(answers.values())
    uses = Counter(labels.values())
    labels = {id_: label if uses[label] == 1 else f"{label} ({id_})" for id_, label in labels.items()}
    places = {id_: place for place, id_ in enumerate(labels)}
    words = sorted(answers)
    return Grouping(labels, np.array(words), np.array([places[answers[word][0]] for word in words]))
