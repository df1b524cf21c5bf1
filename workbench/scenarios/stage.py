"""One playing of a scenario: its match, its aliases, and what its names for things pick out."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import NoReturn

from rulewright.dsl.diagnostics import Diagnostic, Note
from rulewright.dsl.model.game import Probe
from rulewright.dsl.model.manifest import Card
from rulewright.dsl.model.types import Type
from rulewright.dsl.source import Span
from rulewright.engine import Match
from rulewright.engine.match.staging import Staging
from rulewright.workbench.scenarios.descriptions import seats_by_name
from rulewright.workbench.scenarios.script import Description, Pick

MOST_LISTED = 12
PLAIN_SIGNS = str.maketrans({"→": "->", "−": "-", "×": "x", "_": " "})


@dataclass
class Failure(Exception):
    diagnostic: Diagnostic


def fail(code: str, span: Span, message: str, hint: str = "", *notes: Note) -> NoReturn:
    raise Failure(Diagnostic(code, message, span, hint, notes))


def plain(text: str) -> str:
    """Text as it is compared: whatever its case and spacing, and in signs that a keyboard has."""
    return " ".join(text.casefold().translate(PLAIN_SIGNS).split())


def starts(label: str, text: str) -> bool:
    """Whether the label starts with the text, which must not stop inside a word or a list."""
    label, text = plain(label), plain(text)
    following = label[len(text) : len(text) + 1]
    return label.startswith(text) and not (following.isalnum() or following == ",")


def bullets(labels: list[str]) -> str:
    distinct = list(dict.fromkeys(labels))
    more = [f"and {len(distinct) - MOST_LISTED} more"] * (len(distinct) > MOST_LISTED)
    return "".join(f"\n  - {label}" for label in distinct[:MOST_LISTED] + more)


def _part_names(part: Card) -> list[str]:
    """A part of a card goes by its number there, or by what the card's file has for it in short form."""
    written = [item.span.text for item in (part, *part.held) if isinstance(item, Card) and item.kind.written]
    return [f"{part.kind.name} {part.id.rpartition('/')[2]}", ", ".join(written)]


class Stage(Staging):
    """`left_open` turns true once luck, or a description that fits several cards, has decided something."""

    def __init__(self, match: Match, named: frozenset[Card]) -> None:
        super().__init__(match)
        self.match, self.game, self.named = match, match.game.checked, named
        self.variables = dict(self.players)
        self.left_open = False

    def arguments(self, probe: Probe, this: int = 0) -> list[int]:
        return [this if name == "this" else self.variables.get(name, 0) for name in probe.parameters]

    def probe(self, probe: Probe, this: int = 0) -> int | list[int] | None:
        return self.evaluate(self.game.probes[probe], self.arguments(probe, this))

    def perform(self, probe: Probe, this: int = 0) -> None:
        self.match.perform(self.game.probes[probe], self.arguments(probe, this))

    def seat_names(self, seats: Collection[int]) -> str:
        names = seats_by_name(self.game.manifest, self.match.players)
        return " and ".join(name for name, seat in names.items() if seat in seats) or "nobody"

    def name(self, thing: int, alias: str) -> None:
        self.variables[alias] = thing
        self.set_alias(thing, alias)

    def is_aliased(self, thing: int) -> bool:
        return thing in self.variables.values()

    def is_one_of(self, description: Description, thing: int) -> bool:
        if description.known_as:
            return thing == self.variables.get(description.known_as)
        return self.card_of(thing) in description.cards

    def fits(self, description: Description, thing: int) -> bool:
        return self.is_one_of(description, thing) and all(self.probe(t, thing) for t in description.tests)

    def names(self, pick: Pick, word: int, type_: Type) -> bool:
        """Whether the pick means this value outright, and not just by the start of its label."""
        if pick.description and self.is_thing(word):
            return self.fits(pick.description, word)
        card = self.card_of(word)
        as_part = _part_names(card) if card and card.whole else []
        return plain(pick.text) in map(plain, ["", self.id_of(word, type_), *as_part])

    def means(self, pick: Pick, word: int, type_: Type) -> bool:
        by_label = not pick.description and starts(self.show(word, type_), pick.text)
        return by_label or self.names(pick, word, type_)
