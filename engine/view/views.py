"""What one seat may know of a match. Screens, logs and agents are given this and nothing else."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache

from rulewright.dsl.checking.reactions import paths_to_reactions
from rulewright.dsl.diagnostics import printable
from rulewright.dsl.model.built_ins import BuiltIn
from rulewright.dsl.model.game import CheckedGame
from rulewright.dsl.model.manifest import Field, Kind
from rulewright.dsl.model.tree import (
    Assign,
    Call,
    Constant,
    FieldOf,
    Give,
    Local,
    Operation,
    Routine,
    Template,
)
from rulewright.dsl.model.types import NUMBER, PLAYER, YES_NO, ListOf, Thing, Type
from rulewright.dsl.model.walking import walk
from rulewright.dsl.phrases import spaced
from rulewright.engine.compiler.layout import Piece, Place
from rulewright.engine.machine import Answer, Machine
from rulewright.engine.view.boards import BoardView, spaces_in_play
from rulewright.engine.view.cache import CachingWording
from rulewright.engine.view.copies import arranged
from rulewright.engine.view.options import Decision
from rulewright.engine.view.wording import Wording, hidden_label
from rulewright.engine.vm.memory import Head, Rec, at

# A number, a yes or no, a word or an id; a list of them; or one for each word of a `per` field.
Plain = int | bool | str | None | tuple["Plain", ...] | dict[str, "Plain"]
# A die's face is the number that the designer ends its label with.
LAST_NUMBER = re.compile(r"(?<!\S)[-−]?[0-9]+$")


@dataclass(frozen=True)
class FieldView:
    """A field, or a value that the table shows. `shown` is false for what a screen should leave out."""

    name: str
    label: str
    value: Plain
    text: str
    shown: bool
    explainable: bool = False
    # It holds nothing, no or zero. A component that the seat does not know has no value, but is there.
    blank: bool = False


@dataclass(frozen=True)
class ThingView:
    """A component. One that the seat does not know has no id, and nothing but its kind.

    If its text ends with a list of its parts, `parts` has the id and label of each, and `lead` the text before them.
    """

    id: str | None
    kind: str
    label: str
    text: str = ""
    fields: tuple[FieldView, ...] = ()
    zones: tuple["ZoneView", ...] = ()
    lead: str = ""
    parts: tuple[tuple[str, str], ...] = ()
    # The words that lead its label, such as one for a die that does not count.
    marks: tuple[str, ...] = ()


@dataclass(frozen=True)
class ZoneView:
    name: str
    label: str
    things: tuple[ThingView, ...]
    shown: bool
    detailed: bool
    # Whether only its owner sees it.
    private: bool = False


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


def phases_of(machine: Machine) -> tuple[str, ...]:
    """The phases that are under way, outermost first. Any that a reaction opens just to ask would give it away."""
    running = list(machine.running())
    spans = tuple(instruction.span for instruction in running)
    paths = paths_to_reactions(machine.layout.game)
    opened = max((len(path) - 1 for path in paths if path == spans[: len(path)]), default=0)
    routines = (getattr(step.within, "target", step.within) for step in running[opened:])
    return tuple(reversed([r.name for r in routines if isinstance(r, Routine) and r.form == "phase"]))


def outcome_of(machine: Machine) -> Outcome | None:
    if not machine[Head.ENDING]:
        return None
    reason, unfinished = machine.program.endings[machine[Head.ENDING] - 1]
    winners = tuple(
        seat + 1 for seat in range(machine[Head.PLAYER_COUNT]) if machine[Head.WINNERS] >> seat & 1
    )
    return Outcome(reason, winners, unfinished)


@cache
def _hidden(kind: str) -> ThingView:
    return ThingView(None, kind, hidden_label(kind))


@lru_cache(maxsize=8)
def _faces(game: CheckedGame) -> dict[str, Field]:
    """For each kind of die, the field that it is rolled into, unless a roll can put 0 there."""
    faces, with_zero = {}, set()
    for step in walk(game.bodies):
        match step:
            case Assign(target=FieldOf(field=face), value=Operation(name=BuiltIn.RANDOM, operands=sides)):
                faces[face.kind] = face
                if any(isinstance(side, Constant) and side.value == 0 for side in walk(sides)):
                    with_zero.add(face.kind)
    return {kind: faces[kind] for kind in game.manifest.table.dice if kind in faces.keys() - with_zero}


def _is_blank(value: Plain, answer: Answer) -> bool:
    return not (answer if value is None else value)


class Observer:
    """Builds the parts of a view. Given what is `offered`, it makes a brief one that still has those in full.

    What it caches must learn of the match only through its wording. The match must stand still meanwhile.
    """

    def __init__(self, wording: Wording, offered: set[int] | None = None) -> None:
        self.machine, self.layout, self.game = wording.machine, wording.layout, wording.game
        self.wording, self.brief = CachingWording(wording.machine, wording.viewer), offered is not None
        self.table = self.game.manifest.table
        if offered:
            self.wording.opened = {place.address for place in map(wording.place_of, offered) if place}

    def seats(self) -> tuple[PlayerView, ...]:
        return tuple(
            self.wording.cached(("seat", player, self.brief), self._seat, player, seat)
            for seat, player in enumerate(self.machine.seats, 1)
        )

    def _seat(self, player: Piece, seat: int) -> PlayerView:
        label, out = self.wording.label(player.value), bool(self.wording.word(at(player.value) + Rec.DORMANT))
        return PlayerView(player.name, seat, label, out, self.fields(player), self.zones(player))

    def start_player(self) -> int | None:
        player = self.machine[at(self.layout.game_piece.value) + self.layout.offsets[self.game.start_player]]
        return self.layout.players.index(self.layout.pieces[player]) + 1 if player else None

    def zones(self, holder: Piece) -> tuple[ZoneView, ...]:
        cached, places = self.wording.cached, self.layout.places_of(holder)
        return tuple([cached(("zone", place.address, self.brief), self._zone, place) for place in places])

    def _zone(self, place: Place) -> ZoneView:
        wording, name = self.wording, place.zone.name
        set_aside = name in self.table.hide or name in self.table.piles
        named = self.brief and set_aside and not wording.is_opened(place.address)
        show = self._named if named else self._known
        board = self.game.manifest.boards.get(name) if place.zone.per == "game" else None
        things = [
            show(thing) if wording.knows(thing) else _hidden(self.layout.pieces[thing].kind.name)
            for thing in (
                spaces_in_play(board, wording) if board and board.grows else arranged(place, wording)
            )
        ]
        shown, detailed = name not in self.table.hide, name in self.table.detail
        return ZoneView(name, place.zone.label, tuple(things), shown, detailed, place.zone.seen_by == "owner")

    def _named(self, thing: int) -> ThingView:
        return self.wording.cached(("name", thing), self._name, self.layout.pieces[thing])

    def _name(self, piece: Piece) -> ThingView:
        return ThingView(
            self.wording.id_of(piece.value), piece.kind.name, self.wording.writing(piece.value, "name")
        )

    def _known(self, thing: int) -> ThingView:
        return self.wording.cached(("thing", thing, self.brief), self._thing, self.layout.pieces[thing])

    def _thing(self, piece: Piece) -> ThingView:
        label, text = self.wording.label(piece.value), self.wording.writing(piece.value, "text")
        lead, parts = self.wording.listed_parts(piece)
        named = tuple((self.wording.id_of(part), self.wording.label(part)) for part in parts)
        id_, kind = self.wording.id_of(piece.value), piece.kind.name
        fields = (*self._provenance(piece), *self.fields(piece))
        face = _faces(self.game).get(kind) if kind in self.table.dice else None
        if face and any(field.name == face.name and field.blank for field in fields):
            label = LAST_NUMBER.sub("(not rolled)", label)
        return ThingView(
            id_, kind, label, text, fields, self.zones(piece), lead, named, self.wording.marks(piece)
        )

    def _provenance(self, piece: Piece) -> Iterator[FieldView]:
        """Whose it is, where its zone does not say, and what it was before it became a copy."""
        wording, thing = self.wording, piece.value
        if (place := wording.place_of(thing)) and place.zone.keeps_owner:
            owner = wording.word(at(thing) + Rec.OWNER)
            value, text = self._plain(owner, PLAYER), wording.show(owner, PLAYER)
            yield FieldView("owner", "owner", value, text, True, blank=not owner)
        if piece.kind.name in self.game.reprinted:
            original = self.layout.card_of(thing, wording.word, original=True)
            if original and original is not wording.card_of(thing):
                yield FieldView("id", "really", original.id, printable(original.name), True)

    def fields(self, piece: Piece) -> tuple[FieldView, ...]:
        wording, template = self.wording, self.wording.label_template(piece)
        fields = wording.cached(("fields", piece.kind, self.brief), self._fields_of, piece.kind)
        values = wording.cached(("values", piece.kind, template), self._values_of, piece.kind, template)
        return (
            *(self._field(piece, field, values) for field in fields if wording.sees(field, piece.value)),
            *filter(None, (self._value(piece, routine, shown) for routine, shown in values.items())),
        )

    def _fields_of(self, kind: Kind) -> list[Field]:
        no_lists = self.brief and self.game.manifest.board_of(kind.name)
        fields = (field for field in kind.fields.values() if not field.is_writing)
        return [field for field in fields if not (no_lists and isinstance(field.type, ListOf))]

    def _field(self, piece: Piece, field: Field, values: dict[Routine, bool]) -> FieldView:
        changing = field in self.layout.changing
        read = self.wording.word
        address = at(piece.value) + self.layout.offsets[field]
        value: Plain
        if field.per:
            cells = {word: read(address + n) for n, word in enumerate(field.per.members)}
            value = {word: self._plain(cell, field.type) for word, cell in cells.items()}
            texts = [
                f"{self.wording.show(cell, field.type)} {spaced(word)}"
                for word, cell in cells.items()
                if cell
            ]
            text, blank = ", ".join(texts) or self.wording.show(0, field.type), not any(value.values())
        else:
            cell = read(address) if changing else self.wording.printed(piece.value, field)
            value, text = self._plain(cell, field.type), self.wording.show(cell, field.type)
            blank = _is_blank(value, cell)
        is_option = piece is self.layout.game_piece and field.name in self.game.manifest.options
        shown = changing and not is_option and field.name not in self.table.hide
        if field.name in self.table.printed and not (changing or blank):
            shown = all(routine.name != field.name for routine in values)
        return FieldView(field.name, field.label, value, text, shown, blank=blank)

    def _values_of(self, kind: Kind, label: Template | None) -> dict[Routine, bool]:
        """The values that the label quotes, and those that the table shows for the kind."""
        about = [] if kind is self.game.manifest.game else [Thing(kind.name)]
        found = {}
        for slot in label.slots if label else ():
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
        value = self._plain(answer, routine.result)
        return FieldView(
            routine.name, spaced(routine.name), value, text, shown, True, _is_blank(value, answer)
        )

    def _plain(self, answer: Answer, type_: Type) -> Plain:
        if isinstance(type_, ListOf):
            items = answer if isinstance(answer, list) else self.wording.items(answer)
            return tuple(self._plain(item, type_.item) for item in items)
        assert isinstance(answer, int)
        if type_ in (NUMBER, YES_NO):
            return answer if type_ == NUMBER else bool(answer)
        return self.wording.id_of(answer, type_) if answer and self.wording.knows(answer) else None
