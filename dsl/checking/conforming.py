"""Holds checked expressions to the types that are wanted of them."""

from collections.abc import Sequence

from rulewright.dsl.checking.names import as_kind, mistyped
from rulewright.dsl.checking.scope import Scope
from rulewright.dsl.model.tree import Expression
from rulewright.dsl.model.types import (
    NONE,
    NUMBER,
    UNKNOWN,
    YES_NO,
    ListOf,
    Thing,
    Type,
    WordType,
    fits,
    join,
    overlap,
    spoken,
)


def conform(value: Expression, wanted: Type, scope: Scope) -> Expression:
    if fits(value.type, wanted):
        return value
    if isinstance(value.type, Thing) and overlap(value.type, wanted):
        return as_kind(value, wanted)
    text = value.span.text
    hint = ""
    if isinstance(value.type, ListOf) and wanted in (NUMBER, YES_NO):
        hint = (
            f"Did you mean `count({text})`?" if wanted == NUMBER else f"Did you mean `{text} is not empty`?"
        )
    elif wanted == YES_NO:
        hint = (
            f"Did you mean `{text} > 0`?" if value.type == NUMBER else f"Did you mean `{text} is not none`?"
        )
    elif wanted == NUMBER and value.type == YES_NO:
        hint = f"To count it, write `if {text} then 1 else 0`."
    elif isinstance(wanted, ListOf) and fits(value.type, wanted.item):
        hint = f"Did you mean `[{text}]`?"
    elif isinstance(wanted, WordType):
        hint = f"It can be: {', '.join(wanted.members)}."
    actual = spoken(value.type)
    but = f"not {actual}" if actual == f"`{text}`" else f"but `{text}` is {actual}"
    message = f"This should be {spoken(wanted)}, {but}."
    if wanted == YES_NO:
        return scope.checker.fail("type", value.span, message, hint)
    return mistyped(value, value.span, message, hint, scope)


def common_type(values: Sequence[Expression], scope: Scope) -> Type:
    common: Type = UNKNOWN
    for value in values:
        joined = join(common, value.type)
        if joined is None:
            conform(value, common, scope)
        common = joined or common
    unsure = common in (NONE, ListOf(UNKNOWN)) and any(value.type == UNKNOWN for value in values)
    return UNKNOWN if unsure else common


def item_type(items: Expression) -> Type:
    return items.type.item if isinstance(items.type, ListOf) else UNKNOWN


def each_item(items: Expression, scope: Scope) -> Type:
    """The type of the items, where something is to be done with them."""
    if items.type == ListOf(UNKNOWN):
        message = "This list is always empty here, so I cannot tell what it holds."
        scope.checker.fail("type", items.span, message, "Give it a type: `let found: list of KIND = []`.")
    return item_type(items)


def list_of(item: Type) -> Type:
    """Only a list that is written as `[]` has unknown items. With a fault in them, the whole is unknown."""
    return UNKNOWN if item == UNKNOWN else ListOf(item)
