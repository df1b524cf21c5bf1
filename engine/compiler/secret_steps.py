"""Compiles what a step does to the veils of names, around the step's own code."""

from collections.abc import Callable
from dataclasses import replace

from rulewright.dsl.checking.secrecy import is_optional, names_changed
from rulewright.dsl.model import tree
from rulewright.dsl.model.tree import Local, Statement, Variable
from rulewright.dsl.model.types import YES_NO
from rulewright.engine.compiler import reactions, veils
from rulewright.engine.compiler.expressions import value
from rulewright.engine.compiler.frame import Frame
from rulewright.engine.compiler.operands import NONE, YES, Operand, constant, shifted
from rulewright.engine.compiler.queries import require_order
from rulewright.engine.vm.knowledge import BOTH, EVERYONE
from rulewright.engine.vm.memory import Rec
from rulewright.engine.vm.opcodes import Op

Emit = Callable[[Statement], None]


def emit_keeping_secrets(step: Statement, declared: int, frame: Frame, emit: Emit) -> None:
    """`emit` writes the code of a step as if there were no secrets."""
    secrecy = frame.layout.secrecy
    if frame.pure or secrecy.is_open:
        emit(step)
        return
    for shown in secrecy.shown_by(step):
        _lift(shown, NONE, frame)
    match step:
        case tree.Let() if (veil := veils.stored(step.variable, frame)) is not None:
            with veils.noting(veil, secrecy.causes(step.value), frame):
                emit(step)
            veils.leave_to_component(step.variable, declared, veil, frame)
        case tree.Assign(target=Local(variable=name)) if (veil := veils.stored(name, frame)) is not None:
            with veils.noting(more := frame.take(), secrecy.causes(step.value), frame):
                emit(step)
            is_answer = name in secrecy.answers
            # An answer also tells of the tests that led to its `give`, and of those that passed over earlier ones.
            veils.widen(veil, more, frame) if step.operator or is_answer else frame.copy(veil, more)
            if is_answer and veils.REASON in frame.registers:
                veils.widen(veil, frame.register(veils.REASON), frame)
            veils.leave_to_component(name, frame.operand(name), veil, frame)
        case tree.GoOn() if any(name in frame.layout.veils for name, _ in step.changes):
            changes = {name: veils.worked_out(new, frame) for name, new in step.changes}
            for name, (new, new_veil) in changes.items():
                if (veil := veils.stored(name, frame)) is not None:
                    frame.copy(veil, new_veil)
                    veils.leave_to_component(name, frame.operand(new.variable), veil, frame)
            emit(replace(step, changes=tuple((name, new) for name, (new, _) in changes.items())))
        case tree.Reveal(things=things):
            audience = veils.worked_out(step.audience, frame)[0] if step.audience else None
            emit(replace(step, audience=audience))
            but_for = _all_but(audience, frame) if audience else NONE
            if isinstance(things, Local):
                _lift(things.variable, but_for, frame)
        case tree.If(condition=test) if secrecy.causes(test) and _matters(step, frame):
            _test(step, frame, emit)
        case tree.RepeatTimes(count=test) if secrecy.causes(test) and _matters(step, frame):
            count, veil = veils.worked_out(test, frame)
            _under(veil, replace(step, count=count), frame, emit)
        case tree.RepeatUntil(condition=test) if secrecy.causes(test) and _matters(step, frame):
            _repeat_until(step, frame, emit)
        case tree.For():
            _for(step, frame, emit)
        case tree.Ask(question=question) if (
            question.secret and is_optional(question) and _changed(step, frame)
        ):
            chooser = step.chooser
            veil = (
                _all_but(chooser, frame) if isinstance(chooser, Local) else frame.holding(constant(EVERYONE))
            )
            _under(veil, step, frame, emit)
        case _:
            emit(step)


def _all_but(player: Local, frame: Frame) -> int:
    # Fails if it is nobody.
    frame.emit(Op.GET, owner := frame.take(), shifted(value(player, frame), Rec.OWNER))
    return veils.all_but(owner, frame)


def _lift(name: Variable, but_for: Operand, frame: Frame) -> None:
    if (veil := veils.stored(name, frame)) is not None:
        frame.emit(Op.COMBINE, veil, veil, but_for, BOTH)


def _changed(step: Statement, frame: Frame) -> list[int]:
    """The veils of the outer names that the step may change."""
    return [veil for name in names_changed(step) if (veil := veils.stored(name, frame)) is not None]


def _matters(step: Statement, frame: Frame) -> bool:
    """Whether anything that is shown could tell how a secret test in the step came out."""
    return bool(_changed(step, frame)) or reactions.may_tell((step,))


def _under(veil: int, step: Statement, frame: Frame, emit: Emit) -> None:
    """Compiles a step that is steered by a secret. A name that it leaves as it was tells as much as one it changes."""
    reason = frame.holding(frame.registers.get(veils.REASON, NONE))
    veils.widen(reason, veil, frame)
    frame.registers[veils.REASON] = reason
    emit(step)
    for changed in _changed(step, frame):
        veils.widen(changed, veil, frame)


def _test(step: tree.If, frame: Frame, emit: Emit) -> None:
    test, veil = veils.worked_out(step.condition, frame)

    def covering(own: tree.Block, other: tree.Block) -> tree.Block:
        reaction = None if reactions.opening(own) else reactions.within_reach(other, frame)
        return (
            (tree.Inserted(step.span, lambda: reactions.stand_in(reaction, veil, frame)), *own)
            if reaction
            else own
        )

    branches = covering(step.then, step.otherwise), covering(step.otherwise, step.then)
    _under(veil, tree.If(step.span, test, *branches), frame, emit)


def _repeat_until(step: tree.RepeatUntil, frame: Frame, emit: Emit) -> None:
    done, veil = veils.worked_out(step.condition, frame)

    def test_again() -> None:
        now, more = veils.worked_out(step.condition, frame)
        frame.copy(frame.register(done.variable), frame.operand(now.variable))
        veils.widen(veil, more, frame)
        veils.widen(frame.register(veils.REASON), more, frame)

    _under(
        veil,
        tree.RepeatUntil(step.span, done, (*step.body, tree.Inserted(step.span, test_again))),
        frame,
        emit,
    )
    if reaction := reactions.within_reach(step.body, frame):
        reactions.stand_in(reaction, veil, frame)


def _for(step: tree.For, frame: Frame, emit: Emit) -> None:
    secrecy, item, source, where = frame.layout.secrecy, step.loop.variable, step.loop.source, step.where
    is_secret = secrecy.causes(source) or (where and secrecy.causes(where))
    if not is_secret or not (item in frame.layout.veils or _matters(step, frame)):
        emit(step)
        return
    require_order(source, frame, searching=bool(where))
    items, of_items = veils.worked_out(source, frame)
    veil, entered = frame.holding(of_items), frame.holding(NONE)
    veils.declare(item, frame)
    frame.registers[passes := Variable("", YES_NO)] = frame.holding(YES)

    def take_item() -> None:
        if (own := veils.stored(item, frame)) is not None:
            frame.copy(own, of_items)
            veils.leave_to_component(item, frame.operand(item), own, frame)
        if where:
            test, more = veils.worked_out(where, frame)
            frame.copy(frame.register(passes), frame.operand(test.variable))
            veils.widen(veil, more, frame)
            veils.widen(frame.register(veils.REASON), more, frame)

    def stand_in_for_item() -> None:
        if where and secrecy.causes(where) and (reaction := reactions.within_reach(step.body, frame)):
            reactions.stand_in(reaction, veil, frame)
            frame.copy(entered, YES)

    span = step.span
    own_steps = (tree.Inserted(span, lambda: frame.copy(entered, YES)), *step.body)
    body = (
        tree.Inserted(span, take_item),
        tree.If(span, Local(YES_NO, span, passes), own_steps, (tree.Inserted(span, stand_in_for_item),)),
    )
    _under(veil, tree.For(span, replace(step.loop, source=items), None, body), frame, emit)
    if reaction := reactions.within_reach(step.body, frame):
        reactions.stand_in(reaction, veil, frame, unless=entered)
