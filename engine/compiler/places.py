"""Compiles getting at a field or a zone, with the guards that keep advice and labels to what a seat knows."""

from rulewright.dsl.model.manifest import Field
from rulewright.dsl.model.tree import Expression, FieldOf, ZoneOf
from rulewright.dsl.model.types import ListOf, Type
from rulewright.engine.compiler import expressions
from rulewright.engine.compiler.frame import Frame
from rulewright.engine.compiler.operands import MemoryOperand, Operand, constant, constant_in, shared, shifted
from rulewright.engine.vm.fields import IN_PRINT, TEST_BITS
from rulewright.engine.vm.memory import GAME, THING, WHOLE_ZONE, Pile, Seen, at
from rulewright.engine.vm.opcodes import Op


def field_code(offset: int, *, printed: bool) -> int:
    """Names a word of a record, for the instructions that test or add one."""
    return (offset << TEST_BITS) + IN_PRINT * printed


def guard(operand: Operand, type_: Type, frame: Frame) -> None:
    """Stops advice, and labels, from using a component that their seat has not seen."""
    if frame.pure and frame.layout.secrecy.is_hideable(type_):
        frame.emit(Op.PEEK, operand)


def _known_holder(holder: Expression | None, frame: Frame) -> Operand:
    """A face-down component's changing fields, or what lies on it, would tell which one it is."""
    if holder is None:
        return constant(GAME)
    guard(thing := expressions.value(holder, frame), holder.type, frame)
    return thing


def as_shared(cell: Operand) -> MemoryOperand | None:
    """The cell's word, if the cell is always the same one."""
    known = constant_in(cell)
    return shared(at(known)) if known and known >= THING else None


def word_in(cell: Operand, frame: Frame, target: int | None = None) -> Operand:
    """It is read into the target, or a new register, unless it is an operand as it stands."""
    if word := as_shared(cell):
        return word
    frame.emit(Op.GET, register := frame.take() if target is None else target, cell)
    return register


def cell_of(read: FieldOf, frame: Frame) -> tuple[MemoryOperand, Operand | None]:
    """The cell of a changing field, and its index if it has one."""
    holder, offset = _known_holder(read.holder, frame), frame.layout.offsets[read.field]
    if frame.pure and read.field.seen_by != "everyone":
        frame.emit(Op.PEEK_FIELD, holder, Seen[read.field.seen_by.upper()])
    if not (read.index and read.field.per):
        return shifted(holder, offset), None
    members, index = read.field.per.members, expressions.value(read.index, frame)
    if (word := frame.layout.word_names.get(constant_in(index) or 0)) in members:
        return shifted(holder, offset + members.index(word)), index
    cells = [members.index(word) if word in members else 0 for word in ("", *frame.layout.words)]
    frame.emit(Op.STEP_TO_WORD, moved := frame.take(), holder, index, frame.fixed.store(cells))
    return shifted(moved, offset), index


def printed_cell(holder: Operand, field: Field, frame: Frame) -> MemoryOperand:
    if field.kind in frame.layout.faces:
        frame.emit(Op.FACE, pattern := frame.take(), holder)
        holder = pattern
    return shifted(holder, frame.layout.offsets[field])


def read_field(target: int, read: FieldOf, frame: Frame) -> Operand:
    if read.holder and read.field not in frame.layout.changing:
        frame.emit(
            Op.GET_FIXED, target, printed_cell(expressions.value(read.holder, frame), read.field, frame)
        )
        return target
    guard(word := word_in(cell_of(read, frame)[0], frame, target), read.type, frame)
    return word


def zone_cell(zone: ZoneOf, frame: Frame, holding: Type | None = None) -> MemoryOperand:
    """`holding` says which kind's box is meant, if the zone is the box."""
    if zone.zone is frame.layout.game.box:
        item = holding.item if isinstance(holding, ListOf) else holding
        return constant(GAME + frame.layout.boxes.get(getattr(item, "kind", ""), 0))
    return shifted(_known_holder(zone.holder, frame), frame.layout.offsets[zone.zone])


def zone_word(zone: ZoneOf, word: Pile, frame: Frame, target: int | None = None) -> Operand:
    return word_in(shifted(zone_cell(zone, frame), word), frame, target)


def look_into(cell: Operand, zone: ZoneOf, frame: Frame) -> None:
    """Fails if it is a zone of none, or holds what the seat has not seen."""
    top = word_in(shifted(cell, Pile.TOP), frame)
    if frame.pure and zone.zone.seen_by != "everyone":
        frame.emit(Op.PEEK_ZONE, top)


def source_of(items: Expression, frame: Frame) -> Operand:
    """Any list, for an instruction that goes through all of it. No copy is made of a zone."""
    if not isinstance(items, ZoneOf):
        return expressions.value(items, frame)
    outer, frame.span = frame.span, items.span
    cell = zone_cell(items, frame)
    if frame.pure and items.zone.seen_by != "everyone":
        with frame.scope():
            look_into(cell, items, frame)
    frame.span = outer
    return shifted(cell, WHOLE_ZONE)
