"""Reads a deck list's text file, as people type one and as deck builders export one."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import PurePath

from rulewright.dsl.diagnostics import Faults, closest, either
from rulewright.dsl.model.catalogue import as_id
from rulewright.dsl.model.manifest import Kind
from rulewright.dsl.model.types import ListOf, WordType
from rulewright.dsl.phrases import counted, spaced
from rulewright.dsl.reading.sheets.headings import singulars
from rulewright.dsl.reading.sheets.ids import romanised, spelling
from rulewright.dsl.reading.sheets.remarks import with_encoding
from rulewright.dsl.source import Entry, SourceFile, Span

LONGEST_LINE = 500
LINE = re.compile(r"^[^\S\n]*(?:[-*•][^\S\n]+)?(\S.*)", re.MULTILINE)
COMMENT = re.compile(r"(^|\s)(#(?!\d)|//).*")
COUNT = r"(?P<count>\d{1,5})"
# In order of preference, since a name may itself start or end with a number.
FORMS = BARE, COUNT_FIRST, COUNT_JOINED, *_ = [
    re.compile(form, re.IGNORECASE)
    for form in (
        "(?P<name>.+)",
        rf"[x×]?{COUNT}(?:\s*[x×*,;]\s+|\s+)(?P<name>.+)",
        rf"{COUNT}\s*[x×*,;](?P<name>.+)",
        rf"(?P<name>.+?)(?:\s+[x×*]|\s*[×,;:]|\s)\s*{COUNT}[x×]?(?: cards)?",
        rf"(?P<name>.+?)\s*[(\[][x×]?{COUNT}(?: cards)?[)\]]",
    )
]
# A set's code has a digit or is in capitals, so that `Spark (Upgraded)`, `Spark (II)` and `Spark (x4)` have none.
SET = r"(?![x×X]?[0-9]+[)\]]|[IVX]+[)\]])(?:[A-Z0-9]{2,6}|(?=[a-z]*[0-9])[a-z0-9]{2,6})"
NUMBER_IN_SET = r"#?(?:[A-Z0-9]{2,5}-)?[A-Z]{0,3}[0-9]{1,4}(?:[a-z★]|/[0-9]{1,4})?"
# Which printing of a card it is. In `Spark (M21) 4`, the number may be a count or the card's own in that set.
PRINTING = re.compile(rf"\s*(?:\({SET}\)|\[{SET}(?:[: -]{NUMBER_IN_SET})?\])(?!\s*[0-9]+$)")
NUMBERED_PRINTING = re.compile(rf"\s(?:[(\[][A-Za-z0-9]{{2,6}}[)\]]|[A-Z][A-Z0-9]{{2,4}})\s+{NUMBER_IN_SET}$")
FOIL = re.compile(r"\s+\*[A-Z]\*$")
# These are matched against a line's words, joined by `_`. The cards under any other heading are in the deck.
SET_ASIDE = re.compile(r"(\d+_)?(side|maybe)(_?(board|deck)(_.*)?|_\d+)?")
# A remark that only starts with such a word must not cut the deck short.
SET_ASIDE_IN_COMMENT = re.compile(r"(\d+_)?(side|maybe)_?(board|deck)(_\d+)?(_cards)?")
MAIN_PART = re.compile(r"(main(_?(board|deck))?|deck(_?list)?)(_\d+)?(_cards)?")
# A total, a line of dashes, or one card of a sideboard.
NOT_IN_DECK = re.compile(r"total(_cards)?_\d+(_cards)?|\d+_cards(_total)?|sb_\d.*|")
FRAMED = re.compile(r"\[.*\]|[-=*_~]{2}.*[-=*_~]{2}")
TIMES = re.compile(r"\b[x×*]\s*[0-9]|[0-9]\s*[x×*](?!\w)", re.IGNORECASE)
HOW_TO_WRITE = "Write lines like `4 Card Name`. Start a comment with `#`. End a heading with `:`."


@dataclass(frozen=True)
class Line:
    id: str
    count: int
    span: Span


@dataclass(frozen=True)
class _Reading:
    """Of one line. With no `ids` it names no card, and may be a title or a heading."""

    span: Span
    found: re.Match[str]
    ids: list[str]

    @property
    def name(self) -> str:
        return self.found["name"].strip()

    @property
    def count(self) -> int:
        return int(self.found.groupdict().get("count") or 1)

    @property
    def is_bare(self) -> bool:
        return self.found.re is BARE


class ListReader:
    def __init__(self, entries: Mapping[str, Entry], kind: Kind, faults: Faults) -> None:
        self.kind, self.faults = kind, faults
        self.names = {id_: entry.text_of("name") or id_ for id_, entry in entries.items()}
        self.exact, self.loose = defaultdict[str, set[str]](set), defaultdict[str, set[str]](set)
        for id_, name in self.names.items():
            self.exact[spelling(name)].add(id_)
            self.loose[romanised(name).replace("_", "")].add(id_)
        types = (f.type.item if isinstance(f.type, ListOf) else f.type for f in kind.fields.values())
        self.sorts = {kind.name, *(word for t in types if isinstance(t, WordType) for word in t.members)}

    def lines(self, file: SourceFile) -> list[Line]:
        before, readings = len(self.faults.found), list(self._readings(file))
        cards = [reading for reading in readings if reading and reading.ids]
        forms = {card.found.re for card in cards}
        opening, size = LINE.search(file.text), sum(card.count for card in cards)
        for place, reading in enumerate(readings):
            is_first = bool(reading and opening and reading.span.start == opening.start(1))
            if reading and not reading.ids:
                counts = [_total_below(readings, place), *[size] * is_first]
                is_heading = self._looks_like_heading(reading, forms, is_first)
                if not (is_heading and (reading.is_bare or reading.count in counts)):
                    self._report(reading, is_first, counts[0] if is_heading else None)
            elif reading and len(reading.ids) > 1:
                hint = f"Write an id: {either(reading.ids)}."
                self.faults.add("ambiguous", reading.span, "Several cards have this name.", hint)
            elif is_first:
                self._check_first_card(*cards)
        self.faults.found[before:] = with_encoding(file, self.faults.found[before:])
        return [Line(card.ids[0], card.count, card.span) for card in cards]

    def _readings(self, file: SourceFile) -> Iterator[_Reading | None]:
        """None stands for a line that is plainly a heading or a total."""
        is_set_aside = False
        for found in LINE.finditer(file.text):
            text = COMMENT.sub("", found[1][:LONGEST_LINE]).rstrip()
            span = file.whole().part(found.start(1), found.start(1) + len(text))
            words = romanised(text or found[1][:LONGEST_LINE])
            reading = self._reading(span) if text else None
            is_card = bool(reading and reading.ids)
            if not is_card and (SET_ASIDE if text else SET_ASIDE_IN_COMMENT).fullmatch(words):
                is_set_aside = True
            elif not is_card and MAIN_PART.fullmatch(words):
                is_set_aside = False
            elif is_set_aside or not text or not (is_card or words):
                continue
            elif text.endswith(":") or (not is_card and NOT_IN_DECK.fullmatch(words)):
                yield None
            else:
                yield reading

    def _reading(self, span: Span) -> _Reading:
        """The first that names a card, or else the likeliest."""
        for text in dict.fromkeys((span.text, plain := _without_printing(span.text))):
            for found in _matches(text):
                if ids := self._ids(found["name"].strip()):
                    return _Reading(span, found, sorted(ids))
        bare, *others = _matches(plain or span.text)
        return _Reading(span, next(iter(others), bare), [])

    def _ids(self, name: str) -> set[str]:
        """Whatever its case, spacing, punctuation and accents, and even in the plural."""
        letters = romanised(name).replace("_", "")
        loosely = (self.loose[form] for form in singulars(letters) if form in self.loose)
        return {as_id(name)} & self.names.keys() or self.exact.get(spelling(name)) or next(loosely, set())

    def _looks_like_heading(self, line: _Reading, forms: set[re.Pattern[str]], is_first: bool) -> bool:
        """Or like a title. It must hardly be a misspelt card, which would be left out without a word."""
        if _without_printing(line.span.text) != line.span.text or _has_doubtful_number(line.span.text):
            return False
        words, is_as_cards_are = romanised(line.name), line.found.re in forms
        if is_first and words == romanised(PurePath(line.span.file.path).stem):
            return True
        if self.sorts.intersection(singulars(words)) - ({words} if is_as_cards_are else set()):
            return True
        stands_out = not is_as_cards_are and (is_first if line.is_bare else not TIMES.search(line.span.text))
        stands_out = (stands_out and bool(forms)) or bool(FRAMED.fullmatch(line.span.text))
        return stands_out and not closest(line.name, self.names.values())

    def _report(self, line: _Reading, is_first: bool, cards_below: int | None) -> None:
        text, guess = line.span.text, self.faults.suggest(line.name, self.names.values())
        hint = guess if guess.endswith("?") else ""
        if _has_doubtful_number(text):
            hint = "The number may be a count, or the card's own in its set. Start the line with the count."
        elif cards_below is not None:
            hint = f"If this is a heading, mend its count: it has {counted(cards_below, 'card')} under it."
        elif is_first and line.is_bare:
            hint = f"{hint} If this line is the deck's title, start it with `#`.".strip()
        start = text.find(line.name)
        span = line.span.part(start, start + len(line.name)) if start >= 0 else line.span
        message = f"There is no {spaced(self.kind.name)} called `{line.name}`."
        self.faults.add("unknown-name", span, message, hint or HOW_TO_WRITE)

    def _check_first_card(self, first: _Reading, *others: _Reading) -> None:
        """A deck is often named after one of its cards."""
        is_odd_one = first.is_bare and not any(card.is_bare for card in others)
        if is_odd_one and any(card.ids == first.ids for card in others):
            hint = "Start a title with `#`, or a card with its count."
            self.faults.add("ambiguous", first.span, "This may be the deck's title, or one more card.", hint)


def _total_below(readings: list[_Reading | None], place: int) -> int:
    """Of the cards down to the next heading."""
    total = 0
    while (place := place + 1) < len(readings) and (reading := readings[place]) and reading.ids:
        total += reading.count
    return total


def _matches(text: str) -> Iterator[re.Match[str]]:
    return (found for form in FORMS if (found := form.fullmatch(text)))


def _starts_with_count(text: str) -> bool:
    return any(form.fullmatch(text) for form in (COUNT_FIRST, COUNT_JOINED))


def _has_doubtful_number(text: str) -> bool:
    return bool(NUMBERED_PRINTING.search(text)) and not _starts_with_count(text)


def _without_printing(text: str) -> str:
    """`4 Spark (M21) 159 *F*` and `4 [M21] Spark` are both `4 Spark`."""
    text = FOIL.sub("", text)
    if _starts_with_count(text):
        text = NUMBERED_PRINTING.sub("", text)
    return PRINTING.sub("", text).strip()
