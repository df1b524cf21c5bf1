"""Reads what each deck list holds, and checks it against the game's rules for decks."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from pathlib import PurePath

from rulewright.dsl.diagnostics import Faults, Note, either
from rulewright.dsl.model.catalogue import Catalogue
from rulewright.dsl.model.manifest import DECK_COLUMNS, Card, DeckPlan, Kind
from rulewright.dsl.phrases import counted
from rulewright.dsl.reading.deck_plan import bounds, deck_name
from rulewright.dsl.reading.deck_text import Line, ListReader
from rulewright.dsl.source import Entry, Span

Entries = Mapping[str, tuple[Kind, Entry]]


def read_deck_lists(
    plan: DeckPlan, kind: Kind, entries: Entries, catalogue: Catalogue, faults: Faults
) -> dict[str, list[Line]]:
    """It leaves out a list that has a fault. `entries` are the cards, with any that a house rule removes."""
    own = {id_: entry for id_, (its_kind, entry) in entries.items() if its_kind.name == plan.kind}
    lists = {name: list(_column(name, own)) for name in plan.columns}
    reader = ListReader(own, kind, faults if catalogue.complete else Faults())
    for file in plan.files:
        before, lines = len(reader.faults.found), reader.lines(file)
        if len(reader.faults.found) == before:
            lists[deck_name(PurePath(file.path).stem)] = lines
    return {name: lists[name] for name in plan.names if name in lists}


def _column(name: str, entries: Mapping[str, Entry]) -> Iterator[Line]:
    for id_, entry in entries.items():
        cell = (columns := entry.get(DECK_COLUMNS)) and columns.get(name)
        if cell and isinstance(cell.data, int) and cell.data > 0:
            yield Line(id_, cell.data, cell.span)


def copies_needed(lists: Mapping[str, list[Line]], players: int) -> dict[str, int]:
    """Enough for every seat to take any deck."""
    most = Counter[str]()
    for lines in lists.values():
        most |= _counts(lines)
    return {id_: count * players for id_, count in most.items()}


def _counts(lines: list[Line]) -> Counter[str]:
    counts = Counter[str]()
    for line in lines:
        counts[line.id] += line.count
    return +counts


def check_decks(
    plan: DeckPlan, lists: Mapping[str, list[Line]], catalogue: Catalogue, faults: Faults
) -> None:
    """Puts them in the catalogue. A deck goes without any card that a house rule removes, and may then be short."""
    for name, lines in lists.items():
        counts, where = _counts(lines), plan.names[name]
        deck = catalogue.decks[name] = {
            card: counts[id_] for id_, card in catalogue.cards.items() if counts[id_]
        }
        places = {line.id: line.span for line in lines}
        if name.replace("_", "-") in catalogue.cards:
            faults.add("duplicate", where, f"A deck and a card are both called `{name}`.", "Rename the deck.")
        elif not catalogue.complete:
            continue
        for span, message, rule in _breaches(plan.section, deck, counts.total(), places):
            notes = [Note(rule, "The rule:")] if rule else []
            faults.add("deck", span or where, f"The deck `{name}` {message}.", "", *notes)


def _breaches(
    rules: Entry, deck: dict[Card, int], size: int, places: Mapping[str, Span]
) -> Iterator[tuple[Span | None, str, Span | None]]:
    if not size:
        yield None, "has no cards", None
    elif (wanted := rules.get("size")) and size not in bounds(wanted):
        yield None, f"has {counted(size, 'card')}, and should have {wanted.text}", wanted.span
    for card, count in deck.items():
        limit = rules.get("most_copies")
        most = limit and card.values.get(limit.text, limit.data)
        if not card.copies:
            yield places[card.id], f"has {card.name}, of which there are no `copies`", None
        elif card.starts_in and card.starts_in.per == "player":
            yield places[card.id], f"has {card.name}, which every player already starts with", None
        elif limit and isinstance(most, int) and count > most:
            yield places[card.id], f"has {count} of {card.name}, and may have at most {most}", limit.span
    for name, wanted in rules.pairs_of("totals"):
        total = sum(
            value * n for card, n in deck.items() if isinstance(value := card.values.get(name.text), int)
        )
        if total not in bounds(wanted) and (total >= bounds(wanted).stop or size == sum(deck.values())):
            yield None, f"has a total `{name.text}` of {total}, which should be {wanted.text}", wanted.span
    for name, most_words in rules.pairs_of("most_different"):
        cards_by_word = defaultdict[str, list[Card]](list)
        for card in deck:
            value = card.values.get(name.text)
            for word in value if isinstance(value, tuple) else filter(None, [value]):
                cards_by_word[str(word)].append(card)
        if len(cards_by_word) > most_words.data:
            rarest = min(cards_by_word.values(), key=len)[0]
            words = either(sorted(cards_by_word), "and")
            yield places[rarest.id], f"mixes {words}, and may have at most {most_words.data}", most_words.span
