"""Checks the steps that create and destroy components, and that make one a copy of another."""

from rulewright.dsl.checking.conforming import conform, item_type
from rulewright.dsl.checking.expressions import expect
from rulewright.dsl.checking.names import as_component, is_component, resolve
from rulewright.dsl.checking.operators import design_or_thing
from rulewright.dsl.checking.scope import Scope
from rulewright.dsl.model.manifest import Card, Kind
from rulewright.dsl.model.tree import Become, Constant, Create, Destroy, Expression, ZoneOf
from rulewright.dsl.model.types import NUMBER, ListOf, Thing, kinds_in, spoken
from rulewright.dsl.source import Span
from rulewright.dsl.syntax.parsing import Node


def create(span: Span, count: Node | None, named: Node, zone: ZoneOf | None, scope: Scope) -> Create | None:
    amount, model = expect(count, NUMBER, scope) if count else None, design_or_thing(named, scope)
    if zone is None:
        return None
    if zone.zone is not scope.checker.game.box:
        model = conform(model, item_type(zone), scope)
    if not (kind := _reprintable(model, "created", scope)):
        return None
    scope.checker.added.created.add(kind.name)
    _note_model(model, kind, scope)
    has_me = zone.zone.keeps_owner and "me" in scope.names
    return Create(span, amount, model, zone, resolve(span, scope, "me") if has_me else None)


def destroy(span: Span, things: Expression, scope: Scope) -> Destroy | None:
    things = as_component(things, scope)
    if not (kind := _kind_of(things, "destroyed", scope)):
        return None
    scope.checker.added.destroyed.add(kind.name)
    return Destroy(span, things)


def become(span: Span, thing: Expression, named: Node | None, scope: Scope) -> Become | None:
    thing, model = as_component(thing, scope), design_or_thing(named, scope) if named else None
    if not (kind := _reprintable(thing, "made a copy", scope)):
        return None
    scope.checker.added.reprinted.add(kind.name)
    if model:
        _note_model(model := conform(model, thing.type, scope), kind, scope)
    return Become(span, thing, model)


def _note_model(model: Expression, kind: Kind, scope: Scope) -> None:
    named = model.value if isinstance(model, Constant) else None
    scope.checker.added.models.add(named if isinstance(named, Card) else kind.name)


def _kind_of(things: Expression, done: str, scope: Scope) -> Kind | None:
    manifest, fail = scope.checker.game.manifest, scope.checker.fail
    type_ = item_type(things) if isinstance(things.type, ListOf) else things.type
    kind = manifest.components.get(type_.kind) if isinstance(type_, Thing) else None
    if kind and manifest.board_of(kind.name):
        fail("type", things.span, f"A board's spaces cannot be {done}.", "Keep what changes in a field.")
    elif kind:
        return kind
    elif isinstance(type_, Thing) or not is_component(type_, scope):
        fail("type", things.span, f"Only a component can be {done}, and this is {spoken(type_)}.")
    return None


def _reprintable(thing: Expression, done: str, scope: Scope) -> Kind | None:
    kinds, fail = scope.checker.game.manifest.kinds, scope.checker.fail
    if isinstance(thing.type, ListOf):
        fail("type", thing.span, "This should be one component, not a list.", "Go through it with `for`.")
    elif kind := _kind_of(thing, done, scope):
        held = (name for field in kind.fields.values() for name in kinds_in(field.type))
        if not (part := next((name for name in held if kinds[name].part), "")):
            return kind
        message = f"A {kind.name} cannot be {done}, because its kind has parts: `{part}`."
        fail("type", thing.span, message, "Keep spare copies in a zone, and move those.")
    return None
