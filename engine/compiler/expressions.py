"""Lowers an expression into an operand."""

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
from rulewright.dsl.model.types import ListOf, Thing, WordType
from rulewright.engine.compiler import boards, calls, conditions, places, queries, veils
from rulewright.engine.compiler.field_tests import as_plain_field
from rulewright.engine.compiler.fixed_data import TEST
from rulewright.engine.compiler.frame import Frame
from rulewright.engine.compiler.marks import Label
from rulewright.engine.compiler.operands import NONE, YES, Operand, constant, constant_in, shared, shifted
from rulewright.engine.vm.memory import Head, Print, Rec
from rulewright.engine.vm.opcodes import Op

ARITHMETIC = {"+": Op.ADD, "-": Op.SUBTRACT, "*": Op.MULTIPLY, "/": Op.DIVIDE, "mod": Op.DIVIDE}
ARITHMETIC |= {"min": Op.MIN, "max": Op.MAX}
TESTS = ("and", "or", "not", "is", "copy of", "in", "empty", "<", "<=", ">", ">=")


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
        if operand is None or (isinstance(operand, int) and operand >= spare):
            frame.copy(spare, spare if operand is None else operand)
            return spare
        return operand


def known(expression: Expression, frame: Frame) -> int | None:
    """The expression's word, if it is the same in every match."""
    match expression:
        case Constant():
            return frame.layout.encode(expression.value)
        case Local():
            return constant_in(frame.registers[expression.variable])
        case Call(arguments=()):
            match calls.inlined_body(expression, frame):
                case Constant() | Operation(name=BuiltIn.LIST) as body:
                    return known(body, frame)
        case Operation(name=BuiltIn.LIST | BuiltIn.RANGE):
            items = [
                known(item, frame) if isinstance(item, Constant) else None for item in expression.operands
            ]
            numbers = [item for item in items if item is not None]
            if len(numbers) < len(items):
                return None
            if expression.name == BuiltIn.LIST:
                return frame.tables.list_of(numbers)
            is_short = numbers[1] - numbers[0] < 1000
            return frame.tables.list_of(range(numbers[0], numbers[1] + 1)) if is_short else None
        case Operation(name=BuiltIn.EVERY, type=ListOf(item=WordType(members))):
            return frame.tables.list_of(frame.layout.words[word] for word in members)
        case Operation(name=BuiltIn.EVERY, type=ListOf(item=Thing(kind))):
            return frame.tables.every(kind)
    return None


def _compute(target: int, expression: Expression, frame: Frame) -> Operand | None:
    """It gives None if the answer is in the target."""
    match expression:
        case FieldOf():
            return places.read_field(target, expression, frame)
        case ZoneOf():
            frame.emit(Op.COPY, target, NONE)
            queries.extend(target, expression, frame)
            frame.lists_made += 1
        case Call():
            return calls.read_value(target, expression, frame)
        case Can(deed=Does() as deed):
            frame.output.tested.add(deed.steps.field)
            return calls.do_steps(deed, frame, TEST)
        case Can(deed=Call(routine=event) as deed):
            if not (event.needs or (event, "forbid") in frame.tables.slots):
                return YES
            return calls.call(frame.tables.labels[event, "can"], deed.arguments, frame)
        case Query():
            return queries.query(target, expression, frame)
        case Includes() | Operation() if isinstance(expression, Includes) or expression.name in TESTS:
            frame.emit(Op.COPY, target, NONE)
            conditions.branch(expression, False, done := Label(), frame)
            frame.emit(Op.COPY, target, YES)
            frame.place(done)
        case Operation(name=BuiltIn.ADD, operands=(left, right)) if field := as_plain_field(left, frame):
            frame.emit(Op.ADD_FIELD, target, value(field.holder, frame), value(right, frame), field.code)
        case Operation(name=name, operands=(left, right)) if name in ARITHMETIC:
            arithmetic(target, name, value(left, frame), value(right, frame), frame)
        case Operation(name=name) if name in boards.BOARD_OPERATIONS:
            boards.measure(target, expression, frame)
        case Operation(type=ListOf()) if expression.name != BuiltIn.IF:
            queries.make_list(target, expression, frame)
        case Operation(name=BuiltIn.PLAYER_COUNT):
            return shared(Head.PLAYER_COUNT)
        case Operation():
            _operation(target, expression, frame)
    return None


def arithmetic(target: Operand, operator: str, left: Operand, right: Operand, frame: Frame) -> None:
    op = ARITHMETIC[operator]
    frame.emit(op, target, left, right, *([operator == "mod"] if op == Op.DIVIDE else []))


def _operation(target: int, operation: Operation, frame: Frame) -> None:
    match operation.name, operation.operands:
        case "if", (test, then, otherwise):
            conditions.branch(test, False, other := Label(), frame)
            into(target, then, frame)
            frame.emit(Op.JUMP, done := Label())
            frame.place(other)
            into(target, otherwise, frame)
            frame.place(done)
        case "abs", (Operation(name=BuiltIn.SUBTRACT, operands=(left, right)),):
            frame.emit(Op.GAP, target, value(left, frame), value(right, frame))
        case "abs", (number,):
            frame.emit(Op.GAP, target, value(number, frame), NONE)
        case "item", (items, position):
            queries.require_order(items, frame)
            frame.emit(Op.ITEM, target, value(items, frame), value(position, frame))
        case "random", (items,) if isinstance(operation, Roll):
            outcomes = value(items, frame)
            roller = value(operation.roller, frame) if operation.roller else NONE
            with veils.pausing(frame):
                frame.emit(Op.RANDOM, target, outcomes, roller).outcome = operation.type
        case "owner", (thing,):
            whole = value(thing, frame)
            if isinstance(thing.type, Thing) and frame.layout.game.manifest.kinds[thing.type.kind].part:
                frame.emit(Op.GET_FIXED, target, shifted(whole, Print.WHOLE))
                whole = target
            places.guard(whole, thing.type, frame)
            frame.emit(Op.GET, target, shifted(whole, Rec.OWNER))
        case "seat", (player,):
            frame.emit(Op.GET_FIXED, target, shifted(value(player, frame), Print.NUMBER))
        case "out", (player,):
            frame.emit(Op.GET, target, shifted(value(player, frame), Rec.DORMANT))
        case "referee", (number,):
            seats = constant(frame.tables.list_of(seat.value for seat in frame.layout.players))
            frame.emit(
                Op.ITEM, target, seats, shifted(shared(Head.PLAYER_COUNT), (known(number, frame) or 0) + 1)
            )
        case _:
            assert operation.name == BuiltIn.NEXT_PLAYER
            frame.emit(Op.NEXT_PLAYER, target, value(operation.operands[0], frame))
