"""Finds every place where a card or a declaration hooks or uses a name."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from rulewright.dsl import CheckedGame
from rulewright.dsl.checking.declarations import Declarations
from rulewright.dsl.diagnostics import Faults
from rulewright.dsl.model import tree
from rulewright.dsl.model.built_ins import BuiltIn
from rulewright.dsl.model.manifest import Card, Field, Zone
from rulewright.dsl.model.types import EFFECT, STEPS, ListOf, Thing, Type, WordType
from rulewright.dsl.source import Entry, Span
from rulewright.dsl.syntax.parsing import Node, parse

# A sort of thing, such as `event`, and its name.
Key = tuple[str, str]
HOOKED, RAISED, CHANGED, USED = WAYS = "hooked", "raised", "changed", "used"


@dataclass(frozen=True)
class Use:
    how: str
    user: Key
    span: Span


def key_of(thing: tree.Routine | Field | Zone | Card) -> Key:
    match thing:
        case tree.Routine():
            return thing.form, thing.name
        case Field():
            return "field", f"{thing.kind}.{thing.name}".removeprefix("game.")
        case Zone():
            return "zone", f"{thing.per}.{thing.name}".removeprefix("game.")
        case Card():
            return "card", (thing.whole or thing).id


def find_uses(game: CheckedGame, declarations: Declarations) -> dict[Key, list[Use]]:
    """One use of each sort for each user and line, in order of place."""
    found: dict[Key, dict[tuple[str, int, Key, str], Use]] = defaultdict(dict)
    for used, use in (*_in_rules(game), *_of_effects(game, declarations), *_in_fields(game)):
        found[used].setdefault((use.span.file.path, use.span.line, use.user, use.how), use)
    return {used: [uses[place] for place in sorted(uses)] for used, uses in found.items()}


def uses_within(node: object, user: Key, how: str = USED) -> Iterator[tuple[Key, Use]]:
    """In written order. `how` applies to the node itself, and not to what it is made of."""
    parts: object = ()
    match node:
        case tuple() | list():
            for part in node:
                yield from uses_within(part, user)
            return
        case tree.Raise(call=call):
            yield from uses_within(call, user, RAISED)
        case tree.Assign(target=target, value=parts):
            yield from uses_within(target, user, CHANGED)
        case tree.Call(routine=thing) | tree.Includes(event=tree.Routine() as thing):
            yield key_of(thing), Use(how, user, node.span)
            parts = tuple(vars(node).values())
        case tree.FieldOf(field=member) | tree.ZoneOf(zone=member):
            yield key_of(member), Use(how, user, node.span)
            parts = tuple(vars(node).values())
        case tree.Constant(value=Card() as card):
            yield key_of(card), Use(how, user, node.span)
        case tree.Operation(name=BuiltIn.REFEREE):
            yield ("referee", node.span.text), Use(how, user, node.span)
        case tree.Question():
            yield ("window" if node.window else "choice", node.name), Use(USED, user, node.span)
            yield from uses_within(node.performing, user, RAISED)
            yield from uses_within(node.advice, ("advice", node.name))
            parts = node.prompt, node.least, node.most, node.source, node.where, node.preferring
        case tree.Hook(target=tree.Action() as action):
            yield ("window", action.window), Use(HOOKED, user, node.span)
            if node.card:
                yield ("action", action.name), Use(USED, user, node.span)
            yield from uses_within(action.advice, ("advice", action.name))
            parts = action.label, action.clauses, node.condition, node.body
        case tree.Hook(target=tree.Routine() as routine):
            yield key_of(routine), Use(USED if node.form in ("starts", "ends") else HOOKED, user, node.span)
            parts = node.condition, node.change, node.body
        case tree.Slot(formula=formula, writing=writing):
            if writing:
                yield key_of(writing), Use(USED, user, formula.span)
            parts = formula.body
        case tree.ExpressionNode() | tree.StatementNode() | tree.Loop() | tree.Template() | tree.Advice():
            parts = tuple(vars(node).values())
    if isinstance(node, tree.Hook) and node.limit:
        yield key_of(node.limit.period), Use(USED, user, node.span)
    if parts:
        yield from uses_within(parts, user)


def _in_rules(game: CheckedGame) -> Iterator[tuple[Key, Use]]:
    for routine in game.routines:
        yield from uses_within((routine.called, routine.needs, routine.body), key_of(routine))
    for name, hooks in game.rules.items():
        yield from uses_within(hooks, ("rule", name))
    for name, hook in game.actions.items():
        yield from uses_within(hook, ("action", name))
    for (card, field), writing in game.writings.items():
        steps = writing.steps.body if writing.steps else ()
        wording = None if field.type in (STEPS, EFFECT) else writing.wording
        yield from uses_within((steps, writing.hooks, wording), key_of(card))
    for holder, template in (*game.labels.items(), *game.texts.items(), *game.symbols.items()):
        yield from uses_within(
            template, key_of(holder) if isinstance(holder, Zone) else ("kind", holder.name)
        )


def _of_effects(game: CheckedGame, declarations: Declarations) -> Iterator[tuple[Key, Use]]:
    """Checking puts a named effect's hooks in its place, so its name is left only in the syntax."""
    written: list[tuple[Key, Node | None]] = [
        ((declared.node.kind, name), declared.node)
        for sort in declarations.sorts.values()
        for name, declared in sort.items()
    ]
    for card, field in game.writings:
        if field.type in (STEPS, EFFECT) and isinstance(entry := card.values[field.name], Entry):
            node = parse(entry.span, "steps" if field.type == STEPS else "effects", Faults())
            written.append((key_of(card), node))
    while written:
        user, node = written.pop()
        if node and node.kind == "use":
            yield ("effect", node.text.partition("(")[0].strip()), Use(USED, user, node.span)
        written += [(user, part) for part in node.parts] if node else []


def _in_fields(game: CheckedGame) -> Iterator[tuple[Key, Use]]:
    for card in (*game.catalogue.cards.values(), *game.catalogue.parts):
        for named in card.held:
            if isinstance(named, Card) and not named.whole:
                yield key_of(named), Use(USED, key_of(card), card.span)
    for zone in game.manifest.zones:
        yield ("kind", zone.holds), Use(USED, key_of(zone), zone.span)
    for field in (field for kind in game.manifest.kinds.values() for field in kind.fields.values()):
        for key in (*_declared_types(field.type), *_declared_types(field.per)):
            yield key, Use(USED, key_of(field), field.span)
    for routine in (*game.events.values(), *game.values.values()):
        for key in (key for parameter in routine.parameters for key in _declared_types(parameter.type)):
            yield key, Use(USED, key_of(routine), routine.span)


def _declared_types(type_: Type | None) -> list[Key]:
    match type_:
        case ListOf(item):
            return _declared_types(item)
        case Thing(kinds=kinds):
            return [("kind", kind) for kind in kinds]
        case WordType(name=name):
            return [("type", name)]
    return []
