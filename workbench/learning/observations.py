"""Turns one seat's view into a row of numbers. It is given no match, so it has no secret to leak."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from rulewright.dsl.model.manifest import Kind
from rulewright.dsl.model.types import PLAYER, Thing, Type, WordType
from rulewright.engine import Game, View
from rulewright.engine.view.views import FieldView, Plain, ZoneView

Features = Iterator[tuple[str, int]]
# Rows of a place in the observation, and an amount to add there.
Cells = NDArray[np.int64]


@dataclass(frozen=True)
class Measure:
    """A field that can change, or a value that the table shows."""

    type: Type
    per: WordType | None
    can_be_unknown: bool


class Encoder:
    """`names` says what each number is. The game's rules and the number of seats alone fix them."""

    def __init__(self, game: Game, seats: int, words: Sequence[str]) -> None:
        self._game, self._layout = game.checked, game.program.layout
        self._seats = [piece.name for piece in self._layout.players[:seats]]
        self._numbers = {piece.name: n for n, piece in enumerate(self._layout.pieces.values())}
        self._measures = {name: self._measures_of(kind) for name, kind in self._game.manifest.kinds.items()}
        self.names = tuple(dict.fromkeys(self._all_names(words)))
        self._places = {name: place for place, name in enumerate(self.names)}
        # A zone in which nothing has changed comes back as the same object.
        self._zones: dict[tuple[str, str], tuple[ZoneView, Cells]] = {}

    def encode(self, view: View, taken: Sequence[str], picked: Sequence[str]) -> NDArray[np.float32]:
        """`taken` are the seat's words towards its next option, and `picked` those of its picks so far."""
        own = [*((f"taken={word}", 1) for word in taken), *((f"picked={word}", 1) for word in picked)]
        cells = [self._cells((*self._features(view), *own))]
        cells += [self._zone_cells("game", "game", zone) for zone in view.zones]
        for seat in (*view.players, *view.referees):
            cells += [self._zone_cells(seat.id, "player", zone) for zone in seat.zones]
        row, (places, amounts) = np.zeros(len(self.names), np.float32), np.concatenate(cells).T
        np.add.at(row, places, amounts.astype(np.float32))
        return row

    def _cells(self, features: Iterable[tuple[str, int]]) -> Cells:
        return np.array([(self._places[name], amount) for name, amount in features], np.int64)

    def _zone_cells(self, holder: str, kind: str, zone: ZoneView) -> Cells:
        kept = self._zones.get((holder, zone.name))
        if kept is None or kept[0] is not zone:
            kept = self._zones[holder, zone.name] = zone, self._cells(self._zone(holder, kind, zone))
        return kept[1]

    # What can be observed

    def _measures_of(self, kind: Kind) -> dict[str, Measure]:
        fields = (field for field in kind.fields.values() if field in self._layout.changing)
        found = {f.name: Measure(f.type, f.per, f.seen_by != "everyone") for f in fields if not f.is_writing}
        about = [] if kind.name == "game" else [Thing(kind.name)]
        for value in (self._game.values[name] for name in self._game.manifest.table.show):
            if [parameter.type for parameter in value.parameters] == about:
                found[value.name] = Measure(value.result, None, can_be_unknown=True)
        return found

    def _all_names(self, words: Sequence[str]) -> Iterator[str]:
        manifest = self._game.manifest
        for role in ("seat", "start_player", "asked", "out", "winner"):
            yield from (f"{role}={seat}" for seat in self._seats)
        yield from (f"phase={name}" for name, event in self._game.events.items() if event.form == "phase")
        yield from (f"choice={question.name}" for question in self._game.questions)
        yield from ("choice:least", "choice:most", "choice:picked")
        yield from (f"{role}={word}" for role in ("taken", "picked") for word in words)
        yield from self._names_of("game", manifest.game)
        for seat in self._seats:
            yield from self._names_of(seat, manifest.kinds["player"])
        for piece in self._layout.components:
            zones = [zone for zone in manifest.zones if zone.holds == piece.kind.name]
            yield from (f"{piece.name}:zone={zone.name}" for zone in zones)
            for per in dict.fromkeys(zone.per for zone in zones if zone.per != "game"):
                yield from self._names_for(f"{piece.name}:{'owner' if per == 'player' else 'on'}", Thing(per))
            yield f"{piece.name}:place"
            yield from self._names_of(piece.name, piece.kind)

    def _names_of(self, holder: str, kind: Kind) -> Iterator[str]:
        for zone in kind.zones:
            yield from (f"{holder}.{zone}:count", f"{holder}.{zone}:unseen")
        for name, measure in self._measures[kind.name].items():
            if measure.can_be_unknown:
                yield f"{holder}.{name}:known"
            for cell in [f"[{word}]" for word in measure.per.members] if measure.per else [""]:
                yield from self._names_for(f"{holder}.{name}{cell}", measure.type)

    def _names_for(self, name: str, type_: Type) -> list[str]:
        if isinstance(type_, WordType):
            return [f"{name}={word}" for word in type_.members]
        return [f"{name}={seat}" for seat in self._seats] if type_ == PLAYER else [name]

    # What is observed

    def _features(self, view: View) -> Features:
        """All but the zones."""
        seats = (*view.players, *view.referees)
        roles = {
            "seat": [view.seat],
            "start_player": [view.start_player],
            "asked": view.asked,
            "out": [seat.seat for seat in seats if seat.out],
            "winner": view.outcome.winners if view.outcome else (),
        }
        for role, holders in roles.items():
            yield from ((f"{role}={self._seats[seat - 1]}", 1) for seat in holders if seat)
        yield from ((f"phase={name}", 1) for name in view.phases)
        if decision := view.decision:
            yield from ((f"choice={decision.name}", 1), ("choice:picked", len(decision.picked)))
            yield from (("choice:least", decision.least), ("choice:most", decision.most))
        yield from self._fields("game", "game", view.fields)
        for seat in seats:
            yield from self._fields(seat.id, "player", seat.fields)

    def _fields(self, holder: str, kind: str, fields: Sequence[FieldView]) -> Features:
        for field in fields:
            if measure := self._measures[kind].get(field.name):
                if measure.can_be_unknown:
                    yield f"{holder}.{field.name}:known", 1
                yield from self._value(f"{holder}.{field.name}", field.value, measure.type)

    def _zone(self, holder: str, kind: str, zone: ZoneView) -> Features:
        yield f"{holder}.{zone.name}:count", len(zone.things)
        yield f"{holder}.{zone.name}:unseen", sum(thing.id is None for thing in zone.things)
        for place, thing in enumerate(zone.things, 1):
            if thing.id is None:
                continue
            yield from ((f"{thing.id}:zone={zone.name}", 1), (f"{thing.id}:place", place))
            if kind != "game":
                role = "owner" if kind == "player" else "on"
                yield from self._value(f"{thing.id}:{role}", holder, Thing(kind))
            yield from self._fields(thing.id, thing.kind, thing.fields)
            for inner in thing.zones:
                yield from self._zone(thing.id, thing.kind, inner)

    def _value(self, name: str, value: Plain, type_: Type) -> Features:
        match value:
            case dict():
                for word, cell in value.items():
                    yield from self._value(f"{name}[{word}]", cell, type_)
            case tuple():
                yield name, len(value)
            case str() if isinstance(type_, WordType) or type_ == PLAYER:
                yield f"{name}={value}", 1
            case str():
                yield name, self._numbers[value]
            case int():
                yield name, value
