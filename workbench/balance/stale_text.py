"""Finds cards whose words still give a number that tuning has changed."""

import re
from collections.abc import Iterator

from rulewright.dsl import CheckedGame, Diagnostic
from rulewright.dsl.model.manifest import QUOTED_FIELD, Card
from rulewright.dsl.model.types import TEXT
from rulewright.dsl.source import Entry
from rulewright.workbench.balance.parameters import Parameter

NUMBER_WORDS = "zero one two three four five six seven eight nine ten eleven twelve"
SHORTEST_CLUE = 4


def stale_texts(game: CheckedGame, parameter: Parameter, value: str) -> Iterator[Diagnostic]:
    if value == parameter.present or not parameter.present.lstrip("-").isdigit():
        return
    size = abs(int(parameter.present))
    spellings = "|".join([str(size), *NUMBER_WORDS.split()[size : size + 1]])
    old_number = re.compile(rf"(?<!\w)(?<!\d[.,])(?:{spellings})(?!\w|[.,]\d)", re.IGNORECASE)
    for card in game.catalogue.cards.values():
        for text in _entries(card, texts_only=True) if _is_about(card, parameter) else ():
            # What is in braces is worked out, so it keeps up by itself.
            if found := old_number.search(QUOTED_FIELD.sub(lambda slot: " " * len(slot[0]), text.text)):
                message = f"`{card.id}` still says {found[0]}, but `{parameter.name}` is now {value}."
                quote = (
                    f"write `{{{parameter.field}}}` there" if parameter.card in (card, None) else "reword it"
                )
                hint = f"If that is the same number, {quote}."
                yield Diagnostic(
                    "stale-text", message, text.span.part(*found.span()), hint, severity="warning"
                )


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
