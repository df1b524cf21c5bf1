"""A close look at the fields of one player or component, or of the game, as a seat knows them."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from rulewright.dsl.diagnostics import printable
from rulewright.dsl.model.manifest import Field
from rulewright.dsl.model.types import NUMBER, Thing
from rulewright.engine.compiler.layout import Piece, Place
from rulewright.engine.game import Match
from rulewright.engine.match.editing import (
    cell_label,
    cells_of,
    holder_named,
    holders_of,
    places_for,
    words_for,
)
from rulewright.engine.match.progress import IllegalChoice
from rulewright.engine.view.views import Observer
from rulewright.engine.view.wording import Wording, viewer_of
from rulewright.engine.vm.memory import at

MOST_CHANGES = 5
FURTHEST_BACK = 150


@dataclass(frozen=True)
class Cell:
    """`words` are what it can be set to, or None for any number. `now` is None if the seat does not know it."""

    label: str
    words: list[str] | None
    now: str | None


@dataclass(frozen=True)
class Editable:
    """The fields that an edit can set, the zones that it can move to, and by kind all that could be edited instead.

    All go by the seat's ids. Each zone comes with its label, and `labels` has those of players and components.
    """

    fields: dict[str, Cell]
    zones: list[tuple[str, str]]
    kinds: dict[str, list[str]]
    labels: dict[str, str]


@dataclass(frozen=True)
class Change:
    """`log` is what the seat read at the time."""

    before: str
    after: str
    log: tuple[str, ...]


@dataclass(frozen=True)
class FieldHistory:
    """`about` is the designer's text. `changes` are the latest, newest first, or None if play never changes it."""

    about: str
    changes: list[Change] | None


def editable(match: Match, seat: int | None, id_: str) -> Editable:
    machine, wording = match.machine, Wording(match.machine, viewer_of(seat))
    holder, names = holder_named(machine, match.true_id(id_, seat)), _Names(wording)
    kinds: dict[str, list[str]] = {}
    for piece in holders_of(machine).values():
        kinds.setdefault(piece.kind.name, [])
    for piece in (piece for piece in names.listed if piece.kind.name in kinds):
        kinds[piece.kind.name].append(names.ids[piece])
    cells = {name: _cell(names, holder, name, *cell) for name, cell in cells_of(machine, holder).items()}
    zones = [
        names.of_place(place) for place in places_for(machine, holder).values() if place.holder in names.ids
    ]
    components = {id_ for piece, id_ in names.ids.items() if piece.card}
    zones.sort(key=lambda zone: (zone[0].partition(".")[0] in components, "." in zone[0], zone[1].casefold()))
    return Editable(cells, zones, {kind: ids for kind, ids in kinds.items() if ids}, names.labels)


class _Names:
    """Players, and then components by name and place. One that the seat does not know has only its printed name.

    It is left out if its kind is ever created, destroyed or copied, as the list would then tell what became of it.
    """

    def __init__(self, wording: Wording) -> None:
        self.wording, machine, layout = wording, wording.machine, wording.layout
        others = [layout.game_piece, *machine.seats]
        changeable = {*layout.mortal, *layout.faces}
        things = [
            piece
            for piece in machine.existing(piece for piece in layout.pieces.values() if piece.card)
            if wording.knows(piece.value) or piece.kind.name not in changeable
        ]
        self.ids = {piece: piece.name for piece in others} | {p: wording.id_of(p.value) for p in things}
        told = {piece: f"{self._name(piece)} ({self._place(piece)})" for piece in things}
        things.sort(key=lambda piece: (told[piece].casefold(), len(self.ids[piece]), self.ids[piece]))
        self.listed = [*others, *things]
        self.labels = {piece.name: wording.label(piece.value) for piece in others[1:]}
        alike, seen = Counter(told.values()), Counter[str]()
        for piece in things:
            seen[text := told[piece]] += 1
            self.labels[self.ids[piece]] = (
                f"{text}, {seen[text]} of {alike[text]}" if alike[text] > 1 else text
            )

    def _name(self, piece: Piece) -> str:
        assert piece.card
        known = self.wording.knows(piece.value)
        return self.wording.label(piece.value) if known else printable((piece.card.whole or piece.card).name)

    def _place(self, piece: Piece) -> str:
        if not self.wording.knows(piece.value):
            return "unseen"
        if piece.card and piece.card.whole:
            return f"on {printable(piece.card.whole.name)}"
        place = self.wording.place_of(piece.value)
        return self.wording.place(place) if place else "nowhere"

    def of_place(self, place: Place) -> tuple[str, str]:
        holder = place.holder
        if not holder.card:
            return place.name, self.wording.place(place)
        return f"{self.ids[holder]}.{place.zone.name}", f"{self.labels[self.ids[holder]]}: {place.zone.label}"


def _cell(names: _Names, holder: Piece, name: str, field: Field, offset: int) -> Cell:
    wording, label = names.wording, cell_label(name, field)
    word = wording.word(at(holder.value) + offset)
    seen = wording.knows(holder.value) and wording.sees(field, holder.value)
    if field.type == NUMBER:
        return Cell(label, None, str(word) if seen else None)
    now = wording.id_of(word, field.type) if seen and wording.knows(word) else None
    words = words_for(wording.machine, field.type)
    if not isinstance(field.type, Thing):
        return Cell(label, list(words), now)
    return Cell(label, ["none", *(names.ids[piece] for piece in names.listed if piece.name in words)], now)


def field_history(match: Match, seat: int | None, id_: str, name: str) -> FieldHistory:
    """Of a field that is in the seat's view."""
    holder = holder_named(match.machine, match.true_id(id_, seat))
    field = holder.kind.fields[name]
    if field not in match.machine.layout.changing:
        return FieldHistory(field.text, None)
    return FieldHistory(field.text, list(islice(_changes(match, seat, holder, name), MOST_CHANGES)))


def _changes(match: Match, seat: int | None, holder: Piece, name: str) -> Iterator[Change]:
    """Only as far back as the seat could see the field."""
    earlier, log, after = match.clone(), match.log(seat), _as_seen(match, seat, holder, name)
    for _ in range(FURTHEST_BACK):
        later = earlier.clone()
        try:
            earlier.undo()
        except IllegalChoice:
            return
        if earlier.game is not match.game:
            return
        before = _as_seen(earlier, seat, holder, name)
        if before is None or after is None:
            return
        if before != after:
            yield Change(before, after, log[len(earlier.log(seat)) : len(later.log(seat))])
        after = before


def _as_seen(match: Match, seat: int | None, holder: Piece, name: str) -> str | None:
    wording = Wording(match.machine, viewer_of(seat))
    fields = Observer(wording).fields(holder) if wording.knows(holder.value) else ()
    return next((field.text for field in fields if field.name == name), None)
