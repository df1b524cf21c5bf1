"""What is printed on each card, in the game's own words, from a match in which no rule has run."""

from collections.abc import Collection

from rulewright.dsl.model.manifest import Card, Field
from rulewright.dsl.wording.cards import texts_of
from rulewright.engine.compiler.layout import Piece
from rulewright.engine.game import Game, Settings
from rulewright.engine.match.editing import create_in_box
from rulewright.engine.view.views import Observer
from rulewright.engine.view.wording import ALL_SEEING, Wording
from rulewright.engine.vm.making import become


class PrintedCards:
    def __init__(self, game: Game, options: Settings) -> None:
        self._wording = Wording(game.laid_out(None, options), ALL_SEEING)
        self._start = self._wording.machine.snapshot()
        self._observer = Observer(self._wording)

    def label(self, card: Card) -> str:
        return self._wording.label(self._piece(card).value)

    def writing(self, card: Card, field: str) -> str:
        """Its name or text, or the words for its steps or effect."""
        return self._wording.writing(self._piece(card).value, field)

    def text(self, card: Card, with_usual: bool, apart: Collection[Field]) -> str:
        """Its own text. With none, its kind's `usual` one if that is wanted, and its rules but for those `apart`."""
        template = texts_of(self._wording.game).text(card, with_usual, apart)
        return self._wording.about(template, self._piece(card).value)

    def symbol(self, card: Card) -> str:
        """What stands for it on a board, if its kind says."""
        symbol = self._wording.game.symbols.get(card.kind)
        return self._wording.about(symbol, self._piece(card).value) if symbol else ""

    def fields(self, card: Card) -> dict[str, object]:
        """Every field: a number or a yes or no as it is, and any other in words."""
        views = self._observer.fields(self._piece(card))
        plain = {view.name: view.value if isinstance(view.value, int) else view.text for view in views}
        return {
            **plain,
            **{name: self.writing(card, name) for name, f in card.kind.fields.items() if f.is_writing},
        }

    def _piece(self, card: Card) -> Piece:
        machine, layout = self._wording.machine, self._wording.layout
        if layout.patterns:
            machine.restore(self._start)
        if card.copies:
            return layout.copies[card][0]
        # It has only a pattern, which another piece is given for the while.
        piece = layout.pieces[create_in_box(machine, card) or layout.all_of(card.kind.name)[0].value]
        become(machine.words, machine.fixed, piece.value, layout.patterns[card].value)
        return piece
