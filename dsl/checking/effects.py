"""Checks the six forms of effect: triggers, replacements, bans, modifiers, actions and `until`."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, cast

from rulewright.dsl.checking import choices, statements
from rulewright.dsl.checking.calls import event_call, event_named, name_and_arguments
from rulewright.dsl.checking.conforming import item_type
from rulewright.dsl.checking.expressions import condition, expect, expression, number
from rulewright.dsl.checking.names import holder_of, may_be_component, resolve
from rulewright.dsl.checking.narrowing import all_of, narrowings
from rulewright.dsl.checking.queries import loop_over
from rulewright.dsl.checking.scope import Alias, Ambiguous, Names, Scope
from rulewright.dsl.checking.templates import quoted
from rulewright.dsl.diagnostics import Note
from rulewright.dsl.model.built_ins import BuiltIn
from rulewright.dsl.model.tree import (
    Action,
    Can,
    Constant,
    Expression,
    Hook,
    HookForm,
    Limit,
    Loop,
    Operation,
    Raise,
    Routine,
    Statement,
    Until,
    Variable,
)
from rulewright.dsl.model.types import NUMBER, PLAYER, UNKNOWN, YES_NO, ListOf, Type, spoken
from rulewright.dsl.phrases import as_call
from rulewright.dsl.syntax.parsing import Node

MOST_CAPTURED = 4
MOST_ACTION_PARAMETERS = 3
MOST_NESTED_USES = 200
TOO_MANY_USES = object()


@dataclass(frozen=True)
class Bearer:
    """Whose effects these are. `guard` says when a card's are active, and `outside` is around an `until`."""

    this: Variable
    me: Variable
    guard: Expression | None = None
    outside: Scope | None = None
    outlasts: bool = False


def borne_by(this: Type | None, scope: Scope) -> tuple[Bearer, Scope]:
    """A bearer for a card of the given type, or for a rule, which has no `this` and no `me`."""
    bearer = Bearer(Variable("this", this or UNKNOWN), Variable("me", PLAYER))
    return bearer, scope.inner(bearer.this, bearer.me) if this else scope


def hooks(nodes: Sequence[Node], bearer: Bearer, scope: Scope) -> list[Hook]:
    found: list[Hook] = []
    for node in nodes:
        found += (
            _use(node, bearer, scope) if node.kind == "use" else filter(None, [_hook(node, bearer, scope)])
        )
    return found


def _use(node: Node, bearer: Bearer, scope: Scope) -> list[Hook]:
    """A named effect is checked anew at each use, with its parameters standing for the arguments."""
    checker = scope.checker
    name, given = name_and_arguments(node)
    effect = checker.effect(name.text)
    checker.nested_uses = checker.nested_uses + 1 if scope.effects_in_use else 0
    if checker.nested_uses > MOST_NESTED_USES:
        outermost = scope.effects_in_use[0]
        message = f"`{outermost}` comes to over {MOST_NESTED_USES} effects, counting those within it."
        checker.fail("limit", checker.game.effects[outermost].span, message, cause=TOO_MANY_USES)
    elif effect is None and checker.event(name.text):
        hint = f"Say when it happens: `after EVENT: {node.text.strip()}`."
        checker.faults.add("type", name.span, f"`{name.text}` is an event, not an effect.", hint)
    elif effect is None:
        checker.unknown(name.span, "effect", checker.game.effects)
    elif name.text in scope.effects_in_use:
        circle = frozenset(scope.effects_in_use[scope.effects_in_use.index(name.text) :])
        checker.fail(
            "circular",
            name.span,
            f"The effect `{name.text}` is made of itself.",
            "Remove this use of it.",
            cause=circle,
        )
    elif len(given) != len(effect.parameters):
        form = as_call(name.text, (parameter.name for parameter in effect.parameters))
        checker.faults.add("arguments", node.span, f"This should be written as `{form}`.")
    else:
        names = {own: scope.names[own] for own in ("this", "me") if own in scope.names}
        for parameter, argument in zip(effect.parameters, given, strict=True):
            with checker.watching() as read:
                value = expect(argument, parameter.type, scope.reading_only("An effect's argument"))
            names[parameter.name] = Alias(
                replace(value, type=parameter.type), tuple(filter(scope.holds, read))
            )
        inner = scope.but(names=Names(names), effects_in_use=(*scope.effects_in_use, name.text))
        with checker.faults.set_aside() as faults:
            found = hooks(checker.declarations.of("effect")[name.text].node.parts[-1].parts, bearer, inner)
        use = Note(name.span, f"`{name.text}` is used here:")
        checker.faults.found += [
            f if f.code == "circular" or f.cause == TOO_MANY_USES else replace(f, notes=(*f.notes, use))
            for f in faults
        ]
        return found
    return []


def _hook(node: Node, bearer: Bearer, scope: Scope) -> Hook | None:
    with scope.checker.watching() as read:
        parts = _action(node, bearer, scope) if node.kind == "action" else _on_target(node, bearer, scope)
    return finished_hook(cast(HookForm, node.kind), node, parts, read, bearer, scope) if parts else None


def finished_hook(
    form: HookForm, node: Node, parts: dict[str, Any], read: list[Variable], bearer: Bearer, scope: Scope
) -> Hook:
    captured = tuple(filter(bearer.outside.holds, read)) if bearer.outside else ()
    faults = scope.checker.faults
    for variable in captured:
        if isinstance(variable.type, ListOf):
            hint = "Start one effect for each item, or keep the items in a zone."
            faults.add("type", node.span, f"A lasting effect cannot keep the list `{variable.name}`.", hint)
    if len(captured) > MOST_CAPTURED:
        message = f"A lasting effect can use at most {MOST_CAPTURED} names from outside it."
        faults.add("limit", node.span, message, "Combine some with `let` before it, or keep them in fields.")
    if bearer.guard:
        own = parts.get("condition")
        parts["condition"] = (
            Operation(YES_NO, node.span, BuiltIn.AND, (own, bearer.guard)) if own else bearer.guard
        )
    parts["outlasts"] = bearer.outlasts
    identity = {"source": scope.source, "label": scope.label, "this": bearer.this, "me": bearer.me}
    return Hook(form, node.span, card=scope.card, captured=captured, **identity, **parts)  # type: ignore[arg-type]


def entered(target: Routine, form: str, scope: Scope) -> Scope:
    """The scope inside a hook, where the target's arguments go by their declared names."""
    inner = scope.inner(*target.parameters)
    for parameter in target.parameters:
        if parameter.name in scope.names:
            inner.names[parameter.name] = Ambiguous(target.name)
    if target.restarts and form in ("before", "after", "instead"):
        inner.names["restarts"] = target.restarts
    if target.answer and form == "after":
        is_taken = "answer" in inner.names
        inner.names["answer"] = Ambiguous(target.name) if is_taken else target.answer
    own = [meaning for meaning in [scope.names.get("this")] if isinstance(meaning, Variable)]
    answer = target.answer if form == "instead" else None
    inputs = (*target.parameters, *own)
    return inner.but(hook_form=form, hooked=target, inputs=inputs, pure="", given=None, answer=answer)


def _target(name: Node, form: str, scope: Scope) -> Routine | None:
    checker = scope.checker
    target = checker.value(name.text) if form == "modify" else event_named(name, scope)
    if target is None and form == "modify" and checker.event(name.text):
        hint = f"To change its arguments, write `instead of {name.text}: go on with ...`."
        checker.faults.add("type", name.span, f"`{name.text}` is an event, not a value.", hint)
    elif target is None and form == "modify" and holder_of(name.text, scope):
        hint = "Declare a value that reads it, use that value in the rules, and modify that."
        checker.faults.add("type", name.span, f"`{name.text}` is a field or zone, not a value.", hint)
    elif target is None and form == "modify":
        checker.unknown(name.span, "value", checker.game.values)
    return target


def _on_target(node: Node, bearer: Bearer, scope: Scope) -> dict[str, Any]:
    name, arguments = node.parts[0].parts
    if not (target := _target(name, node.kind, scope)):
        return {}
    own = (bearer.this, bearer.me) if scope.card else (bearer.this,)
    inner = entered(target, node.kind, scope).but(rollers=(*target.parameters, *own))
    if (tests := narrowings(arguments, target, scope, inner)) is None:
        return {}
    tests += filter(None, [condition(node.parts[1], inner)])
    parts: dict[str, Any] = {"target": target, "condition": all_of(tests, node.parts[0])}
    for part in filter(None, node.parts[2:]):
        if part.kind == "limit":
            parts["limit"] = _limit(part, bearer, scope, target.has_subject or "me" in scope.names)
        elif part.kind == "priority":
            parts["priority"] = number(part.parts[1], scope) * (-1 if part.parts[0] else 1)
        elif part.kind == "change":
            parts["change"] = _change(part, target, inner.reading_only("A modifier"))
        else:
            parts["body"] = statements.block(part, inner)
    return parts


def _change(node: Node, target: Routine, scope: Scope) -> tuple[str, Expression]:
    *words, operand = node.parts
    verb = " ".join(word.text for word in words)
    type_, fail = scope.checker.result_of(target), scope.checker.fail
    is_list = isinstance(type_, ListOf)
    if verb == "set to" or type_ == UNKNOWN:
        value = expect(operand, type_, scope)
        if type_ == YES_NO and not isinstance(value, Constant):
            hint = "Put the condition after `if`, so that a no can beat a yes."
            value = fail("type", operand.span, "A yes/no value is set to a plain `yes` or `no`.", hint)
    elif verb in ("include", "exclude") and isinstance(type_, ListOf):
        value = expression(operand, scope)
        if not isinstance(value.type, ListOf):
            value = Operation(type_, value.span, BuiltIn.LIST, (expect(operand, type_.item, scope),))
        elif item_type(value) != UNKNOWN:
            value = expect(operand, type_, scope)
    elif verb not in ("include", "exclude") and type_ == NUMBER:
        value = expect(operand, NUMBER, scope)
    else:
        others = (
            "`include`, `exclude` or " if is_list else "`add`, `multiply by` or " if type_ == NUMBER else ""
        )
        message = f"`{target.name}` is {spoken(type_)}, so `{verb}` makes no sense for it."
        value = fail("type", words[0].span, message, f"Use {others}`set to`.")
    return verb, value


def _limit(node: Node, bearer: Bearer, scope: Scope, has_player: bool) -> Limit | None:
    *count, period_name, each = node.parts
    period = event_named(period_name, scope)
    on_card = scope.card is not None or bearer.this.type != UNKNOWN
    allowed = ["card"] * on_card + ["player"] * has_player + ["game"]
    # A named effect may be used both where there is a card and where there is none.
    if each and each.text not in (("card", "player", "game") if scope.effects_in_use else allowed):
        scope.checker.faults.unknown(each.span, "way to count uses here", allowed)
    times = number(count[0], scope) if count and count[0] else 1
    counted: Any = each.text if each and each.text in allowed else allowed[0]
    return Limit(times, period, counted) if period else None


def _action(node: Node, bearer: Bearer, scope: Scope) -> dict[str, Any]:
    name, window, called, clause_nodes, steps = node.parts
    checker = scope.checker
    checker.added.windows_used.append(window.span)
    own = [bearer.this] if "this" in scope.names else []
    source = scope.source if scope.card else name.text
    inner = scope.inner(bearer.me).but(
        source=source, hook_form="", hooked=None, pure="", given=None, answer=None
    )
    clauses: list[Loop | Expression] = []
    deeds: list[Raise] = []
    limit = None
    for clause in clause_nodes.parts:
        offering = inner.reading_only("A list of options")
        if clause.kind == "with":
            loop, _ = loop_over(clause.parts[0], clause.parts[1], offering)
            inner = inner.inner(loop.variable)
            own.append(loop.variable)
            clauses += filter(None, [loop, condition(clause.parts[2], inner)])
        elif clause.kind == "only_if":
            clauses.append(expect(clause.parts[0], YES_NO, offering))
        elif clause.kind == "limit":
            limit = _limit(clause, bearer, scope, has_player=True)
        elif call := event_call(clause.parts[0], offering):
            clauses.append(Can(YES_NO, clause.span, call))
            deeds.append(Raise(clause.span, call))
    if sum(isinstance(clause, Loop) for clause in clauses) > MOST_ACTION_PARAMETERS:
        message = f"An action has at most {MOST_ACTION_PARAMETERS} `with` lines."
        checker.faults.add("limit", name.span, message, "Ask for the rest with `me chooses` in its steps.")
    parameters = (clause.variable for clause in clauses if isinstance(clause, Loop))
    inner = inner.but(inputs=tuple(own), rollers=(bearer.me, *parameters, bearer.this))
    advice = choices.advice_for(name.text, inner.but(names=Names()).inner(bearer.me, *own), statements.block)
    label = quoted(called, inner) if called else None
    action = Action(name.text, window.text, label, tuple(clauses), advice, tuple(deed.call for deed in deeds))
    return {"target": action, "limit": limit, "body": (*deeds, *statements.block(steps, inner))}


def lasting_step(node: Node, even_if_out: Node | None, scope: Scope) -> tuple[Until, Bearer, Scope]:
    """A step that starts nothing yet. Its effects are the present `me`'s or, in a rule, its first player's."""
    this = resolve(node.span, scope, "this") if "this" in scope.names else None
    players = [scope.read(variable, node.span) for variable in scope.inputs if variable.type == PLAYER]
    me = resolve(node.span, scope, "me") if "me" in scope.names else next(iter(players), None)
    own = Variable("this", this.type if this else UNKNOWN), Variable("me", PLAYER)
    bearer = Bearer(*own, outside=scope, outlasts=bool(even_if_out))
    inner = scope.inner(*[bearer.this] * bool(this), *[bearer.me] * bool(me))
    return Until(node.span, (), (), None, this, me), bearer, inner


def until(node: Node, scope: Scope) -> Statement:
    (*ending_nodes, test), even_if_out, listed = node.parts[0].parts, *node.parts[1:]
    step, bearer, inner = lasting_step(node, even_if_out, scope)
    endings, anchor = [], None
    for ending in ending_nodes:
        subject, moment, times = ending.parts
        if moment.text == "leaves":
            if anchor or times:
                scope.checker.faults.add(
                    "misplaced",
                    ending.span,
                    "An effect can wait for only one thing to leave.",
                    "Keep one `leaves`, with no `times`.",
                )
            anchor = expression(subject, scope)
            if not may_be_component(anchor.type, scope):
                scope.checker.faults.add("type", subject.span, "Only a component can leave its zone.")
        elif target := event_named(subject, scope):
            with scope.checker.watching() as read:
                parts = {"target": target, "condition": condition(test, entered(target, moment.text, inner))}
            hook = finished_hook(moment.text, ending, parts, read, bearer, inner)
            endings.append((hook, number(times, scope) if times else 1))
    if test and all(ending.parts[1].text == "leaves" for ending in ending_nodes):
        scope.checker.faults.add(
            "misplaced",
            test.span,
            "Only `starts` and `ends` can have a condition.",
            "Put it on the effect itself, after its own `if`.",
        )
    lasting = hooks(listed.parts, bearer, inner)
    scope.checker.added.lasting += [*lasting, *(hook for hook, _ in endings)]
    return replace(step, hooks=tuple(lasting), endings=tuple(endings), anchor=anchor)
