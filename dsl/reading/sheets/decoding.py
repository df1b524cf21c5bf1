"""From the bytes of a card file or a deck list to text, which is all that a game, and so a saved match, holds of it.

A workbook's text is JSON: for each visible sheet, its rows of cells as they read.
"""

import io
import json
import re
import warnings
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date, datetime, time, timedelta
from typing import Any
from zipfile import ZipFile

from rulewright.dsl.source import SourceFile

LARGEST_UNPACKED = 100_000_000
MOST_CELLS = 2_000_000
MOST_CHARACTERS = 8_000_000
# Written in place of a cell's value, to be reported only if a card needs that cell.
UNCALCULATED = "#UNCALCULATED!"
TAKEN_FOR_DATE = "#DATE!"
TAKEN_FOR_TIME = "#TIME!"
UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")
# With every encoding to choose from, a guess takes the curly quotes of English for some other alphabet.
WINDOWS = ("cp1252", "cp1251")
NAME_THE_ENCODING = (
    "Save it as UTF-8 (in Excel, CSV UTF-8). Or name its encoding, as in `spreadsheets: {encoding: shift_jis}`"
    " in game.yaml or `new --encoding shift_jis`."
)
ZIP_SIGNATURE = b"PK\x03\x04"
MERGED = re.compile(rb'<(?:\w+:)?mergeCell ref="([A-Z]{1,3})([0-9]{1,7}):[A-Z]{1,3}([0-9]{1,7})"')
FORMULA = re.compile(rb"<(?:\w+:)?f[ >/]")
HIDDEN = re.compile(rb"""<(?:\w+:)?(row|col)(\s[^<>]*?\bhidden=["'](?:1|true)["'][^<>]*)>""")
PLACES = re.compile(rb"""\s(r|min|max)=["']([0-9]{1,7})["']""")
# A program that cannot calculate stores 0 for each formula, and asks for all to be worked out on opening.
TO_BE_CALCULATED = re.compile(rb"""\sfullCalcOnLoad=["'](?:1|true)""")
CUT_SHORT = re.compile(rb"""\scalcCompleted=["'](?:0|false)""")
LIKE_A_DATE = re.compile("[0-9]+(?:[-/.:][0-9]+)*")
FIXED_DIGITS = re.compile(r"(?P<sign>\+?)(?P<whole>0{1,20})(?:\.(?P<places>0{1,20}))?(?P<percent>%?)")
ESCAPED = re.compile("_x00([0-9A-F]{2})_")


class Unreadable(Exception):
    def __init__(self, code: str, message: str, hint: str) -> None:
        self.code, self.message, self.hint = code, message, hint


@dataclass(frozen=True)
class Hidden:
    """Rows, and ranges of columns, counted from 1."""

    rows: set[int]
    columns: list[tuple[int, int]]


@dataclass(frozen=True, eq=False)
class DecodedFile(SourceFile):
    """With what the text does not tell of the file. `hidden` is by the title of a sheet."""

    encoding: str = "utf-8"
    hidden: dict[str, Hidden] = field(default_factory=dict)
    hidden_sheets: tuple[str, ...] = ()


def delimited_file(path: str, content: bytes, stated: str) -> DecodedFile:
    """A `stated` encoding takes the place of the Windows ones, so a file that is saved again as UTF-8 still reads."""
    import chardet

    if content.startswith(ZIP_SIGNATURE):
        raise Unreadable("unreadable", "This is a workbook, not text.", "Give its name the ending `.xlsx`.")
    others = [stated] if stated else WINDOWS
    try:
        found = chardet.detect(
            content,
            max_bytes=len(content) + 1,
            include_encodings=[*UNICODE, *others],
            no_match_encoding=others[0],
            compat_names=False,
        )
        text = content.decode(encoding := found["encoding"] or "utf-8")
    except UnicodeError:
        text = None
    except ValueError as error:
        raise Unreadable("encoding", f"There is no encoding called `{stated}`.", NAME_THE_ENCODING) from error
    if text is None or "\0" in text:
        message = f"This file is not text in Unicode or in {stated or 'Windows-1252 or -1251'}."
        raise Unreadable("encoding", message, NAME_THE_ENCODING)
    # A mark of the old end of a file is no cell.
    return DecodedFile(
        path, re.sub("\r\n?", "\n", text.removeprefix("\ufeff").removesuffix("\x1a")), encoding
    )


def workbook_file(path: str, content: bytes) -> DecodedFile:
    try:
        with ZipFile(io.BytesIO(content)) as archive, warnings.catch_warnings(action="ignore"):
            # zipfile never reads past the size that a member declares.
            if sum(member.file_size for member in archive.infolist()) > LARGEST_UNPACKED:
                raise _too_large(f"unpacks to over {LARGEST_UNPACKED:,} bytes")
            sheets = list(_sheets(content, archive))
    except Unreadable:
        raise
    except Exception as error:  # A damaged workbook can make openpyxl raise nearly anything.
        message = (
            "This is not a workbook that can be read: it is damaged, has a password, or is another format."
        )
        raise Unreadable("unreadable", message, "Save it again as an Excel workbook (.xlsx).") from error
    text = json.dumps({title: rows for title, rows, hidden in sheets if hidden}, ensure_ascii=False, indent=0)
    parts = {title: hidden for title, _, hidden in sheets if hidden}
    return DecodedFile(
        path, text, hidden=parts, hidden_sheets=tuple(title for title, *_ in sheets if title not in parts)
    )


def _too_large(how: str) -> Unreadable:
    return Unreadable("limit", f"This workbook {how}.", "Copy the cards alone into a new one, or split it.")


def _sheets(content: bytes, archive: ZipFile) -> Iterator[tuple[str, list[list[str]], Hidden | None]]:
    """Of a sheet that is hidden as a whole, only the title is given."""
    from openpyxl import load_workbook

    def worksheets(data_only: bool) -> list[Any]:
        book = load_workbook(io.BytesIO(content), read_only=True, data_only=data_only, keep_links=False)
        sheets: list[Any] = book.worksheets
        for sheet in sheets:
            sheet.reset_dimensions()  # Some programs state them wrongly.
        return sheets

    budget = _Budget()
    with_formulas: list[Any] = []
    # openpyxl gives its own defaults for these settings, and not the file's.
    settings = b"".join(archive.read(name) for name in archive.namelist() if name.endswith("/workbook.xml"))
    placeholders = (None, 0) if TO_BE_CALCULATED.search(settings) else (None,)
    is_stale = bool(CUT_SHORT.search(settings))
    for number, sheet in enumerate(worksheets(data_only=True)):
        if sheet.sheet_state != "visible":
            yield sheet.title, [], None
            continue
        rows: list[list[str]] = []
        valueless, dates = set(), set()
        for row in sheet.iter_rows():
            if not row:
                rows.append([])
                budget.spend(1, 0)
                continue
            rows.append([_shown(cell) for cell in row])
            budget.spend(len(row), sum(map(len, rows[-1])))
            # A formula whose result is empty text has the type `str`.
            empty = (
                cell for cell in row if is_stale or (cell.value in placeholders and cell.data_type == "n")
            )
            valueless |= {(cell.row, cell.column) for cell in empty if hasattr(cell, "row")}
            dates |= {(cell.row - 1, cell.column - 1) for cell in row if isinstance(cell.value, date)}
        # The reader that can stay within limits offers neither merged cells nor formulas beside values.
        source = archive.read(sheet._worksheet_path)
        if valueless and FORMULA.search(source):
            with_formulas = with_formulas or worksheets(data_only=False)
            for cell in (cell for row in with_formulas[number].iter_rows() for cell in row):
                if cell.data_type == "f" and (cell.row, cell.column) in valueless:
                    rows[cell.row - 1][cell.column - 1] = UNCALCULATED
        _mark_stray_dates(rows, dates)
        _fill_merged(rows, source, budget)
        yield sheet.title, _trimmed([_trimmed(row) for row in rows]), _hidden(source)


def _hidden(source: bytes) -> Hidden:
    found = [(tag, {key: int(n) for key, n in PLACES.findall(rest)}) for tag, rest in HIDDEN.findall(source)]
    rows = {places.get(b"r", 0) for tag, places in found if tag == b"row"}
    return Hidden(
        rows, [(places.get(b"min", 0), places.get(b"max", 0)) for tag, places in found if tag == b"col"]
    )


def _mark_stray_dates(rows: list[list[str]], dates: set[tuple[int, int]]) -> None:
    """Among cells such as `4` and `0/13`, a date was never meant as one."""
    dated = {column for _, column in dates}
    mixed = {
        column
        for number, row in enumerate(rows if dates else ())
        for column, text in enumerate(row)
        if column in dated and (number, column) not in dates and LIKE_A_DATE.fullmatch(text)
    }
    for number, column in dates:
        if column in mixed:
            rows[number][column] = TAKEN_FOR_DATE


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
        case time(second=0) if value.minute >= 10:
            return f"{value.hour}:{value.minute}"
        case time() | timedelta():
            # `3:1` and `3:01` are stored alike.
            return TAKEN_FOR_TIME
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
