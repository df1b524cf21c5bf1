"""Values that depend on nothing but what is printed on one component, such as what a card scores.

Each is worked out for every component when a game is laid out, and is then read as a printed field is.
"""

from collections.abc import Container
from dataclasses import dataclass

from rulewright.dsl.model.built_ins import BuiltIn
from rulewright.dsl.model.manifest import Card, Field
from rulewright.dsl.model.tree import Constant, Expression, FieldOf, Give, Local, Operation, Routine, walk
from rulewright.dsl.model.types import ListOf, Thing
from rulewright.dsl.source import Span

# None of these can fail, so laying out a game cannot meet a fault that play would not.
SAFE_OPERATIONS = {
    "if",
    "and",
    "or",
    "not",
    "is",
    "copy of",
    "<",
    "<=",
    ">",
    ">=",
    "in",
    "list",
    "min",
    "max",
}


@dataclass(frozen=True)
class Column:
    """Where the answers are, from each component's record. `span` is what fails if the value is asked of none."""

    offset: int
    span: Span


def as_printed(routine: Routine, changing: Container[Field]) -> tuple[str, Span] | None:
    """The kind that such a value is about, and the first field of it that it needs."""
    match routine.parameters, routine.body:
        case (parameter,), (Give(value=Operation() as body),):
            is_plain = isinstance(parameter.type, Thing) and not isinstance(body.type, Thing | ListOf)
            if is_plain and all(_is_safe(part, changing) for part in walk(body)) and (read := _needed(body)):
                assert isinstance(parameter.type, Thing)
                return parameter.type.kind, read.span
    return None


def _is_safe(part: object, changing: Container[Field]) -> bool:
    match part:
        case FieldOf(holder=Local()):
            return part.field not in changing
        case Operation():
            return part.name in SAFE_OPERATIONS
    return isinstance(part, Constant | Local)


def _needed(expression: Expression) -> FieldOf | None:
    """The field that is sure to be read if the component is none. Without one, none would need an answer too."""
    match expression:
        case FieldOf():
            return expression
        case Operation(name=BuiltIn.IF | BuiltIn.OR, operands=(test, *_, otherwise)) if _names_a_card(test):
            return _needed(otherwise)
        case Operation(name=BuiltIn.IF | BuiltIn.AND | BuiltIn.OR):
            return _needed(expression.operands[0])
        case Operation():
            return next(filter(None, map(_needed, expression.operands)), None)
    return None


def _names_a_card(test: Expression) -> bool:
    match test:
        case Operation(name=BuiltIn.IS | BuiltIn.COPY_OF, operands=(Local(), *others)):
            return all(isinstance(other, Constant) and isinstance(other.value, Card) for other in others)
    return False
