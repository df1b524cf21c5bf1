"""Checks text that quotes the game, such as "{player} heals {amount}"."""

import re

from rulewright.dsl.checking.expressions import computable, expression, reference
from rulewright.dsl.checking.scope import Alias, Scope
from rulewright.dsl.model.manifest import QUOTED_FIELD, Kind
from rulewright.dsl.model.tree import (
    Constant,
    Expression,
    FieldOf,
    Give,
    Local,
    Routine,
    Slot,
    Template,
    Variable,
)
from rulewright.dsl.model.types import NUMBER, Thing
from rulewright.dsl.source import Span
from rulewright.dsl.syntax.parsing import Node, is_blank, parse

UNCLOSED_BRACE = re.compile(r"\{\+?[A-Za-z_][^{}]*(\{|\Z)")


def quoted(node: Node, scope: Scope) -> Template:
    return template(node.span.part(1, len(node.text) - 1), scope)


def template(span: Span, scope: Scope) -> Template:
    pieces: list[str | Slot] = []
    position = 0
    if unclosed := UNCLOSED_BRACE.search(span.text):
        place = span.part(unclosed.start(), unclosed.start() + 1)
        scope.checker.fail("syntax", place, "This brace is never closed.", "Add its `}`.")
    for found in QUOTED_FIELD.finditer(span.text):
        signed = found[1].startswith("+")
        inside = span.part(found.start(1) + signed, found.end(1))
        pieces.append(span.text[position : found.start()])
        position = found.end()
        if is_blank(inside):
            hint = "Name what to show, such as `{player}`, or leave them out."
            scope.checker.fail("syntax", span.part(*found.span()), "There is nothing in these braces.", hint)
        elif node := parse(inside, "formula", scope.checker.faults):
            pieces.append(_slot(node.parts[0], signed, scope.reading_only("Text")))
    return Template((*pieces, span.text[position:].rstrip("\n")))


def _slot(node: Node, signed: bool, scope: Scope) -> Slot | str:
    with scope.checker.watching() as read, scope.checker.faults.trial() as faults:
        value = reference(node, scope)
    if isinstance(value, FieldOf) and value.field.is_writing and value.holder:
        return Slot(formula(value.holder, read, scope), value.field, signed)
    value = expression(node, scope) if faults else computable(value, node, scope)
    # Most slots in cards' wording are plain numbers, which need no code.
    if isinstance(value, Constant) and value.type == NUMBER and type(value.value) is int:
        return format(value.value, "+" * signed)
    return Slot(formula(value, read, scope), None, signed)


def formula(value: Expression, read: list[Variable], scope: Scope) -> Routine:
    """The value as a routine of the outer variables that it reads, for a screen to work out when needed."""
    inputs = tuple(variable for variable in read if scope.holds(variable))
    routine = Routine("formula", scope.source, value.span, inputs, (Give(value.span, value),), value.type)
    scope.checker.added.formulas.append(routine)
    return routine


def with_own_fields(kind: Kind, span: Span, scope: Scope) -> Scope:
    """A card's text may name the card as `this`, and its fields bare."""
    this = Variable("this", Thing(kind.name))
    inner = scope.inner(this)
    for name, field in kind.fields.items():
        inner.names[name] = Alias(FieldOf(field.type, span, field, Local(this.type, span, this)), (this,))
    return inner
