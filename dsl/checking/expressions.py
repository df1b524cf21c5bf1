"""Checks expressions. Operators, calls and queries hold expressions in turn, so those modules and this import
one another whole.
"""

from dataclasses import replace

from rulewright.dsl.checking import calls, operators, queries
from rulewright.dsl.checking.conforming import conform
from rulewright.dsl.checking.names import member_of, resolve
from rulewright.dsl.checking.scope import Scope, invalid
from rulewright.dsl.model.built_ins import BuiltIn, Summary
from rulewright.dsl.model.tree import Constant, Expression, FieldOf, Includes, Operation, ZoneOf
from rulewright.dsl.model.types import (
    LARGEST_NUMBER,
    NONE,
    NUMBER,
    PLAYER,
    STEPS,
    UNKNOWN,
    YES_NO,
    ListOf,
    Type,
    spoken,
)
from rulewright.dsl.source import Span
from rulewright.dsl.syntax.parsing import Node


def expression(node: Node, scope: Scope) -> Expression:
    """Any expression that has a value to compute with."""
    return computable(reference(node, scope), node, scope)


def computable(found: Expression, node: Node, scope: Scope) -> Expression:
    if isinstance(found, FieldOf) and found.field.is_writing:
        hint = (
            f"Write `player does {node.text}`." if found.type == STEPS else "It can only be quoted in text."
        )
        return scope.checker.fail("type", node.span, f"`{node.text}` is not a value to compute with.", hint)
    if isinstance(found, FieldOf) and found.field.per and not found.index:
        message = f"`{found.field.name}` is kept for each {found.field.per.name}."
        return scope.checker.fail(
            "type", node.span, message, f"Say which: `{node.text}[{found.field.per.members[0]}]`."
        )
    if isinstance(found, ZoneOf) and found.zone is scope.checker.game.box:
        hint = "Use `every KIND` to list components wherever they are."
        return scope.checker.fail("type", node.span, "The box can be moved to, but not looked through.", hint)
    return found


def expect(node: Node, wanted: Type, scope: Scope) -> Expression:
    return conform(expression(node, scope), wanted, scope)


def condition(node: Node | None, scope: Scope) -> Expression | None:
    return expect(node, YES_NO, scope.reading_only("A condition")) if node else None


def reference(node: Node, scope: Scope) -> Expression:
    """As `expression`, but it may also be the box, a card's writing or a whole `per` field."""
    span, checker = node.span, scope.checker
    match node.kind, node.parts:
        case "NAME", _:
            return (
                calls.applied(node, [], span, scope)
                if _names_an_answer(span, scope)
                else resolve(span, scope)
            )
        case "NUMBER", _:
            return Constant(NUMBER, span, number(node, scope))
        case (("YES" | "NO"), _):
            return Constant(YES_NO, span, node.kind == "YES")
        case "NONE", _:
            return Constant(NONE, span, None)
        case "member", (holder, name):
            return member_of(expression(holder, scope), name.span, span, scope)
        case "index", (indexed, index):
            return _index(reference(indexed, scope), index, span, scope)
        case "apply", (name, arguments):
            return calls.applied(name, [part for part in arguments.parts if part], span, scope)
        case "list", items:
            return queries.listed([item for item in items if item], span, scope)
        case "range", bounds:
            return Operation(
                ListOf(NUMBER), span, BuiltIn.RANGE, tuple(expect(b, NUMBER, scope) for b in bounds)
            )
        case "every", (name,):
            item = checker.game.manifest.type_named(name.text)
            if item == UNKNOWN:
                return checker.unknown(
                    name.span, "kind or type", {*checker.game.manifest.kinds, *checker.game.manifest.types}
                )
            return Operation(ListOf(item), span, BuiltIn.SEATS if item == PLAYER else BuiltIn.EVERY, ())
        case "can", (deed,):
            return calls.can(deed, span, scope)
        case "includes", (steps, name):
            found, event = calls.steps_field(steps, scope), calls.event_named(name, scope)
            return Includes(YES_NO, span, found, event) if found and event else invalid(span)
        case kind, _ if kind in queries.QUERY_NODES:
            return queries.query_of(Summary.LIST, node, span, scope)
        case _:
            return operators.operation(node, scope)


def _names_an_answer(name: Span, scope: Scope) -> bool:
    """Whether it is an event that gives one, and nothing else has its name."""
    if name.text in scope.names or not ((event := scope.checker.event(name.text)) and event.answer):
        return False
    with scope.checker.faults.trial() as faults:
        resolve(name, scope)
    return bool(faults)


def number(node: Node, scope: Scope) -> int:
    if len(node.text.lstrip("0")) > len(str(LARGEST_NUMBER)):
        scope.checker.faults.add("limit", node.span, f"Numbers go up to {LARGEST_NUMBER:,}.")
        return 0
    return int(node.text.lstrip("0") or "0")


def as_list(node: Node, scope: Scope) -> Expression:
    return listable(reference(node, scope), node, scope)


def listable(found: Expression, node: Node, scope: Scope) -> Expression:
    found = computable(found, node, scope)
    if isinstance(found.type, ListOf) or found.type == UNKNOWN:
        return found
    hint = f"To count up to it, write `1 to {node.text}`." if found.type == NUMBER else ""
    return scope.checker.fail(
        "type", node.span, f"This should be a list, but it is {spoken(found.type)}.", hint
    )


def _index(indexed: Expression, index: Node, span: Span, scope: Scope) -> Expression:
    if isinstance(indexed, FieldOf) and indexed.field.per and not indexed.index:
        return replace(indexed, span=span, index=expect(index, indexed.field.per, scope))
    if isinstance(indexed.type, ListOf) and indexed.type.item != UNKNOWN:
        return Operation(indexed.type.item, span, BuiltIn.ITEM, (indexed, expect(index, NUMBER, scope)))
    if indexed.type != UNKNOWN:
        scope.checker.faults.add(
            "type", span, f"`{indexed.span.text}` has no items to pick from with `[...]`."
        )
    return invalid(span)
