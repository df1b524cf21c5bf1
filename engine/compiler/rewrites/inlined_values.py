"""A small value is written out where it is read, behind a check for modifiers if it can have any."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import islice
from typing import Literal

from rulewright.dsl.model.built_ins import BuiltIn
from rulewright.dsl.model.tree import Call, Constant, Expression, Give, Local, Operation, Routine
from rulewright.dsl.model.walking import walk
from rulewright.engine.compiler import calls, conditions, expressions
from rulewright.engine.compiler.frame import Frame, Rewrite
from rulewright.engine.compiler.marks import Label
from rulewright.engine.compiler.operands import Operand, shared
from rulewright.engine.vm.opcodes import Op

# In expressions.
LARGEST_INLINED = 40
DEEPEST_INLINING = 3


def _small_body(routine: Routine, frame: Frame) -> Expression | None:
    if routine in frame.inlining or routine is frame.within or len(frame.inlining) >= DEEPEST_INLINING:
        return None
    match routine.body:
        case (Give(value=body),) if not any(islice(walk(body), LARGEST_INLINED, None)):
            return body
    return None


def _unmodified_body(called: Call, frame: Frame) -> Expression | None:
    return None if (called.routine, "modify") in frame.fixed.slots else _small_body(called.routine, frame)


@contextmanager
def _inlining(called: Call, frame: Frame) -> Iterator[None]:
    operands = [expressions.value(argument, frame) for argument in called.arguments]
    frame.registers |= dict(zip(called.routine.parameters, operands, strict=True))
    frame.inlining.append(called.routine)
    yield
    frame.inlining.pop()


def _known(called: Expression, frame: Frame) -> int | None:
    if isinstance(called, Call) and not called.arguments:
        match _unmodified_body(called, frame):
            case Constant() | Operation(name=BuiltIn.LIST) as body:
                return expressions.known(body, frame)
    return None


def _branch(test: Expression, when: bool, target: Label, frame: Frame) -> Literal[True] | None:
    if not (isinstance(test, Call) and calls.is_plain_call(test) and (body := _unmodified_body(test, frame))):
        return None
    with _inlining(test, frame):
        conditions.branch(body, when, target, frame)
    return True


def _read(target: int, called: Expression, frame: Frame) -> Operand | None:
    if not (isinstance(called, Call) and (body := _small_body(called.routine, frame))):
        return None
    if not (slot := frame.fixed.slots.get((called.routine, "modify"))):
        with _inlining(called, frame):
            return expressions.found(target, body, frame)
    if called.routine in frame.fixed.always_modified:
        return None
    with _inlining(called, frame):
        frame.emit(Op.IF_UNEQUAL, shared(slot), shared(slot + 1), modified := Label())
        expressions.into(target, body, frame)
    with frame.aside(modified, frame.here()):
        arguments = tuple(Local(name.type, called.span, name) for name in called.routine.parameters)
        frame.copy(target, calls.read_value(target, replace(called, arguments=arguments), frame))
    return target


INLINED_VALUES = Rewrite("inlined values", known=_known, compute=_read, branch=_branch)
