"""The text of a card file as sheets of rows of cells."""

import csv
import io
import json
import re
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass
from pathlib import PurePath

from rulewright.dsl.diagnostics import Faults
from rulewright.dsl.reading.sheets.decoding import MOST_CELLS
from rulewright.dsl.source import Cell, SourceFile, Span

SHEET_SUFFIXES = (".csv", ".tsv", ".xlsx")
DELIMITERS = [",", ";", "\t", "|"]
STATED_DELIMITER = re.compile(r'"?sep=(.)"?\n', re.IGNORECASE)
RECORDS_SAMPLED = re.compile(r'(?:(?:"[^"]*"|[^\n])++\n*+){0,30}')
ROWS_SEARCHED = 20
MOST_COLUMNS = 1000


@dataclass(frozen=True)
class Row:
    """`line` is where it starts in a text file, which differs from `number` after a cell of several lines."""

    number: int
    line: int
    cells: list[str]

    @property
    def filled(self) -> int:
        return sum(map(bool, self.cells))

    def text(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


@dataclass(frozen=True)
class Sheet:
    """`title` is empty for a text file. Only rows that hold something are kept."""

    path: str
    title: str
    rows: list[Row]

    @property
    def name(self) -> str:
        return self.title or PurePath(self.path).stem

    def span(self, row: Row, column: int) -> Span:
        line = row.line if self.title else row.line + "".join(row.cells[:column]).count("\n")
        return Cell(self.path, row.text(column), self.title, row.number, column + 1, line).whole()

    def start(self, row: Row) -> Span:
        return self.span(row, next(column for column, text in enumerate(row.cells) if text))

    def heading_place(self, meaning: Callable[[str], Hashable]) -> int:
        """Which of the rows holds the headings. Titles and remarks may come above it."""
        rows = self.rows[:ROWS_SEARCHED]
        first_full = max(range(len(rows)), key=lambda place: rows[place].filled)

        def likelihood(place: int) -> tuple[int, int]:
            known = len(set(filter(None, map(meaning, filter(None, rows[place].cells)))))
            # One familiar word further down is more likely a card's.
            return known if known > 1 or place <= first_full else 0, rows[place].filled

        return max(range(len(rows)), key=likelihood)


def is_sheet_file(file: SourceFile) -> bool:
    return file.path.lower().endswith(SHEET_SUFFIXES)


def read_sheets(file: SourceFile, faults: Faults) -> list[Sheet] | None:
    """The sheets that hold anything, or None once the reason that they cannot be read is reported."""
    with faults.set_aside() as found:
        if file.path.lower().endswith(".xlsx"):
            sheets = _workbook_sheets(file, faults)
        else:
            sheets = [Sheet(file.path, "", [row for row in _delimited_rows(file, faults) if row.filled])]
        for sheet in sheets:
            if wide := next((row for row in sheet.rows if any(row.cells[MOST_COLUMNS:])), None):
                message = f"A sheet has at most {MOST_COLUMNS:,} columns."
                faults.add("limit", sheet.span(wide, MOST_COLUMNS), message, "Split it.")
    faults.found += found
    return None if found else [sheet for sheet in sheets if sheet.rows]


def _row(number: int, line: int, cells: list[str]) -> Row:
    return Row(number, line, [cell.replace("\u00a0", " ").strip().strip("\u200b\ufeff") for cell in cells])


def _workbook_sheets(file: SourceFile, faults: Faults) -> list[Sheet]:
    try:
        return [
            Sheet(file.path, title, [r for n, cells in enumerate(rows, 1) if (r := _row(n, n, cells)).filled])
            for title, rows in json.loads(file.text).items()
        ]
    except (ValueError, TypeError, AttributeError, RecursionError):
        faults.add("unreadable", file.whole().part(0, 1), "The saved copy of this workbook is damaged.")
        return []


def _delimited_rows(file: SourceFile, faults: Faults) -> Iterator[Row]:
    stated = STATED_DELIMITER.match(file.text)
    text = "\n" + file.text[stated.end() :] if stated else file.text
    delimiter = stated[1] if stated and stated[1] in DELIMITERS else _delimiter(text)
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True)
    line, cells_read = 1, 0
    try:
        # A spreadsheet does not show the line that states the delimiter.
        for number, cells in enumerate(reader, 0 if stated else 1):
            if (cells_read := cells_read + (len(cells) or 1)) > MOST_CELLS:
                message = f"This file has over {MOST_CELLS:,} cells, counting blank ones."
                faults.add("limit", _line_span(file, line), message, "Split it.")
                return
            yield _row(number, line, cells)
            line = reader.line_num + 1
    except csv.Error as error:
        if "field limit" in str(error):
            message = f"A cell of this row is over {csv.field_size_limit():,} characters long."
            faults.add("limit", _line_span(file, line), message, "Is a closing quote missing?")
        else:
            message = "A cell of this row starts with a quote, but does not end with one."
            hint = 'Put the whole cell in quotes, and double those inside it: "Say ""stop"" first".'
            faults.add("sheet", _line_span(file, line), message, hint)


def _line_span(file: SourceFile, line: int) -> Span:
    start = file.offset(line - 1, 0)
    return file.whole().part(start, start + len(file.line(line)))


def _delimiter(text: str) -> str:
    """Only this is guessed. A guess at quoting could take a card's apostrophes and backslashes for it."""
    sample = RECORDS_SAMPLED.match(text[:20_000].lstrip())
    assert sample is not None
    unquoted = re.sub(r'(?<![^\n,;\t| ])"(?:[^"]|"")*"', "x", sample[0])
    present = [delimiter for delimiter in DELIMITERS if delimiter in unquoted]
    if present in ([], [","]):
        return ","
    from clevercsv import Detector

    dialect = Detector().detect(re.sub(r"[\"'~\\/]", "x", unquoted), delimiters=present)
    return str(dialect.delimiter) if dialect and dialect.delimiter else ","
