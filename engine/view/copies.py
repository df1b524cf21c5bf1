"""The order in which a viewer sees a zone's contents, and the ids by which they know copies of one card.

A copy's own number would let it be followed through a hidden zone. So each viewer numbers the copies that they know
of by where those lie now.
"""

from typing import TYPE_CHECKING

from rulewright.dsl.model.manifest import Card
from rulewright.dsl.model.types import Thing
from rulewright.engine.compiler.layout import Piece, Place
from rulewright.engine.vm.memory import at

if TYPE_CHECKING:
    from rulewright.engine.view.wording import Wording


def arranged(place: Place, wording: "Wording") -> list[int]:
    """The order within a shuffled layer is an accident of storage, and that of another's hand is their secret."""
    is_one_layer = place.zone.seen_by == "owner" and not wording.owns(place.holder.value)
    things: list[int] = []
    known: list[int] = []
    for thing in wording.contents(place):
        (known if wording.knows(thing) else things).append(thing)
        if known and not is_one_layer and not wording.is_tied(thing):
            things += _sorted(known, wording)
            known.clear()
    return things + _sorted(known, wording)


def _sorted(things: list[int], wording: "Wording") -> list[int]:
    layout = wording.layout

    def looks(thing: int) -> list[int]:
        piece = layout.pieces[thing]
        if not (piece.card and layout.is_renumbered(piece)):
            return [thing]
        fields = (
            f for f in piece.kind.fields.values() if f in layout.changing and not isinstance(f.type, Thing)
        )
        marks = [
            wording.word(at(thing) + layout.offsets[field] + cell)
            for field in fields
            if wording.sees(field, thing)
            for cell in range(len(field.per.members) if field.per else 1)
        ]
        return [layout.copies[piece.card][0].value, *marks, thing]

    return sorted(things, key=looks) if len(things) > 1 else things


class CopyNumbers:
    """The match must stand still while it is in use."""

    def __init__(self, wording: "Wording") -> None:
        self._wording, self._layout = wording, wording.layout
        self._numbers: dict[Card, dict[int, int]] = {}
        self._positions: dict[Place, dict[int, int]] = {}

    def id_of(self, piece: Piece) -> str:
        """Of a copy, or a part of one. Those that the viewer does not know come last."""
        assert piece.card
        whole = piece.card.whole or piece.card
        if whole not in self._numbers:
            copies = self._layout.copies[whole]
            known = sorted(
                (copy for copy in copies if self._wording.knows(copy.value)), key=self._whereabouts
            )
            self._numbers[whole] = {c.copy: n for n, c in enumerate(dict.fromkeys((*known, *copies)), 1)}
        return f"{piece.card.id}#{self._numbers[whole][piece.copy]}"

    def _whereabouts(self, piece: Piece) -> tuple[int, ...]:
        if not piece.card or not (place := self._wording.place_of(piece.value)):
            return (piece.value,)
        if place not in self._positions:
            self._positions[place] = {thing: n for n, thing in enumerate(arranged(place, self._wording))}
        zone = place.address - at(place.holder.value)
        return (*self._whereabouts(place.holder), zone, self._positions[place][piece.value])
