"""From the bytes of a card file to text, which is all that a game, and so a saved match, holds of it.

A workbook's text is JSON: for each visible sheet, its rows of cells as they read.
"""

import io
import json
import re
import warnings
from collections.abc import Iterator
from datetime import date, datetime, time, timedelta
from typing import Any
from zipfile import ZipFile

LARGEST_UNPACKED = 100_000_000
MOST_CELLS = 2_000_000
MOST_CHARACTERS = 8_000_000
# Written in place of a cell's value, to be reported only if a card needs that cell.
UNCALCULATED = "#UNCALCULATED!"
TAKEN_FOR_DATE = "#DATE!"
ZIP_SIGNATURE = b"PK\x03\x04"
MERGED = re.compile(rb'<(?:\w+:)?mergeCell ref="([A-Z]{1,3})([0-9]{1,7}):[A-Z]{1,3}([0-9]{1,7})"')
FORMULA = re.compile(rb"<(?:\w+:)?f[ >/]")
FIXED_DIGITS = re.compile(r"(?P<sign>\+?)(?P<whole>0{1,20})(?:\.(?P<places>0{1,20}))?(?P<percent>%?)")
ESCAPED = re.compile("_x00([0-9A-F]{2})_")


class Unreadable(Exception):
    def __init__(self, code: str, message: str, hint: str) -> None:
        self.code, self.message, self.hint = code, message, hint


def delimited_text(content: bytes) -> str:
    if content.startswith(ZIP_SIGNATURE):
        raise Unreadable("unreadable", "This is a workbook, not text.", "Give its name the ending `.xlsx`.")
    try:
        text = content.decode("utf-8-sig")
    except UnicodeDecodeError:
        text = None
    if text is None or "\0" in text:
        import chardet

        try:
            text = content.decode(chardet.detect(content, prefer_superset=True)["encoding"] or "utf-8")
        except (UnicodeError, LookupError):
            text = None
    if text is None or "\0" in text:
        raise Unreadable("encoding", "This file is not text in any known encoding.", "Save it as CSV UTF-8.")
    # A mark of the old end of a file is no cell.
    return re.sub("\r\n?", "\n", text.removeprefix("\ufeff").removesuffix("\x1a"))


def workbook_text(content: bytes) -> str:
    try:
        with ZipFile(io.BytesIO(content)) as archive, warnings.catch_warnings(action="ignore"):
            # zipfile never reads past the size that a member declares.
            if sum(member.file_size for member in archive.infolist()) > LARGEST_UNPACKED:
                raise _too_large(f"unpacks to over {LARGEST_UNPACKED:,} bytes")
            sheets = dict(_sheets(content, archive))
    except Unreadable:
        raise
    except Exception as error:  # A damaged workbook can make openpyxl raise nearly anything.
        message = (
            "This is not a workbook that can be read: it is damaged, has a password, or is another format."
        )
        raise Unreadable("unreadable", message, "Save it again as an Excel workbook (.xlsx).") from error
    return json.dumps(sheets, ensure_ascii=False, indent=0)


def _too_large(how: str) -> Unreadable:
    return Unreadable("limit", f"This workbook {how}.", "Copy the cards alone into a new one, or split it.")


def _sheets(content: bytes, archive: ZipFile) -> Iterator[tuple[str, list[list[str]]]]:
    from openpyxl import load_workbook

    def visible(data_only: bool) -> list[Any]:
        book = load_workbook(io.BytesIO(content), read_only=True, data_only=data_only, keep_links=False)
        sheets: list[Any] = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
        for sheet in sheets:
            sheet.reset_dimensions()  # Some programs state them wrongly.
        return sheets

    budget = _Budget()
    with_formulas: list[Any] = []
    for number, sheet in enumerate(visible(data_only=True)):
        rows: list[list[str]] = []
        valueless = set()
        for row in sheet.iter_rows():
            if not row:
                rows.append([])
                budget.spend(1, 0)
                continue
            rows.append([_shown(cell) for cell in row])
            budget.spend(len(row), sum(map(len, rows[-1])))
            # A formula whose result is empty text has the type `str`.
            empty = (cell for cell in row if cell.value is None and cell.data_type == "n")
            valueless |= {(cell.row, cell.column) for cell in empty if hasattr(cell, "row")}
        # The reader that can stay within limits offers neither merged cells nor formulas beside values.
        source = archive.read(sheet._worksheet_path)
        if valueless and FORMULA.search(source):
            with_formulas = with_formulas or visible(data_only=False)
            for cell in (cell for row in with_formulas[number].iter_rows() for cell in row):
                if cell.data_type == "f" and (cell.row, cell.column) in valueless:
                    rows[cell.row - 1][cell.column - 1] = UNCALCULATED
        _fill_merged(rows, source, budget)
        yield sheet.title, _trimmed([_trimmed(row) for row in rows])


class _Budget:
    """A small file can claim a vast sheet, or repeat one long text in every cell."""

    cells, characters = MOST_CELLS, MOST_CHARACTERS

    def spend(self, cells: int, characters: int) -> None:
        self.cells, self.characters = self.cells - cells, self.characters - characters
        if self.cells < 0:
            raise _too_large(f"has over {MOST_CELLS:,} cells, counting blank ones")
        if self.characters < 0:
            raise _too_large(f"holds over {MOST_CHARACTERS:,} characters")


def _fill_merged(rows: list[list[str]], source: bytes, budget: _Budget) -> None:
    """A cell that is merged down several rows speaks for each of them."""
    from openpyxl.utils import column_index_from_string

    for letters, first, last in MERGED.findall(source):
        column = column_index_from_string(letters.decode())
        top, *below = rows[int(first) - 1 : int(last)] or [[]]
        text = "".join(top[column - 1 : column])
        budget.spend(column * len(below), len(text) * len(below))
        for row in filter(any, below):
            row += [""] * (column - len(row))
            row[column - 1] = text


def _trimmed(items: list[Any]) -> list[Any]:
    while items and not items[-1]:
        items.pop()
    return items


def _shown(cell: Any) -> str:
    match value := cell.value:
        case None:
            return ""
        case bool():
            return str(value).upper()
        case int() | float():
            return _number_shown(value, cell.number_format)
        case date() if not {"d", "y"} <= set(cell.number_format.lower()):
            # Spreadsheets choose such a format when they take `1/2` or `3-4` for a date.
            return TAKEN_FOR_DATE
        case datetime() if value.time() == time():
            return value.date().isoformat()
        case time() | timedelta():
            return str(value).removesuffix(":00")
        case _:
            text = ESCAPED.sub(lambda found: chr(int(found[1], 16)), str(value))
            return re.sub("\r\n?", "\n", text)


def _number_shown(value: float, format_: str) -> str:
    """With the signs and zeros that its format adds, as in `+1`, `007` and `1.10`, but never rounded."""
    form = FIXED_DIGITS.fullmatch(format_.partition(";")[0].replace("\\", ""))
    if not form:
        return f"{value:.15g}"
    value *= 100 if form["percent"] else 1
    places, sign = len(form["places"] or ""), form["sign"] if value > 0 else ""
    padded = f"{value:{sign}0{len(form[0].rstrip('%'))}.{places}f}"
    return (padded if abs(float(padded) - value) < 1e-9 else f"{value:.15g}") + form["percent"]
