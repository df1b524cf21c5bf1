"""Compiles a condition as a jump that depends on it."""

from collections.abc import Iterable, Sequence

from rulewright.dsl.model.built_ins import BuiltIn
from rulewright.dsl.model.manifest import Card
from rulewright.dsl.model.tree import Constant, Expression, Includes, Operation, Routine, ZoneOf
from rulewright.dsl.model.types import Type
from rulewright.engine.compiler import expressions, making, places, queries
from rulewright.engine.compiler.fixed_data import INCLUDES
from rulewright.engine.compiler.frame import Frame
from rulewright.engine.compiler.marks import Label
from rulewright.engine.compiler.operands import NONE, Operand, constant, shifted
from rulewright.engine.vm.fields import EQUAL, GREATER, LESS
from rulewright.engine.vm.memory import THING, Rec
from rulewright.engine.vm.opcodes import Op


def require(tests: Iterable[Expression], otherwise: Label, frame: Frame) -> None:
    for test in tests:
        branch(test, False, otherwise, frame)


def branch(test: Expression, when: bool, target: Label, frame: Frame) -> None:
    """Jumps if the test comes out as `when`, and otherwise goes on."""
    with frame.scope(test.span):
        if (word := expressions.known(test, frame)) is not None:
            frame.emit(Op.JUMP if bool(word) == when else None, target)
            return
        if designs := making.tested_designs(test, frame):
            _branch_on_copy(*designs, when, target, frame)
            return
        if any(rewrite.branch(test, when, target, frame) for rewrite in frame.rewrites if rewrite.branch):
            return
        match test:
            case Operation(name=BuiltIn.NOT):
                branch(test.operands[0], not when, target, frame)
            case Operation(name=BuiltIn.AND | BuiltIn.OR, operands=(first, second)):
                settles = test.name == BuiltIn.OR
                skip = Label()
                branch(first, settles, target if when == settles else skip, frame)
                branch(second, when, target, frame)
                frame.place(skip)
            case Operation(name=BuiltIn.IS, operands=sides):
                frame.emit(Op.IF_EQUAL if when else Op.IF_UNEQUAL, *_values(sides, frame), target)
            case Operation(name=BuiltIn.COPY_OF, operands=(thing, *others)):
                _branch_on_copy(thing, others, when, target, frame)
            case Operation(name=BuiltIn.IS_KIND, operands=(thing, example)):
                branch_on_kind(expressions.value(thing, frame), example.type, when, target, frame)
            case Operation(name=BuiltIn.SAME_DESIGN, operands=sides):
                making.branch_on_likeness(sides, when, target, frame)
            case Operation(name=BuiltIn.LESS | BuiltIn.AT_LEAST, operands=sides):
                op = Op.IF_LESS if (test.name is BuiltIn.LESS) == when else Op.IF_NOT_LESS
                frame.emit(op, *_values(sides, frame), target)
            case Operation(name=BuiltIn.GREATER | BuiltIn.AT_MOST, operands=sides):
                op = Op.IF_LESS if (test.name is BuiltIn.GREATER) == when else Op.IF_NOT_LESS
                frame.emit(op, *reversed(_values(sides, frame)), target)
            case Operation(name=BuiltIn.IN, operands=(item, ZoneOf() as zone)):
                _branch_on_place(item, zone, when, target, frame)
            case Operation(name=BuiltIn.IN, operands=(item, items)):
                _branch_on_member(item, items, when, target, frame)
            case Operation(name=BuiltIn.EMPTY, operands=(items,)):
                count = frame.take()
                with frame.freeing_lists():
                    length = queries.count_of(count, items, frame)
                frame.emit(Op.IF_EQUAL if when else Op.IF_UNEQUAL, length, NONE, target)
            case Includes(event=None):
                blank = constant(frame.fixed.steps_entry(None))
                op = Op.IF_UNEQUAL if when else Op.IF_EQUAL
                frame.emit(op, expressions.value(test.steps, frame), blank, target)
            case Includes(event=Routine() as event):
                frame.emit(
                    Op.LOAD_FIXED,
                    events := frame.take(),
                    shifted(expressions.value(test.steps, frame), INCLUDES),
                )
                frame.emit(Op.IF_IN, constant(frame.fixed.event_numbers[event]), events, target, when)
            case _:
                frame.emit(
                    Op.IF_UNEQUAL if when else Op.IF_EQUAL, expressions.value(test, frame), NONE, target
                )


def _values(sides: Sequence[Expression], frame: Frame) -> list[Operand]:
    return [expressions.value(side, frame) for side in sides]


def _branch_on_member(item: Expression, items: Expression, when: bool, target: Label, frame: Frame) -> None:
    """The list is freed before it is searched. Nothing can write over it in between."""
    with frame.freeing_lists():
        listed, sought = _values((items, item), frame)
    frame.emit(Op.IF_IN, sought, listed, target, when)


def _branch_on_copy(
    thing: Expression, others: Sequence[Expression], when: bool, target: Label, frame: Frame
) -> None:
    """A card's copies lie side by side, so each card is a range of addresses, unless designs can change."""
    operand, done = expressions.value(thing, frame), Label()
    found = target if when else done
    for other in others:
        if not (isinstance(other, Constant) and isinstance(other.value, Card)):
            frame.emit(Op.IF_EQUAL, operand, expressions.value(other, frame), found)
        elif pattern := frame.layout.patterns.get(other.value):
            with frame.scope():
                frame.emit(Op.FACE, face := frame.take(), operand)
                frame.emit(Op.IF_EQUAL, face, constant(pattern.value), found)
        elif copies := frame.layout.copies[other.value]:
            frame.emit(Op.IF_LESS, operand, constant(copies[0].value), below := Label())
            frame.emit(Op.IF_LESS, operand, constant(copies[-1].value + 1), found)
            frame.place(below)
    frame.emit(None if when else Op.JUMP, target)
    frame.place(done)


def branch_on_kind(thing: Operand, type_: Type, when: bool, target: Label, frame: Frame) -> None:
    done = Label()
    for run in frame.layout.runs_of(type_):
        frame.emit(Op.IF_LESS, thing, constant(run.start), done if when else target)
        frame.emit(Op.IF_LESS, thing, constant(run.stop), target if when else done)
    frame.emit(None if when else Op.JUMP, target)
    frame.place(done)


def _branch_on_place(item: Expression, zone: ZoneOf, when: bool, target: Label, frame: Frame) -> None:
    thing, done = expressions.value(item, frame), Label()
    frame.emit(Op.IF_EQUAL, thing, NONE, done if when else target)
    cell = places.zone_cell(zone, frame, item.type)
    if zone.zone is frame.layout.game.box:
        places.guard(thing, item.type, frame)
    else:
        places.look_into(cell, zone, frame)
    test = places.field_code(Rec.ZONE, printed=False) + (EQUAL if when else LESS | GREATER)
    frame.emit(Op.IF_FIELD, thing, shifted(cell, -THING), target, test)
    frame.place(done)
