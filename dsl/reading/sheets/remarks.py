"""What a designer is told about how a card file was read, where nothing is at fault."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from rulewright.dsl.diagnostics import Diagnostic
from rulewright.dsl.phrases import in_a_row
from rulewright.dsl.reading.sheets.decoding import DecodedFile
from rulewright.dsl.reading.sheets.grid import Row, Sheet
from rulewright.dsl.source import SourceFile, Span

FULL_DATE = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}|[0-9]{1,2}([-/.])[0-9]{1,2}\1(?:19|20)[0-9]{2}")
MOST_LISTED = 8


@dataclass(frozen=True)
class Remark:
    """An import gives them all, and `check` those that are not expected. `ids` follow the order of the rows."""

    span: Span
    message: str
    is_expected: bool = False
    ids: frozenset[str] = frozenset()


def quoted(row: Row) -> str:
    text = " ".join(", ".join(filter(None, row.cells)).split())
    return f"`{text}`" if len(text) <= 40 else f"`{text[:39]}…`"


def listed(noun: str, items: list[str]) -> str:
    more = [f"{len(items) - MOST_LISTED:,} more"] * (len(items) > MOST_LISTED)
    return f"{noun}{'s' * (len(items) > 1)} {in_a_row([*items[:MOST_LISTED], *more], 'and')}"


def remarks_on_file(file: SourceFile) -> Iterator[Remark]:
    start = file.whole().part(0, 0)
    if said := _encoding_used(file):
        yield Remark(start, said)
    for title in file.hidden_sheets if isinstance(file, DecodedFile) else ():
        yield Remark(start, f"The sheet `{title}` is hidden, and is left out.")


def with_encoding(file: SourceFile, faults: list[Diagnostic]) -> list[Diagnostic]:
    """The first fault tells of an encoding that is not Unicode, as a wrong one may be the cause of all."""
    if faults and (said := _encoding_used(file)):
        return [replace(faults[0], hint=f"{faults[0].hint}\n{said}".lstrip()), *faults[1:]]
    return faults


def _encoding_used(file: SourceFile) -> str:
    if not isinstance(file, DecodedFile) or file.encoding.startswith("utf") or file.text.isascii():
        return ""
    name = re.sub("^cp(?=125)", "Windows-", file.encoding)
    word = next((word for word in re.split(r'[ \t\n,;"]', file.text) if not word.isascii()), "")
    hint = "If that is wrong, save it as UTF-8, or name its encoding with `new --encoding` or in game.yaml."
    return f"The file is not Unicode, and is read as {name}, as in `{word[:40]}`. {hint}"


def remarks_on_cards(
    file: SourceFile, sheet: Sheet, headings: Row, rows: list[Row], places: list[int]
) -> Iterator[Remark]:
    """`places` are the columns that are read."""
    hidden = file.hidden.get(sheet.title) if isinstance(file, DecodedFile) else None
    if hidden and (unseen := [row for row in rows if row.number in hidden.rows]):
        message = f"The hidden {_listed_rows(unseen)} will be in the game."
        yield Remark(sheet.start(unseen[0]), f"{message} To leave a card out, delete it or give it 0 copies.")
    for place in places:
        heading = sheet.span(headings, place)
        if hidden and any(first <= place + 1 <= last for first, last in hidden.columns):
            yield Remark(heading, f"The column `{heading.text}` is hidden, but is read.")
        if dated := next((row for row in rows if FULL_DATE.fullmatch(row.text(place))), None):
            message = f"`{heading.text}` holds dates, such as `{dated.text(place)}`."
            hint = "If something like `1/2` was typed, format the column as text and type it again."
            yield Remark(sheet.span(dated, place), f"{message} {hint}")
    bare = [row for row in rows if row.filled == 1]
    if len(places) > 1 and 0 < 2 * len(bare) < len(rows):
        message = f"Only one cell is filled in {_listed_rows(bare)}, which still makes a card."
        yield Remark(sheet.start(bare[0]), f"{message} If it is a title, start it with `# `.")


def _listed_rows(rows: list[Row]) -> str:
    return listed("row", [f"{row.number} ({quoted(row)})" for row in rows])
