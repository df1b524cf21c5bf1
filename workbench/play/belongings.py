"""The cards that come with a card, such as a character's own. It is all read from print, so none of it is secret."""

from collections import defaultdict
from dataclasses import dataclass
from weakref import WeakKeyDictionary

from rulewright.dsl.model.manifest import Card, Field
from rulewright.dsl.phrases import spaced
from rulewright.dsl.source import Entry
from rulewright.engine import Game, Match
from rulewright.engine.inspection.printed import PrintedCards

# More than this many that name one card are a deck, and no part of that card.
MOST_OF_A_KIND = 12


@dataclass(frozen=True)
class Belonging:
    kind: str
    name: str
    text: str


class _Catalogue:
    def __init__(self, match: Match) -> None:
        self.checked, self.printed = match.game.checked, PrintedCards(match.game, match.settings)
        self.found: dict[str, list[Belonging]] = {}
        self.linked: dict[str, dict[str, list[Card]]] = defaultdict(lambda: defaultdict(list))
        for card in self.checked.catalogue.cards.values():
            for field in self._printed_fields(card):
                value = card.values.get(field.name)
                if isinstance(value, Card):
                    self.linked[value.id][card.kind.name].append(card)
                for item in value if isinstance(value, tuple) else ():
                    if isinstance(item, Card) and not item.kind.part and item.kind is not card.kind:
                        self.linked[card.id][item.kind.name].append(item)

    def _printed_fields(self, card: Card) -> list[Field]:
        return [field for field in card.kind.fields.values() if field not in self.checked.assigned]

    def of(self, design: str) -> list[Belonging]:
        """By kind, and then by their numbers."""
        if design not in self.found:
            groups = (self.linked[design][kind] for kind in self.checked.manifest.kinds)
            cards = (sorted(group, key=self._numbers) for group in groups if len(group) <= MOST_OF_A_KIND)
            self.found[design] = [found for group in cards for card in group if (found := self._read(card))]
        return self.found[design]

    def _numbers(self, card: Card) -> list[tuple[int, str]]:
        """Those that are its own, and that its text does not give."""
        own = card.values.get("text")
        text = own.span if isinstance(own, Entry) else card.kind.text
        return [
            (number, field.label)
            for field in self._printed_fields(card)
            if type(number := card.values.get(field.name)) is int
            and number != self.checked.catalogue.defaults.get(field)
            and not (text and f"{{{field.name}}}" in text.text)
        ]

    def _read(self, card: Card) -> Belonging | None:
        name, text = self.printed.writing(card, "name"), self.printed.writing(card, "text")
        numbers = ", ".join(f"{label} {number}" for number, label in self._numbers(card))
        return (
            Belonging(spaced(card.kind.name), f"{name} ({numbers})" if numbers else name, text)
            if text
            else None
        )


_CATALOGUES = WeakKeyDictionary[Game, dict[str, _Catalogue]]()


def belongings(match: Match, id_: str) -> list[Belonging]:
    """Those that the card lists in a printed field, and those that name it in one."""
    by_settings, settings = _CATALOGUES.setdefault(match.game, {}), repr(match.settings)
    if settings not in by_settings:
        by_settings[settings] = _Catalogue(match)
    return by_settings[settings].of(id_.partition("#")[0])
