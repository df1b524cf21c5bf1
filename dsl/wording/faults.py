"""Warns of cards whose words would mislead: they give another number than the rules, or there are none."""

from collections.abc import Collection, Iterator

from rulewright.dsl.diagnostics import Diagnostic, Note
from rulewright.dsl.model.game import CheckedGame
from rulewright.dsl.model.manifest import Card, Field
from rulewright.dsl.model.tree import Writing
from rulewright.dsl.model.types import TEXT
from rulewright.dsl.source import Entry, SourceFile, Span
from rulewright.dsl.wording.glossary import bad_phrases
from rulewright.dsl.wording.numbers import disagreement


def text_faults(game: CheckedGame, within: Collection[SourceFile] = ()) -> Iterator[Diagnostic]:
    """If any files are given as `within`, it looks only at the cards whose text or rules are written in those."""
    scripted: dict[Card, dict[Field, Writing]] = {}
    for (card, field), writing in game.writings.items():
        if field.type != TEXT:
            scripted.setdefault(card, {})[field] = writing
    for card, rules in scripted.items():
        entries = [value for value in card.values.values() if isinstance(value, Entry)]
        if within and not any(entry.span.file in within for entry in entries):
            continue
        if isinstance(text := card.values.get("text"), Entry):
            yield from _stale(game, card, text.span, list(rules.values()), within)
        elif unworded := [field for field, writing in rules.items() if not writing.wording.pieces]:
            yield from _no_text(game, card, unworded, [entry.span for entry in entries])
    yield from bad_phrases(game)


def _stale(
    game: CheckedGame, card: Card, text: Span, rules: list[Writing], within: Collection[SourceFile]
) -> Iterator[Diagnostic]:
    if found := disagreement(game, card, text, rules):
        said, (number, used) = found
        message = f"The text of `{(card.whole or card).id}` says {said.text}, but its rules say {number}."
        hint = "Mend one of them. Or delete the text, and it is made from the rules."
        if within and said.file not in within:
            yield Diagnostic("stale-text", message, used, hint, (Note(said, "The text:"),))
        else:
            yield Diagnostic("stale-text", message, said, hint, (Note(used, "The rules:"),))


def _no_text(game: CheckedGame, card: Card, fields: list[Field], own: list[Span]) -> Iterator[Diagnostic]:
    """It is placed on the card even if the trouble is in a named effect, since that is where text would go."""
    # A game whose cards all have text need not load this.
    from rulewright.dsl.wording.cards import texts_of

    worded = (texts_of(game).worded(card, field) for field in fields)
    if not (beyond := next((found for found in worded if not isinstance(found, str)), None)):
        return
    message = f"`{(card.whole or card).id}` would print with no rules: this cannot be put into plain English."
    phrase = f", or say how `{beyond.name}` reads under `phrases` in game.yaml" if beyond.name else ""
    is_own = any(span.passage is beyond.span.passage for span in own)
    span, notes = (beyond.span, ()) if is_own else (own[-1], (Note(beyond.span, "It comes to this:"),))
    first_line = span.part(0, len(span.text.partition("\n")[0]))
    yield Diagnostic("no-text", message, first_line, f"Give the card a `text`{phrase}.", notes)
