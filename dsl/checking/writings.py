"""Checks what is written on cards: their text, their steps and their effects."""

from rulewright.dsl.checking.calls import name_and_arguments
from rulewright.dsl.checking.effects import Bearer, borne_by, hooks
from rulewright.dsl.checking.expressions import condition, expression
from rulewright.dsl.checking.scope import Alias, Checker, Scope, plain
from rulewright.dsl.checking.statements import block
from rulewright.dsl.checking.templates import template, with_own_fields
from rulewright.dsl.model.manifest import Card, Field, Kind, Zone
from rulewright.dsl.model.tree import Expression, Routine, Slot, Template, Variable, Writing
from rulewright.dsl.model.types import STEPS, TEXT, Thing
from rulewright.dsl.source import Cell, Entry, Span
from rulewright.dsl.syntax.parsing import Node, is_blank, parse


def check_kind(kind: Kind, checker: Checker) -> None:
    scope = Scope(checker, kind.name, plain(kind.name))
    added = checker.added
    labelled: list[tuple[Kind | Zone, Span | None]] = [(kind, kind.label)]
    labelled += [(zone, zone.item_label) for zone in checker.game.manifest.zones if zone.holds == kind.name]
    added.labels |= {
        key: template(span, with_own_fields(kind, span, scope)) for key, span in labelled if span
    }
    for span, checked in ((kind.text, added.texts), (kind.symbol, added.symbols)):
        if span:
            checked[kind] = template(span, with_own_fields(kind, span, scope))
    _guard(kind, borne_by(Thing(kind.name), scope)[1])


def check_card(card: Card, checker: Checker) -> None:
    whole = card.whole or card
    scope = Scope(checker, whole.id.replace("-", "_"), plain(whole.name), card=card)
    for field in card.kind.fields.values():
        entry = card.values.get(field.name)
        if not isinstance(entry, Entry) or field.name == "name":
            continue
        if field.type == TEXT and _is_plain(entry, checker):
            checker.added.writings[card, field] = Writing(plain(entry.text))
        elif field.type == TEXT:
            wording = template(entry.span, with_own_fields(card.kind, entry.span, scope))
            checker.added.writings[card, field] = Writing(wording)
        elif not is_blank(entry.span):
            start = "steps" if field.type == STEPS else "effects"
            if node := parse(entry.span, start, checker.faults):  # type: ignore[arg-type]
                checker.added.writings[card, field] = _rules_text(node, card, field, scope)


def _is_plain(entry: Entry, checker: Checker) -> bool:
    stated = checker.game.manifest.spreadsheets.plain_text and isinstance(entry.span.file, Cell)
    return stated or not ("{" in entry.text or entry.text.endswith("\n"))


def _guard(kind: Kind, scope: Scope) -> Expression | None:
    node = parse(kind.active_if, "formula", scope.checker.faults) if kind.active_if else None
    return condition(node.parts[0], scope) if node else None


def _rules_text(node: Node, card: Card, field: Field, scope: Scope) -> Writing:
    bearer, inner = borne_by(Thing(card.kind.name), scope)
    faults_before = len(scope.checker.faults.found)
    writing = Writing(Template(()))
    if field.type == STEPS:
        parameters = (bearer.me, bearer.this)
        body = block(node, inner.but(inputs=parameters, rollers=parameters))
        writing.steps = Routine(
            "steps", f"{field.name} of {(card.whole or card).name}", node.span, parameters, body
        )
    else:
        writing.hooks = hooks(node.parts, Bearer(bearer.this, bearer.me, _guard(card.kind, inner)), inner)
    if len(scope.checker.faults.found) == faults_before:
        writing.wording = _wording(node, bearer.this, scope) or writing.wording
    return writing


def _wording(node: Node, this: Variable, scope: Scope) -> Template | None:
    """Rules text in the game's own words, if it only names events and effects that say what they are called."""
    pieces: list[str | Slot] = []
    scope = scope.inner(this)
    with scope.checker.faults.trial() as faults:
        for part in node.parts:
            if part.kind not in ("call", "use"):
                return None
            name, given = name_and_arguments(part.parts[0] if part.kind == "call" else part)
            declared = scope.checker.declarations.of("event" if part.kind == "call" else "effect").get(
                name.text
            )
            if declared is None or not (called := declared.node.parts[2]):
                return None
            parameters = scope.checker.parameters(declared.node.parts[1])
            inner = scope.inner()
            for parameter, argument in zip(reversed(parameters), reversed(given), strict=False):
                value = expression(argument, scope)
                inner.names[parameter.name] = Alias(value, (this,))
            if faults:
                return None
            text = template(called.span.part(1, len(called.text) - 1), inner)
            pieces += [", "] * bool(pieces) + list(text.pieces)
    return None if faults else Template(tuple(pieces))
