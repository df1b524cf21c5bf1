"""Checks the steps that wait for the next time that something happens, such as `before next turn(me)`.

Each starts a lasting effect that ends as it fires.
"""

from dataclasses import replace
from typing import Any, cast

from rulewright.dsl.checking import effects, statements
from rulewright.dsl.checking.calls import event_named, name_and_arguments
from rulewright.dsl.checking.conforming import conform
from rulewright.dsl.checking.expressions import condition, expect, expression
from rulewright.dsl.checking.names import resolve
from rulewright.dsl.checking.scope import Scope
from rulewright.dsl.model.built_ins import BuiltIn
from rulewright.dsl.model.tree import (
    Constant,
    Expression,
    Hook,
    HookForm,
    Let,
    Local,
    Operation,
    Routine,
    Statement,
    Until,
    Variable,
)
from rulewright.dsl.model.types import YES_NO, ListOf
from rulewright.dsl.model.walking import uncast
from rulewright.dsl.phrases import as_call
from rulewright.dsl.syntax.parsing import Node


def next_time(node: Node, scope: Scope) -> Statement | None:
    word, awaited, test, even_if_out, body = node.parts
    if not (found := _awaited(awaited, scope)):
        return None
    (event, given), checker, form = found, scope.checker, word.text.split()[0]
    scope = _keeping(event, given, scope)
    step, bearer, inner = effects.lasting_step(node, even_if_out, scope)

    def once(form: str, read: list[Variable], **parts: Any) -> Hook:
        outer = [variable for variable in read if variable not in (*event.exchanged, event.restarts)]
        parts = {"target": event, "once": True, **parts}
        return effects.finished_hook(cast(HookForm, form), node, parts, outer, bearer, inner)

    # A phase that is under way has its `after` triggers still to come, so those wait for the next to start.
    is_put_off = form == "during" or (form == "after" and event.form == "phase")
    with checker.watching() as read:
        due = condition(test, _inside(event, "starts" if is_put_off else form, given, inner))
        due = _matching(event, given, due, inner)
        with checker.watching() as read_inside:
            lasting = effects.hooks(body.parts, bearer, inner) if form == "during" else []
            steps = () if form == "during" else statements.block(body, _inside(event, form, given, inner))
    if is_put_off:
        lasting += [once("after", read_inside, body=steps)] if form == "after" else []
        ending = effects.finished_hook("ends", awaited, {"target": event}, [], bearer, inner)
        this, me = (Local(own.type, node.span, own) for own in (bearer.this, bearer.me))
        started = Until(node.span, tuple(lasting), ((ending, 1),), None, step.this and this, step.me and me)
        form, steps, lasting = "starts", (started,), [*lasting, ending]
    hook = once(form, read, condition=due, body=steps)
    checker.added.lasting += [hook, *lasting]
    return replace(step, hooks=(hook,))


def _awaited(node: Node, scope: Scope) -> tuple[Routine, list[Node]] | None:
    """The event, and what its first arguments must be."""
    faults = scope.checker.faults
    if node.kind not in ("NAME", "apply"):
        faults.add(
            "syntax", node.span, "This should name an event or phase.", "Write `before next turn(me)`."
        )
        return None
    name, given = name_and_arguments(node)
    if not (event := event_named(name, scope)):
        return None
    if len(given) > len(event.parameters):
        form = as_call(event.name, (parameter.name for parameter in event.parameters))
        faults.add("arguments", node.span, f"`{event.name}` has fewer arguments.", f"Write at most `{form}`.")
    elif any(isinstance(parameter.type, ListOf) for parameter in event.parameters[: len(given)]):
        faults.add("type", node.span, "Lists cannot be compared as a whole.", "Test it after `if`.")
    else:
        return event, given
    return None


def _keeping(event: Routine, given: list[Node], scope: Scope) -> Scope:
    """Works out the arguments now, and names each by its text.

    Within the event itself, its present arguments get new variables too, as the next time will have its own.
    """
    kept: dict[str, Expression] = {
        name: scope.read(variable, event.span)
        for name, variable in scope.names.items()
        if isinstance(variable, Variable) and variable in event.exchanged
    }
    for node, parameter in zip(given, event.parameters, strict=False):
        if node.text not in (*scope.names, "me"):
            kept[node.text] = uncast(expect(node, parameter.type, scope))
    lets = [
        Let(value.span, Variable(name, value.type), value)
        for name, value in kept.items()
        if not isinstance(value, Constant)
    ]
    assert scope.ahead is not None
    scope.ahead.extend(lets)
    return scope.inner(*(let.variable for let in lets))


def _matching(event: Routine, given: list[Node], test: Expression | None, scope: Scope) -> Expression | None:
    for node, parameter in reversed(list(zip(given, event.parameters, strict=False))):
        span = node.span
        named = resolve(span, scope) if node.text in scope.names else expression(node, scope)
        sides = Local(parameter.type, span, parameter), uncast(conform(named, parameter.type, scope))
        same = Operation(YES_NO, span, BuiltIn.IS, sides)
        test = Operation(YES_NO, span, BuiltIn.AND, (same, test)) if test else same
    return test


def _inside(event: Routine, form: str, given: list[Node], scope: Scope) -> Scope:
    """In `before next turn(player)` the two `player`s are the same, so the name is not ambiguous."""
    inner = effects.entered(event, form, scope)
    inner.names.update({p.name: p for n, p in zip(given, event.parameters, strict=False) if n.text == p.name})
    own = [scope.names[name] for name in ("this", "me") if scope.card and name in scope.names]
    return inner.but(rollers=(*event.parameters, *own))
