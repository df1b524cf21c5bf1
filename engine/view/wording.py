"""Puts a match's values into words, as one viewer knows them."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property, lru_cache

from rulewright.dsl.diagnostics import printable
from rulewright.dsl.model.built_ins import BuiltIn, Summary
from rulewright.dsl.model.manifest import Card, Field
from rulewright.dsl.model.tree import (
    ExpressionNode,
    FieldOf,
    Give,
    Local,
    Operation,
    Query,
    Routine,
    Slot,
    Template,
    Variable,
)
from rulewright.dsl.model.types import NUMBER, YES_NO, ListOf, Thing, Type, WordType
from rulewright.dsl.model.walking import walk
from rulewright.dsl.phrases import spaced
from rulewright.dsl.wording.cards import texts_of
from rulewright.engine.compiler.layout import Piece, Place
from rulewright.engine.faults import fault_error
from rulewright.engine.machine import Answer, Machine
from rulewright.engine.view.copies import CopyNumbers
from rulewright.engine.vm import lists
from rulewright.engine.vm.knowledge import EVERYONE
from rulewright.engine.vm.memory import IN_FIXED, Head, Pile, Rec, Status, at
from rulewright.engine.vm.seats import seat_bit

# A viewer is a seat's bit, or one of these.
ALL_SEEING = 0
SPECTATOR = 1 << 31

DEEPEST_QUOTING = 6
UNSEEN = "?"
# How many templates and formulas stay taken apart.
REMEMBERED = 4096
# Looking a member up in its enum costs more than the read that it is for.
KNOWN, ZONE, NEXT, TIED = map(int, (Rec.KNOWN, Rec.ZONE, Rec.NEXT, Rec.TIED))


def viewer_of(seat: int | None) -> int:
    return SPECTATOR if seat is None else 1 << (seat - 1)


def hidden_label(kind: str) -> str:
    return f"a hidden {spaced(kind)}"


class Wording:
    """`withheld` turns true once anything has been left out because the viewer does not know it.

    It learns of the match only through `word`, `is_among`, `_run` and `_copy_id`, which `CachingWording` relies on.
    """

    def __init__(self, machine: Machine, viewer: int) -> None:
        self.machine, self.viewer = machine, viewer
        self.game, self.layout = machine.program.game, machine.layout
        self.withheld = False
        self._depth = 0
        self._read: Callable[[int], int] = machine.state.item
        self.printed_word: Callable[[int], int] = machine.fixed.item

    def word(self, address: int) -> int:
        return self._read(address)

    def is_among(self, seats: int) -> bool:
        return seats & self.viewer == self.viewer

    def _run(self, routine: Routine, arguments: Sequence[int]) -> Answer | None:
        with self.machine.aside(routine, arguments, self.viewer):
            status = self.machine.run()
            if status == Status.PEEKED:
                self.withheld = True
                return None
            if status != Status.HALTED:
                raise fault_error(self.machine, status)
            return self.machine.answer(routine)

    def card_of(self, thing: int) -> Card | None:
        return self.layout.card_of(thing, self.word)

    def printed(self, thing: int, field: Field) -> int:
        card = self.card_of(thing) if field.kind in self.layout.faces else None
        record = at(self.layout.patterns[card].value if card else thing)
        return self.printed_word(record + self.layout.offsets[field])

    def items(self, word: int) -> list[int]:
        read, start = self.printed_word if word & IN_FIXED else self.word, lists.start(word)
        return list(map(read, range(start, start + lists.length(word))))

    def contents(self, place: Place) -> list[int]:
        things, thing = [], self.word(place.address + Pile.TOP)
        while thing:
            things.append(thing)
            thing = self.word(at(thing) + NEXT)
        return things

    def is_tied(self, thing: int) -> bool:
        """Whether it is shuffled together with the next one in its zone."""
        return bool(self.word(at(thing) + TIED))

    def knows(self, thing: int) -> bool:
        """A part is known with its card. Everyone knows what is not a component."""
        if (piece := self.layout.pieces.get(thing)) is None:
            return True
        if piece.card and piece.card.whole:
            thing = self.layout.copies[piece.card.whole][piece.copy].value
        if self.is_among(self.word(at(thing) + KNOWN)):
            return True
        self.withheld = True
        return False

    def sees_through(self, veil: int) -> bool:
        """A veil has a bit for each seat that does not know what a name holds."""
        if self.is_among(EVERYONE & ~veil):
            return True
        self.withheld = True
        return False

    def sees(self, field: Field, holder: int) -> bool:
        if field.seen_by == "owner":
            return self.owns(holder)
        return self.is_among(EVERYONE if field.seen_by == "everyone" else 0)

    def owns(self, holder: int) -> bool:
        return self.is_among(seat_bit(self.machine.fixed, self.word(at(holder) + Rec.OWNER)))

    def id_of(self, word: int, type_: Type | None = None) -> str:
        """What the viewer calls a value that they know. It is its stable name, but for the number of a copy."""
        if type_ and not (word and isinstance(type_, Thing)):
            return stable_name(self.machine, word, type_)
        piece = self.layout.pieces[word]
        return (
            self._copy_id(piece)
            if self.viewer != ALL_SEEING and self.layout.is_renumbered(piece)
            else piece.name
        )

    def _copy_id(self, piece: Piece) -> str:
        return self._copy_numbers.id_of(piece)

    @cached_property
    def _copy_numbers(self) -> CopyNumbers:
        # With a wording of its own, since what it passes over is not withheld from any text.
        return CopyNumbers(Wording(self.machine, self.viewer))

    def evaluate(self, routine: Routine, arguments: Sequence[int]) -> Answer | None:
        """What a pure routine gives, or None if that takes something that the viewer cannot see."""
        quoted = _quoted(routine)
        if isinstance(quoted, Local):
            word = arguments[0]
        elif quoted and arguments[0] and quoted.field not in self.layout.changing:
            word = self.printed(arguments[0], quoted.field)
        else:
            return self._run(routine, arguments)
        return self.items(word) if isinstance(quoted.type, ListOf) else word

    def render(self, template: Template, values: Mapping[Variable, int]) -> str:
        if self._depth > DEEPEST_QUOTING:
            return "…"
        self._depth += 1
        try:
            return printable(
                "".join([p if isinstance(p, str) else self._slot(p, values) for p in template.pieces])
            )
        finally:
            self._depth -= 1

    def _slot(self, slot: Slot, values: Mapping[Variable, int]) -> str:
        arguments = [values[variable] for variable in slot.formula.parameters]
        answer = self.evaluate(slot.formula, arguments) if self._knows_inputs(slot.formula, values) else None
        if answer is None:
            hidden = slot.formula.result
            return hidden_label(hidden.kind) if isinstance(hidden, Thing) and not slot.writing else UNSEEN
        if slot.writing and isinstance(answer, int):
            return self.writing(answer, slot.writing.name) if answer else ""
        return (
            f"{answer:+}"
            if slot.signed and slot.formula.result == NUMBER
            else self.show(answer, slot.formula.result)
        )

    def _knows_inputs(self, formula: Routine, values: Mapping[Variable, int]) -> bool:
        for name in formula.parameters:
            if (veil := self.layout.veils.get(name)) and not self.sees_through(values.get(veil, 0)):
                return False
            items = self.items(values[name]) if name in _lists_looked_into(formula) else ()
            if not (self.knows(values[name]) and all(map(self.knows, items))):
                return False
        return True

    def about(self, template: Template, thing: int) -> str:
        """Renders a template whose only variable is the thing."""
        return self.render(template, dict.fromkeys(template.variables, thing)).strip()

    def show(self, answer: Answer, type_: Type) -> str:
        if isinstance(type_, ListOf):
            items = answer if isinstance(answer, list) else self.items(answer)
            shown = [self.show(item, type_.item) for item in items]
            return ("; " if any(", " in text or "→" in text for text in shown) else ", ").join(
                shown
            ) or "nothing"
        assert isinstance(answer, int)
        if isinstance(type_, WordType):
            return spaced(self.layout.word_names[answer]) if answer else "none"
        if isinstance(type_, Thing):
            return self.label(answer) if answer else "none"
        if type_ == NUMBER:
            return str(answer)
        return ("yes" if answer else "no") if type_ == YES_NO else "none"

    def label(self, thing: int) -> str:
        piece = self.layout.pieces[thing]
        if not self.knows(thing):
            return hidden_label(piece.kind.name)
        template = self.label_template(piece)
        text = self.about(template, thing) if template and not self._is_referee(piece) else ""
        text = text if text not in ("", "none", UNSEEN) else self._plain_name(piece)
        text = " ".join((*self.marks(piece), text))
        alias = self.machine.aliases.get(thing) if self.viewer == ALL_SEEING else None
        return f"{text} ({alias})" if alias else text

    def marks(self, piece: Piece) -> tuple[str, ...]:
        """The words that lead a known component's label."""
        table = self.game.manifest.table
        if not (table.marks or table.crossed_out):
            return ()
        tests = (self.game.values[name] for name in table.crossed_out | table.marks)
        fitting = (test for test in tests if test.parameters[0].type == Thing(piece.kind.name))
        return tuple(spaced(test.name) for test in fitting if self.evaluate(test, [piece.value]))

    def label_template(self, piece: Piece) -> Template | None:
        place = self.place_of(piece.value) if piece.card else None
        return (place and self.game.labels.get(place.zone)) or self.game.labels.get(piece.kind)

    def _plain_name(self, piece: Piece) -> str:
        if card := self.card_of(piece.value):
            return printable(card.name)
        seat = self.layout.players.index(piece)
        referee = self.game.manifest.referees[seat - self.word(Head.PLAYER_COUNT) :][:1]
        return (
            spaced(referee[0]).capitalize() if self._is_referee(piece) and referee else f"Player {seat + 1}"
        )

    def _is_referee(self, piece: Piece) -> bool:
        return not piece.card and piece in self.layout.players[self.word(Head.PLAYER_COUNT) :]

    def writing(self, thing: int, field: str) -> str:
        """A card's name or text, or the words for its steps or effect. A kind's text stands in for a card's."""
        piece = self.layout.pieces[thing]
        if not self.knows(thing):
            return UNSEEN
        if field == "name" or (card := self.card_of(thing)) is None:
            return self._plain_name(piece)
        template = self._template_of(card, field)
        return self.about(template, thing) if template else ""

    def _template_of(self, card: Card, field: str) -> Template | None:
        return texts_of(self.game).template(card, card.kind.fields[field])

    def listed_parts(self, piece: Piece) -> tuple[str, list[int]]:
        """If a known card's text ends with a list of parts: the rest of its text, and the parts."""
        if not (card := self.card_of(piece.value)):
            return "", []
        written, added = texts_of(self.game).in_halves(card)
        if not (ending := _closing_list(written)):
            return "", []
        lead, kind, formula = ending
        if not ((listed := self.game.manifest.kinds.get(kind)) and listed.part):
            return "", []
        parts = self.evaluate(formula, [piece.value] * len(formula.parameters))
        if not (isinstance(parts, list) and parts and all(map(self.knows, parts))):
            return "", []
        rest = (self.about(half, piece.value).strip() for half in (lead, added))
        return " ".join(filter(None, rest)), parts

    def place_of(self, thing: int) -> Place | None:
        located = thing in self.layout.pieces and at(thing) < self.layout.records_end
        return self.layout.places.get(self.word(at(thing) + ZONE)) if located else None

    def place(self, place: Place) -> str:
        if place.holder is self.layout.game_piece:
            return place.zone.label
        holder = self.label(place.holder.value)
        return f"on {holder}" if place.holder.card else f"{holder}'s {place.zone.label}"


@lru_cache(REMEMBERED)
def _closing_list(template: Template) -> tuple[Template, str, Routine] | None:
    """If it ends with a list of things, full stop aside: what comes before, their kind, and what gives them."""
    match template.pieces:
        case (*lead, Slot(formula=Routine(result=ListOf(item=Thing(kind=kind))) as formula), str(end)) if (
            not end.strip(". \n")
        ):
            return Template(tuple(lead)), kind, formula
    return None


@lru_cache(REMEMBERED)
def _quoted(routine: Routine) -> Local | FieldOf | None:
    """What a formula gives, if that is only its one argument or a field of that."""
    match routine.body if routine.form == "formula" and len(routine.parameters) == 1 else ():
        case (Give(value=Local() | FieldOf(holder=Local()) as quoted),):
            return quoted
    return None


@lru_cache(REMEMBERED)
def _lists_looked_into(formula: Routine) -> set[Variable]:
    """The lists that it is given and does more with than show or count."""
    given = {variable for variable in formula.parameters if isinstance(variable.type, ListOf)}
    parts = list(walk(formula.body)) if given else []
    harmless = set()
    for part in parts:
        match part:
            case Give(value=ExpressionNode() as whole) | Operation(name=BuiltIn.EMPTY, operands=(whole,)):
                harmless.add(whole)
            case Query(mode=Summary.COUNT, loops=(loop,), where=None):
                harmless.add(loop.source)
    return given & {part.variable for part in parts if isinstance(part, Local) and part not in harmless}


def stable_name(machine: Machine, word: int, type_: Type) -> str:
    """What saves and scenarios call a value. It depends on no label, position or address."""
    if isinstance(type_, Thing | WordType):
        names = machine.layout.word_names
        return (
            "none"
            if not word
            else names[word]
            if isinstance(type_, WordType)
            else machine.layout.pieces[word].name
        )
    return ("yes" if word else "no") if type_ == YES_NO else str(word)
