"""Checks the brackets of an effect, as in `after hurt(me, amount)` or `modify power(me.camp without this)`.

A parameter's own name says nothing. Anything else is short for a test of the parameter in that place.
"""

from collections.abc import Iterator
from functools import reduce

from rulewright.dsl.checking.expressions import condition, expression
from rulewright.dsl.checking.names import copies_named
from rulewright.dsl.checking.scope import Scope
from rulewright.dsl.diagnostics import Note
from rulewright.dsl.model.built_ins import BuiltIn
from rulewright.dsl.model.tree import Expression, Operation, Routine, Variable
from rulewright.dsl.model.types import NUMBER, UNKNOWN, YES_NO, ListOf
from rulewright.dsl.phrases import as_call
from rulewright.dsl.source import SourceFile
from rulewright.dsl.syntax.parsing import Node


def narrowings(
    arguments: Node | None, target: Routine, outer: Scope, inner: Scope
) -> list[Expression] | None:
    """None, if the brackets give a parameter another name, as the rest of the effect would then only echo that."""
    declared, tests = [parameter.name for parameter in target.parameters], list[Expression | None]()
    for place, argument in enumerate(filter(None, arguments.parts if arguments else ())):
        if argument.text in declared:
            inner.checker.added.hidden_by_brackets += [argument.span] * (argument.text in outer.names)
        elif place >= len(declared) or _is_new_name(argument, target.parameters[place], inner):
            inner.checker.faults.add(
                "unknown-name",
                argument.span,
                f"`{target.name}` has no argument called `{argument.text}`.",
                f"Use the declared names: `{as_call(target.name, declared)}`.",
                Note(target.span, "It is declared here:"),
            )
            return None
        else:
            # No name of the designer's has a space, so none can hide this one.
            subject = Node("NAME", (), SourceFile("(built in)", f"the {declared[place]}").whole())
            scope = inner.inner()
            scope.names[subject.text] = target.parameters[place]
            tests += (condition(test, scope) for test in _tests(subject, argument, scope))
    return list(filter(None, tests))


def all_of(tests: list[Expression], node: Node) -> Expression | None:
    def both(one: Expression, other: Expression) -> Expression:
        return Operation(YES_NO, node.span, BuiltIn.AND, (one, other))

    return reduce(both, tests) if tests else None


def _is_new_name(argument: Node, parameter: Variable, scope: Scope) -> bool:
    """In `after hurt(player, damage)`, a game's own `damage` is hardly meant."""
    if argument.kind != "NAME" or argument.text in scope.names:
        return False
    return parameter.type == NUMBER or _tried(argument, scope).type == UNKNOWN


def _tried(argument: Node, scope: Scope) -> Expression:
    with scope.checker.faults.trial():
        return copies_named(argument, scope) or expression(argument, scope.reading_only("A condition"))


def _tests(subject: Node, argument: Node, scope: Scope, *, holds: bool = True) -> Iterator[Node]:
    """As they would be written after `if`, so that no list has to be made for `without`."""
    if holds and argument.kind == "join" and argument.parts[1].text == "without":
        yield from _tests(subject, argument.parts[0], scope)
        yield from _tests(subject, argument.parts[2], scope, holds=False)
    elif isinstance(_tried(argument, scope).type, ListOf):
        yield Node("in" if holds else "not_in", (subject, argument), argument.span)
    else:
        yield Node("is" if holds else "is_not", (subject, argument), argument.span)
