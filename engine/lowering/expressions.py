"""Lowers an expression into a register."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from rulewright.dsl.tree import (
    Call,
    Can,
    Constant,
    Does,
    Expression,
    FieldOf,
    Give,
    Hook,
    Includes,
    Local,
    Operation,
    Query,
    ZoneOf,
)
from rulewright.dsl.types import PLAYER, ListOf, Thing, Type, Words
from rulewright.engine.lowering import boards, conditions, queries
from rulewright.engine.lowering.frame import Frame
from rulewright.engine.lowering.marks import Label
from rulewright.engine.lowering.tables import INCLUDES, RUN, TEST
from rulewright.engine.vm.memory import GAME, Head, Pile, Print, Rec, Seen, at
from rulewright.engine.vm.opcodes import Op

ARITHMETIC = {"+": Op.ADD, "-": Op.SUBTRACT, "*": Op.MULTIPLY, "/": Op.DIVIDE, "mod": Op.REMAINDER}
ARITHMETIC |= {"min": Op.MIN, "max": Op.MAX}
TESTS = ("and", "or", "not", "is", "copy of", "in", "empty", "<", "<=", ">", ">=")
LONGEST_INLINED = 200
DEEPEST_INLINING = 3


def value(expression: Expression, frame: Frame) -> int:
    """A register that holds the expression, for reading only."""
    if isinstance(expression, Local):
        return frame.register(expression.variable)
    into(register := frame.take(), expression, frame)
    return register


def known(expression: Expression, frame: Frame) -> int | None:
    """The expression's word, if it is the same in every match."""
    match expression:
        case Constant():
            return frame.layout.encode(expression.value)
        case Call(arguments=()):
            match inlined_body(expression, frame):
                case Constant() | Operation(name="list") as body:
                    return known(body, frame)
        case Operation(name="list" | "range"):
            items = [
                known(item, frame) if isinstance(item, Constant) else None for item in expression.operands
            ]
            numbers = [item for item in items if item is not None]
            if len(numbers) < len(items):
                return None
            if expression.name == "list":
                return frame.tables.list_of(numbers)
            return (
                frame.tables.list_of(range(numbers[0], numbers[1] + 1))
                if numbers[1] - numbers[0] < 1000
                else None
            )
        case Operation(name="every", type=ListOf(item=Words(members))):
            return frame.tables.list_of(frame.layout.words[word] for word in members)
        case Operation(name="every", type=ListOf(item=Thing(kind))):
            return frame.tables.every(kind)
    return None


def into(target: int, expression: Expression, frame: Frame) -> None:
    """The target must not be a register that the expression reads."""
    if (word := known(expression, frame)) is not None:
        frame.emit(Op.CONSTANT, target, word)
    elif isinstance(expression, Local):
        frame.emit(Op.COPY, target, frame.register(expression.variable))
    else:
        nothing_to_free = isinstance(expression.type, ListOf) or is_plain_call(expression)
        with frame.scope(expression.span) if nothing_to_free else frame.freeing_lists(expression.span):
            _compute(target, expression, frame)


def is_plain_call(expression: Expression) -> bool:
    return isinstance(expression, Call) and not any(isinstance(a.type, ListOf) for a in expression.arguments)


def _compute(target: int, expression: Expression, frame: Frame) -> None:
    match expression:
        case FieldOf():
            _read_field(target, expression, frame)
        case ZoneOf():
            frame.emit(Op.CONSTANT, target, 0)
            frame.emit(Op.APPEND_CONTENTS, target, looked_into(expression, frame))
            frame.lists_made += 1
        case Call():
            _read_value(target, expression, frame)
        case Can(deed=Does() as deed):
            frame.output.tested.add(deed.steps.field)
            frame.emit(Op.COPY, target, do_steps(deed, frame, TEST))
        case Can(deed=Call() as deed):
            if deed.routine.needs or (deed.routine, "forbid") in frame.tables.slots:
                frame.emit(
                    Op.COPY, target, call(frame.tables.labels[deed.routine, "can"], deed.arguments, frame)
                )
            else:
                frame.emit(Op.CONSTANT, target, 1)
        case Includes():
            frame.emit(Op.LOAD_FIXED_AT, target, value(expression.steps, frame), INCLUDES)
            frame.emit(
                Op.CONTAINS, target, target, frame.constant(frame.tables.event_numbers[expression.event])
            )
        case Query():
            queries.query(target, expression, frame)
        case Operation(name=name) if name in TESTS:
            frame.emit(Op.CONSTANT, target, 0)
            conditions.branch(expression, False, done := Label(), frame)
            frame.emit(Op.CONSTANT, target, 1)
            frame.place(done)
        case Operation(name=name, operands=(left, right)) if name in ARITHMETIC:
            arithmetic(target, name, value(left, frame), right, frame)
        case Operation(name=name) if name in boards.BOARD_OPERATIONS:
            boards.measure(target, expression, frame)
        case Operation(type=ListOf()) if expression.name != "if":
            queries.make_list(target, expression, frame)
        case Operation():
            _operation(target, expression, frame)


def arithmetic(target: int, operator: str, left: int, right: Expression, frame: Frame) -> None:
    constant = known(right, frame)
    if constant is not None and operator in ("+", "-"):
        frame.emit(Op.ADD_K, target, left, constant if operator == "+" else -constant)
    elif constant is not None and operator == "*":
        frame.emit(Op.MULTIPLY_K, target, left, constant)
    else:
        frame.emit(ARITHMETIC[operator], target, left, value(right, frame))


def _operation(target: int, operation: Operation, frame: Frame) -> None:
    match operation.name, operation.operands:
        case "if", (test, then, otherwise):
            conditions.branch(test, False, other := Label(), frame)
            into(target, then, frame)
            frame.emit(Op.JUMP, done := Label())
            frame.place(other)
            into(target, otherwise, frame)
            frame.place(done)
        case "abs", (number,):
            frame.emit(Op.MULTIPLY_K, target, register := value(number, frame), -1)
            frame.emit(Op.MAX, target, target, register)
        case "item", (items, position):
            queries.require_order(items, frame)
            frame.emit(Op.ITEM, target, value(items, frame), value(position, frame))
        case "random", (items,):
            frame.emit(Op.RANDOM, target, value(items, frame), _subject(frame)).outcome = operation.type
        case "owner", (thing,):
            register = value(thing, frame)
            if isinstance(thing.type, Thing) and frame.layout.game.manifest.kinds[thing.type.kind].part:
                frame.emit(Op.GET_FIXED, target, register, Print.WHOLE)
                register = target
            guard(register, thing.type, frame)
            frame.emit(Op.GET, target, register, Rec.OWNER)
        case "seat", (player,):
            frame.emit(Op.GET_FIXED, target, value(player, frame), Print.NUMBER)
        case "out", (player,):
            frame.emit(Op.GET, target, value(player, frame), Rec.DORMANT)
        case "referee", (number,):
            frame.emit(Op.LOAD, target, Head.PLAYER_COUNT)
            frame.emit(Op.ADD_K, target, target, (known(number, frame) or 0) + 1)
            seats = frame.constant(frame.tables.list_of(seat.value for seat in frame.layout.players))
            frame.emit(Op.ITEM, target, seats, target)
        case "next_player", (player,):
            frame.emit(Op.NEXT_PLAYER, target, value(player, frame))
        case _:
            assert operation.name == "player_count"
            frame.emit(Op.LOAD, target, Head.PLAYER_COUNT)


def _subject(frame: Frame) -> int:
    """Whose stream of chance a roll uses: the nearest player in scope, or else a component's owner."""
    hook = frame.within
    # The `me` of a rule's effect is nobody.
    nobody = hook.me if isinstance(hook, Hook) and hook.form != "action" and not hook.card else None
    things = [v for v in frame.registers if isinstance(v.type, Thing) and v is not nobody]
    players = [variable for variable in things if variable.type == PLAYER]
    return frame.register(players[-1] if players else things[0]) if things else frame.constant(0)


def call(entry: Label, arguments: Sequence[Expression], frame: Frame, wanted_in: int | None = None) -> int:
    """Returns the register that holds the result, which is the wanted one if nothing lies above that."""
    base = frame.top - 1 if wanted_in == frame.top - 1 else frame.take()
    for argument in arguments:
        into(frame.take(), argument, frame)
    frame.call(base, entry, len(arguments))
    return base


def do_steps(deed: Does, frame: Frame, which: int = RUN) -> int:
    assert deed.steps.holder
    entry, base = frame.take(), frame.take()
    into(frame.take(), deed.player, frame)
    into(holder := frame.take(), deed.steps.holder, frame)
    frame.emit(Op.GET_FIXED, entry, holder, frame.layout.offsets[deed.steps.field])
    frame.emit(Op.LOAD_FIXED_AT, entry, entry, which)
    frame.call(base, entry, 2)
    return base


def _read_value(target: int, called: Call, frame: Frame) -> None:
    """A short value costs not even a call, except while something modifies it."""
    routine, body = called.routine, _short_body(called, frame)
    slot = frame.tables.slots.get((routine, "modify"))
    if body is None or (slot and routine in frame.tables.always_modified):
        _copy(target, call(frame.tables.labels[routine], called.arguments, frame, target), frame)
        frame.lists_made += isinstance(called.type, ListOf)
        return
    modified, done = Label(), Label()
    with inlining(called, frame):
        frame.emit(Op.IF_HOOKED if slot else None, slot or 0, modified)
        into(target, body, frame)
    if slot:
        frame.emit(Op.JUMP, done)
        frame.place(modified)
        arguments = [Local(parameter.type, called.span, parameter) for parameter in routine.parameters]
        _copy(target, call(frame.tables.labels[routine], arguments, frame, target), frame)
        frame.lists_made += isinstance(called.type, ListOf)
        frame.place(done)


def _copy(target: int, register: int, frame: Frame) -> None:
    frame.emit(Op.COPY if register != target else None, target, register)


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
    registers = [value(argument, frame) for argument in called.arguments]
    frame.registers |= dict(zip(called.routine.parameters, registers, strict=True))
    frame.inlining.append(called.routine)
    yield
    frame.inlining.pop()


def guard(register: int, type_: Type, frame: Frame) -> None:
    """Stops advice, and labels, from using a component that their seat has not seen."""
    item = type_.item if isinstance(type_, ListOf) else type_
    if frame.pure and isinstance(item, Thing) and item.kind in frame.layout.hideable:
        frame.emit(Op.PEEK, register)


def cell_of(read: FieldOf, frame: Frame) -> tuple[int | None, int, int | None]:
    """The register of the thing that holds a changing field's cell (None for the game), the cell's offset
    from that, and the register of its index if it has one."""
    offset = frame.layout.offsets[read.field]
    holder = _known_holder(read.holder, frame) if read.holder else None
    if frame.pure and read.field.seen_by != "everyone":
        frame.emit(
            Op.PEEK_FIELD,
            frame.constant(GAME) if holder is None else holder,
            Seen[read.field.seen_by.upper()],
        )
    if not (read.index and read.field.per):
        return holder, offset, None
    members = read.field.per.members
    index = value(read.index, frame)
    shifted = frame.take()
    frame.emit(*((Op.CONSTANT, shifted, GAME) if holder is None else (Op.COPY, shifted, holder)))
    cells = [members.index(word) if word in members else 0 for word in ("", *frame.layout.words)]
    frame.emit(Op.STEP_TO_WORD, shifted, index, frame.tables.store(cells))
    return shifted, offset, index


def _read_field(target: int, read: FieldOf, frame: Frame) -> None:
    if read.holder and read.field not in frame.layout.changing:
        frame.emit(Op.GET_FIXED, target, value(read.holder, frame), frame.layout.offsets[read.field])
        return
    holder, offset, _ = cell_of(read, frame)
    frame.emit(
        *((Op.LOAD, target, at(GAME) + offset) if holder is None else (Op.GET, target, holder, offset))
    )
    guard(target, read.type, frame)


def zone_address(zone: ZoneOf, frame: Frame, holding: Type | None = None) -> int:
    """`holding` says which kind's box is meant, if the zone is the box."""
    if zone.zone is frame.layout.game.box:
        item = holding.item if isinstance(holding, ListOf) else holding
        return frame.constant(at(GAME) + frame.layout.boxes.get(getattr(item, "kind", ""), 0))
    if zone.holder is None:
        return frame.constant(at(GAME) + frame.layout.offsets[zone.zone])
    frame.emit(
        Op.ADDRESS,
        register := frame.take(),
        _known_holder(zone.holder, frame),
        frame.layout.offsets[zone.zone],
    )
    return register


def _known_holder(holder: Expression, frame: Frame) -> int:
    """A face-down component's changing fields, or what lies on it, would tell which one it is."""
    guard(register := value(holder, frame), holder.type, frame)
    return register


def looked_into(zone: ZoneOf, frame: Frame) -> int:
    register = zone_address(zone, frame)
    if frame.pure and zone.zone.seen_by != "everyone":
        frame.emit(Op.PEEK_ZONE, register)
    return register


def zone_word(target: int, zone: ZoneOf, word: Pile, frame: Frame) -> None:
    offset = frame.layout.offsets[zone.zone] + word
    if zone.holder:
        frame.emit(Op.GET, target, _known_holder(zone.holder, frame), offset)
    else:
        frame.emit(Op.LOAD, target, at(GAME) + offset)
