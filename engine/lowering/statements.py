"""Lowers steps."""

from dataclasses import replace

from rulewright.dsl.tree import (
    Again,
    Ask,
    Assign,
    Block,
    Does,
    Draw,
    EndGame,
    Expression,
    For,
    Give,
    GoOn,
    If,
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
)
from rulewright.dsl.types import ListOf, Thing
from rulewright.engine.lowering import choices
from rulewright.engine.lowering.conditions import branch
from rulewright.engine.lowering.expressions import (
    arithmetic,
    call,
    cell_of,
    do_steps,
    into,
    value,
    zone_address,
)
from rulewright.engine.lowering.frame import Frame
from rulewright.engine.lowering.marks import Label, Moves, Says, Sets
from rulewright.engine.lowering.queries import looping, require_order
from rulewright.engine.vm.memory import GAME, LISTENER_WIDTH, Ear, Pile, at
from rulewright.engine.vm.opcodes import Op
from rulewright.engine.vm.zones import DRAWN, SHUFFLED, TO_BOTTOM, TO_TOP

MANNERS = {"bottom": TO_BOTTOM, "top": TO_TOP, "shuffled": SHUFFLED}


def block(steps: Block, frame: Frame) -> None:
    with frame.freeing_lists():
        statements(steps, frame)


def statements(steps: Block, frame: Frame) -> None:
    """What these declare stays in the frame's present scope."""
    for step in steps:
        declared = _declared(step)
        register = frame.take() if declared else -1
        keeps_lists = bool(declared and isinstance(declared.type, ListOf))
        with frame.scope(step.span) if keeps_lists else frame.freeing_lists(step.span):
            _statement(step, register, frame)
        # Named only now that it has a value, since a roll looks among the names for whose chance to use.
        if declared:
            frame.registers[declared] = register


def _declared(step: Statement) -> Variable | None:
    match step:
        case Let():
            return step.variable
        case Draw():
            return step.drawn
        case Ask():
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
            with looping(step.loop, step.where, frame, snapshot=not frame.pure):
                block(step.body, frame)
        case RepeatTimes():
            into(left := frame.take(), step.count, frame)
            frame.emit(Op.IF_LESS_K, left, 1, done := Label())
            body = frame.here()
            block(step.body, frame)
            frame.emit(Op.ADD_K, left, left, -1)
            frame.emit(Op.IF_NOT_LESS_K, left, 1, body)
            frame.place(done)
        case RepeatUntil():
            frame.emit(Op.JUMP, test := Label())
            body = frame.here()
            block(step.body, frame)
            frame.place(test)
            branch(step.condition, False, body, frame)
        case Raise():
            call(frame.tables.labels[step.call.routine], step.call.arguments, frame)
        case Does():
            do_steps(step, frame)
        case Move():
            _move(step, frame)
        case Draw():
            _draw(step, declared, frame)
        case Reveal():
            audience = value(step.audience, frame) if step.audience else frame.constant(-1)
            frame.emit(Op.REVEAL, _as_list(step.things, frame), audience)
        case SetOut():
            frame.emit(Op.SET_OUT, value(step.player, frame), step.out)
        case Say():
            listener = value(step.audience, frame) if step.audience else None
            frame.place(Says(step.span, step.text, frame.registers_for(step.text), listener))
        case EndGame():
            endings = frame.output.endings
            if (step.reason, step.unfinished) not in endings:
                endings.append((step.reason, step.unfinished))
            winners = _as_list(step.winners, frame) if step.winners else frame.constant(0)
            frame.emit(Op.END_GAME, endings.index((step.reason, step.unfinished)) + 1, winners)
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


def _as_list(things: Expression, frame: Frame) -> int:
    register = value(things, frame)
    if isinstance(things.type, ListOf):
        return register
    frame.emit(Op.APPEND, single := frame.constant(0), register)
    frame.lists_made += 1
    return single


def _assign(step: Assign, frame: Frame) -> None:
    target = step.target
    if isinstance(target, Local):
        register = frame.register(target.variable)
        if step.operator:
            arithmetic(register, step.operator, register, step.value, frame)
        else:
            frame.emit(Op.COPY, register, value(step.value, frame))
        return
    # Worked out once, so that the trace can name the holder even of a `per` field.
    whose = value(target.holder, frame) if target.holder else None
    if target.holder and whose is not None:
        frame.registers[stand_in := Variable("", target.holder.type)] = whose
        target = replace(target, holder=Local(stand_in.type, target.span, stand_in))
    holder, offset, index = cell_of(target, frame)
    if step.operator:
        new = frame.take()
        frame.emit(*((Op.LOAD, new, at(GAME) + offset) if holder is None else (Op.GET, new, holder, offset)))
        arithmetic(new, step.operator, new, step.value, frame)
    else:
        new = value(step.value, frame)
    frame.place(Sets(step.span, target.field, whose, index, new))
    if isinstance(target.type, Thing):
        frame.emit(Op.PUT_REFERENCE, frame.constant(GAME) if holder is None else holder, offset, new)
    else:
        frame.emit(*((Op.STORE, at(GAME) + offset, new) if holder is None else (Op.PUT, holder, offset, new)))


def _move(step: Move, frame: Frame) -> None:
    several = isinstance(step.things.type, ListOf) or step.manner == "shuffled"
    things = _as_list(step.things, frame) if several else value(step.things, frame)
    zone = zone_address(step.zone, frame, step.things.type)
    frame.place(Moves(step.span, things, several, zone, step.manner == "shuffled"))
    frame.emit(Op.MOVE_ALL if several else Op.MOVE, things, zone, MANNERS[step.manner])


def _draw(step: Draw, drawn: int, frame: Frame) -> None:
    source, zone = zone_address(step.source, frame), zone_address(step.zone, frame, step.source.type)
    thing = drawn if step.drawn and not step.count else frame.take()
    done = Label()
    if step.count:
        into(left := frame.take(), step.count, frame)
        # Capped at the start, so that drawing from a zone into itself ends too.
        frame.emit(Op.LOAD_AT, thing, source, Pile.COUNT)
        frame.emit(Op.MIN, left, left, thing)
        frame.emit(Op.CONSTANT if step.drawn else None, drawn, 0)
        frame.emit(Op.IF_LESS_K, left, 1, done)
    once_more = frame.here()
    assert isinstance(step.source.type, ListOf)
    frame.emit(Op.DRAW, thing, source).outcome = step.source.type.item
    frame.emit(None if step.count else Op.IF_EQUAL_K, thing, 0, done)
    frame.place(Moves(step.span, thing, False, zone))
    frame.emit(Op.MOVE, thing, zone, DRAWN | (TO_TOP if step.on_top else TO_BOTTOM))
    if step.count:
        frame.emit(Op.APPEND if step.drawn else None, drawn, thing)
        frame.lists_made += bool(step.drawn)
        frame.emit(Op.ADD_K, left, left, -1)
        frame.emit(Op.IF_NOT_LESS_K, left, 1, once_more)
    frame.place(done)


def _until(step: Until, frame: Frame) -> None:
    first = frame.take(LISTENER_WIDTH - Ear.THIS)
    details = first - Ear.THIS
    for column, given in ((Ear.THIS, step.this), (Ear.ME, step.me), (Ear.ANCHOR, step.anchor)):
        if given:
            into(details + column, given, frame)
        else:
            frame.emit(Op.CONSTANT, details + column, 0)
    frame.emit(Op.NEW_TICKET, details + Ear.GROUP)
    for hook, times in (*((hook, 0) for hook in step.hooks), *step.endings):
        frame.emit(Op.CONSTANT, details + Ear.COUNTER, times)
        for index in range(LISTENER_WIDTH - Ear.CAPTURED):
            target = details + Ear.CAPTURED + index
            has_one = index < len(hook.captured)
            frame.emit(
                *(
                    (Op.COPY, target, frame.register(hook.captured[index]))
                    if has_one
                    else (Op.CONSTANT, target, 0)
                )
            )
        frame.emit(Op.LISTEN, frame.tables.rows[hook], first, also_reads=range(first, frame.top))
