"""Changes that a designer makes by hand in the middle of a match. They raise no event."""

import re

from rulewright.dsl.diagnostics import CallError, suggest
from rulewright.dsl.model.manifest import Card, Field
from rulewright.dsl.model.types import (
    LARGEST_NUMBER,
    NUMBER,
    YES_NO,
    Type,
    WordType,
    includes_kind,
    spoken,
)
from rulewright.dsl.phrases import spaced
from rulewright.engine.compiler.layout import Piece, Place, is_pinned
from rulewright.engine.faults import fault_error
from rulewright.engine.machine import Machine
from rulewright.engine.stepping import Edit, FieldSet, Moved
from rulewright.engine.view.log import LogEntry
from rulewright.engine.view.wording import SPECTATOR, Wording
from rulewright.engine.vm import fields, making, zones
from rulewright.engine.vm.memory import THING, Head, Status, at, stock_of

BY_HAND = "By hand:"


def make_edit(machine: Machine, edit: Edit) -> LogEntry:
    """Raises a CallError if the edit names something that the game lacks. Its log line keeps every secret."""
    told = _set_field(machine, edit) if isinstance(edit, FieldSet) else _move(machine, edit)
    return LogEntry(f"{BY_HAND} {told}")


def holders_of(machine: Machine) -> dict[str, Piece]:
    """All that can have fields and zones in this match, by name."""
    pieces = (machine.layout.game_piece, *machine.seats, *machine.existing(machine.layout.components))
    return {piece.name: piece for piece in pieces}


def box_for(machine: Machine, piece: Piece) -> Place:
    layout = machine.layout
    return layout.places[at(layout.game_piece.value) + layout.boxes[piece.kind.name]]


def create_in_box(machine: Machine, card: Card) -> int | None:
    """A new one, if the rules can create it and there is room."""
    layout, words, fixed = machine.layout, machine.words, machine.fixed
    if card.kind.name not in layout.spares or not layout.game.can_multiply(card):
        return None
    stock, pattern = stock_of(fixed, at(layout.spares[card.kind.name][0].value)), layout.patterns[card]
    register = machine[Head.FP] + machine.program.widest_frame
    if making.create(words, fixed, register, pattern.value, 0, stock) != Status.RUNNING:
        return None
    zones.move(words, fixed, machine[register], THING + box_for(machine, pattern).address, zones.DRAWN)
    return machine[register]


def cells_of(machine: Machine, holder: Piece) -> dict[str, tuple[Field, int]]:
    """Each field that play can change, with its offset. A `per` field has one for each word: `tokens[red]`."""
    layout, cells = machine.layout, dict[str, tuple[Field, int]]()
    options = {option.field for option in layout.game.manifest.options.values()}
    built_in = [layout.game.start_player] if holder is layout.game_piece else []
    for field in (*holder.kind.fields.values(), *built_in):
        if field in layout.changing and field not in options:
            names = [f"{field.name}[{word}]" for word in field.per.members] if field.per else [field.name]
            cells |= {name: (field, layout.offsets[field] + n) for n, name in enumerate(names)}
    return cells


def cell_label(name: str, field: Field) -> str:
    return field.label + spaced(name.removeprefix(field.name)).replace("[", " (").replace("]", ")")


def places_for(machine: Machine, piece: Piece) -> dict[str, Place]:
    """Where a component can be put. Tiles stay on their board."""
    if not piece.card or machine.layout.game.manifest.board_of(piece.kind.name):
        return {}
    places = (place for holder in holders_of(machine).values() for place in machine.layout.places_of(holder))
    fitting = [place for place in places if place.zone.holds == piece.kind.name]
    return {place.name: place for place in (*fitting, box_for(machine, piece))}


def words_for(machine: Machine, type_: Type) -> dict[str, int]:
    """The values of any type but numbers, by name."""
    if type_ == YES_NO:
        return {"no": 0, "yes": 1}
    if isinstance(type_, WordType):
        return {"none": 0} | {word: machine.layout.words[word] for word in type_.members}
    pieces = (*machine.seats, *machine.existing(p for p in machine.layout.pieces.values() if p.card))
    return {"none": 0} | {
        piece.name: piece.value for piece in pieces if includes_kind(type_, piece.kind.name)
    }


def holder_named(machine: Machine, name: str) -> Piece:
    if name not in (holders := holders_of(machine)):
        raise CallError(f"There is nothing called `{name}`. {suggest(name, holders)}".strip())
    return holders[name]


def _set_field(machine: Machine, edit: FieldSet) -> str:
    holder = holder_named(machine, edit.holder)
    if edit.field not in (cells := cells_of(machine, holder)):
        hint = suggest(edit.field, cells) or "To change what is printed on a card, edit its file."
        raise CallError(f"`{edit.holder}` has no field `{edit.field}` that changes in play. {hint}")
    field, offset = cells[edit.field]
    word = _word(machine, edit.value, field.type)
    if is_pinned(field.type):
        fields.write_reference(machine.state, machine.fixed, holder.value + offset, word)
    else:
        fields.write_field(machine.state, holder.value + offset, word)
    public = Wording(machine, SPECTATOR)
    if not (public.knows(holder.value) and public.sees(field, holder.value)):
        return "something secret is changed."
    whose = "" if holder is machine.layout.game_piece else f"{public.label(holder.value)}'s "
    return f"{whose}{cell_label(edit.field, field)} is set to {public.show(word, field.type)}."


def _word(machine: Machine, text: str, type_: Type) -> int:
    if type_ == NUMBER:
        if re.fullmatch("-?[0-9]{1,10}", text) and abs(int(text)) <= LARGEST_NUMBER:
            return int(text)
        raise CallError(f"`{text}` is not a whole number within ±{LARGEST_NUMBER:,}.")
    if text not in (words := words_for(machine, type_)):
        raise CallError(f"`{text}` is not {spoken(type_)}. {suggest(text, words)}".strip())
    return words[text]


def _move(machine: Machine, edit: Moved) -> str:
    """The id of a card with no copies brings a new one."""
    card = machine.layout.game.catalogue.cards.get(edit.move)
    new = create_in_box(machine, card) if card and not card.copies else None
    piece = machine.layout.pieces[new] if new else holder_named(machine, edit.move)
    if edit.to not in (places := places_for(machine, piece)):
        raise CallError(f"`{edit.move}` cannot be put in `{edit.to}`. {suggest(edit.to, places)}".strip())
    place, public = places[edit.to], Wording(machine, SPECTATOR)
    label = public.label(piece.value)
    # On top, so that a designer can stack a deck.
    status = Status(
        zones.move(machine.state, machine.fixed, piece.value, THING + place.address, zones.TO_TOP)
    )
    if status == Status.INSIDE_ITSELF:
        raise CallError(f"`{edit.move}` cannot be put inside itself.")
    if status != Status.RUNNING:
        raise fault_error(machine, status)
    label = public.label(piece.value) if public.knows(piece.value) else label
    return f"{label} → {public.place(place)}"
