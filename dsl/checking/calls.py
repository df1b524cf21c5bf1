"""Checks uses of values, built-in functions and events, with their arguments."""

from collections.abc import Sequence
from dataclasses import replace

from rulewright.dsl.checking import expressions, queries
from rulewright.dsl.checking.answers import answer_to
from rulewright.dsl.checking.conforming import conform, each_item
from rulewright.dsl.checking.names import holder_of, resolve
from rulewright.dsl.checking.scope import Names, Scope, invalid
from rulewright.dsl.diagnostics import Note
from rulewright.dsl.model.built_ins import (
    BUILT_IN_FUNCTIONS,
    BY_SPELLING,
    ON_BOARDS,
    SIGNATURES,
    SUMMARIES,
    BuiltIn,
)
from rulewright.dsl.model.tree import (
    Call,
    Can,
    Does,
    Expression,
    FieldOf,
    Local,
    Operation,
    Roll,
    Routine,
    Variable,
)
from rulewright.dsl.model.types import (
    NONE,
    NUMBER,
    PLAYER,
    STEPS,
    UNKNOWN,
    YES_NO,
    ListOf,
    Thing,
    fits,
    spoken,
)
from rulewright.dsl.source import Span
from rulewright.dsl.syntax.parsing import Node


def applied(name: Node, nodes: list[Node], span: Span, scope: Scope) -> Expression:
    checker, called = scope.checker, name.text
    if routine := checker.value(called):
        given = arguments(routine.parameters, nodes, span, scope, routine)
        return Call(checker.result_of(routine), span, routine, given)
    if called in SUMMARIES and len(nodes) == 1:
        return queries.query_of(SUMMARIES[called], nodes[0], span, scope)
    if called in ON_BOARDS and checker.game.manifest.boards:
        return _on_board(called, nodes, span, scope)
    if called in SIGNATURES:
        wanted, result = SIGNATURES[called]
        parameters = [Variable(spoken(type_).split()[-1], type_) for type_ in wanted]
        return Operation(result, span, BY_SPELLING[called], arguments(parameters, nodes, span, scope))
    if called == "random":
        return _roll(nodes, span, scope)
    if called in BUILT_IN_FUNCTIONS and len(nodes) != 1:
        return checker.fail("arguments", span, f"`{called}` takes one list.")
    if called in BUILT_IN_FUNCTIONS:
        items = expressions.as_list(nodes[0], scope)
        return Operation(items.type, span, BY_SPELLING[called], (items,))
    if (event := checker.event(called)) and event.answer:
        return answer_to(event, lambda: _call_of(event, nodes, span, scope), span, scope)
    if event:
        return resolve(name.span, scope.but(names=Names()))
    if (holder := holder_of(called, scope)) and len(nodes) == 1:
        hint = f"Write `{called}`." if holder == "game" else f"Write `{nodes[0].text}.{called}`."
        return checker.fail("unknown-name", name.span, f"`{called}` is a field or zone, not a value.", hint)
    return checker.unknown(name.span, "value", [*checker.game.values, *BUILT_IN_FUNCTIONS])


def _roll(nodes: list[Node], span: Span, scope: Scope) -> Expression:
    named = expressions.expression(nodes[1], scope) if len(nodes) == 2 else None
    if len(nodes) != 1 and not (named and (isinstance(named.type, Thing) or named.type in (NONE, UNKNOWN))):
        hint = "Write `random(1 to 6)` or, to say whose luck it is, `random(1 to 6, player)`."
        return scope.checker.fail("arguments", span, "`random` takes one list.", hint)
    items = expressions.as_list(nodes[0], scope)
    if scope.pure:
        hint = "Roll in an event, and keep the result in a field or with `let`."
        return scope.checker.fail("impure", span, f"{scope.pure} cannot depend on chance.", hint)
    usual = roller_among(scope.rollers)
    roller = named or (Local(usual.type, span, usual) if usual else None)
    return Roll(each_item(items, scope), span, BuiltIn.RANDOM, (items,), roller)


def roller_among(variables: Sequence[Variable]) -> Variable | None:
    """The last player, or else the first component."""
    things = [variable for variable in variables if isinstance(variable.type, Thing)]
    return next((thing for thing in reversed(things) if thing.type == PLAYER), next(iter(things), None))


def _on_board(name: str, nodes: list[Node], span: Span, scope: Scope) -> Expression:
    """The first argument says which board is meant."""
    tiles = [Thing(board.zone.holds) for board in scope.checker.game.manifest.boards.values()]
    with scope.checker.faults.trial():
        given = expressions.expression(nodes[0], scope).type if nodes else UNKNOWN
    tile = given if given in tiles else tiles[0]
    second = Variable("steps", NUMBER) if name == "reach" else Variable("goal", tile)
    parameters = [Variable("start", tile), second] + [Variable("blocked", ListOf(tile))] * (
        name != "distance"
    )
    origin, *others = arguments(parameters, nodes, span, scope)
    return Operation(
        NUMBER if name == "distance" else ListOf(tile),
        span,
        BY_SPELLING[name],
        (replace(origin, type=tile), *others),
    )


def arguments(
    parameters: Sequence[Variable],
    nodes: Sequence[Node],
    span: Span,
    scope: Scope,
    routine: Routine | None = None,
) -> tuple[Expression, ...]:
    if len(nodes) == len(parameters):
        pairs = list(zip([expressions.expression(node, scope) for node in nodes], parameters, strict=True))
        wrong = [(value.type, wanted.type) for value, wanted in pairs if not fits(value.type, wanted.type)]
        if not (len(wrong) == 2 and fits(wrong[0][0], wrong[1][1]) and fits(wrong[1][0], wrong[0][1])):
            return tuple([conform(value, wanted.type, scope) for value, wanted in pairs])
    name = span.text.partition("(")[0]
    takes = "1 argument" if len(parameters) == 1 else f"{len(parameters) or 'no'} arguments"
    message = f"`{name}` takes {takes}, not {len(nodes)}."
    if len(nodes) == len(parameters):
        message = f"The arguments of `{name}` are in the wrong order."
    form = f"{name}({', '.join(parameter.name for parameter in parameters)})" if parameters else name
    notes = [Note(routine.span, "It is declared here:")] if routine else []
    scope.checker.faults.add("arguments", span, message, f"Write `{form}`.", *notes)
    return tuple(invalid(span) for _ in parameters)


def name_and_arguments(node: Node) -> tuple[Node, list[Node]]:
    """Takes apart `name`, or a node whose parts are a name and its arguments."""
    name, listed = node.parts[:2] if node.parts else (node, None)
    return name, [part for part in listed.parts if part] if listed else []


def event_named(name: Node, scope: Scope, others: Sequence[str] = ()) -> Routine | None:
    checker = scope.checker
    if event := checker.event(name.text):
        return event
    if checker.value(name.text):
        hint = f"To change what it gives, write `modify {name.text}`."
        checker.faults.add("type", name.span, f"`{name.text}` is a value, not an event.", hint)
    elif checker.effect(name.text):
        hint = "To make it last from here on, put it in an `until` block."
        checker.faults.add("type", name.span, f"`{name.text}` is an effect, not an event.", hint)
    elif opener := _opener_of(name.text, scope):
        hint = (
            f"`{opener}` opens it, so hook that, as in `before {opener}`, or an event that its actions raise. "
            f"To add to the window, write `action NAME during {name.text}`."
        )
        checker.faults.add("type", name.span, f"`{name.text}` is a window, not an event or phase.", hint)
    else:
        checker.unknown(name.span, "event or phase", [*checker.game.events, *others])
    return None


def _opener_of(window: str, scope: Scope) -> str:
    """Read from the declarations, since the phase that opens the window may not have been checked yet."""

    def opens(node: Node) -> bool:
        is_window = node.kind == "window" and node.parts[2].text == window
        return is_window or any(opens(part) for part in node.parts if part)

    declared = scope.checker.declarations.of("event")
    return next((name for name, declaration in declared.items() if opens(declaration.node)), "")


def event_call(node: Node, scope: Scope, others: Sequence[str] = ()) -> Call | None:
    """Where there is a `me`, an event's first argument may be left out if it is a player."""
    if node.kind in ("member", "index"):
        hint = "To change it, go on with `=`, `+=` or `-=`. To run a card's steps, write `player does ...`."
        scope.checker.faults.add("syntax", node.span, "This names something, but does nothing with it.", hint)
        return None
    name, nodes = name_and_arguments(node)
    if not (event := event_named(name, scope, others)):
        for argument in nodes:
            expressions.expression(argument, scope)
        return None
    return _call_of(event, nodes, node.span, scope)


def _call_of(event: Routine, nodes: list[Node], span: Span, scope: Scope) -> Call:
    wanted = event.parameters
    one_short = len(nodes) == len(wanted) - 1 and wanted[0].type == PLAYER and "me" in scope.names
    # In `heal(me)`, it is the last argument that is missing.
    if one_short and (not nodes or nodes[0].text != "me" or wanted[1].type == PLAYER):
        rest = arguments(wanted[1:], nodes, span, scope, event)
        return Call(NONE, span, event, (resolve(span, scope, "me"), *rest))
    return Call(NONE, span, event, arguments(wanted, nodes, span, scope, event))


def steps_field(node: Node, scope: Scope) -> FieldOf | None:
    found = expressions.reference(node, scope)
    if isinstance(found, FieldOf) and found.type == STEPS:
        return found
    conform(found, STEPS, scope)
    return None


def can(node: Node, span: Span, scope: Scope) -> Expression:
    if node.kind == "does":
        player, steps = expressions.expect(node.parts[0], PLAYER, scope), steps_field(node.parts[1], scope)
        return Can(YES_NO, span, Does(span, player, steps)) if steps else invalid(span)
    call = event_call(node, scope.reading_only("A condition"))
    return Can(YES_NO, span, call) if call else invalid(span)
