"""Compiles the steps that create, destroy and copy components, and the tests of what they are."""

from collections.abc import Sequence

from rulewright.dsl.model.built_ins import BuiltIn
from rulewright.dsl.model.manifest import Card
from rulewright.dsl.model.tree import Become, Constant, Create, Expression, Operation
from rulewright.dsl.model.types import Thing
from rulewright.engine.compiler import expressions, places
from rulewright.engine.compiler.frame import Frame
from rulewright.engine.compiler.marks import Label, Moves, Remakes
from rulewright.engine.compiler.operands import NONE, YES, Operand, constant, shifted
from rulewright.engine.vm.making import ITSELF
from rulewright.engine.vm.memory import THING, Rec
from rulewright.engine.vm.opcodes import Op
from rulewright.engine.vm.zones import TO_BOTTOM


def create(step: Create, made: int, frame: Frame) -> None:
    """They are worked out once, since the first that is made may change what they would come to."""
    assert isinstance(step.model.type, Thing)
    model = frame.holding(_model(step.model, frame))
    zone = frame.holding(places.zone_cell(step.zone, frame, step.model.type))
    owner = expressions.held(step.owner, frame) if step.owner else NONE
    left, done = frame.take(), Label()
    if step.count:
        expressions.into(left, step.count, frame)
        frame.emit(Op.COPY if step.made else None, made, NONE)
        frame.emit(Op.IF_LESS, left, YES, done)
    once_more, thing = frame.here(), frame.take()
    frame.emit(Op.CREATE, thing, model, owner, frame.fixed.stocks[step.model.type.kind])
    frame.place(Moves(step.span, thing, False, zone, is_new=True))
    frame.emit(Op.MOVE, thing, zone, TO_BOTTOM)
    if step.made:
        frame.emit(Op.APPEND if step.count else Op.COPY, made, thing)
        frame.lists_made += bool(step.count)
    frame.emit(Op.COUNT_DOWN if step.count else None, left, once_more)
    frame.place(done)


def become(step: Become, frame: Frame) -> None:
    thing = expressions.value(step.thing, frame)
    model = _model(step.model, frame) if step.model else constant(ITSELF)
    frame.place(Remakes(step.span, thing, model))
    frame.emit(Op.BECOME, thing, model)


def _model(model: Expression, frame: Frame) -> Operand:
    card = _card_named(model)
    return constant(frame.layout.patterns[card].value) if card else expressions.value(model, frame)


def _card_named(expression: Expression) -> Card | None:
    return (
        expression.value if isinstance(expression, Constant) and isinstance(expression.value, Card) else None
    )


def tested_designs(test: Expression, frame: Frame) -> tuple[Expression, Sequence[Expression]] | None:
    """What is tested and against what, if that names a card which others can become, even one with a single copy."""
    match test:
        case Operation(name=BuiltIn.IS, operands=(left, right)) if _card_named(left):
            thing, others = right, [left]
        case Operation(name=BuiltIn.IN, operands=(thing, Operation(name=BuiltIn.LIST, operands=listed))):
            others = list(listed)
        case Operation(name=BuiltIn.IS | BuiltIn.COPY_OF, operands=(thing, *others)):
            pass
        case _:
            return None
    return (thing, others) if any(_card_named(other) in frame.layout.patterns for other in others) else None


def branch_on_likeness(sides: Sequence[Expression], when: bool, target: Label, frame: Frame) -> None:
    """None is a copy of nothing."""
    done, designs = Label(), []
    for side in sides:
        thing = expressions.value(side, frame)
        frame.emit(Op.IF_EQUAL, thing, NONE, done if when else target)
        designs.append(design := frame.take())
        if isinstance(side.type, Thing) and side.type.kind in frame.layout.designs:
            frame.emit(Op.GET_FIXED, design, shifted(thing, frame.layout.designs[side.type.kind]))
        else:
            frame.emit(Op.FACE, design, thing)
    frame.emit(Op.IF_EQUAL if when else Op.IF_UNEQUAL, *designs, target)
    frame.place(done)


def existence(target: int, asked: Operation, frame: Frame) -> None:
    """Whether a component was created, or has been destroyed. The spares lie after all the others."""
    layout, (subject,) = frame.layout, asked.operands
    places.guard(thing := expressions.value(subject, frame), subject.type, frame)
    frame.emit(Op.GET, previous := frame.take(), shifted(thing, Rec.PREVIOUS))
    frame.emit(Op.COPY, answer := frame.take(), NONE)
    if asked.name is BuiltIn.DESTROYED:
        frame.emit(Op.IF_NOT_LESS, previous, NONE, done := Label())
    else:
        first = min(
            (spares[0].value for spares in layout.spares.values()), default=THING + layout.records_end
        )
        frame.emit(Op.IF_LESS, thing, constant(first), done := Label())
    frame.emit(Op.COPY, answer, YES)
    frame.place(done)
    frame.copy(target, answer)
