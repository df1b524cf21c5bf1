"""Compiles reading a value, raising an event and doing a card's steps."""

from collections.abc import Sequence

from rulewright.dsl.model.tree import Call, Does, Expression, Variable
from rulewright.dsl.model.types import ListOf
from rulewright.engine.compiler import expressions, places, veils
from rulewright.engine.compiler.fixed_data import RUN
from rulewright.engine.compiler.frame import Frame
from rulewright.engine.compiler.marks import Label
from rulewright.engine.compiler.operands import Operand, shifted
from rulewright.engine.vm.opcodes import Op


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
    with frame.scope():
        frame.emit(Op.GET_FIXED, entry, places.printed_cell(holder, deed.steps.field, frame))
    frame.emit(Op.LOAD_FIXED, entry, shifted(entry, which))
    frame.call_at(base, entry, 2)
    return base


def read_value(target: int, called: Call, frame: Frame) -> Operand:
    frame.lists_made += isinstance(called.type, ListOf)
    return call(frame.fixed.labels[called.routine], called.arguments, frame, target)


def raise_event(raised: Call, frame: Frame) -> None:
    if not any(rewrite.raising(raised, frame) for rewrite in frame.rewrites if rewrite.raising):
        with veils.passing(raised, frame) as made:
            call(frame.fixed.labels[raised.routine], made.arguments, frame)


def raise_for_answer(raised: Call, answer: Variable, target: int, frame: Frame) -> None:
    with veils.passing(raised, frame, answer) as made:
        frame.copy(target, call(frame.fixed.labels[raised.routine], made.arguments, frame))
