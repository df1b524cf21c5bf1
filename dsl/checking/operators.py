"""Checks arithmetic, tests and the joining of lists."""

from rulewright.dsl.checking import expressions
from rulewright.dsl.checking.answers import and_or
from rulewright.dsl.checking.conforming import common_type, conform, item_type, list_of
from rulewright.dsl.checking.names import as_component, copies_named, is_component, mistyped
from rulewright.dsl.checking.scope import Scope
from rulewright.dsl.model.built_ins import BY_SPELLING, BuiltIn
from rulewright.dsl.model.tree import Constant, Expression, FieldOf, Includes, Operation, Statement
from rulewright.dsl.model.types import NUMBER, STEPS, YES_NO, ListOf, WordType, kinds_in, overlap, spoken
from rulewright.dsl.syntax.parsing import Node


def operation(node: Node, scope: Scope) -> Expression:
    span = node.span
    match node.kind, node.parts:
        case "or", (left, right) if left.kind == "is" and _is_bare(right, scope):
            hint = f"Write `{left.text} or {left.parts[0].text} is {right.text}`, or use `in [...]`."
            return scope.checker.fail("type", right.span, "Each side of `or` should be yes or no.", hint)
        case "arithmetic", _ if scope.checker.card(node.text):
            message = "In rules, a hyphen is a minus sign."
            return scope.checker.fail(
                "unknown-name", span, message, f"Write `{node.text.replace('-', '_')}`."
            )
        case "not", (operand,):
            return Operation(YES_NO, span, BuiltIn.NOT, (expressions.expect(operand, YES_NO, scope),))
        case (("and" | "or"), (left, right)):
            ahead: list[Statement] = []
            later = scope if scope.ahead is None else scope.but(ahead=ahead)
            tests = expressions.expect(left, YES_NO, scope), expressions.expect(right, YES_NO, later)
            return and_or(Operation(YES_NO, span, BY_SPELLING[node.kind], tests), ahead, scope)
        case "negative", (_, operand):
            value = expressions.expect(operand, NUMBER, scope)
            if isinstance(value, Constant) and isinstance(value.value, int):
                return Constant(NUMBER, span, -value.value)
            return Operation(NUMBER, span, BuiltIn.SUBTRACT, (Constant(NUMBER, span, 0), value))
        case (("arithmetic" | "compare"), (left, sign, right)):
            sides = (expressions.expect(left, NUMBER, scope), expressions.expect(right, NUMBER, scope))
            return Operation(
                YES_NO if node.kind == "compare" else NUMBER, span, BY_SPELLING[sign.text], sides
            )
        case "conditional", (test, then, otherwise):
            branches = [expressions.expression(branch, scope.but(ahead=None)) for branch in (then, otherwise)]
            return Operation(
                common_type(branches, scope),
                span,
                BuiltIn.IF,
                (expressions.expect(test, YES_NO, scope), *branches),
            )
        case "join", (left, sign, right):
            items, other = expressions.as_list(left, scope), expressions.expression(right, scope)
            if not isinstance(other.type, ListOf):
                other = Operation(list_of(other.type), other.span, BuiltIn.LIST, (other,))
            both = common_type([items, other], scope)
            if (
                sign.text == "without"
                and kinds_in(items.type)
                and kinds_in(other.type)
                and not overlap(item_type(items), item_type(other))
            ):
                conform(other, items.type, scope)
            return Operation(
                both if sign.text == "plus" else items.type, span, BY_SPELLING[sign.text], (items, other)
            )
        case _:
            test = _test(node, scope)
            return Operation(YES_NO, span, BuiltIn.NOT, (test,)) if "not" in node.kind else test


def _is_bare(node: Node, scope: Scope) -> bool:
    return node.kind == "NUMBER" or (node.text in scope.checker.words and node.text not in scope.names)


def design_or_thing(node: Node, scope: Scope) -> Expression:
    """Where a design is meant, a card can be named however many copies it has."""
    return copies_named(node, scope) or as_component(expressions.expression(node, scope), scope)


def _likeness(node: Node, scope: Scope) -> Expression:
    left, right = (design_or_thing(side, scope) for side in node.parts)
    if not is_component(left.type, scope):
        message = f"Only a component can be a copy, and this is {spoken(left.type)}."
        return mistyped(left, left.span, message, "To compare other things, write `is`.", scope)
    right = conform(right, left.type, scope)
    if isinstance(left, Constant) or isinstance(right, Constant):
        sides = (right, left) if isinstance(left, Constant) else (left, right)
        if all(isinstance(side, Constant) for side in sides):
            return Constant(YES_NO, node.span, getattr(left, "value", 0) is getattr(right, "value", 1))
        return Operation(YES_NO, node.span, BuiltIn.COPY_OF, sides)
    scope.checker.added.likened.add(getattr(left.type, "kind", ""))
    return Operation(YES_NO, node.span, BuiltIn.SAME_DESIGN, (left, right))


def _emptiness(node: Node, scope: Scope) -> Expression:
    (subject,) = node.parts
    found = expressions.reference(subject, scope)
    if isinstance(found, FieldOf) and found.type == STEPS:
        return Operation(YES_NO, node.span, BuiltIn.NOT, (Includes(YES_NO, node.span, found, None),))
    return Operation(YES_NO, node.span, BuiltIn.EMPTY, (expressions.listable(found, subject, scope),))


def _test(node: Node, scope: Scope) -> Expression:
    if "empty" in node.kind:
        return _emptiness(node, scope)
    subject, against = node.parts
    if "copy" in node.kind:
        return _likeness(node, scope)
    is_membership = node.kind in ("in", "not_in")
    if not is_membership and copies_named(subject, scope):
        subject, against = against, subject
    left = expressions.expression(subject, scope)
    listed = [against] if not is_membership else against.parts if against.kind == "list" else ()
    if any(item and copies_named(item, scope) for item in listed):
        items = [copies_named(item, scope) or expressions.expression(item, scope) for item in listed]
        test, other = Operation(YES_NO, node.span, BuiltIn.COPY_OF, (left, *items)), common_type(items, scope)
    elif is_membership:
        in_box = against.text == "box"
        right = expressions.reference(against, scope) if in_box else expressions.as_list(against, scope)
        test, other = Operation(YES_NO, node.span, BuiltIn.IN, (left, right)), item_type(right)
        if in_box and not is_component(left.type, scope):
            return scope.checker.fail("type", left.span, "Only a component can be in the box.")
    else:
        right = expressions.expression(against, scope)
        test, other = Operation(YES_NO, node.span, BuiltIn.IS, (left, right)), right.type
    if isinstance(left.type, ListOf) or isinstance(other, ListOf):
        hint = "Use `in`, `is empty` or `count(...)`."
        return scope.checker.fail("type", node.span, "Lists cannot be compared as a whole.", hint)
    if not overlap(left.type, other):
        message = f"This compares {spoken(left.type)} with {spoken(other)}, which are never the same."
        hint = (
            f"`{left.span.text}` can be: {', '.join(left.type.members)}."
            if isinstance(left.type, WordType)
            else ""
        )
        return mistyped(left, node.span, message, hint, scope)
    return test
