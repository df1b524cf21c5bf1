"""The order in which a viewer sees a zone's contents, and the ids by which they know copies of one card.

A copy's own number would let it be followed through a hidden zone. So each viewer numbers the copies that they know
of by where those lie now.
"""

from typing import Protocol

from rulewright.dsl.model.manifest import Card, Field
from rulewright.dsl.model.types import Thing
from rulewright.engine.compiler.layout import Layout, Piece, Place
from rulewright.engine.vm.memory import at


class Viewer(Protocol):
    """What one viewer can tell of a match, as a `Wording` says it."""

    layout: Layout

    def word(self, address: int) -> int: ...
    def card_of(self, thing: int) -> Card | None: ...
    def contents(self, place: Place) -> list[int]: ...
    def place_of(self, thing: int) -> Place | None: ...
    def is_tied(self, thing: int) -> bool: ...
    def knows(self, thing: int) -> bool: ...
    def owns(self, holder: int) -> bool: ...
    def sees(self, field: Field, holder: int) -> bool: ...


def arranged(place: Place, viewer: Viewer) -> list[int]:
    """The order within a shuffled layer is an accident of storage, and that of another's hand is their secret."""
    is_one_layer = place.zone.seen_by == "owner" and not viewer.owns(place.holder.value)
    things: list[int] = []
    known: list[int] = []
    for thing in viewer.contents(place):
        (known if viewer.knows(thing) else things).append(thing)
        if known and not is_one_layer and not viewer.is_tied(thing):
            things += _sorted(known, viewer)
            known.clear()
    return things + _sorted(known, viewer)


def _sorted(things: list[int], viewer: Viewer) -> list[int]:
    layout = viewer.layout

    def looks(thing: int) -> list[int]:
        piece = layout.pieces[thing]
        if not (layout.is_renumbered(piece) and (card := viewer.card_of(thing))):
            return [thing]
        fields = (
            f for f in piece.kind.fields.values() if f in layout.changing and not isinstance(f.type, Thing)
        )
        marks = [
            viewer.word(at(thing) + layout.offsets[field] + cell)
            for field in fields
            if viewer.sees(field, thing)
            for cell in range(len(field.per.members) if field.per else 1)
        ]
        if pattern := layout.patterns.get(card):
            face = at(thing) + layout.faces[piece.kind.name]
            return [pattern.value, viewer.word(face + 1), *marks, thing]
        return [layout.copies[card][0].value, *marks, thing]

    return sorted(things, key=looks) if len(things) > 1 else things


class CopyNumbers:
    """The match must stand still while it is in use."""

    def __init__(self, viewer: Viewer) -> None:
        self._viewer, self._layout = viewer, viewer.layout
        self._numbers: dict[Card, dict[Piece, int]] = {}
        self._positions: dict[Place, dict[int, int]] = {}

    def id_of(self, piece: Piece) -> str:
        """Of a copy, or a part of one. Those that the viewer does not know come last."""
        card = self._viewer.card_of(piece.value)
        assert card
        whole = card.whole or card
        if whole not in self._numbers:
            copies = self._layout.copies[whole]
            if whole in self._layout.patterns:
                copies = [p for p in self._layout.may_be(whole) if self._viewer.card_of(p.value) is whole]
            known = sorted((copy for copy in copies if self._viewer.knows(copy.value)), key=self._whereabouts)
            self._numbers[whole] = {c: n for n, c in enumerate(dict.fromkeys((*known, *copies)), 1)}
        number = self._numbers[whole][self._layout.copies[whole][piece.copy] if card.whole else piece]
        return card.id if number == whole.copies == 1 else f"{card.id}#{number}"

    def _whereabouts(self, piece: Piece) -> tuple[int, ...]:
        if not piece.card or not (place := self._viewer.place_of(piece.value)):
            return (piece.value,)
        if place not in self._positions:
            self._positions[place] = {thing: n for n, thing in enumerate(arranged(place, self._viewer))}
        zone = place.address - at(place.holder.value)
        return (*self._whereabouts(place.holder), zone, self._positions[place][piece.value])
