"""Goes through the typed tree, and takes its expressions apart."""

from collections.abc import Iterator
from functools import cache
from typing import cast

from rulewright.dsl.model.built_ins import BuiltIn
from rulewright.dsl.model.tree import (
    Action,
    Advice,
    Constant,
    Expression,
    ExpressionNode,
    Hook,
    Local,
    Loop,
    Operation,
    Question,
    Roll,
    Statement,
    StatementNode,
    Template,
)

_STRUCTURES = (tuple, ExpressionNode, StatementNode, Loop, Question, Advice, Action, Template, Hook)


@cache
def _is_structure(sort: type) -> bool:
    """An `isinstance` that fails for so many types takes several times as long."""
    return issubclass(sort, _STRUCTURES)


def parts_of(node: object) -> list[object]:
    """What a node holds, leaving out plain data such as its type and its place."""
    return [part for part in vars(node).values() if _is_structure(part.__class__)]


def walk(node: object) -> Iterator[Expression | Statement]:
    """The expressions and steps that a node is written with, itself included. It does not follow calls."""
    pending = [node]
    while pending:
        if isinstance(node := pending.pop(), (Local, Constant)):
            yield node
        elif isinstance(node, tuple):
            pending += node[::-1]
        elif isinstance(node, (ExpressionNode, StatementNode)):
            yield cast("Expression | Statement", node)
            pending += parts_of(node)[::-1]
        elif isinstance(node, (Loop, Question)):
            pending += parts_of(node)[::-1]


def is_roll(node: object) -> bool:
    return isinstance(node, Roll)


def uncast(thing: Expression) -> Expression:
    """The thing as it was written, without the check that it is of the wanted kind."""
    return thing.operands[0] if isinstance(thing, Operation) and thing.name is BuiltIn.AS_KIND else thing


def conjuncts(test: Expression | None) -> list[Expression]:
    """The tests that `and` joins, in order."""
    if isinstance(test, Operation) and test.name == BuiltIn.AND:
        return [part for operand in test.operands for part in conjuncts(operand)]
    return [test] if test else []
