"""Compiles steps."""

from dataclasses import replace
from functools import partial
from typing import assert_never

from rulewright.dsl.checking.secrecy import names_read
from rulewright.dsl.model.built_ins import BuiltIn
from rulewright.dsl.model.tree import (
    Again,
    Ask,
    Assign,
    Become,
    Block,
    Create,
    Destroy,
    Does,
    Draw,
    EndGame,
    Expression,
    For,
    Give,
    GoOn,
    If,
    Inserted,
    Let,
    Local,
    Move,
    Raise,
    RepeatTimes,
    RepeatUntil,
    Reveal,
    Say,
    SetOut,
    Statement,
    Until,
    Variable,
    ZoneOf,
)
from rulewright.dsl.model.types import ListOf
from rulewright.dsl.model.walking import conjuncts
from rulewright.engine.compiler import choices, making, secret_steps, veils
from rulewright.engine.compiler.calls import do_steps, raise_event, raise_for_answer
from rulewright.engine.compiler.conditions import branch
from rulewright.engine.compiler.expressions import arithmetic, held, into, known, value
from rulewright.engine.compiler.frame import Frame
from rulewright.engine.compiler.layout import is_pinned
from rulewright.engine.compiler.loops import looping, looping_over_copy
from rulewright.engine.compiler.marks import Label, Moves, Remakes, Says, Sets
from rulewright.engine.compiler.operands import NONE, YES, Operand, constant, constant_in, shifted
from rulewright.engine.compiler.places import as_shared, cell_of, source_of, word_in, zone_cell
from rulewright.engine.compiler.queries import require_order
from rulewright.engine.compiler.workings import Workings, workings_of
from rulewright.engine.vm.memory import LISTENER_WIDTH, Listener, Pile
from rulewright.engine.vm.opcodes import Op
from rulewright.engine.vm.zones import DRAWN, SHUFFLED, TO_BOTTOM, TO_TOP

MANNERS = {"bottom": TO_BOTTOM, "top": TO_TOP, "shuffled": SHUFFLED}
SIGNS = {None: 0, BuiltIn.ADD: 1, BuiltIn.SUBTRACT: -1}


def block(steps: Block, frame: Frame) -> None:
    with frame.freeing_lists():
        statements(steps, frame)


def statements(steps: Block, frame: Frame) -> None:
    """What these declare stays in the frame's present scope."""
    workings, outer = workings_of(steps), frame.step
    for index, step in enumerate(steps):
        item = (
            step.loop.variable
            if isinstance(step, For)
            else step.question.item
            if isinstance(step, Ask)
            else None
        )
        frame.step = type(step), item.type if item else None
        if index in workings and isinstance(step, Let):
            frame.place(Workings(step.span, workings[index].question))
        declared = _declared(step)
        if not frame.pure:
            veils.declare(declared, frame)
        register = frame.take() if declared else -1
        # An expression that is not a list frees its own.
        keeps_lists = isinstance(step, Let) or bool(declared and isinstance(declared.type, ListOf))
        with frame.scope(step.span) if keeps_lists else frame.freeing_lists(step.span):
            emit = partial(_statement, declared=register, frame=frame)
            secret_steps.emit_keeping_secrets(step, register, frame, emit)
        if declared and not (isinstance(step, Ask) and (step.body is not None or step.question.window)):
            frame.registers[declared] = register
    frame.step = outer


def _declared(step: Statement) -> Variable | None:
    match step:
        case Let():
            return step.variable
        case Draw():
            return step.drawn
        case Create():
            return step.made
        case Ask() | Raise():
            return step.answer
    return None


def _statement(step: Statement, declared: int, frame: Frame) -> None:
    match step:
        case Let():
            require_order(step.value, frame, searching=True)
            into(declared, step.value, frame)
        case Assign():
            _assign(step, frame)
        case If():
            branch(step.condition, False, otherwise := Label(), frame)
            block(step.then, frame)
            frame.emit(Op.JUMP if step.otherwise else None, done := Label())
            frame.place(otherwise)
            block(step.otherwise, frame)
            frame.place(done)
        case For():
            require_order(step.loop.source, frame, searching=bool(step.where))
            with (
                looping(step.loop, conjuncts(step.where), frame)
                if frame.pure and not _changes_a_variable(step)
                else looping_over_copy(step.loop, step.where, frame)
            ):
                block(step.body, frame)
        case RepeatTimes():
            into(left := frame.take(), step.count, frame)
            frame.emit(
                None if (known(step.count, frame) or 0) > 0 else Op.IF_LESS, left, YES, done := Label()
            )
            body = frame.here()
            block(step.body, frame)
            frame.emit(Op.COUNT_DOWN, left, body)
            frame.place(done)
        case RepeatUntil():
            frame.emit(Op.JUMP, test := Label())
            body = frame.here()
            block(step.body, frame)
            frame.place(test)
            branch(step.condition, False, body, frame)
        case Raise(answer=Variable() as answer):
            raise_for_answer(step.call, answer, declared, frame)
        case Raise():
            raise_event(step.call, frame)
        case Does():
            do_steps(step, frame)
        case Move():
            _move(step, frame)
        case Draw():
            _draw(step, declared, frame)
        case Create():
            making.create(step, declared, frame)
        case Destroy():
            frame.place(Remakes(step.span, things := _as_list(step.things, frame)))
            frame.emit(Op.DESTROY, things)
        case Become():
            making.become(step, frame)
        case Reveal() if not frame.layout.is_component(step.things.type):
            pass  # Only the name's veil is lifted.
        case Reveal():
            audience = value(step.audience, frame) if step.audience else constant(-1)
            frame.emit(Op.REVEAL, _as_list(step.things, frame), audience)
        case SetOut():
            frame.emit(Op.SET_OUT, value(step.player, frame), step.out)
            frame.output.can_drop_out |= step.out
        case Say():
            listener = held(step.audience, frame) if step.audience else None
            frame.place(Says(step.span, step.text, veils.quoted_by(step.text, frame), listener))
        case EndGame():
            endings = frame.output.endings
            if (step.reason, step.unfinished) not in endings:
                endings.append((step.reason, step.unfinished))
            winners = _as_list(step.winners, frame) if step.winners else NONE
            frame.emit(Op.END_GAME, winners, endings.index((step.reason, step.unfinished)) + 1)
        case Give():
            frame.leave(step.value)
        case Again():
            frame.restart()
        case GoOn():
            frame.go_on(step)
        case Ask():
            choices.ask(step, declared, frame)
        case Until():
            _until(step, frame)
        case Inserted():
            step.write()
        case _:
            assert_never(step)


def _changes_a_variable(step: For) -> bool:
    """Whether its `where` reads one that may change as it goes."""
    return any(name.changeable for name in names_read(step.where))


def _as_list(things: Expression, frame: Frame) -> Operand:
    operand = value(things, frame)
    if isinstance(things.type, ListOf):
        return operand
    frame.emit(Op.APPEND, single := frame.holding(NONE), operand)
    frame.lists_made += 1
    return single


def _assign(step: Assign, frame: Frame) -> None:
    target = step.target
    if isinstance(target, Local):
        register = frame.register(target.variable)
        if step.operator:
            arithmetic(register, step.operator, register, value(step.value, frame), frame)
        else:
            frame.copy(register, value(step.value, frame))
        return
    # Worked out once, so that the trace can name the holder even of a `per` field.
    whose = value(target.holder, frame) if target.holder else None
    if step.whose and whose is not None:
        frame.registers[step.whose] = whose
        target = replace(target, holder=Local(step.whose.type, target.span, step.whose))
    cell, index = cell_of(target, frame)
    new, sign, word = value(step.value, frame), SIGNS[step.operator], as_shared(cell)
    frame.place(Sets(step.span, target.field, whose, index, cell, new, sign))
    if is_pinned(target.type):
        frame.emit(Op.PUT_REFERENCE, cell, new)
    elif word and step.operator:
        arithmetic(word, step.operator, word, new, frame)
    else:
        frame.emit(
            *((Op.COPY, word, new) if word else (Op.ADD_TO, cell, new, sign) if sign else (Op.PUT, cell, new))
        )


def _move(step: Move, frame: Frame) -> None:
    several = isinstance(step.things.type, ListOf) or step.manner == "shuffled"
    is_zone = isinstance(step.things, ZoneOf)
    things = (source_of if is_zone else _as_list if several else value)(step.things, frame)
    zone = zone_cell(step.zone, frame, step.things.type)
    frame.place(Moves(step.span, things, several, zone, step.manner == "shuffled"))
    frame.emit(Op.MOVE_ALL if several else Op.MOVE, things, zone, MANNERS[step.manner])


def _draw(step: Draw, drawn: int, frame: Frame) -> None:
    source: Operand = zone_cell(step.source, frame)
    zone: Operand = zone_cell(step.zone, frame, step.source.type)
    thing = drawn if step.drawn and not step.count else frame.take()
    done = Label()
    # The zone of none is a fault even if nothing is drawn. Otherwise the move finds that out.
    idle = done if as_shared(zone) else Label()
    if step.count:
        # A holder such as `first(row)` must stay the one that it was before the first draw.
        source, zone = (cell if constant_in(cell) else frame.holding(cell) for cell in (source, zone))
        left = frame.take()
        # Capped at the start, so that drawing from a zone into itself ends too.
        frame.emit(Op.MIN, left, value(step.count, frame), word_in(shifted(source, Pile.COUNT), frame))
        frame.emit(Op.COPY if step.drawn else None, drawn, NONE)
        frame.emit(Op.IF_LESS, left, YES, idle)
    # The size of the top layer carries over from one draw to the next, unless the draw may go back into it.
    once_more, layer = frame.here(), frame.holding(NONE)
    if step.source.zone is not step.zone.zone:
        once_more = frame.here()
    assert isinstance(step.source.type, ListOf)
    frame.emit(Op.DRAW, thing, source, layer).outcome = step.source.type.item
    frame.emit(None if step.count else Op.IF_EQUAL, thing, NONE, idle)
    frame.place(Moves(step.span, thing, False, zone))
    frame.emit(Op.MOVE, thing, zone, DRAWN | (TO_TOP if step.on_top else TO_BOTTOM))
    if step.count:
        frame.emit(Op.APPEND if step.drawn else None, drawn, thing)
        frame.lists_made += bool(step.drawn)
        frame.emit(Op.COUNT_DOWN, left, once_more)
    frame.place(done)
    if idle is not done:
        with frame.aside(idle, done):
            word_in(zone, frame)


def _until(step: Until, frame: Frame) -> None:
    first = frame.take(LISTENER_WIDTH - Listener.THIS)
    details = first - Listener.THIS
    for column, given in ((Listener.THIS, step.this), (Listener.ME, step.me), (Listener.ANCHOR, step.anchor)):
        if given:
            into(details + column, given, frame)
        else:
            frame.emit(Op.COPY, details + column, NONE)
    frame.emit(Op.NEW_TICKET, details + Listener.GROUP)
    for hook, times in (*((hook, 0) for hook in step.hooks), *step.endings):
        frame.emit(Op.COPY, details + Listener.COUNTER, constant(times))
        for index in range(Listener.VEIL - Listener.CAPTURED):
            captured = frame.register(hook.captured[index]) if index < len(hook.captured) else NONE
            frame.emit(Op.COPY, details + Listener.CAPTURED + index, captured)
        veils.take_along(details + Listener.VEIL, step, hook, frame)
        frame.emit(Op.LISTEN, first, frame.fixed.rows[hook], also_reads=range(first, frame.top))
