"""The cards, moves and choices of a game, and the tables by which compiled code finds their notes."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

import numpy as np

from rulewright.dsl.model.manifest import Card
from rulewright.dsl.model.tree import Action, Question
from rulewright.dsl.model.types import Thing, WordType
from rulewright.engine.bots.experimenting.notebook import (
    ROLL_PLACES,
    CardNote,
    ChoiceNote,
    Lab,
    MoveNote,
    Note,
    SeatNote,
)
from rulewright.engine.bots.learned.survey import Survey
from rulewright.engine.compiler.liveness import DEAD, register_ceilings
from rulewright.engine.compiler.operands import NONE
from rulewright.engine.machine import Machine
from rulewright.engine.vm.memory import IS_ACTIVE, Pile, Rec, at
from rulewright.engine.vm.opcodes import TRAP, Op


@dataclass(frozen=True)
class Move:
    """A sort of answer. `where` is the choice or, for an action, the card or rule that offers it."""

    sort: Literal["action", "word", "accepting", "declining"]
    where: str
    name: str = ""

    @property
    def id(self) -> str:
        if self.sort == "action":
            return self.name if self.where == self.name else f"{self.where}.{self.name}"
        return f"{self.where}.{self.name or self.sort}"


class Subjects:
    """Threads can share one."""

    def __init__(self, start: Machine, survey: Survey) -> None:
        self.program = program = start.program
        game, layout = program.game, program.layout
        tiles = {board.zone.holds for board in game.manifest.boards.values()}
        self.cards = [c for c in game.catalogue.cards.values() if c.kind.name not in tiles and c.copies]
        rules = [
            (card, w) for (card, _), w in game.writings.items() if w.hooks or (w.steps and not card.whole)
        ]
        self.with_rules: set[Card] = {card.whole or card for card, _ in rules}
        self.questions = {site.question.name: site.question for site in program.sites}
        actions = {
            row: Move("action", hook.source, hook.target.name)
            for row, hook in program.hooks.items()
            if isinstance(hook.target, Action)
        }
        answers = (move for site in program.sites for move in _answers_to(site.question))
        self.moves = list(dict.fromkeys([*actions.values(), *answers]))

        self.card_width = CardNote.SEATS + SeatNote.WORDS * len(layout.players)
        sizes = (
            Note.JUDGED + len(layout.players),
            self.card_width * len(self.cards),
            len(MoveNote) * len(self.moves),
            len(ChoiceNote) * len(self.questions),
            ROLL_PLACES * len(layout.players),
        )
        ends = np.cumsum(sizes).tolist()
        self.first_card, self.first_move, self.first_choice, self.first_roll, self.words = ends
        self._move_notes = {move: self.first_move + len(MoveNote) * n for n, move in enumerate(self.moves)}

        self._lab = lab = [0] * len(program.fixed)
        lab[Lab.IS_COOPERATIVE], lab[Lab.JUDGES_WINS] = survey.is_cooperative, "payoff" not in game.aims
        lab[Lab.ROLLS], starters = self.first_roll, []
        for number, card in enumerate(self.cards):
            for piece in layout.copies[card]:
                lab[at(piece.value)] = self.first_card + self.card_width * number
                zone = start[at(piece.value) + Rec.ZONE]
                if start[at(piece.value) + Rec.OWNER] or program.fixed[zone + Pile.TRAITS] & IS_ACTIVE:
                    starters.append(piece.value)
        for row, move in actions.items():
            lab[row] = self._move_notes[move]
        lab[Lab.STARTERS] = self._added([len(starters), *starters])
        lab[Lab.SITES] = self._added(list(self._askings()))
        self.code = program.code.copy()
        lab[Lab.TRAPS] = self._added(
            list(self._traps({program.entries[w.steps] for _, w in rules if w.steps}))
        )
        lab[Lab.RETURN] = next(
            pc for pc, i in enumerate(program.instructions) if i.op is Op.RETURN and i.operands[0] == NONE
        )
        self.lab = np.array(lab, np.int64)

    def _added(self, words: list[int]) -> int:
        self._lab += words
        return len(self._lab) - len(words)

    def _askings(self) -> Iterator[int]:
        words, numbers = self.program.layout.words, {name: n for n, name in enumerate(self.questions)}
        for question in (site.question for site in self.program.sites):
            declining, *others = _answers_to(question)
            notes = [self._move_notes[move] for move in (declining, *others)]
            by_word = {words[m.name]: n for m, n in zip(others, notes[1:], strict=True) if m.sort == "word"}
            yield self._added(
                [
                    self.first_choice + len(ChoiceNote) * numbers[question.name],
                    notes[0],
                    0 if by_word else notes[-1],
                    *(by_word.get(word, notes[0]) for word in range(max(by_word, default=-1) + 1)),
                ]
            )

    def _traps(self, entries: set[int]) -> Iterator[int]:
        """It also sets them in the code."""
        idle, live, registers = self._added([0, 0, 0]), register_ceilings(self.program), []
        for pc, instruction in enumerate(self.program.instructions):
            if instruction.op in (Op.DRAW, Op.RANDOM):
                row = live[live[pc] + 1 :][: live[live[pc]]]
                registers = np.flatnonzero(row != DEAD).tolist()
            outcome = instruction.outcome if instruction.op is Op.RANDOM else None
            rolls_a_card = isinstance(outcome, Thing) and self.program.layout.is_component(outcome)
            if instruction.op in (Op.MOVE, Op.MOVE_ALL, Op.RANDOM) or pc in entries:
                self.code["op"][pc] += TRAP
                yield self._added([pc in entries, rolls_a_card, len(registers), *registers])
            else:
                yield idle


def _answers_to(question: Question) -> list[Move]:
    """Declining comes first. In a choice of several, finishing is no move of its own."""
    if question.several and not question.window:
        return [Move("accepting", question.name)]
    declining, words = Move("declining", question.name), question.item.type
    if question.source and isinstance(words, WordType):
        return [declining, *(Move("word", question.name, word) for word in words.members)]
    return [declining] if question.window else [declining, Move("accepting", question.name)]
