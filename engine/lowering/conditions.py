"""Lowers a condition as a jump that depends on it."""

from collections.abc import Sequence

from rulewright.dsl.model import Card
from rulewright.dsl.tree import (
    Call,
    Constant,
    Expression,
    Operation,
    ZoneOf,
)
from rulewright.engine.lowering import expressions, queries
from rulewright.engine.lowering.field_tests import FieldTest, as_field_test
from rulewright.engine.lowering.frame import Frame
from rulewright.engine.lowering.marks import Label
from rulewright.engine.vm.memory import Rec
from rulewright.engine.vm.opcodes import Op


def branch(test: Expression, when: bool, target: Label, frame: Frame) -> None:
    """Jumps if the test comes out as `when`, and otherwise goes on."""
    with frame.scope(test.span):
        match test:
            case Constant():
                frame.emit(Op.JUMP if bool(test.value) == when else None, target)
            case Call() if expressions.is_plain_call(test) and (
                body := expressions.inlined_body(test, frame)
            ):
                with expressions.inlining(test, frame):
                    branch(body, when, target, frame)
            case _ if field := as_field_test(test, when, frame):
                _branch_on_field(field, target, frame)
            case Operation(name="not"):
                branch(test.operands[0], not when, target, frame)
            case Operation(name="and" | "or", operands=(first, second)):
                settles = test.name == "or"
                skip = Label()
                branch(first, settles, target if when == settles else skip, frame)
                branch(second, when, target, frame)
                frame.place(skip)
            case Operation(name="is", operands=(left, right)):
                _branch_on_equal(left, right, when, target, frame)
            case Operation(name="copy of", operands=(thing, *others)):
                _branch_on_copy(thing, others, when, target, frame)
            case Operation(name="<" | "<=" | ">" | ">=", operands=(left, right)):
                _branch_on_order(test.name, left, right, when, target, frame)
            case Operation(name="in", operands=(item, ZoneOf() as zone)):
                _branch_on_place(item, zone, when, target, frame)
            case _:
                frame.emit(
                    Op.IF_UNEQUAL_K if when != _is_emptiness(test) else Op.IF_EQUAL_K,
                    _tested(test, frame),
                    0,
                    target,
                )


def _is_emptiness(test: Expression) -> bool:
    return isinstance(test, Operation) and test.name == "empty"


def _tested(test: Expression, frame: Frame) -> int:
    """A register that is 0 if the test fails or, for `is empty`, that holds the length."""
    if not (isinstance(test, Operation) and test.name in ("in", "empty")):
        return expressions.value(test, frame)
    result = frame.take()
    with frame.freeing_lists():
        if test.name == "in":
            frame.emit(
                Op.CONTAINS,
                result,
                expressions.value(test.operands[1], frame),
                expressions.value(test.operands[0], frame),
            )
        else:
            queries.count_of(result, test.operands[0], frame)
    return result


def _branch_on_field(test: FieldTest, target: Label, frame: Frame) -> None:
    holder, word = expressions.value(test.holder, frame), expressions.known(test.wanted, frame)
    wanted = expressions.value(test.wanted, frame) if word is None else word
    frame.emit(Op.IF_FIELD if word is None else Op.IF_FIELD_K, holder, wanted, target, test.code)


def _branch_on_equal(left: Expression, right: Expression, when: bool, target: Label, frame: Frame) -> None:
    left_word, right_word = expressions.known(left, frame), expressions.known(right, frame)
    if left_word is not None and right_word is not None:
        frame.emit(Op.JUMP if (left_word == right_word) == when else None, target)
    elif right_word is not None:
        frame.emit(
            Op.IF_EQUAL_K if when else Op.IF_UNEQUAL_K, expressions.value(left, frame), right_word, target
        )
    else:
        frame.emit(
            Op.IF_EQUAL if when else Op.IF_UNEQUAL,
            expressions.value(left, frame),
            expressions.value(right, frame),
            target,
        )


def _branch_on_copy(
    thing: Expression, others: Sequence[Expression], when: bool, target: Label, frame: Frame
) -> None:
    """A card's copies lie side by side, so each card is a range of addresses."""
    register, done = expressions.value(thing, frame), Label()
    found = target if when else done
    for other in others:
        if not (isinstance(other, Constant) and isinstance(other.value, Card)):
            frame.emit(Op.IF_EQUAL, register, expressions.value(other, frame), found)
        elif copies := frame.layout.copies[other.value]:
            frame.emit(Op.IF_LESS_K, register, copies[0].value, below := Label())
            frame.emit(Op.IF_LESS_K, register, copies[-1].value + 1, found)
            frame.place(below)
    frame.emit(None if when else Op.JUMP, target)
    frame.place(done)


def _branch_on_order(
    sign: str, left: Expression, right: Expression, when: bool, target: Label, frame: Frame
) -> None:
    first, constant = expressions.value(left, frame), expressions.known(right, frame)
    if constant is not None:
        less = (sign in ("<", "<=")) == when
        frame.emit(
            Op.IF_LESS_K if less else Op.IF_NOT_LESS_K, first, constant + (sign in ("<=", ">")), target
        )
    else:
        second = expressions.value(right, frame)
        pair = (first, second) if sign in ("<", ">=") else (second, first)
        frame.emit(Op.IF_LESS if (sign in ("<", ">")) == when else Op.IF_NOT_LESS, *pair, target)


def _branch_on_place(item: Expression, zone: ZoneOf, when: bool, target: Label, frame: Frame) -> None:
    thing, place, done = expressions.value(item, frame), frame.take(), Label()
    frame.emit(Op.IF_EQUAL_K, thing, 0, done if when else target)
    if zone.zone is frame.layout.game.box:
        expressions.guard(thing, item.type, frame)
    frame.emit(Op.GET, place, thing, Rec.ZONE)
    address = (
        expressions.zone_address(zone, frame, item.type)
        if zone.zone is frame.layout.game.box
        else expressions.looked_into(zone, frame)
    )
    frame.emit(Op.IF_EQUAL if when else Op.IF_UNEQUAL, place, address, target)
    frame.place(done)
