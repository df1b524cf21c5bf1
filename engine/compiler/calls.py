"""Lowers calls, and reading a value, which for a short one takes no call."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from rulewright.dsl.model.tree import Call, Does, Expression, Give, Local
from rulewright.dsl.model.types import ListOf
from rulewright.engine.compiler import expressions
from rulewright.engine.compiler.fixed_data import RUN
from rulewright.engine.compiler.frame import Frame
from rulewright.engine.compiler.marks import Label
from rulewright.engine.compiler.operands import Operand, shared, shifted
from rulewright.engine.vm.opcodes import Op

LONGEST_INLINED = 200
DEEPEST_INLINING = 3


def is_plain_call(expression: Expression) -> bool:
    return isinstance(expression, Call) and not any(isinstance(a.type, ListOf) for a in expression.arguments)


def call(entry: Label, arguments: Sequence[Expression], frame: Frame, wanted_in: int | None = None) -> int:
    """Returns the register that holds the result, which is the wanted one if nothing lies above that."""
    base = frame.top - 1 if wanted_in == frame.top - 1 else frame.take()
    frame.call(base, entry, [expressions.found(frame.take(), argument, frame) for argument in arguments])
    return base


def do_steps(deed: Does, frame: Frame, which: int = RUN) -> int:
    assert deed.steps.holder
    entry, base = frame.take(), frame.take()
    expressions.into(frame.take(), deed.player, frame)
    expressions.into(holder := frame.take(), deed.steps.holder, frame)
    frame.emit(Op.GET_FIXED, entry, shifted(holder, frame.layout.offsets[deed.steps.field]))
    frame.emit(Op.LOAD_FIXED, entry, shifted(entry, which))
    frame.call_at(base, entry, 2)
    return base


def read_value(target: int, called: Call, frame: Frame) -> Operand:
    """A short value costs not even a call, except while something modifies it."""
    routine, body = called.routine, _short_body(called, frame)
    if column := frame.tables.columns.get(routine):
        cell = shifted(expressions.value(called.arguments[0], frame), column.offset)
        frame.emit(Op.GET_FIXED, target, cell).span = column.span
        return target
    slot = frame.tables.slots.get((routine, "modify"))
    if body is None or (slot and routine in frame.tables.always_modified):
        frame.lists_made += isinstance(called.type, ListOf)
        return call(frame.tables.labels[routine], called.arguments, frame, target)
    if not slot:
        with inlining(called, frame):
            return expressions.found(target, body, frame)
    with inlining(called, frame):
        frame.emit(Op.IF_UNEQUAL, shared(slot), shared(slot + 1), modified := Label())
        expressions.into(target, body, frame)
    with frame.aside(modified, frame.here()):
        arguments = [Local(parameter.type, called.span, parameter) for parameter in routine.parameters]
        frame.copy(target, call(frame.tables.labels[routine], arguments, frame, target))
        frame.lists_made += isinstance(called.type, ListOf)
    return target


def _short_body(called: Call, frame: Frame) -> Expression | None:
    routine = called.routine
    if routine in frame.inlining or routine is frame.within or len(frame.inlining) >= DEEPEST_INLINING:
        return None
    match routine.body:
        case (Give(value=body),) if body and len(body.span.text) <= LONGEST_INLINED:
            return body
    return None


def inlined_body(called: Call, frame: Frame) -> Expression | None:
    """The body of a short value that nothing can modify."""
    return None if (called.routine, "modify") in frame.tables.slots else _short_body(called, frame)


@contextmanager
def inlining(called: Call, frame: Frame) -> Iterator[None]:
    operands = [expressions.value(argument, frame) for argument in called.arguments]
    frame.registers |= dict(zip(called.routine.parameters, operands, strict=True))
    frame.inlining.append(called.routine)
    yield
    frame.inlining.pop()
