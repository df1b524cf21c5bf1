"""Puts a match's values into words, as one viewer knows them."""

from collections.abc import Mapping, Sequence

from rulewright.dsl.diagnostics import printable
from rulewright.dsl.model import Field
from rulewright.dsl.phrases import spaced
from rulewright.dsl.tree import (
    Expression,
    FieldOf,
    Give,
    Local,
    Operation,
    Query,
    Routine,
    Slot,
    Template,
    Variable,
    walk,
)
from rulewright.dsl.types import NUMBER, YES_NO, ListOf, Thing, Type, Words
from rulewright.engine.faults import fault_error
from rulewright.engine.lowering.layout import Piece, Place
from rulewright.engine.machine import Answer, Machine
from rulewright.engine.vm.knowledge import audience, knows
from rulewright.engine.vm.memory import Head, Rec, Seen, Status, at, has_record

# A viewer is a seat's bit, or one of these.
ALL_SEEING = 0
SPECTATOR = 1 << 31

DEEPEST_QUOTING = 6
UNSEEN = "?"


def viewer_of(seat: int | None) -> int:
    return SPECTATOR if seat is None else 1 << (seat - 1)


class Wording:
    """`withheld` turns true once anything has been left out because the viewer does not know it."""

    def __init__(self, machine: Machine, viewer: int) -> None:
        self.machine, self.viewer = machine, viewer
        self.game, self.layout = machine.program.game, machine.layout
        self.withheld = False
        self._depth = 0

    def knows(self, thing: int) -> bool:
        """A part is known with its card."""
        piece = self.layout.pieces.get(thing)
        if piece and piece.card and piece.card.whole:
            thing = self.layout.copies[piece.card.whole][piece.copy].value
        known = knows(self.machine.state, self.machine.fixed, self.viewer, thing)
        self.withheld |= not known
        return known

    def sees(self, field: Field, holder: int) -> bool:
        seats = audience(self.machine.state, self.machine.fixed, holder, Seen[field.seen_by.upper()])
        return seats & self.viewer == self.viewer

    def evaluate(self, routine: Routine, arguments: Sequence[int]) -> Answer | None:
        """What a pure routine gives, or None if that takes something that the viewer cannot see."""
        match routine.body:
            case (Give(value=Local(type=type_)),) if routine.form == "formula" and len(arguments) == 1:
                return self.machine.items(arguments[0]) if isinstance(type_, ListOf) else arguments[0]
            case (Give(value=FieldOf(field=field, holder=Local(), type=type_)),) if (
                len(arguments) == 1
                and arguments[0]
                and routine.form == "formula"
                and field not in self.layout.changing
            ):
                word = int(self.machine.fixed[at(arguments[0]) + self.layout.offsets[field]])
                return self.machine.items(word) if isinstance(type_, ListOf) else word
        with self.machine.aside(routine, arguments, self.viewer):
            status = self.machine.run()
            if status == Status.PEEKED:
                self.withheld = True
                return None
            if status != Status.HALTED:
                raise fault_error(self.machine, status)
            return self.machine.answer(routine)

    def render(self, template: Template, values: Mapping[Variable, int]) -> str:
        if self._depth > DEEPEST_QUOTING:
            return "…"
        self._depth += 1
        try:
            return printable(
                "".join(p if isinstance(p, str) else self._slot(p, values) for p in template.pieces)
            )
        finally:
            self._depth -= 1

    def _slot(self, slot: Slot, values: Mapping[Variable, int]) -> str:
        arguments = [values[variable] for variable in slot.formula.parameters]
        looked_at = [item for v in _lists_looked_into(slot.formula) for item in self.machine.items(values[v])]
        answer = (
            self.evaluate(slot.formula, arguments) if all(map(self.knows, arguments + looked_at)) else None
        )
        if answer is None:
            hidden = slot.formula.result
            return (
                f"a hidden {spaced(hidden.kind)}"
                if isinstance(hidden, Thing) and not slot.writing
                else UNSEEN
            )
        if slot.writing and isinstance(answer, int):
            return self.writing(answer, slot.writing.name) if answer else ""
        return (
            f"{answer:+}"
            if slot.signed and slot.formula.result == NUMBER
            else self.show(answer, slot.formula.result)
        )

    def about(self, template: Template, thing: int) -> str:
        """Renders a template whose only variable is the thing."""
        slots = (piece for piece in template.pieces if isinstance(piece, Slot))
        return self.render(template, {v: thing for slot in slots for v in slot.formula.parameters}).strip()

    def show(self, answer: Answer, type_: Type) -> str:
        if isinstance(type_, ListOf):
            items = answer if isinstance(answer, list) else self.machine.items(answer)
            shown = [self.show(item, type_.item) for item in items]
            return ("; " if any(", " in text or "→" in text for text in shown) else ", ").join(
                shown
            ) or "nothing"
        assert isinstance(answer, int)
        if type_ == YES_NO:
            return "yes" if answer else "no"
        if isinstance(type_, Words) and answer:
            return spaced(self.layout.word_names[answer])
        if isinstance(type_, Thing) and answer:
            return self.label(answer)
        return str(answer) if type_ == NUMBER else "none"

    def label(self, thing: int) -> str:
        piece = self.layout.pieces[thing]
        if not self.knows(thing):
            return f"a hidden {spaced(piece.kind.name)}"
        place = self.place_of(thing)
        template = (place and self.game.labels.get(place.zone)) or self.game.labels.get(piece.kind)
        text = self.about(template, thing) if template and not self._is_referee(piece) else ""
        text = text if text not in ("", "none", UNSEEN) else self._plain_name(piece)
        alias = self.machine.aliases.get(thing) if self.viewer == ALL_SEEING else None
        return f"{text} ({alias})" if alias else text

    def _plain_name(self, piece: Piece) -> str:
        if piece.card:
            return printable(piece.card.name)
        seat = self.layout.players.index(piece)
        referee = self.game.manifest.referees[seat - self.machine[Head.PLAYER_COUNT] :][:1]
        return (
            spaced(referee[0]).capitalize() if self._is_referee(piece) and referee else f"Player {seat + 1}"
        )

    def _is_referee(self, piece: Piece) -> bool:
        return piece in self.layout.players[self.machine[Head.PLAYER_COUNT] :]

    def writing(self, thing: int, field: str) -> str:
        """A card's name or text, or the words for its steps or effect. A kind's text stands in for a card's."""
        piece = self.layout.pieces[thing]
        if not self.knows(thing):
            return UNSEEN
        if field == "name" or piece.card is None:
            return self._plain_name(piece)
        if written := self.game.writings.get((piece.card, piece.kind.fields[field])):
            return self.about(written.wording, thing)
        if field == "text" and (template := self.game.texts.get(piece.kind)):
            return self.about(template, thing)
        return self.writing(thing, "effect") if field == "text" and "effect" in piece.kind.fields else ""

    def place_of(self, thing: int) -> Place | None:
        located = has_record(self.machine.fixed, thing)
        return self.layout.places.get(self.machine[at(thing) + Rec.ZONE]) if located else None

    def place(self, place: Place) -> str:
        if place.holder is self.layout.table:
            return place.zone.label
        holder = self.label(place.holder.value)
        return f"on {holder}" if place.holder.card else f"{holder}'s {place.zone.label}"


def _lists_looked_into(formula: Routine) -> set[Variable]:
    """The lists that it is given and does more with than show or count."""
    lists = {variable for variable in formula.parameters if isinstance(variable.type, ListOf)}
    parts = list(walk(formula.body)) if lists else []
    harmless = set()
    for part in parts:
        match part:
            case Give(value=Expression() as whole) | Operation(name="empty", operands=(whole,)):
                harmless.add(whole)
            case Query(mode="count", loops=(loop,), where=None):
                harmless.add(loop.source)
    return lists & {part.variable for part in parts if isinstance(part, Local) and part not in harmless}


def stable_name(machine: Machine, word: int, type_: Type) -> str:
    """What saves and scenarios call a value. It depends on no label, position or address."""
    if isinstance(type_, Thing | Words):
        names = machine.layout.word_names
        return (
            "none"
            if not word
            else names[word]
            if isinstance(type_, Words)
            else machine.layout.pieces[word].name
        )
    return ("yes" if word else "no") if type_ == YES_NO else str(word)
