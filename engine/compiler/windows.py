"""Compiles a window, and the actions that can be taken in it."""

from collections.abc import Iterable
from contextlib import ExitStack
from itertools import pairwise

from rulewright.dsl.model.tree import Action, Call, Can, Hook, Loop
from rulewright.dsl.model.types import YES_NO
from rulewright.engine.compiler import veils
from rulewright.engine.compiler.calls import call
from rulewright.engine.compiler.conditions import branch
from rulewright.engine.compiler.dispatch import BEHIND, admit, listening, note_firing, run_body, scan
from rulewright.engine.compiler.frame import Frame, Output
from rulewright.engine.compiler.loops import each
from rulewright.engine.compiler.marks import Label
from rulewright.engine.compiler.operands import NONE, shifted
from rulewright.engine.compiler.places import guard
from rulewright.engine.vm.opcodes import Op
from rulewright.engine.vm.questions import MOST_ARGUMENTS


def compile_window(window: str, output: Output) -> None:
    """A routine that offers a player every action that they could take in the window."""
    hooks = output.fixed.hooks[window, "action"]
    frame = Frame(output, output.fixed.labels[window], None, hooks[0].span, pure=False)
    player = frame.take()
    cursor = frame.top

    def offer(hook: Hook, following: Label) -> None:
        assert isinstance(hook.target, Action)
        frame.registers[hook.me] = player
        admit(hook, following, frame)
        parameters = hook.target.parameters
        first = frame.bind(*parameters)
        with frame.freeing_lists(), ExitStack() as loops:
            loops.callback(frame.place, skip := Label())
            for clause in hook.target.clauses:
                if isinstance(clause, Loop):
                    skip = loops.enter_context(each(frame.register(clause.variable), clause.source, frame))
                else:
                    branch(clause, False, skip, frame)
            rehearse(hook.target.deeds, skip, frame)
            frame.emit(
                Op.OFFER_ACTION,
                first,
                shifted(cursor, BEHIND),
                len(parameters),
                also_reads=range(first, first + len(parameters)),
            )

    scan((window, "action"), frame, offer)
    frame.emit(Op.RETURN, NONE)
    for hook in hooks:
        _compile_action(hook, output)


def rehearse(costs: Iterable[Call], refused: Label, frame: Frame) -> None:
    """Tests that each cost can still be paid once those before it have been. Each is known to be payable alone."""
    deeds = list(costs)
    while deeds and not frame.fixed.can_refuse(deeds[-1].routine):
        deeds.pop()
    if len(deeds) < 2:
        return
    frame.output.rehearses = True
    frame.emit(Op.REHEARSE, payable := Label())
    start, failed = frame.here(), Label()
    for paid, following in pairwise(deeds):
        with frame.scope(paid.span):
            call(frame.fixed.labels[paid.routine], paid.arguments, frame)
        branch(Can(YES_NO, following.span, following), False, failed, frame)
    frame.emit(Op.END_REHEARSAL)
    frame.emit(Op.JUMP, payable)
    frame.place(failed)
    frame.emit(Op.REHEARSE_AGAIN, start)
    frame.emit(Op.JUMP, refused)
    frame.place(payable)


def _compile_action(hook: Hook, output: Output) -> None:
    assert isinstance(hook.target, Action)
    entries = output.fixed.entries[hook]
    for entry, body in ((entries.perform, hook.body), (entries.advice, hook.target.advice)):
        if entry is None or body is None:
            continue
        advising = entry is entries.advice
        frame = Frame(output, entry, hook, hook.span, pure=advising)
        listener = frame.bind(hook.me) + 1
        frame.take()
        frame.bind(*hook.target.parameters)
        frame.take(MOST_ARGUMENTS - len(hook.target.parameters))
        result = frame.holding(NONE)
        with listening(hook, listener, 0, frame):
            for parameter in hook.target.parameters:
                guard(frame.register(parameter), parameter.type, frame)
                if not advising and parameter in frame.layout.veils:
                    veils.declare(parameter, frame)
                    veils.pick_in_secret(parameter, frame.register(parameter), frame.register(hook.me), frame)
            if not advising:
                note_firing(hook, frame)
            run_body(body, result, frame)
        frame.emit(Op.RETURN, result)
