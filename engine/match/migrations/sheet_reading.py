"""Format 1 read totals and second tables as cards, ignored `# of cards`, and made ids from a to z alone.

Each sheet is written again with just the rows and columns that it read, and with the ids that it gave them.
"""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import count

from rulewright.dsl.diagnostics import Faults
from rulewright.dsl.loading import read_content
from rulewright.dsl.model.manifest import SEAT_ID, Manifest
from rulewright.dsl.model.types import ListOf, Thing
from rulewright.dsl.reading.sheets.cells import LIST_ITEM, whole_number
from rulewright.dsl.reading.sheets.documents import Column, SheetReader, is_left_out, read_card_sheets
from rulewright.dsl.reading.sheets.grid import Row, Sheet, is_sheet_file, read_sheets
from rulewright.dsl.reading.sheets.guarding import guarded
from rulewright.dsl.reading.sheets.headings import as_name, is_set_aside, part_kind
from rulewright.dsl.reading.sheets.layout import NAMING
from rulewright.dsl.source import GameFiles, SourceFile
from rulewright.engine.match.migrations.rewriting import text_of_sheets

COPIES = re.compile(
    "copies|quantity|qty|(card_)?count|duplication|duplicates|(number_|no_)?of_copies|quantite|anzahl|cantidad"
)
GUARD = re.compile(
    r"'(?='*(?:[-=+@\uff0b\uff0d\uff1d\uff20]|(?:#(?:N/A|NV|[A-Z/0_]{3,}[!?])|Err:5[0-9]{2})?\Z))"
)


def keep_cards_of_sheets(files: GameFiles) -> GameFiles:
    if not any(map(is_sheet_file, files.under("cards"))):
        return files
    manifest = read_content(files).manifest
    own = {name: _kept(file, manifest) if is_sheet_file(file) else file for name, file in files.own.items()}
    return GameFiles(own, files.house_rules)


def _kept(file: SourceFile, manifest: Manifest) -> SourceFile:
    """The file itself if it still gives the same cards."""
    sheets = [sheet for sheet in read_sheets(file, Faults()) or () if not is_left_out(sheet, manifest)]
    if not sheets:
        return file
    uses: Counter[str] = Counter()
    grids = {sheet.title: list(_rows(sheet, manifest, uses)) for sheet in sheets}
    plain = SourceFile(file.path, text_of_sheets(file, grids))
    (today, is_whole, _), (before, _, _) = (read_card_sheets(f, manifest, Faults()) for f in (file, plain))
    return file if is_whole and today.data == before.data else plain


def _rows(sheet: Sheet, manifest: Manifest, uses: Counter[str]) -> Iterator[list[str]]:
    def is_read(heading: str) -> bool:
        is_stated = heading.casefold() in manifest.spreadsheets.columns
        return is_stated or not is_set_aside(heading) or bool(COPIES.fullmatch(as_name(heading)))

    found = SheetReader(sheet, manifest, Faults()).headings
    headings = Row(found.number, found.line, [text if is_read(text) else "" for text in found.cells])
    reader = SheetReader(Sheet(sheet.path, sheet.title, [headings]), manifest, Faults())
    places = [
        p for p, text in enumerate(headings.cells) if text and reader.meaning(text) not in ((), ("id",))
    ]
    id_heading = next(
        text for dots in count() if (text := "id" + "." * dots) not in manifest.spreadsheets.columns
    )
    # With an id and this, no row can be taken for a total or a title.
    yield [id_heading, *map(headings.text, places), "# from"]
    for number, row in enumerate(_card_rows(sheet, found), 1):
        kind = reader.kind_of(row)
        columns = {column.place: column for column in (reader.columns_of(kind) if kind else None) or ()}
        if kind and any(map(row.text, columns)):
            naming = {column.path: row.text(p) for p, column in columns.items() if column.path in NAMING}
            typed, name = (naming.get(path, "") for path in NAMING)
            id_ = _id(typed or name, kind.name)
            if not (id_ and typed):
                id_ = stem = id_ or f"{_id(sheet.name, kind.name) or _id(kind.name, '')}-{number}"
                while uses[id_]:
                    uses[stem] += 1
                    id_ = f"{stem}-{uses[stem]}"
            uses[id_] += 1
            yield [id_, *(_cell(row.text(p), columns.get(p), manifest) for p in places), f"row {row.number}"]


def _card_rows(sheet: Sheet, headings: Row) -> list[Row]:
    rows = [row for row in sheet.rows if row.number > headings.number and row.cells != headings.cells]
    rows = [row for row in rows if not (row.filled == 1 and row.cells[0].startswith("# "))]
    words = [as_name(cell) for row in rows[-1:] for cell in row.cells if cell and whole_number(cell) is None]
    return rows[:-1] if words in (["total"], ["totals"], ["grand_total"]) else rows


def _id(text: str, kind: str) -> str:
    id_ = as_name(text)
    return (f"{kind}_{id_}" if id_[:1].isdigit() or SEAT_ID.fullmatch(id_) else id_).replace("_", "-")


def _cell(text: str, column: Column | None, manifest: Manifest) -> str:
    if not (text and column):
        return text
    text = text[1:] if GUARD.match(text) else text
    match column.type:
        case Thing(kind) if not part_kind(column.type, manifest):
            text = _id(text, kind) or text
        case ListOf(Thing(kind) as item) if not part_kind(item, manifest):
            text = ", ".join(_id(name, kind) or name for name in LIST_ITEM.findall(text))
    return guarded(text)
