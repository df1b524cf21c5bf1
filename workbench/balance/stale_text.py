"""Finds cards whose words still give a number that tuning has changed."""

import re
from collections.abc import Iterator

from rulewright.dsl import CheckedGame, Diagnostic
from rulewright.dsl.model.manifest import Card
from rulewright.dsl.model.types import TEXT
from rulewright.dsl.source import Entry
from rulewright.dsl.wording.numbers import numbers_in
from rulewright.workbench.balance.parameters import Parameter

SHORTEST_CLUE = 4


def stale_texts(game: CheckedGame, parameter: Parameter, value: str) -> Iterator[Diagnostic]:
    if value == parameter.present or not parameter.present.lstrip("-").isdigit():
        return
    for card in game.catalogue.cards.values():
        for text in _entries(card, texts_only=True) if _is_about(card, parameter) else ():
            old = (span for number, span in numbers_in(text.span) if number == abs(int(parameter.present)))
            if found := next(old, None):
                message = f"`{card.id}` still says {found.text}, but `{parameter.name}` is now {value}."
                quote = (
                    f"write `{{{parameter.field}}}` there" if parameter.card in (card, None) else "reword it"
                )
                hint = f"If that is the same number, {quote}."
                yield Diagnostic("stale-text", message, found, hint, severity="warning")


def _entries(card: Card, texts_only: bool) -> list[Entry]:
    values = (card.values.get(f.name) for f in card.kind.fields.values() if f.type == TEXT or not texts_only)
    return [value for value in values if isinstance(value, Entry)]


def _is_about(card: Card, parameter: Parameter) -> bool:
    """Whether it is the card itself or names that card, or mentions the option or a word of its name."""
    written = " ".join(entry.text for entry in _entries(card, texts_only=False))
    if parameter.card:
        clues = [parameter.card.name]
    else:
        clues = [
            parameter.name,
            *(w.removesuffix("s") for w in parameter.name.split("_") if len(w) >= SHORTEST_CLUE),
        ]
    return card is parameter.card or any(
        re.search(rf"\b{re.escape(c)}", written, re.IGNORECASE) for c in clues
    )
