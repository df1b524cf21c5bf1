"""What one seat may know of a match. Screens, logs and agents are given this and nothing else."""

from dataclasses import dataclass
from weakref import WeakKeyDictionary

from rulewright.dsl.model import Field
from rulewright.dsl.phrases import spaced
from rulewright.dsl.tree import Call, Give, Local, Routine, Slot
from rulewright.dsl.types import NUMBER, YES_NO, ListOf, Thing, Type
from rulewright.engine.board_views import BoardView
from rulewright.engine.decisions import Decision
from rulewright.engine.lowering.layout import Layout, Piece, Place
from rulewright.engine.machine import Answer, Machine
from rulewright.engine.vm.memory import Head, Rec, at
from rulewright.engine.wording import Wording, stable_name

# A number, a yes or no, a word or an id; a list of them; or one for each word of a `per` field.
Plain = int | bool | str | None | tuple["Plain", ...] | dict[str, "Plain"]


@dataclass(frozen=True)
class FieldView:
    """A field, or a value that the table shows. `shown` is false for what a screen should leave out."""

    name: str
    label: str
    value: Plain
    text: str
    shown: bool
    explainable: bool = False


@dataclass(frozen=True)
class ThingView:
    """A component. One that the seat does not know has no id, and nothing but its kind."""

    id: str | None
    kind: str
    label: str
    text: str = ""
    fields: tuple[FieldView, ...] = ()
    zones: tuple["ZoneView", ...] = ()


@dataclass(frozen=True)
class ZoneView:
    name: str
    label: str
    things: tuple[ThingView, ...]
    shown: bool
    detailed: bool


@dataclass(frozen=True)
class PlayerView:
    id: str
    seat: int
    label: str
    out: bool
    fields: tuple[FieldView, ...]
    zones: tuple[ZoneView, ...]


@dataclass(frozen=True)
class Outcome:
    reason: str
    winners: tuple[int, ...]
    unfinished: bool


@dataclass(frozen=True)
class View:
    """`seat` is None for a spectator. `asked` are the seats at the present choice, answered or not."""

    seat: int | None
    phases: tuple[str, ...]
    start_player: int | None
    fields: tuple[FieldView, ...]
    zones: tuple[ZoneView, ...]
    boards: tuple[BoardView, ...]
    players: tuple[PlayerView, ...]
    referees: tuple[PlayerView, ...]
    asked: tuple[int, ...]
    decision: Decision | None
    log: tuple[str, ...]
    outcome: Outcome | None


# Printed numbers and words read the same to everyone in every match.
_PRINTED = WeakKeyDictionary[Layout, dict[tuple[Piece, Field], FieldView]]()


def phases_of(machine: Machine) -> tuple[str, ...]:
    """The phases that are under way, outermost first."""
    running = (machine.program.instructions[pc].within for pc, _ in machine.frames())
    routines = (getattr(within, "target", within) for within in running)
    return tuple(reversed([r.name for r in routines if isinstance(r, Routine) and r.form == "phase"]))


def outcome_of(machine: Machine) -> Outcome | None:
    if not machine[Head.ENDING]:
        return None
    reason, unfinished = machine.program.endings[machine[Head.ENDING] - 1]
    winners = tuple(
        seat + 1 for seat in range(machine[Head.PLAYER_COUNT]) if machine[Head.WINNERS] >> seat & 1
    )
    return Outcome(reason, winners, unfinished)


class Observer:
    """Builds the parts of a view. Given what is `offered`, it makes a brief one that still has those in full."""

    def __init__(self, wording: Wording, offered: set[str] | None = None) -> None:
        self.offered = offered
        self._printed = _PRINTED.setdefault(wording.layout, {})
        self.wording, self.machine, self.layout, self.game = (
            wording,
            wording.machine,
            wording.layout,
            wording.game,
        )
        self.table = self.game.manifest.table

    def seats(self) -> tuple[PlayerView, ...]:
        return tuple(
            PlayerView(
                p.name, seat, self.wording.label(p.value), self._is_out(p), self.fields(p), self.zones(p)
            )
            for seat, p in enumerate(self.machine.seats, 1)
        )

    def start_player(self) -> int | None:
        player = self.machine[at(self.layout.table.value) + self.layout.offsets[self.game.start_player]]
        return self.layout.players.index(self.layout.pieces[player]) + 1 if player else None

    def _is_out(self, player: Piece) -> bool:
        return bool(self.machine[at(player.value) + Rec.DORMANT])

    def zones(self, holder: Piece) -> tuple[ZoneView, ...]:
        return tuple(self._zone(place) for place in self.layout.places_of(holder))

    def _zone(self, place: Place) -> ZoneView:
        # The order within a shuffled layer is an accident of storage, which must not show.
        layers = self.machine.layers(place.address)
        things = [
            t for layer in layers for t in sorted(layer, key=lambda t: t if self.wording.knows(t) else 0)
        ]
        name = place.zone.name
        pieces = [self.layout.pieces[thing] for thing in things]
        set_aside = name in self.table.hide or name in self.table.piles
        named = set_aside and self.offered is not None and self.offered.isdisjoint(p.name for p in pieces)
        views = tuple(map(self._named if named else self._thing, pieces))
        return ZoneView(name, place.zone.label, views, name not in self.table.hide, name in self.table.detail)

    def _named(self, piece: Piece) -> ThingView:
        if not self.wording.knows(piece.value):
            return self._thing(piece)
        return ThingView(piece.name, piece.kind.name, self.wording.writing(piece.value, "name"))

    def _thing(self, piece: Piece) -> ThingView:
        label = self.wording.label(piece.value)
        if not self.wording.knows(piece.value):
            return ThingView(None, piece.kind.name, label)
        text = self.wording.writing(piece.value, "text")
        return ThingView(piece.name, piece.kind.name, label, text, self.fields(piece), self.zones(piece))

    def fields(self, piece: Piece) -> tuple[FieldView, ...]:
        visible = [
            f for f in piece.kind.fields.values() if not f.is_writing and self.wording.sees(f, piece.value)
        ]
        if self.offered is not None and self.game.manifest.board_of(piece.kind.name):
            visible = [field for field in visible if not isinstance(field.type, ListOf)]
        values = (self._value(piece, routine, shown) for routine, shown in self._values_of(piece).items())
        return (*(self._field(piece, field) for field in visible), *filter(None, values))

    def _field(self, piece: Piece, field: Field) -> FieldView:
        if field in self.layout.changing or isinstance(field.type, Thing | ListOf):
            return self._read(piece, field)
        if (piece, field) not in self._printed:
            self._printed[piece, field] = self._read(piece, field)
        return self._printed[piece, field]

    def _read(self, piece: Piece, field: Field) -> FieldView:
        changing = field in self.layout.changing
        words = self.machine.state if changing else self.machine.fixed
        address = at(piece.value) + self.layout.offsets[field]
        value: Plain
        if field.per:
            cells = {word: int(words[address + n]) for n, word in enumerate(field.per.members)}
            value = {word: self._plain(cell, field.type) for word, cell in cells.items()}
            texts = [
                f"{self.wording.show(cell, field.type)} {spaced(word)}"
                for word, cell in cells.items()
                if cell
            ]
            text = ", ".join(texts) or self.wording.show(0, field.type)
        else:
            value, text = (
                self._plain(int(words[address]), field.type),
                self.wording.show(int(words[address]), field.type),
            )
        is_option = piece is self.layout.table and field.name in self.game.manifest.options
        return FieldView(
            field.name,
            field.label,
            value,
            text,
            changing and not is_option and field.name not in self.table.hide,
        )

    def _values_of(self, piece: Piece) -> dict[Routine, bool]:
        """The values that the piece's label quotes, and those that the table shows for it."""
        about = [] if piece is self.layout.table else [Thing(piece.kind.name)]
        place = self.wording.place_of(piece.value) if piece.card else None
        label = (place and self.game.labels.get(place.zone)) or self.game.labels.get(piece.kind)
        found = {}
        for slot in (part for part in (label.pieces if label else ()) if isinstance(part, Slot)):
            match slot.formula.body:
                case (Give(value=Call(routine=routine, arguments=(Local(),))),):
                    found[routine] = False
        shown = (self.game.values[name] for name in self.table.show)
        return found | {routine: True for routine in shown if [p.type for p in routine.parameters] == about}

    def _value(self, piece: Piece, routine: Routine, shown: bool) -> FieldView | None:
        answer = self.wording.evaluate(routine, [piece.value] * len(routine.parameters))
        if answer is None:
            return None
        text = self.wording.show(answer, routine.result)
        return FieldView(
            routine.name, spaced(routine.name), self._plain(answer, routine.result), text, shown, True
        )

    def _plain(self, answer: Answer, type_: Type) -> Plain:
        if isinstance(type_, ListOf):
            items = answer if isinstance(answer, list) else self.machine.items(answer)
            return tuple(self._plain(item, type_.item) for item in items)
        assert isinstance(answer, int)
        if type_ in (NUMBER, YES_NO):
            return answer if type_ == NUMBER else bool(answer)
        return stable_name(self.machine, answer, type_) if answer and self.wording.knows(answer) else None
