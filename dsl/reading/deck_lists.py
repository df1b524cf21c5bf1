"""Reads what each deck list holds, and checks it against the game's rules for decks."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import PurePath

from rulewright.dsl.diagnostics import Faults, Note, either
from rulewright.dsl.model.catalogue import Catalogue, as_id
from rulewright.dsl.model.manifest import DECK_COLUMNS, Card, DeckPlan, Kind
from rulewright.dsl.phrases import counted, spaced
from rulewright.dsl.reading.deck_plan import bounds, deck_name
from rulewright.dsl.reading.sheets.headings import singulars
from rulewright.dsl.reading.sheets.ids import romanised, spelling
from rulewright.dsl.source import Entry, SourceFile, Span

Entries = Mapping[str, tuple[Kind, Entry]]

LONGEST_LINE = 500
LINE = re.compile(r"^[^\S\n]*(?:[-*•][^\S\n]+)?(\S.*)", re.MULTILINE)
COMMENT = re.compile(r"(^|\s)(#(?!\d)|//).*")
COUNT = "(?P<count>[0-9]{1,5})"
# In order of preference, since a name may itself start or end with a number.
FORMS = [
    re.compile(form, re.IGNORECASE)
    for form in (
        "(?P<name>.+)",
        rf"[x×]?{COUNT}(?:\s*[x×*,;]\s+|\s+)(?P<name>.+)",
        rf"{COUNT}\s*[x×*,;](?P<name>.+)",
        rf"(?P<name>.+?)(?:\s+[x×*]|\s*[×,;:]|\s)\s*{COUNT}[x×]?",
        rf"(?P<name>.+?)\s*\([x×]?{COUNT}\)",
    )
]
# These are matched against a line's words, joined by `_`. The cards under any other heading are in the deck.
SET_ASIDE = re.compile(r"(\d+_)?(side|maybe)(_?(board|deck)(_.*)?|_\d+)?")
# A remark that only starts with such a word must not cut the deck short.
SET_ASIDE_IN_COMMENT = re.compile(r"(\d+_)?(side|maybe)_?(board|deck)(_\d+)?(_cards)?")
MAIN_PART = re.compile(r"(main(_?(board|deck))?|deck(_?list)?)(_\d+)?(_cards)?")
# A total, a line of dashes, or one card of a sideboard.
NOT_IN_DECK = re.compile(r"total(_cards)?_\d+(_cards)?|\d+_cards(_total)?|sb_\d.*|")


@dataclass(frozen=True)
class Line:
    id: str
    count: int
    span: Span


def read_deck_lists(
    plan: DeckPlan, entries: Entries, catalogue: Catalogue, faults: Faults
) -> dict[str, list[Line]]:
    """It leaves out a list that has a fault. `entries` are the cards, with any that a house rule removes."""
    own = {id_: entry for id_, (kind, entry) in entries.items() if kind.name == plan.kind}
    lists = {name: list(_column(name, own)) for name in plan.columns}
    reader = _ListReader(own, plan.kind, faults if catalogue.complete else Faults())
    for file in plan.files:
        before, lines = len(reader.faults.found), list(reader.lines(file))
        if len(reader.faults.found) == before:
            lists[deck_name(PurePath(file.path).stem)] = lines
    return {name: lists[name] for name in plan.names if name in lists}


def _column(name: str, entries: Mapping[str, Entry]) -> Iterator[Line]:
    for id_, entry in entries.items():
        cell = (columns := entry.get(DECK_COLUMNS)) and columns.get(name)
        if cell and isinstance(cell.data, int) and cell.data > 0:
            yield Line(id_, cell.data, cell.span)


class _ListReader:
    def __init__(self, entries: Mapping[str, Entry], kind: str, faults: Faults) -> None:
        self.kind, self.faults = kind, faults
        self.names = {id_: entry.text_of("name") or id_ for id_, entry in entries.items()}
        self.exact, self.loose = defaultdict[str, set[str]](set), defaultdict[str, set[str]](set)
        for id_, name in self.names.items():
            self.exact[spelling(name)].add(id_)
            self.loose[romanised(name).replace("_", "")].add(id_)

    def lines(self, file: SourceFile) -> Iterator[Line]:
        is_set_aside = False
        for found in LINE.finditer(file.text):
            text = COMMENT.sub("", found[1][:LONGEST_LINE]).rstrip()
            span = file.whole().part(found.start(1), found.start(1) + len(text))
            words = romanised(text or found[1][:LONGEST_LINE])
            is_card = bool(text and self._reading(text))
            if not is_card and (SET_ASIDE if text else SET_ASIDE_IN_COMMENT).fullmatch(words):
                is_set_aside = True
            elif not is_card and MAIN_PART.fullmatch(words):
                is_set_aside = False
            elif is_set_aside or not text or text.endswith(":"):
                continue
            elif (is_card or not NOT_IN_DECK.fullmatch(words)) and (line := self._line(span)):
                yield line

    def _ids(self, name: str) -> set[str]:
        """Whatever its case, spacing, punctuation and accents, and even in the plural."""
        letters = romanised(name).replace("_", "")
        loosely = (self.loose[form] for form in singulars(letters) if form in self.loose)
        return {as_id(name)} & self.names.keys() or self.exact.get(spelling(name)) or next(loosely, set())

    def _reading(self, text: str) -> re.Match[str] | None:
        """The first that names a card."""
        return next((found for found in _readings(text) if self._ids(found["name"].strip())), None)

    def _line(self, span: Span) -> Line | None:
        if (found := self._reading(span.text)) is None:
            readings = list(_readings(span.text))
            name = span.part(*readings[min(1, len(readings) - 1)].span("name"))
            hint = self.faults.suggest(name.text, self.names.values())
            if not hint.endswith("?"):
                hint = "Write lines like `4 Card Name`. Start a comment with `#`. End a heading with `:`."
            self.faults.add(
                "unknown-name", name, f"There is no {spaced(self.kind)} called `{name.text}`.", hint
            )
            return None
        ids = sorted(self._ids(found["name"].strip()))
        if len(ids) > 1:
            self.faults.add(
                "ambiguous", span, "Several cards have this name.", f"Write an id: {either(ids)}."
            )
        return Line(ids[0], int(found.groupdict().get("count") or 1), span)


def _readings(text: str) -> Iterator[re.Match[str]]:
    return (found for form in FORMS if (found := form.fullmatch(text)))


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
