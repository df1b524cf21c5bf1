"""Reads the rows of a card file into the entries that a YAML file of the same cards would give."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import PurePath
from typing import Literal

from rulewright.dsl.diagnostics import Faults, Note, closest, either, suggest
from rulewright.dsl.model.manifest import Kind, Manifest
from rulewright.dsl.model.types import NUMBER, TEXT, Type
from rulewright.dsl.reading.card_schema import is_required
from rulewright.dsl.reading.sheets.cells import cell_value, has_failed, respelt
from rulewright.dsl.reading.sheets.grid import Row, Sheet, read_sheets
from rulewright.dsl.reading.sheets.headings import (
    Path,
    as_name,
    counts_something,
    is_set_aside,
    kind_named,
    path_of,
    type_at,
    usual_meaning,
)
from rulewright.dsl.reading.sheets.ids import as_id, ids_of_names, numbered, spelling
from rulewright.dsl.reading.sheets.layout import NAMING, lay_out
from rulewright.dsl.reading.sheets.remarks import (
    Remark,
    listed,
    quoted,
    remarks_on_cards,
    remarks_on_file,
    with_encoding,
)
from rulewright.dsl.reading.yaml_tree import mapping, sequence
from rulewright.dsl.source import Entry, SourceFile, Span

OWN_TYPES: dict[Path, Type] = {("id",): TEXT, ("copies",): NUMBER, ("origin",): TEXT, ("starts_in",): TEXT}
# A value, with where it goes and the heading that it stands under.
Placed = tuple[Path, Span, Entry]


@dataclass(frozen=True)
class Column:
    place: int
    heading: Span
    path: Path
    type: Type
    required: bool


@dataclass(frozen=True)
class CardRow:
    """`naming` is the cell that its id comes from, and `source` says what that cell is."""

    reader: "SheetReader"
    row: Row
    kind: Kind
    columns: list[Column]
    naming: Span
    source: Literal["id", "name", "place"]
    number: int


def read_card_sheets(
    file: SourceFile, manifest: Manifest, faults: Faults
) -> tuple[Entry, bool, list[Remark]]:
    """The cards under their kinds, whether that is all of them, and how they were read."""
    before, span = len(faults.found), file.whole().part(0, 0)
    rows: list[CardRow] = []
    remarks, complete = list(remarks_on_file(file)), True
    for sheet in read_sheets(file, faults) or ():
        stated = manifest.spreadsheets.sheets.get(sheet.name.casefold())
        if is_left_out(sheet, manifest):
            why = "it seems to hold no cards" if stated else f"its name starts with `{sheet.title[0]}`"
            remarks.append(Remark(span, f"The sheet `{sheet.name}` is left out, as {why}.", is_expected=True))
        elif stated and stated.text not in manifest.kinds:
            complete = False  # That is reported in game.yaml.
        else:
            rows += SheetReader(sheet, manifest, faults).card_rows(file, remarks)
    by_name = ids_of_names((row.kind.name, row.naming.text) for row in rows if row.source == "name")
    cards: dict[str, list[Entry]] = {}
    for row, id_ in zip(rows, _ids(rows, by_name, remarks), strict=True):
        if card := row.reader.card(row, respelt(id_, row.naming), by_name):
            cards.setdefault(row.kind.name, []).append(card)
    faults.found[before:] = with_encoding(file, faults.found[before:])
    lists = {kind: sequence(span, of) for kind, of in cards.items()}
    keys = {kind: respelt(kind, span).span for kind in cards}
    return mapping(span, lists, keys), complete and len(faults.found) == before, remarks


def is_left_out(sheet: Sheet, manifest: Manifest) -> bool:
    stated = manifest.spreadsheets.sheets.get(sheet.name.casefold())
    return stated.text == "none" if stated else is_set_aside(sheet.title)


def _ids(rows: list[CardRow], by_name: Mapping[tuple[str, str], str], remarks: list[Remark]) -> list[str]:
    """Only ids that were typed may clash."""

    def stem(row: CardRow) -> str:
        kind = row.kind.name
        if row.source == "place":
            return f"{as_id(row.reader.sheet.name, kind) or as_id(kind, '')}-{row.number}"
        return (
            as_id(row.naming.text, kind) if row.source == "id" else by_name[kind, spelling(row.naming.text)]
        )

    stems = [(stem(row), row.source == "id") for row in rows]
    made = iter(numbered([id_ for id_, typed in stems if not typed], (id_ for id_, typed in stems if typed)))
    ids = [id_ if typed else next(made) for id_, typed in stems]
    alike: dict[tuple[SheetReader, str], dict[str, CardRow]] = defaultdict(dict)
    for row, id_, (first, typed) in zip(rows, ids, stems, strict=True):
        if not typed:
            alike[row.reader, first if row.source == "name" else ""][id_] = row
    for (_, first), group in alike.items():
        if len(group) > 1:
            naming = next(iter(group.values())).naming
            why = f"Several cards are called `{naming.text}`" if first else "No column is read as names"
            message = (
                f"{why}, so the {listed('id', [f'`{id_}`' for id_ in group])} follow the order of the rows."
            )
            remarks.append(Remark(naming, f"{message} A column `id` would fix them.", ids=frozenset(group)))
    return ids


class SheetReader:
    def __init__(self, sheet: Sheet, manifest: Manifest, faults: Faults) -> None:
        self.sheet, self.manifest, self.faults = sheet, manifest, faults
        self.kinds = list(manifest.components.values())
        self.own_kind = self.kind_of_sheet()
        self.headings = sheet.rows[sheet.heading_place(self.meaning)]
        self.kind_place = next(
            (n for n, text in enumerate(self.headings.cells) if self.names_kind(text)), None
        )
        self.columns: dict[Kind, list[Column] | None] = {}

    def kind_of_sheet(self) -> Kind | None:
        path, stated = PurePath(self.sheet.path), self.manifest.spreadsheets.sheets
        names = [self.sheet.name, path.stem]
        names = [stated[name.casefold()].text if name.casefold() in stated else name for name in names]
        only = self.kinds[0] if len(self.kinds) == 1 else None
        return next(filter(None, (kind_named(name, self.kinds) for name in names)), only)

    def names_kind(self, heading: str) -> bool:
        stated = self.manifest.spreadsheets.columns.get(heading.casefold())
        name = as_name(stated.text if stated else heading)
        return name == "of_kind" or (name == "kind" and not any(name in kind.fields for kind in self.kinds))

    def meaning(self, heading: str) -> Path | None:
        """What the heading is to any kind that the sheet may hold."""
        paths = (path_of(heading, kind, self.manifest) for kind in self.kinds)
        return ("kind",) if self.names_kind(heading) else next((p for p in paths if p is not None), None)

    def card_rows(self, file: SourceFile, remarks: list[Remark]) -> list[CardRow]:
        layout = self.has_sound_headings() and lay_out(self.sheet, self.meaning, self.faults)
        if not layout:
            return []
        remarks += layout.remarks
        found = []
        for number, row in enumerate(layout.cards, 1):
            if (
                self.is_under_headings(row)
                and (kind := self.kind_of(row))
                and (columns := self.columns_of(kind))
            ):
                if not any(row.text(column.place) for column in columns):
                    message = (
                        f"Row {row.number} ({quoted(row)}) is skipped, as it fills no column that is read."
                    )
                    remarks.append(Remark(self.sheet.start(row), message))
                elif card_row := self.named(row, number, kind, columns):
                    found.append(card_row)
        read = sorted({column.place for columns in self.columns.values() for column in columns or ()})
        remarks += remarks_on_cards(file, self.sheet, self.headings, [card.row for card in found], read)
        remarks += self.columns_left_out()
        return found

    def columns_left_out(self) -> Iterator[Remark]:
        for place, text in enumerate(self.headings.cells):
            if text and self.meaning(text) == ():
                heading, message = self.sheet.span(self.headings, place), f"The column `{text}` is left out"
                if text.casefold() in self.manifest.spreadsheets.columns or not is_set_aside(text):
                    yield Remark(heading, f"{message}.", is_expected=True)
                else:
                    message += f", as its heading starts with `{text[0]}`."
                    yield Remark(heading, message, is_expected=not counts_something(text))

    def has_sound_headings(self) -> bool:
        corner = self.sheet.start(self.headings)
        setting = f"spreadsheets: {{sheets: {{{self.sheet.name}: none}}}}"
        to_skip = f"If it holds no cards, write `{setting}` in game.yaml."
        if not self.own_kind and self.kind_place is None:
            kinds = [kind.name for kind in self.kinds] or ["card"]
            hint = f"Name it after {either(kinds[:8])}, or add a column `kind`. {to_skip}"
            self.faults.add(
                "sheet", corner, f"I cannot tell which kind of card `{self.sheet.name}` lists.", hint
            )
        elif not any(map(self.meaning, filter(None, self.headings.cells))):
            hint = f"Start it with a row such as `name`, `copies`, `text`. {to_skip}"
            self.faults.add("sheet", corner, f"No heading of `{self.sheet.name}` names a field.", hint)
        else:
            return True
        return False

    def is_under_headings(self, row: Row) -> bool:
        for place, text in enumerate(row.cells):
            if text and not self.headings.text(place):
                hint = "Give its column one, which can be `notes`."
                hint += "" if self.sheet.title else " If a text was split here, put all of it in quotes."
                span, cause = self.sheet.span(row, place), (self.sheet.path, self.sheet.title, place)
                self.faults.add("sheet", span, "This cell is under no heading.", hint, cause=cause)
                return False
        return True

    def kind_of(self, row: Row) -> Kind | None:
        if self.kind_place is None or (self.own_kind and not row.text(self.kind_place)):
            return self.own_kind
        span, known = self.sheet.span(row, self.kind_place), [kind.name for kind in self.kinds]
        if not span.text:
            self.faults.add("sheet", span, "This card needs a kind.", suggest("", known))
        elif not (kind := kind_named(span.text, self.kinds)):
            self.faults.unknown(span, "kind of component", known)
        else:
            return kind
        return None

    def columns_of(self, kind: Kind) -> list[Column] | None:
        if kind not in self.columns:
            self.columns[kind] = self.columns_for(kind)
        return self.columns[kind]

    def columns_for(self, kind: Kind) -> list[Column] | None:
        """None if the headings are at fault, as every row would then seem to be."""
        before = len(self.faults.found)
        columns: list[Column] = []
        meant = set()
        for place, text in enumerate(self.headings.cells):
            if not text or place == self.kind_place:
                continue
            heading, path = self.sheet.span(self.headings, place), path_of(text, kind, self.manifest)
            if path and self.is_field_of_another_kind(text, kind):
                path = None
            if path:
                type_ = OWN_TYPES.get(path) or type_at(path, kind, self.manifest)
                declared = kind.fields.get(str(path[0])) if len(path) == 1 else None
                column = Column(place, heading, path, type_, bool(declared and is_required(declared)))
                self.refuse_overlap(column, columns)
                columns.append(column)
            elif path is None and self.kind_place is not None and self.meaning(text):
                columns.append(Column(place, heading, (), TEXT, False))
            elif path is None:
                meant.add(self.report_unknown(heading, kind))
        given = meant | {column.path[0] for column in columns if column.path}
        if missing := [
            name for name, field in kind.fields.items() if is_required(field) and name not in given
        ]:
            message = f"`{self.sheet.name}` needs a column for {either(missing, 'and')}."
            hint = "Add it, or give the field a `default` in game.yaml."
            self.faults.add("missing-field", self.sheet.span(self.headings, 0), message, hint)
        return columns if len(self.faults.found) == before else None

    def is_field_of_another_kind(self, heading: str, kind: Kind) -> bool:
        """In a sheet of several kinds, one kind's field `card_id` is not a second `id` to the others."""
        usual, others = (usual_meaning(heading),), filter(None, set(self.headings.cells) - {heading})
        return (
            self.kind_place is not None
            and path_of(heading, kind, self.manifest) == usual
            and any(path_of(heading, other, self.manifest) != usual for other in self.kinds)
            and any(path_of(other, kind, self.manifest) == usual for other in others)
        )

    def report_unknown(self, heading: Span, kind: Kind) -> str:
        """Gives the field that was most likely meant."""
        kinds = [kind] if self.kind_place is None else self.kinds
        close = closest(as_name(heading.text), {"id", "copies", *(name for k in kinds for name in k.fields)})
        hint = "Declare it in game.yaml, or start the heading with `#` to leave the column out."
        if not as_name(heading.text):
            hint = f"Say which field it is in game.yaml, as in `spreadsheets: {{columns: {{{heading.text}: name}}}}`."
        elif as_name(heading.text) == "effect":
            hint = "In game.yaml, give the kind `active_in`: the zones where its effects apply."
        elif close:
            hint = f"Did you mean `{close}`?"
        self.faults.add("unknown-name", heading, f"There is no field called `{heading.text}`.", hint)
        return close

    def refuse_overlap(self, column: Column, earlier: list[Column]) -> None:
        if other := next((other for other in earlier if other.path == column.path), None):
            message = f"Two columns give `{' '.join(map(str, column.path))}`."
            hint = "Keep only one, or start the other's heading with `#`."
            self.faults.add("duplicate", column.heading, message, hint, Note(other.heading, "The other one:"))

    def card(self, card_row: CardRow, id_: Entry, ids: Mapping[tuple[str, str], str]) -> Entry | None:
        before, row, kind, columns = len(self.faults.found), card_row.row, card_row.kind, card_row.columns
        placed: list[Placed] = []
        for column in columns:
            if not (row.text(column.place) or column.required):
                continue
            span = self.sheet.span(row, column.place)
            if not column.path:
                message = f"Cards of the kind `{kind.name}` have no `{column.heading.text}`."
                self.faults.add("unknown-name", span, message, "Leave this cell blank.")
            elif not has_failed(span, self.faults):
                value = cell_value(span, column.type, self.manifest, ids, self.faults) if span.text else None
                value = respelt(span.text.lower(), span) if column.path == ("origin",) else value
                value = respelt(as_name(span.text), span) if column.path == ("starts_in",) else value
                placed.append((column.path, column.heading, value or Entry(None, span)))
        if len(self.faults.found) > before:
            return None
        others = [item for item in placed if item[0] != ("id",)]
        card = _nested([(("id",), id_.span, id_), *others], self.faults)
        return card if len(self.faults.found) == before else None

    def named(self, row: Row, number: int, kind: Kind, columns: list[Column]) -> CardRow | None:
        """By its id, or else its name, or else its place."""
        cells = {c.path: self.sheet.span(row, c.place) for c in columns if c.path in NAMING}
        id_, name = map(cells.get, NAMING)
        if id_ and as_id(id_.text, kind.name):
            return CardRow(self, row, kind, columns, id_, "id", number)
        if text := next((cell for cell in (name, id_) if cell and cell.text), None):
            return CardRow(self, row, kind, columns, text, "name", number)
        if blank := id_ or name:
            self.faults.add(
                "sheet",
                blank,
                "This row has no name.",
                "Name it. If the row is a remark, start it with `# `.",
            )
            return None
        return CardRow(self, row, kind, columns, self.sheet.span(row, 0), "place", number)


def _nested(placed: list[Placed], faults: Faults) -> Entry:
    """One value from those of several columns. Gaps in the numbering of a list close up."""
    if whole := next((entry for path, _, entry in placed if not path), None):
        for other in (entry for path, _, entry in placed if path):
            message = "This is also given whole, in another column."
            faults.add("duplicate", other.span, message, "Fill in only one.", Note(whole.span, "Here:"))
        return whole
    steps: dict[str | int, list[Placed]] = {}
    for path, heading, entry in placed:
        steps.setdefault(path[0], []).append((path[1:], heading, entry))
    span = placed[0][2].span
    if isinstance(placed[0][0][0], int):
        return sequence(span, (_nested(steps[number], faults) for number in sorted(steps)))
    values = {str(name): _nested(inner, faults) for name, inner in steps.items()}
    return mapping(span, values, {str(name): inner[0][1] for name, inner in steps.items()})
