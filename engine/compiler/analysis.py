"""What a piece of the rules may do when it runs: whether it is pure, can fail or can wait."""

from collections.abc import Container
from enum import Flag, auto
from typing import assert_never

from rulewright.dsl.model import tree
from rulewright.dsl.model.built_ins import BuiltIn
from rulewright.dsl.model.manifest import Card, Field
from rulewright.dsl.model.tree import (
    Constant,
    Expression,
    FieldOf,
    Local,
    Operation,
    Routine,
    Statement,
    Variable,
)
from rulewright.dsl.model.types import ListOf, Thing
from rulewright.dsl.model.walking import walk


class May(Flag):
    NOTHING = 0
    # Depend on something that changes in play, other than the names that it is written with.
    READ = auto()
    # Fail only because a name, whose printed field it reads, holds none.
    MEET_NONE = auto()
    FAIL = auto()
    # What cannot do either of these is pure. Waiting is for chance or for a player.
    CHANGE = auto()
    WAIT = auto()
    ANYTHING = READ | MEET_NONE | FAIL | CHANGE | WAIT


def behaviour_of(node: object, changing: Container[Field] | None = None) -> May:
    """All that an expression, a step or a block may do. Unless told which fields change, it assumes that all do."""
    found = May.NOTHING
    for part in walk(node):
        found |= _own_behaviour(part, changing)
    return found


def _own_behaviour(node: Expression | Statement, changing: Container[Field] | None) -> May:
    match node:
        case Constant() | Local() | tree.Let() | tree.If() | tree.Give():
            return May.NOTHING
        case FieldOf(holder=Local()) if changing is not None and node.field not in changing:
            return May.MEET_NONE
        case FieldOf():
            # Advice fails if it looks at a secret, and a component may be one.
            item = node.type.item if isinstance(node.type, ListOf) else node.type
            may_be_secret = node.field.seen_by != "everyone" or isinstance(item, Thing)
            return May.READ | May.FAIL if node.holder or node.index or may_be_secret else May.READ
        case tree.Roll():
            return May.ANYTHING
        case Operation(name=built_in):
            read = May.READ if built_in.traits.reads_state else May.NOTHING
            return read | May.FAIL if built_in.traits.can_fail else read
        case tree.ZoneOf() | tree.Call() | tree.Can() | tree.Includes() | tree.Query():
            return May.READ | May.FAIL
        case tree.For() | tree.RepeatTimes() | tree.RepeatUntil():
            return May.FAIL
        case tree.Assign() | tree.Move() | tree.Reveal() | tree.SetOut() | tree.Say() | tree.EndGame():
            return May.READ | May.FAIL | May.CHANGE
        case tree.Create() | tree.Destroy() | tree.Become():
            return May.READ | May.FAIL | May.CHANGE
        case tree.Draw() | tree.Ask() | tree.Raise() | tree.Does() | tree.Until():
            return May.ANYTHING
        case tree.Again() | tree.GoOn() | tree.Inserted():
            return May.ANYTHING
        case _:
            assert_never(node)


def may_wait(node: object) -> bool:
    return May.WAIT in behaviour_of(node)


def reads(node: object, variable: Variable) -> bool:
    return any(isinstance(part, Local) and part.variable is variable for part in walk(node))


def printed_field_of(value: Routine, changing: Container[Field]) -> FieldOf | None:
    """If a value depends only on the printed fields of the one component that it takes, the first that it needs.

    It says nothing of modifiers.
    """
    match value.parameters, value.body:
        case (Variable(type=Thing()),), (tree.Give(value=Operation() as body),):
            if not isinstance(body.type, Thing | ListOf) and behaviour_of(body, changing) in May.MEET_NONE:
                return _needed(body)
    return None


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
