"""All the cards of a game."""

import re
from dataclasses import dataclass, field

from rulewright.dsl.diagnostics import Faults, Note
from rulewright.dsl.model.manifest import Card, Field, FieldValue
from rulewright.dsl.source import Span


@dataclass
class Catalogue:
    """Every card in order of id, so that nothing depends on how the files are arranged."""

    # False if a card file could not be read: an id that seems unknown may well be in it.
    complete: bool
    cards: dict[str, Card] = field(default_factory=dict)
    parts: list[Card] = field(default_factory=list)
    defaults: dict[Field, FieldValue] = field(default_factory=dict)
    # How many of each card each deck list has.
    decks: dict[str, dict[Card, int]] = field(default_factory=dict)
    # Where a house rule took each card out.
    removed: dict[str, Span] = field(default_factory=dict)

    def report_removed(self, name: Span, faults: Faults) -> bool:
        """Whether the name is that of a removed card, which is then reported."""
        if removal := self.removed.get(as_id(name.text)):
            message = f"This needs `{name.text}`, but a house rule removes that card."
            hint = "Have the house rule change or replace this too."
            faults.add("unknown-name", name, message, hint, Note(removal, "It is removed here:"))
        return bool(removal)


def as_id(text: str) -> str:
    """A badly spelt id is reported once, and then taken as it was meant."""
    return re.sub(r"[\s_]", "-", text.lower())
