"""A small event that nothing hooks, and that never waits, is written out where it is raised."""

from itertools import islice
from typing import Literal

from rulewright.dsl.model.tree import Call
from rulewright.dsl.model.walking import walk
from rulewright.engine.compiler import dispatch, expressions, veils
from rulewright.engine.compiler.analysis import May, behaviour_of
from rulewright.engine.compiler.assembler import Instruction
from rulewright.engine.compiler.frame import Frame, Rewrite
from rulewright.engine.compiler.marks import Starts

# In expressions and steps.
LARGEST_INLINED = 40


def _raise(raised: Call, frame: Frame) -> Literal[True] | None:
    event, fixed = raised.routine, frame.fixed
    if (
        event.form != "event"
        or event in fixed.watched
        or event.answer
        or any(parameter.changeable for parameter in event.parameters)
        or any(islice(walk(event.body), LARGEST_INLINED, None))
        or May.WAIT in behaviour_of(event.body)
    ):
        return None
    with veils.passing(raised, frame, inlined=True) as made:
        _write_out(made, frame)
    return True


def _write_out(raised: Call, frame: Frame) -> None:
    event = raised.routine
    arguments = tuple(expressions.held(argument, frame) for argument in raised.arguments)
    within = frame.within
    frame.raised_by, frame.within = Instruction(None, (), frame.span, within), event
    with frame.scope(event.span):
        frame.registers |= dict(zip(event.parameters, arguments, strict=True))
        frame.place(Starts(event.span, event, arguments))
        dispatch.run_body(event.body, None, frame)
    frame.raised_by, frame.within = None, within


INLINED_EVENTS = Rewrite("inlined events", raising=_raise)
