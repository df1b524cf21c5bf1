"""Tests of the form `thing.field is x`. They are the commonest by far, and take one instruction."""

from dataclasses import dataclass

from rulewright.dsl.tree import Constant, Expression, FieldOf, Local, Operation, Variable
from rulewright.dsl.types import YES_NO, Thing
from rulewright.engine.lowering.frame import Frame
from rulewright.engine.vm.fields import IN_PRINT, TEST_BITS, UNEQUAL


@dataclass(frozen=True)
class FieldTest:
    """`code` holds the field's offset, where it is kept, and whether the test passes on equal or unequal."""

    holder: Expression
    wanted: Expression
    code: int


def as_field_test(test: Expression, when: bool, frame: Frame) -> FieldTest | None:
    """A field test that passes just if the expression comes out as `when`."""
    match test:
        case Operation(name="not", operands=(inner,)):
            return as_field_test(inner, not when, frame)
        case Operation(name="is", operands=(FieldOf() as read, wanted)):
            pass
        case FieldOf() as read:
            wanted, when = Constant(YES_NO, test.span, 0), not when
        case _:
            return None
    layout, changes = frame.layout, read.field in frame.layout.changing
    if not read.holder or read.index:
        return None
    kinds = {type_.kind for type_ in (read.type, read.holder.type) if isinstance(type_, Thing)}
    if frame.pure and changes and (read.field.seen_by != "everyone" or kinds & layout.hideable):
        return None  # The read needs a guard of its own.
    code = (layout.offsets[read.field] << TEST_BITS) + IN_PRINT * (not changes) + UNEQUAL * (not when)
    return FieldTest(read.holder, wanted, code)


def as_filter(test: Expression, item: Variable, frame: Frame, *, loop_is_pure: bool) -> FieldTest | None:
    """A test of the item's field against something that can be read once, before the loop, and cannot fail."""
    found = as_field_test(test, True, frame)
    if not (found and isinstance(found.holder, Local) and found.holder.variable is item):
        return None
    match found.wanted:
        case Constant():
            return found
        case Local(variable=variable) if variable is not item and not variable.changeable:
            return found
        case FieldOf(holder=None, index=None, type=type_, field=field) if loop_is_pure:
            return found if field.seen_by == "everyone" and not isinstance(type_, Thing) else None
    return None
