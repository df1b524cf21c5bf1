"""What a name, or a name after a dot, refers to."""

import re
from itertools import chain

from rulewright.dsl.checking.scope import Alias, Ambiguous, Scope, invalid
from rulewright.dsl.model.built_ins import (
    BUILT_IN_NAMES,
    BY_SPELLING,
    COMPONENT_MEMBERS,
    PLAYER_MEMBERS,
    BuiltIn,
)
from rulewright.dsl.model.manifest import Field, Kind, Zone
from rulewright.dsl.model.tree import Call, Constant, Expression, FieldOf, Operation, Variable, ZoneOf
from rulewright.dsl.model.types import (
    NUMBER,
    PLAYER,
    UNKNOWN,
    YES_NO,
    ListOf,
    Thing,
    Type,
    WordType,
    join,
    spoken,
)
from rulewright.dsl.model.walking import is_roll, walk
from rulewright.dsl.source import Span
from rulewright.dsl.syntax.parsing import Node

FROM_ELSEWHERE = {"true": "yes", "false": "no", "null": "none", "self": "this", "you": "me", "i": "me"}
FROM_ELSEWHERE |= {word: word for word in ("yes", "no", "none")}
FIRST_ASSIGNMENT = re.compile(" *=")
NOT_HERE = {
    "me": "Only a card, an action, advice or an `until` block has a `me`. Name the player.",
    "this": "Only a card has a `this`.",
    "answer": "Only a trigger `after` an event that has a `give` can read its `answer`.",
    "restarts": "Only a trigger or a replacement can count `restarts`.",
}


def resolve(span: Span, scope: Scope, name: str = "", *, any_copy: bool = False) -> Expression:
    checker, name = scope.checker, name or span.text
    game = checker.game
    match scope.names.get(name):
        case Variable() as variable:
            return scope.read(variable, span)
        case Alias(value, reads):
            checker.variables_read += reads
            return value
        case Ambiguous(target):
            message = f"`{name}` could mean the {name} of `{target}`, or the one outside this effect."
            hint = f"Before the effect, give the outer one another name: `let chosen = {name}`. Or use `me`."
            return checker.fail("ambiguous", span, message, hint)
    shared = game.manifest.game
    if found := shared.fields.get(name) or shared.zones.get(name):
        return _member(found, None, span, scope)
    if routine := checker.value(name):
        if routine.parameters:
            needed = ", ".join(parameter.name for parameter in routine.parameters)
            return checker.fail("arguments", span, f"`{name}` needs arguments.", f"Write `{name}({needed})`.")
        return Call(checker.result_of(routine), span, routine, ())
    if name in BUILT_IN_NAMES:
        return Operation(BUILT_IN_NAMES[name], span, BY_SPELLING[name], ())
    if name in game.manifest.referees:
        return Operation(
            PLAYER, span, BuiltIn.REFEREE, (Constant(NUMBER, span, game.manifest.referees.index(name)),)
        )
    if name in ("box", "start_player"):
        return _member(game.box if name == "box" else game.start_player, None, span, scope)
    if name in checker.words:
        return Constant(WordType((name,)), span, name)
    if card := checker.card(name.replace("_", "-")):
        if card.copies != 1 and not any_copy:
            message = f"`{name}` has {card.copies} copies, so its name picks out no one component."
            kind = card.kind.name
            hint = (
                f"`{kind} is {name}` tests for any copy, as in `any({kind} in ... where {kind} is {name})`."
            )
            if scope.source == "scenario":
                hint += f" Or give one copy an alias under `given`: `{card.id} as my_{name}`."
            return checker.fail("type", span, message, hint)
        return Constant(Thing(card.kind.name), span, card)
    return _explain_unknown(span, name, scope)


def copies_named(node: Node, scope: Scope) -> Expression | None:
    """The card that this names, if it has several copies (or none) and nothing nearer has its name."""
    card = scope.checker.card(node.text.replace("_", "-")) if node.kind == "NAME" else None
    if card is None or card.copies == 1:
        return None
    with scope.checker.faults.trial():
        found = resolve(node.span, scope, any_copy=True)
    return found if isinstance(found, Constant) and found.value is card else None


def _explain_unknown(span: Span, name: str, scope: Scope) -> Expression:
    checker = scope.checker
    game = checker.game
    if name in checker.declarations.broken or game.catalogue.report_removed(span, checker.faults):
        return invalid(span)
    # A card file that cannot be read may hold a series whose ids start so.
    starts = (name[: found.start()] for found in re.finditer("_", name))
    if not game.catalogue.complete and not checker.declarations.broken.isdisjoint(starts):
        return invalid(span)
    if checker.event(name):
        hint = f"Raise it as a step of its own, ask `can {name}(...)`, or let it `give` an answer."
        return checker.fail("type", span, f"`{name}` is something that happens, not a value.", hint)
    message = f"There is nothing called `{name}` here."
    if checker.faults.is_trial:
        return checker.fail("unknown-name", span, message)
    holders = [
        f"`{variable.name}.{name}`"
        for variable in scope.names.values()
        if isinstance(variable, Variable) and name in _members(variable.type, scope)
    ]
    shared = game.manifest.game
    known = [*scope.names, *shared.fields, *shared.zones, *game.values, *BUILT_IN_NAMES, *checker.words]
    known += [
        "box",
        "start_player",
        *game.manifest.referees,
    ]
    cards = (id_.replace("-", "_") for id_ in game.catalogue.cards)
    if name in dict(scope.false_friends):
        hint = dict(scope.false_friends)[name]
    elif holders:
        hint = f"Did you mean {' or '.join(holders)}?"
    elif name.lower() in FROM_ELSEWHERE:
        hint = f"Write `{FROM_ELSEWHERE[name.lower()]}`."
    else:
        in_reach = f"The names here are: {', '.join(sorted(scope.names))}." if scope.names else ""
        if FIRST_ASSIGNMENT.match(span.passage.text, span.end):
            in_reach = f"To name something new, write `let {name} = ...`."
        close = checker.faults.suggest(name, chain(known, cards))
        hint = NOT_HERE.get(name) or (close if close.endswith("?") else in_reach or close)
    return checker.fail("unknown-name", span, message, hint, cause=message)


def _kind(type_: Type, scope: Scope) -> Kind | None:
    return scope.checker.game.manifest.kinds.get(type_.kind) if isinstance(type_, Thing) else None


def is_component(type_: Type, scope: Scope) -> bool:
    kind = _kind(type_, scope)
    return type_ == UNKNOWN or bool(kind and kind.is_component)


def may_be_component(type_: Type, scope: Scope) -> bool:
    each = map(Thing, type_.kinds) if isinstance(type_, Thing) else [type_]
    return any(is_component(one, scope) for one in each)


def as_kind(thing: Expression, wanted: Type) -> Expression:
    """For one that may be of several kinds. The rules fail in play if it is of another."""
    return Operation(wanted, thing.span, BuiltIn.AS_KIND, (thing,))


def as_component(thing: Expression, scope: Scope) -> Expression:
    """One that may also be a player is taken as its only kind of component."""
    kinds = thing.type.kinds if isinstance(thing.type, Thing) and thing.type.is_mixed else []
    held = [Thing(kind) for kind in kinds if is_component(Thing(kind), scope)]
    return as_kind(thing, held[0]) if len(held) == 1 else thing


def is_kind(thing: Expression, kind: str) -> Expression:
    return Operation(YES_NO, thing.span, BuiltIn.IS_KIND, (thing, Constant(Thing(kind), thing.span, None)))


def holder_of(name: str, scope: Scope) -> str:
    """The first kind that has a field or zone of this name."""
    kinds = scope.checker.game.manifest.kinds.values()
    return next((kind.name for kind in kinds if name in kind.fields or name in kind.zones), "")


def _members(type_: Type, scope: Scope) -> list[str]:
    if isinstance(type_, Thing) and type_.is_mixed:
        return [name for kind in type_.kinds for name in _members(Thing(kind), scope)]
    kind = _kind(type_, scope)
    return [*kind.fields, *kind.zones, "owner", *(PLAYER_MEMBERS if type_ == PLAYER else ())] if kind else []


def member_of(holder: Expression, name: Span, span: Span, scope: Scope) -> Expression:
    checker, kind = scope.checker, _kind(holder.type, scope)
    if isinstance(holder.type, Thing) and holder.type.is_mixed:
        return _member_of_any(holder, holder.type, name, span, scope)
    if kind is None:
        if holder.type == UNKNOWN or isinstance(holder.type, Thing):
            return invalid(span)
        hint = "Use `count(...)`, `first(...)` or a `for` loop." if isinstance(holder.type, ListOf) else ""
        message = f"`{holder.span.text}` is {spoken(holder.type)}, which has no fields."
        return mistyped(holder, name, message, hint, scope)
    if found := kind.fields.get(name.text) or kind.zones.get(name.text):
        return _member(found, holder, span, scope)
    if name.text == "owner":
        return Operation(PLAYER, span, BuiltIn.OWNER, (holder,))
    if holder.type == PLAYER and name.text in PLAYER_MEMBERS:
        return Operation(PLAYER_MEMBERS[name.text], span, BY_SPELLING[name.text], (holder,))
    if kind.is_component and name.text in COMPONENT_MEMBERS:
        if name.text == BuiltIn.CREATED:
            checker.added.told_from_created.add(kind.name)
        return Operation(COMPONENT_MEMBERS[name.text], span, BY_SPELLING[name.text], (holder,))
    if checker.value(name.text):
        hint = f"It is a value: write `{name.text}({holder.span.text})`."
        return checker.fail("unknown-name", name, f"`{name.text}` is not a field of {kind.name}.", hint)
    return checker.unknown(name, f"field or zone of {kind.name}", _members(holder.type, scope))


def _member_of_any(holder: Expression, type_: Thing, name: Span, span: Span, scope: Scope) -> Expression:
    """If several of its kinds have the member, this is an `if` on which kind it is."""
    if name.text == "owner":
        return Operation(PLAYER, span, BuiltIn.OWNER, (holder,))
    kinds = [kind for kind in type_.kinds if name.text in _members(Thing(kind), scope)]
    if not kinds:
        return scope.checker.unknown(name, f"field or zone of {type_.kind}", _members(type_, scope))
    *others, found = (member_of(as_kind(holder, Thing(kind)), name, span, scope) for kind in kinds)
    hint = f"Name it as one kind first: `let chosen: {kinds[0]} = {holder.span.text}`."
    for kind, other in zip(kinds, others, strict=False):
        both = join(other.type, found.type)
        if not both or any(
            isinstance(m, FieldOf) and (m.field.per or m.field.is_writing) for m in (other, found)
        ):
            message = f"`{name.text}` cannot be used alike for {spoken(type_)}."
            return scope.checker.fail("type", name, message, hint)
        found = Operation(both, span, BuiltIn.IF, (is_kind(holder, kind), other, found))
    if others and any(map(is_roll, walk(holder))):
        hint = f"Name it first: `let chosen = {holder.span.text}`."
        return scope.checker.fail("type", holder.span, "This would be rolled once for each kind.", hint)
    return found


def mistyped(value: Expression, span: Span, message: str, hint: str, scope: Scope) -> Expression:
    """A type error. If a parameter that lacks its type is to blame, all of its uses are one mistake."""
    variable = getattr(value, "variable", None)
    if variable and variable.type == NUMBER and variable in scope.inputs:
        hint = (
            f"A parameter is a number unless it is named after a type or says so: `{variable.name}: player`."
        )
        return scope.checker.fail("type", span, message, hint, cause=variable)
    return scope.checker.fail("type", span, message, hint)


def _member(found: Field | Zone, holder: Expression | None, span: Span, scope: Scope) -> Expression:
    if isinstance(found, Field):
        return FieldOf(found.type, span, found, holder)
    if found.holds and not is_component(Thing(found.holds), scope):
        return invalid(span)
    return ZoneOf(ListOf(Thing(found.holds) if found.holds else UNKNOWN), span, found, holder)
