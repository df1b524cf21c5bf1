"""The names that a game's YAML files declare."""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from textwrap import indent

from rulewright.dsl import CheckedGame
from rulewright.dsl.diagnostics import Faults, either
from rulewright.dsl.model.manifest import (
    DECK_LIST,
    QUOTED_FIELD,
    Card,
    Field,
    FieldValue,
    Kind,
    Option,
    Setting,
    Zone,
)
from rulewright.dsl.model.types import EFFECT, LARGEST_NUMBER, NUMBER, STEPS, WordType, written
from rulewright.dsl.reading.files import house_rules_of, read_source
from rulewright.dsl.reading.yaml_tree import read_yaml
from rulewright.dsl.source import Entry, Span
from rulewright.dsl.wording.cards import CardTexts, texts_of
from rulewright.workbench.console.spelling import spelled
from rulewright.workbench.describe.terms import Term, block_at
from rulewright.workbench.describe.uses import key_of


def data_terms(game: CheckedGame, folder: Path, settings: dict[str, Setting]) -> Iterator[Term]:
    manifest = game.manifest
    for name, option in manifest.options.items():
        yield _option(replace(option, default=settings.get(name, option.default)))
    files = game.files.own["game.yaml"], *game.files.house_rules.values()
    documents = list(filter(None, (read_yaml(file, Faults()) for file in files)))
    # The manifest keeps no place for a type, a referee or the kind `player`.
    spans = {
        n.text: n for d in reversed(documents) for part in ("types", "kinds") for n, _ in d.pairs_of(part)
    }
    spans |= {DECK_LIST: documents[0].keys["decks"]} if manifest.decks else {}
    for referee in documents[0].list_of("referees"):
        yield Term("referee", referee.text, referee.span, referee.text, source=block_at(referee.span))
    for name, type_ in manifest.types.items():
        span, words = spans[name], type_.members
        headline = f"{name}: {', '.join(words)}"
        yield Term("type", name, span, headline, source=block_at(span), facts={"words": words}, aliases=words)
    for kind in manifest.kinds.values():
        if kind is not manifest.game:
            yield _kind(kind, spans.get(kind.name), game)
        options = manifest.options if kind is manifest.game else {}
        yield from (_field(field) for field in _declared_fields(kind) if field.name not in options)
    yield from (_zone(zone, zone.per == "game" and zone.name in manifest.boards) for zone in manifest.zones)
    texts = texts_of(game)
    yield from (_card(card, texts) for card in game.catalogue.cards.values())
    yield from _house_rules(game, folder)


def _option(option: Option) -> Term:
    field, allowed = option.field, ""
    facts: dict[str, object] = {"type": written(field.type), "default": option.default}
    if isinstance(field.type, WordType):
        facts |= {"type": "word", "choices": field.type.members}
        allowed = either(field.type.members).replace("`", "")
    elif field.type == NUMBER:
        facts |= {"min": option.least, "max": option.most}
        bounds = (("at least", option.least), ("at most", option.most))
        allowed = ", ".join(f"{word} {bound:,}" for word, bound in bounds if abs(bound) != LARGEST_NUMBER)
    headline = f"{field.name} = {spelled(option.default)}" + (f" ({allowed})" if allowed else "")
    return Term("option", field.name, field.span, headline, field.text, "", block_at(field.span), facts)


def _declared_fields(kind: Kind) -> list[Field]:
    """Without those that cards have anyway."""
    given = () if kind.name in ("game", "player") else ("name", "text", "effect")
    return [field for field in kind.fields.values() if field.name not in given]


def _field_type(field: Field) -> str:
    per = f" per {field.per.name}" if field.per else ""
    return written(field.type) + per + (f" (seen by {field.seen_by})" if field.seen_by != "everyone" else "")


def _field(field: Field) -> Term:
    name = key_of(field)[1]
    facts: dict[str, object] = {
        "kind": field.kind,
        "type": written(field.type),
        "per": field.per and field.per.name,
        "seen_by": field.seen_by,
        "default": field.default and field.default.data,
    }
    headline, source = f"{name}: {_field_type(field)}", block_at(field.span)
    return Term("field", name, field.span, headline, field.text, "", source, facts, (field.name,))


def _kind(kind: Kind, span: Span | None, game: CheckedGame) -> Term:
    cards = [card.id for card in game.catalogue.cards.values() if card.kind is kind]
    active_in = [zone.name for zone in kind.active_in]
    remark = "a part of a card" if kind.part else f"active in {', '.join(active_in)}" * bool(active_in)
    facts: dict[str, object] = {"part": kind.part, "active_in": active_in, "cards": cards}
    return Term(
        "kind", kind.name, span or kind.span, kind.name, "", remark, block_at(span) if span else "", facts
    )


def _zone(zone: Zone, is_board: bool) -> Term:
    name = key_of(zone)[1]
    headline = f"{name}: list of {zone.holds}, seen by {zone.seen_by}"
    facts: dict[str, object] = {
        "holds": zone.holds,
        "per": zone.per,
        "seen_by": zone.seen_by,
        "board": is_board,
    }
    return Term(
        "zone",
        name,
        zone.span,
        headline,
        zone.text,
        "a board" * is_board,
        block_at(zone.span),
        facts,
        (zone.name,),
    )


def _card(card: Card, texts: CardTexts) -> Term:
    own_text = card.values.get("text")
    template = own_text.text if isinstance(own_text, Entry) else card.kind.text.text if card.kind.text else ""
    rules = texts.without_match(card, card.kind.fields["text"])
    text = f"{_filled(template, card, texts).strip()} {rules}".strip()
    values = {
        name: v for name, v in card.values.items() if name not in ("name", "text") and _is_printed(card, name)
    }
    lines = [f"copies: {card.copies}", *[f"origin: {card.origin}"] * bool(card.origin)]
    lines += [f"{key}: {zone}" for key, zone in card.own_start.items()]
    lines += [_field_lines(name, value) for name, value in values.items()]
    facts = {
        "kind": card.kind.name,
        "label": card.name,
        "copies": card.copies,
        "origin": card.origin or None,
        **card.own_start,
        "text": text,
        "fields": {name: _plain(value) for name, value in values.items()},
    }
    headline = f"{card.id}: {card.name}, of kind {card.kind.name}"
    return Term("card", card.id, card.span, headline, text, "", "\n".join(lines), dict(facts), (card.name,))


def _field_lines(name: str, value: FieldValue) -> str:
    items = value if isinstance(value, tuple) else ()
    if any(isinstance(item, Card) and item.whole and not item.kind.written for item in items):
        return "\n  - ".join([f"{name}:", *map(_worded, items)])
    shown = _worded(value)
    return f"{name}:\n{indent(shown, '  ')}" if "\n" in shown else f"{name}: {shown}"


def _is_printed(card: Card, name: str) -> bool:
    return card.values[name] is not None or not card.kind.fields[name].is_writing


def _filled(template: str, card: Card, texts: CardTexts | None = None) -> str:
    """Puts in the card's own fields. Other formulas need a match, so they stay as written.

    Given the `texts`, it puts steps and effects into words.
    """

    def quote(found: re.Match[str]) -> str:
        name = found[1].strip()
        if name == "name":
            return card.name
        if name not in card.values:
            return found[0]
        if texts and card.kind.fields[name].type in (STEPS, EFFECT):
            return texts.without_match(card, card.kind.fields[name])
        return _worded(card.values[name], texts) if _is_printed(card, name) else ""

    return QUOTED_FIELD.sub(quote, template)


def _worded(value: FieldValue, texts: CardTexts | None = None) -> str:
    match value:
        case Entry():
            return value.text.strip()
        case tuple():
            items = [_worded(item, texts) for item in value]
            return (" / " if any(", " in item or "; " in item for item in items) else ", ").join(
                items
            ) or "nothing"
        case Card(whole=None):
            return value.id
        case Card(kind=kind):
            listed = ", ".join(f"{field.name}: {{{field.name}}}" for field in _declared_fields(kind))
            return _filled(kind.written or (kind.label.text if kind.label else listed), value, texts)
        case _:
            return spelled(value)


def _plain(value: FieldValue) -> object:
    match value:
        case tuple():
            return [_plain(item) for item in value]
        case Entry() | Card(whole=None):
            return _worded(value)
        case Card():
            return {name: _plain(held) for name, held in value.values.items() if _is_printed(value, name)}
        case _:
            return value


def _house_rules(game: CheckedGame, folder: Path) -> Iterator[Term]:
    """One that is not in use is not checked, so a fault in it costs only its description."""
    in_folder = {name: read_source(path, Faults()) for name, path in house_rules_of(folder).items()}
    for name, file in (in_folder | game.files.house_rules).items():
        entry, in_use = read_yaml(file, Faults()), name in game.files.house_rules
        note = " ".join(entry.text_of("text").split()) if entry else "This file has faults."
        facts: dict[str, object] = {"in_use": in_use}
        yield Term("house rule", name, file.whole(), name, note, "in use" * in_use, file.text.rstrip(), facts)
