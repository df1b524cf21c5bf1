"""Compiles an expression into an operand."""

from typing import assert_never

from rulewright.dsl.model.built_ins import BuiltIn
from rulewright.dsl.model.tree import (
    Call,
    Can,
    Constant,
    Does,
    Expression,
    FieldOf,
    Includes,
    Local,
    Operation,
    Query,
    Roll,
    ZoneOf,
)
from rulewright.dsl.model.types import ListOf, Thing, WordType, kinds_in
from rulewright.engine.compiler import calls, conditions, making, places, queries, veils
from rulewright.engine.compiler.fixed_data import TEST
from rulewright.engine.compiler.frame import Frame
from rulewright.engine.compiler.marks import Label
from rulewright.engine.compiler.operands import NONE, YES, Operand, constant, shared, shifted
from rulewright.engine.vm.fields import EQUAL, GREATER
from rulewright.engine.vm.memory import Head, Print, Rec, Status
from rulewright.engine.vm.opcodes import Op

ARITHMETIC = {BuiltIn.ADD: Op.ADD, BuiltIn.SUBTRACT: Op.SUBTRACT, BuiltIn.MULTIPLY: Op.MULTIPLY}
ARITHMETIC |= {BuiltIn.DIVIDE: Op.DIVIDE, BuiltIn.MOD: Op.DIVIDE, BuiltIn.MIN: Op.MIN, BuiltIn.MAX: Op.MAX}


def value(expression: Expression, frame: Frame) -> Operand:
    """For reading only. It may be a field or a variable itself, so it holds only until a step has run."""
    if isinstance(expression, Local):
        return frame.operand(expression.variable)
    operand = found(spare := frame.take(), expression, frame)
    frame.top -= operand != spare
    return operand


def held(expression: Expression, frame: Frame) -> int:
    """A register that holds the expression while steps run, for reading only."""
    operand = value(expression, frame)
    return operand if isinstance(operand, int) else frame.holding(operand)


def into(target: int, expression: Expression, frame: Frame) -> None:
    """The target must not be a register that the expression reads."""
    operand = found(target, expression, frame)
    if operand != target:
        with frame.scope(expression.span):
            frame.emit(Op.COPY, target, operand)


def found(spare: int, expression: Expression, frame: Frame) -> Operand:
    """The operand that the expression is as it stands, or else the spare register, into which it is worked out."""
    if (word := known(expression, frame)) is not None:
        return constant(word)
    if isinstance(expression, Local):
        return frame.operand(expression.variable)
    nothing_to_free = isinstance(expression.type, ListOf) or calls.is_plain_call(expression)
    with frame.scope(expression.span) if nothing_to_free else frame.freeing_lists(expression.span):
        operand = _compute(spare, expression, frame)
        # The registers above the spare one are given back now.
        if isinstance(operand, int) and operand >= spare:
            frame.copy(spare, operand)
            return spare
        return operand


def known(expression: Expression, frame: Frame) -> int | None:
    """The expression's word, if it is plain to see that it is the same in every match."""
    if isinstance(expression, Constant):
        return frame.layout.encode(expression.value)
    for rewrite in frame.rewrites:
        if rewrite.known and (word := rewrite.known(expression, frame)) is not None:
            return word
    return None


def _compute(target: int, expression: Expression, frame: Frame) -> Operand:
    for rewrite in frame.rewrites:
        if rewrite.compute and (operand := rewrite.compute(target, expression, frame)) is not None:
            return operand
    match expression:
        case Constant() | Local():
            return found(target, expression, frame)
        case FieldOf():
            return places.read_field(target, expression, frame)
        case ZoneOf():
            return _new_list(target, expression, frame)
        case Call():
            return calls.read_value(target, expression, frame)
        case Can():
            return _can(expression.deed, frame)
        case Query():
            return queries.query(target, expression, frame)
        case Includes():
            return _yes_or_no(target, expression, frame)
        case Operation():
            return _operation(target, expression, frame)
        case _:
            assert_never(expression)


def _can(deed: Call | Does, frame: Frame) -> Operand:
    if isinstance(deed, Does):
        frame.output.tested.add(deed.steps.field)
        return calls.do_steps(deed, frame, TEST)
    if not frame.fixed.can_refuse(deed.routine):
        return YES
    return calls.call(frame.fixed.labels[deed.routine, "can"], deed.arguments, frame)


def _yes_or_no(target: int, test: Expression, frame: Frame) -> int:
    frame.emit(Op.COPY, target, NONE)
    conditions.branch(test, False, done := Label(), frame)
    frame.emit(Op.COPY, target, YES)
    frame.place(done)
    return target


def _new_list(target: int, items: Expression, frame: Frame) -> int:
    frame.emit(Op.COPY, target, NONE)
    queries.extend(target, items, frame)
    frame.lists_made += 1
    return target


def arithmetic(target: Operand, operator: BuiltIn, left: Operand, right: Operand, frame: Frame) -> None:
    op = ARITHMETIC[operator]
    frame.emit(op, target, left, right, *([operator is BuiltIn.MOD] if op == Op.DIVIDE else []))


def _operation(target: int, operation: Operation, frame: Frame) -> Operand:
    name, operands, layout = operation.name, operation.operands, frame.layout
    match name:
        case (
            BuiltIn.AND | BuiltIn.OR | BuiltIn.NOT | BuiltIn.IS | BuiltIn.COPY_OF | BuiltIn.IN | BuiltIn.EMPTY
        ):
            _yes_or_no(target, operation, frame)
        case BuiltIn.SAME_DESIGN:
            _yes_or_no(target, operation, frame)
        case BuiltIn.LESS | BuiltIn.AT_MOST | BuiltIn.GREATER | BuiltIn.AT_LEAST | BuiltIn.IS_KIND:
            _yes_or_no(target, operation, frame)
        case BuiltIn.AS_KIND:
            thing, fitting = value(operands[0], frame), Label()
            conditions.branch_on_kind(thing, operation.type, True, fitting, frame)
            frame.emit(Op.IF_EQUAL, thing, NONE, fitting)
            frame.emit(Op.FAULT, Status.WRONG_KIND)
            frame.place(fitting)
            return thing
        case (
            BuiltIn.ADD
            | BuiltIn.SUBTRACT
            | BuiltIn.MULTIPLY
            | BuiltIn.DIVIDE
            | BuiltIn.MOD
            | BuiltIn.MIN
            | BuiltIn.MAX
        ):
            arithmetic(target, name, value(operands[0], frame), value(operands[1], frame), frame)
        case BuiltIn.IF:
            test, then, otherwise = operands
            conditions.branch(test, False, other := Label(), frame)
            into(target, then, frame)
            frame.emit(Op.JUMP, done := Label())
            frame.place(other)
            into(target, otherwise, frame)
            frame.place(done)
        case BuiltIn.ABS:
            frame.emit(Op.GAP, target, value(operands[0], frame), NONE)
        case BuiltIn.LIST | BuiltIn.RANGE:
            _new_list(target, operation, frame)
        case BuiltIn.EVERY if layout.mortal.intersection(kinds_in(operation.type)):
            exists = places.field_code(Rec.PREVIOUS, printed=False) + (EQUAL | GREATER)
            frame.emit(Op.SELECT, target, constant(_every(operation, frame)), NONE, exists)
            frame.lists_made += 1
        case BuiltIn.EVERY:
            return constant(_every(operation, frame))
        case BuiltIn.PLUS:
            into(target, operands[0], frame)
            queries.extend(target, operands[1], frame)
            frame.lists_made += 1
        case BuiltIn.WITHOUT:
            queries.remove(target, operands[0], value(operands[1], frame), frame)
            frame.lists_made += 1
        case BuiltIn.ITEM:
            queries.require_order(operands[0], frame)
            frame.emit(Op.ITEM, target, value(operands[0], frame), value(operands[1], frame))
        case BuiltIn.REST:
            queries.require_order(operands[0], frame, top_only=True)
            frame.emit(Op.REST, target, value(operands[0], frame))
        case BuiltIn.RANDOM:
            assert isinstance(operation, Roll)
            outcomes = value(operands[0], frame)
            roller = value(operation.roller, frame) if operation.roller else NONE
            with veils.pausing(frame):
                frame.emit(Op.RANDOM, target, outcomes, roller).outcome = operation.type
        case BuiltIn.PLAYERS | BuiltIn.SEATS | BuiltIn.CLOCKWISE:
            first = value(operands[0], frame) if operands else constant(layout.players[0].value)
            frame.emit(Op.PLAYERS, target, first, name is BuiltIn.SEATS)
            frame.lists_made += 1
        case BuiltIn.PLAYER_COUNT:
            return shared(Head.PLAYER_COUNT)
        case BuiltIn.REFEREE:
            seats = constant(frame.fixed.list_of(seat.value for seat in layout.players))
            seat = shifted(shared(Head.PLAYER_COUNT), (known(operands[0], frame) or 0) + 1)
            frame.emit(Op.ITEM, target, seats, seat)
        case BuiltIn.OWNER:
            whole, type_ = value(operands[0], frame), operands[0].type
            if layout.may_be_part(type_):
                frame.emit(Op.GET_FIXED, target, shifted(whole, Print.WHOLE))
                whole = target
            places.guard(whole, type_, frame)
            frame.emit(Op.GET, target, shifted(whole, Rec.OWNER))
        case BuiltIn.CREATED | BuiltIn.DESTROYED:
            making.existence(target, operation, frame)
        case BuiltIn.SEAT:
            frame.emit(Op.GET_FIXED, target, shifted(value(operands[0], frame), Print.NUMBER))
        case BuiltIn.OUT:
            frame.emit(Op.GET, target, shifted(value(operands[0], frame), Rec.DORMANT))
        case BuiltIn.NEXT_PLAYER:
            frame.emit(Op.NEXT_PLAYER, target, value(operands[0], frame))
        case BuiltIn.DISTANCE:
            board = _board(operation, frame)
            frame.emit(Op.DISTANCE, target, value(operands[0], frame), value(operands[1], frame), board)
        case BuiltIn.REACH | BuiltIn.PATH:
            op, board, base = (
                Op.REACH if name is BuiltIn.REACH else Op.PATH,
                _board(operation, frame),
                frame.top,
            )
            for operand in operands:
                into(frame.take(), operand, frame)
            frame.emit(op, target, base, board, also_reads=range(base, frame.top))
            frame.lists_made += 1
        case _:
            assert_never(name)
    return target


def _every(operation: Operation, frame: Frame) -> int:
    assert isinstance(operation.type, ListOf)
    if isinstance(item := operation.type.item, Thing):
        return frame.fixed.every(item.kind)
    assert isinstance(item, WordType)
    return frame.fixed.list_of(frame.layout.words[word] for word in item.members)


def _board(operation: Operation, frame: Frame) -> int:
    tile = operation.operands[0].type
    assert isinstance(tile, Thing)
    return frame.fixed.board_row(tile.kind)
