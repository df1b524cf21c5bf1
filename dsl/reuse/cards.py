"""The cards of the last reading of a game, which the next reading takes over where nothing has changed."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from rulewright.dsl.model.manifest import Card, Kind
from rulewright.dsl.source import Entry


@dataclass(frozen=True, slots=True)
class KeptCard:
    """`named` are the ids of the other cards that its fields hold."""

    entry: Entry
    card: Card
    parts: list[Card]
    named: tuple[str, ...]


@dataclass
class KeptCards:
    cards: dict[str, KeptCard] = field(default_factory=dict)
    # The cards of each list that had no fault, by id, with every series written out.
    lists: dict[Entry, dict[str, Entry]] = field(default_factory=dict)

    def unchanged(self, entries: Mapping[str, tuple[Kind, Entry]]) -> dict[str, KeptCard]:
        same = {
            id_: kept for id_, kept in self.cards.items() if entries.get(id_) == (kept.card.kind, kept.entry)
        }
        if all(id_ in same for kept in same.values() for id_ in kept.named):
            return same
        # A card that holds a changed one must be made anew, and so must any that holds it in turn.
        return {id_: kept for id_, kept in same.items() if not kept.named}


def kept_card(entry: Entry, card: Card, parts: list[Card]) -> KeptCard:
    held = (item for holder in (card, *parts) for item in holder.held)
    return KeptCard(
        entry, card, parts, tuple(item.id for item in held if isinstance(item, Card) and not item.whole)
    )
