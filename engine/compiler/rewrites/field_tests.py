"""Tests such as `thing.field is x`, and the commonest sums, take one instruction each."""

from dataclasses import dataclass
from typing import Literal

from rulewright.dsl.model.built_ins import BuiltIn
from rulewright.dsl.model.tree import (
    Call,
    Constant,
    Expression,
    FieldOf,
    Local,
    Operation,
    Variable,
)
from rulewright.dsl.model.types import YES_NO
from rulewright.dsl.source import Span
from rulewright.engine.compiler import expressions, making
from rulewright.engine.compiler.frame import Frame, Rewrite
from rulewright.engine.compiler.marks import Label
from rulewright.engine.compiler.operands import Operand
from rulewright.engine.compiler.places import field_code
from rulewright.engine.vm.fields import ANY_ORDER, EQUAL, GREATER, LESS
from rulewright.engine.vm.memory import Print, Rec
from rulewright.engine.vm.opcodes import Op

ORDERS = {
    BuiltIn.IS: EQUAL,
    BuiltIn.LESS: LESS,
    BuiltIn.AT_MOST: LESS | EQUAL,
    BuiltIn.GREATER: GREATER,
    BuiltIn.AT_LEAST: GREATER | EQUAL,
}


@dataclass(frozen=True)
class PlainField:
    """One word of a record that can be read with no guard. `code` holds its offset and where it is kept."""

    holder: Expression
    code: int
    span: Span

    def is_of(self, variable: Variable) -> bool:
        return isinstance(self.holder, Local) and self.holder.variable is variable


@dataclass(frozen=True)
class FieldTest:
    field: PlainField
    wanted: Expression
    orders: int

    @property
    def code(self) -> int:
        return self.field.code + self.orders


def as_plain_field(read: Expression, frame: Frame, never_none: Variable | None = None) -> PlainField | None:
    """A component that is known not to be none also counts as a field of itself."""
    layout, is_hideable = frame.layout, frame.layout.secrecy.is_hideable
    match read:
        case FieldOf(field=field) if field.kind in layout.faces and field not in layout.changing:
            pass
        case FieldOf(holder=holder, index=None) if holder:
            changes = read.field in layout.changing
            may_hide = read.field.seen_by != "everyone" or any(map(is_hideable, (read.type, holder.type)))
            if not (frame.pure and changes and may_hide):
                return PlainField(
                    holder, field_code(layout.offsets[read.field], printed=not changes), read.span
                )
        case Call(routine=routine) if routine in frame.fixed.columns:
            column = frame.fixed.columns[routine]
            return PlainField(read.arguments[0], field_code(column.offset, printed=True), column.span)
        case Operation(name=BuiltIn.OWNER, operands=(thing,)):
            if not (layout.may_be_part(thing.type) or (frame.pure and is_hideable(thing.type))):
                return PlainField(thing, field_code(Rec.OWNER, printed=False), read.span)
        case Local() if read.variable is never_none:
            return PlainField(read, field_code(Print.WHOLE, printed=True), read.span)
    return None


def as_field_test(
    test: Expression, when: bool, frame: Frame, never_none: Variable | None = None
) -> FieldTest | None:
    """A field test that passes just if the expression comes out as `when`."""
    match test:
        case _ if making.tested_designs(test, frame):
            return None
        case Operation(name=BuiltIn.NOT, operands=(inner,)):
            return as_field_test(inner, not when, frame, never_none)
        case Operation(name=name, operands=(read, wanted)) if name in ORDERS:
            orders = ORDERS[name]
        case _:
            read, wanted, orders = test, Constant(YES_NO, test.span, 0), LESS | GREATER
    field = as_plain_field(read, frame, never_none)
    return FieldTest(field, wanted, orders if when else ANY_ORDER - orders) if field else None


def _branch(test: Expression, when: bool, target: Label, frame: Frame) -> Literal[True] | None:
    if not (found := as_field_test(test, when, frame)):
        return None
    holder, wanted = expressions.value(found.field.holder, frame), expressions.value(found.wanted, frame)
    frame.emit(Op.IF_FIELD, holder, wanted, target, found.code).span = found.field.span
    return True


def _compute(target: int, expression: Expression, frame: Frame) -> Operand | None:
    value = expressions.value
    match expression:
        case Operation(name=BuiltIn.ADD, operands=(left, right)) if field := as_plain_field(left, frame):
            frame.emit(Op.ADD_FIELD, target, value(field.holder, frame), value(right, frame), field.code)
        case Operation(
            name=BuiltIn.ABS, operands=(Operation(name=BuiltIn.SUBTRACT, operands=(left, right)),)
        ):
            frame.emit(Op.GAP, target, value(left, frame), value(right, frame))
        case _:
            return None
    return target


FIELD_TESTS = Rewrite("field tests", branch=_branch)
FUSED_ARITHMETIC = Rewrite("fused arithmetic", compute=_compute)
