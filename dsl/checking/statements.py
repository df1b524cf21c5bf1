"""Checks steps."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Literal, assert_never, cast, get_args

from rulewright.dsl.checking import choices, effects, making, next_time
from rulewright.dsl.checking.answers import leaving_with
from rulewright.dsl.checking.calls import arguments, event_call, name_and_arguments, steps_field
from rulewright.dsl.checking.conforming import conform, item_type
from rulewright.dsl.checking.expressions import condition, expect, expression, reference
from rulewright.dsl.checking.names import is_component, may_be_component
from rulewright.dsl.checking.queries import filtered, loop_over, taking_turns
from rulewright.dsl.checking.scope import Scope
from rulewright.dsl.checking.templates import quoted
from rulewright.dsl.diagnostics import Note, either
from rulewright.dsl.model.built_ins import BY_SPELLING, BuiltIn
from rulewright.dsl.model.tree import (
    Again,
    Assign,
    Block,
    Call,
    Does,
    Draw,
    EndGame,
    Expression,
    FieldOf,
    For,
    Give,
    GoOn,
    If,
    Let,
    Local,
    Loop,
    Move,
    Operation,
    Raise,
    RepeatTimes,
    RepeatUntil,
    Reveal,
    Say,
    SetOut,
    Statement,
    Variable,
    ZoneOf,
)
from rulewright.dsl.model.types import (
    NONE,
    NUMBER,
    PLAYER,
    UNKNOWN,
    YES_NO,
    ListOf,
    Thing,
    Type,
    fits,
    spoken,
)
from rulewright.dsl.syntax.parsing import Node

# The grammar's names for them, first those that a value or advice may use. `make lint` holds the two together.
PureKind = Literal["let", "assign", "if", "for", "repeat_times", "repeat_until", "give"]
StatementKind = Literal[
    PureKind, "call", "does", "say", "end", "until", "next_time", "during_next", "question", "answered", "together",
    "move", "shuffle", "draw", "reveal", "stop", "again", "go_on", "create", "destroy", "becomes",
]  # fmt: skip
BUILT_IN_STEPS = {"drop_out": True, "rejoin": False}
# A step cannot start with a name that is one of these.
STEP_WORDS = (
    *("let", "if", "else", "for", "each", "repeat", "until", "move", "shuffle", "draw"),
    *("reveal", "say", "end", "give", "go", "again", "stop"),
)


def block(node: Node | None, scope: Scope) -> Block:
    """Checks a block, or a lone statement that stands for one."""
    if node is None:
        return ()
    return statements(
        node.parts if node.kind in ("block", "steps", "action_steps") else [node], scope.inner()
    )


def statements(nodes: Sequence[Node], scope: Scope) -> Block:
    """Any name that these declare is added to the scope."""
    return tuple(step for node in nodes for step in _with_those_ahead(partial(_statement, node), scope))


def _with_those_ahead(check: Callable[[Scope], Statement | None], scope: Scope) -> Block:
    ahead: list[Statement] = []
    step = check(scope.but(ahead=ahead))
    return (*ahead, step) if step else ()


def answering(node: Node, scope: Scope, why: str) -> tuple[Block, list[Expression]]:
    """Checks a body that must end in `give`, and returns it with all that it may give."""
    given: list[Expression] = []
    body = block(node, scope.but(pure=why, given=given))
    require_answer(node, why, scope)
    return body, given


def require_answer(node: Node, why: str, scope: Scope) -> None:
    if not _always_gives(node):
        last = node.parts[-1].span
        message = f"{why} must end with `give`, however its conditions turn out."
        hint = "Add a last line `give ...`, for when no other `give` is reached."
        scope.checker.faults.add("no-answer", last.part(0, len(last.text.partition("\n")[0])), message, hint)


def _always_gives(node: Node | None) -> bool:
    if node and node.kind == "block":
        return _always_gives(node.parts[-1])
    if node and node.kind == "if":
        return all(_always_gives(branch) for branch in node.parts[1:])
    return bool(node and node.kind == "give")


def _statement(node: Node, scope: Scope) -> Statement | None:
    span, faults = node.span, scope.checker.faults
    if scope.pure and node.kind not in get_args(PureKind):
        faults.add("impure", span, f"{scope.pure} cannot make anything happen.", "Do this in an event.")
        if node.kind not in ("question", "draw", "create"):
            return None
        # These name something that later lines may use.
        scope = scope.but(pure="")
    match kind := cast(StatementKind, node.kind):
        case "let":
            declared, value = node.parts
            return _let(declared, value, node, scope)
        case "assign":
            target, sign, value = node.parts
            operator = BY_SPELLING.get(sign.text[:-1])
            return _by_kind(
                expression(target, scope),
                lambda one, inner: _assign(one, target, operator, value, node, inner),
                scope,
            )
        case "if":
            test, then, otherwise = node.parts
            return If(span, expect(test, YES_NO, scope), block(then, scope), block(otherwise, scope))
        case "for":
            name, source, where, order, even_if_out, body = node.parts
            loop, inner = loop_over(name, source, scope)
            if order:
                ordered = filtered([loop], inner.read(loop.variable, name.span), where, order, inner)
                loop, where = Loop(loop.variable, ordered), None
            return For(
                span, taking_turns(loop, even_if_out, scope), condition(where, inner), block(body, inner)
            )
        case "repeat_times":
            count, body = node.parts
            return RepeatTimes(span, expect(count, NUMBER, scope), block(body, scope))
        case "repeat_until":
            test, body = node.parts
            return RepeatUntil(span, expect(test, YES_NO, scope.but(ahead=None)), block(body, scope))
        case "call":
            (called,) = node.parts
            return _call(called, scope)
        case "does":
            player, steps = node.parts
            who, what = expect(player, PLAYER, scope), steps_field(steps, scope)
            return Does(span, who, what) if what else None
        case "say":
            text, audience = node.parts
            return Say(span, quoted(text, scope), expect(audience, PLAYER, scope) if audience else None)
        case "end":
            reason, winners, unfinished = node.parts
            if winners and unfinished:
                faults.add(
                    "misplaced",
                    unfinished.span,
                    "A game that someone has won is not unfinished.",
                    "Keep either `won by` or `unfinished`.",
                )
            won_by = _one_or_many(winners, PLAYER, scope) if winners else None
            return EndGame(span, reason.text[1:-1], won_by, bool(unfinished))
        case "until":
            return effects.until(node, scope)
        case "next_time" | "during_next":
            return next_time.next_time(node, scope)
        case "question" | "answered" | "together":
            return choices.ask(node, scope)
        case "move" | "shuffle" | "draw" | "reveal":
            return _handling(node, scope)
        case "create":
            return _create(node, scope)
        case "destroy":
            return making.destroy(span, expression(node.parts[0], scope), scope)
        case "becomes":
            thing, *model = node.parts
            return making.become(span, expression(thing, scope), model[0] if model else None, scope)
        case "give" | "stop" | "again" | "go_on":
            return _leaving(node, scope)
        case _:
            assert_never(kind)


def _let(declared: Node, node: Node, whole: Node, scope: Scope) -> Statement:
    name, written_type = declared.parts
    checker = scope.checker
    value = expect(node, checker.declared_type(written_type) if written_type else UNKNOWN, scope)
    type_ = checker.declared_type(written_type) if written_type else checker.widened(value.type)
    if type_ == NONE:
        hint = f"Say what it will hold: `let {name.text}: player = none`."
        checker.faults.add("type", name.span, f"I cannot tell what `{name.text}` is for.", hint)
        type_ = UNKNOWN
    variable = Variable(name.text, type_, changeable=not isinstance(type_, ListOf))
    declare(variable, name, scope)
    return Let(whole.span, variable, value)


def declare(variable: Variable, name: Node, scope: Scope) -> None:
    if variable.name in scope.names or variable.name in ("me", "this"):
        hint = f"Choose another name or, to change it, write `{variable.name} = ...`."
        scope.checker.faults.add(
            "duplicate", name.span, f"The name `{variable.name}` is already taken here.", hint
        )
    scope.checker.refuse_reserved(name)
    scope.names[variable.name] = variable


def _by_kind(
    member: Expression, step: Callable[[Expression, Scope], Statement | None], scope: Scope
) -> Statement | None:
    """A step with a field or a zone that several kinds have is one step for each kind."""
    match member:
        case Operation(name=BuiltIn.IF, operands=(Operation(name=BuiltIn.IS_KIND) as test, one, others)):
            then = _with_those_ahead(partial(step, one), scope)
            otherwise = then and _with_those_ahead(partial(_by_kind, others, step), scope)
            return If(then[-1].span, test, then, otherwise) if otherwise else None
    return step(member, scope)


def _assign(
    target: Expression, node: Node, operator: BuiltIn | None, value_node: Node, whole: Node, scope: Scope
) -> Statement | None:
    game, fail = scope.checker.game, scope.checker.fail
    is_zone = isinstance(target, ZoneOf)
    if operator and not is_zone:
        target = conform(target, NUMBER, scope)
    whose = Variable("", target.holder.type) if isinstance(target, FieldOf) and target.holder else None
    value = expect(
        value_node, UNKNOWN if is_zone else target.type, scope.rolling_for(whose) if whose else scope
    )
    is_answer = isinstance(target, Local) and scope.hooked and target.variable is scope.hooked.answer
    if isinstance(target, Local) and target.variable.changeable and not is_answer:
        return Assign(whole.span, target, operator, value)
    if target.type == UNKNOWN:
        return None
    if not isinstance(target, FieldOf) or isinstance(target.type, ListOf):
        hint = "Only a field, or a name made with `let` that is not a list, can be changed."
        if is_zone:
            hint = f"Write `move ... to {node.text}`."
        elif scope.hooked and is_answer:
            hint = f"Write `instead of {scope.hooked.name}: give ...`."
        elif scope.hook_form == "instead" and isinstance(target, Local):
            hint = f"Write `go on with {node.text} = ...`."
        elif scope.hooked and isinstance(target, Local) and target.variable in scope.hooked.parameters:
            hint = f"Write `instead of {scope.hooked.name}: go on with {node.text} = ...`."
        elif isinstance(target, Call):
            hint = f"A value is worked out each time. To alter it, use an effect: `modify {target.routine.name}`."
        fail("read-only", node.span, f"`{node.text}` cannot be changed like this.", hint)
    elif scope.pure:
        fail("impure", whole.span, f"{scope.pure} cannot change a field.", "Do this in an event.")
    elif target.field.kind == "game" and target.field.name in game.manifest.options:
        fail("read-only", node.span, "An option stays the same all game.", "Keep what changes in a field.")
    elif game.manifest.kinds[target.field.kind].part:
        fail("read-only", node.span, "A part of a card never changes.", "Keep what changes on the card.")
    else:
        scope.checker.added.assigned.add(target.field)
        return Assign(whole.span, target, operator, value, whose)
    return None


def _call(node: Node, scope: Scope) -> Statement | None:
    if node.kind in ("NAME", "apply") and name_and_arguments(node)[0].text in BUILT_IN_STEPS:
        name, nodes = name_and_arguments(node)
        (player,) = arguments([Variable("player", PLAYER)], nodes, node.span, scope)
        return SetOut(node.span, player, BUILT_IN_STEPS[name.text])
    call = event_call(node, scope, (*BUILT_IN_STEPS, "stop", "again"))
    return Raise(node.span, call) if call else None


def _one_or_many(node: Node, wanted: Type, scope: Scope) -> Expression:
    value = expression(node, scope)
    return conform(value, ListOf(wanted) if isinstance(value.type, ListOf) else wanted, scope)


def _revealed(node: Node, scope: Scope) -> Expression:
    things = expression(node, scope)
    type_ = item_type(things) if isinstance(things.type, ListOf) else things.type
    if isinstance(things, Local) or may_be_component(type_, scope):
        return things
    message = f"Only a component or a name can be revealed, and this is {spoken(things.type)}."
    hint = f"Name it first: `let shown = {node.text}`, and then `reveal shown`."
    return scope.checker.fail("type", node.span, message, hint)


def _components(node: Node, zone: ZoneOf | None, scope: Scope) -> Expression:
    things = expression(node, scope)
    if isinstance(things.type, Thing) and things.type.is_mixed:
        held = [Thing(kind) for kind in things.type.kinds if is_component(Thing(kind), scope)]
        held = [kind for kind in held if not zone or fits(kind, item_type(zone))]
        things = conform(things, held[0], scope) if len(held) == 1 else things
    type_ = item_type(things) if isinstance(things.type, ListOf) else things.type
    if zone and not fits(type_, item_type(zone)):
        message = f"`{zone.span.text}` holds another kind than `{node.text}`, which is {spoken(things.type)}."
        return scope.checker.fail("type", node.span, message, f"Only {spoken(item_type(zone))} can go there.")
    if not is_component(type_, scope):
        return scope.checker.fail("type", node.span, f"This should be a component, not {spoken(type_)}.")
    return things


def _zone(node: Node, scope: Scope, found: Expression | None = None) -> ZoneOf | None:
    found = found or reference(node, scope)
    if not isinstance(found, ZoneOf) and found.type != UNKNOWN:
        kind = scope.checker.game.manifest.kinds.get(getattr(found.type, "kind", ""))
        hint = (
            f"Did you mean {either(f'{node.text}.{zone}' for zone in kind.zones)}?"
            if kind and kind.zones
            else ""
        )
        scope.checker.fail("type", node.span, f"This should be a zone, but it is {spoken(found.type)}.", hint)
    return found if isinstance(found, ZoneOf) else None


def _handling(node: Node, scope: Scope) -> Statement | None:
    span = node.span
    match node.kind, node.parts:
        case "move", (things, on_top, destination):

            def move(place: Expression, scope: Scope) -> Statement | None:
                zone = _zone(destination, scope, place)
                moved = _components(things, zone, scope)
                return Move(span, moved, zone, "top" if on_top else "bottom") if zone else None

            return _by_kind(reference(destination, scope), move, scope)
        case "shuffle", (things, destination):
            zone = _zone(destination or things, scope)
            scope.checker.added.shuffled.add(zone.zone.holds if zone else "")
            return Move(span, _components(things, zone, scope), zone, "shuffled") if zone else None
        case "reveal", (things, audience):
            return Reveal(
                span, _revealed(things, scope), expect(audience, PLAYER, scope) if audience else None
            )
    count, origin, on_top, destination, name = node.parts
    amount = expect(count, NUMBER, scope) if count else None
    source, zone = _zone(origin, scope), _zone(destination, scope)
    held = _components(origin, zone, scope) if source else None
    drawn = None
    if name:
        drawn = Variable(name.text, UNKNOWN if not held else held.type if count else item_type(held))
        declare(drawn, name, scope)
    return Draw(span, amount, source, zone, bool(on_top), drawn) if source and zone else None


def _create(node: Node, scope: Scope) -> Statement | None:
    count, model, destination, name = node.parts
    step = making.create(node.span, count, model, _zone(destination, scope), scope)
    if not name:
        return step
    made = Variable(name.text, UNKNOWN if not step else ListOf(step.model.type) if count else step.model.type)
    declare(made, name, scope)
    return replace(step, made=made) if step else None


def _leaving(node: Node, scope: Scope) -> Statement | None:
    span, faults = node.span, scope.checker.faults
    match node.kind, node.parts:
        case "stop", _:
            return leaving_with(None, span, scope)
        case "give", (answer,) if scope.given is not None:
            scope.given.append(value := expression(answer, scope))
            return Give(span, value)
        case "give", (answer,) if scope.answer:
            return leaving_with(expect(answer, scope.answer.type, scope), span, scope)
        case "again", _ if scope.hook_form in ("before", "after"):
            return Again(span)
        case "go_on", (changes,) if scope.hook_form == "instead" and scope.hooked:
            parameters = {parameter.name: parameter for parameter in scope.hooked.parameters}
            parts = changes.parts if changes else ()
            checked = []
            for name, new in zip(parts[::2], parts[1::2], strict=True):
                if name.text in parameters:
                    checked.append((parameters[name.text], expect(new, parameters[name.text].type, scope)))
                else:
                    hint = f"Its arguments are: {', '.join(parameters) or 'none'}."
                    message = f"`{scope.hooked.name}` has no argument called `{name.text}`."
                    faults.add(
                        "unknown-name",
                        name.span,
                        message,
                        hint,
                        Note(scope.hooked.span, "It is declared here:"),
                    )
            return GoOn(span, tuple(checked))
    word, place = {
        "give": (
            "give",
            "a value, an event, or a replacement of an event that has one. To leave early, write `stop`",
        ),
        "again": ("again", "a `before` or `after` trigger"),
        "go_on": ("go on", "an `instead of` replacement"),
    }[node.kind]
    faults.add("misplaced", span, f"`{word}` belongs in {place}.")
    return None
