"""Reads the rows of a card file into the entries that a YAML file of the same cards would give."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import PurePath

from rulewright.dsl.card_schema import MOST_COMPONENTS, is_required
from rulewright.dsl.diagnostics import Faults, Note, closest, either, suggest
from rulewright.dsl.model import Kind, Manifest
from rulewright.dsl.sheets.cells import as_id, cell_value, has_failed, respelt, whole_number
from rulewright.dsl.sheets.grid import Row, Sheet, read_sheets
from rulewright.dsl.sheets.headings import Path, as_name, is_set_aside, kind_named, path_of, type_at
from rulewright.dsl.source import SourceFile, Span
from rulewright.dsl.types import NUMBER, TEXT, Type
from rulewright.dsl.yaml_tree import Entry, mapping

OWN_TYPES: dict[Path, Type] = {("id",): TEXT, ("copies",): NUMBER, ("origin",): TEXT, ("starts_in",): TEXT}
TOTALS = ("total", "totals", "grand_total")
# A value, with where it goes and the heading that it stands under.
Placed = tuple[Path, Span, Entry]


@dataclass(frozen=True)
class Column:
    place: int
    heading: Span
    path: Path
    type: Type
    required: bool


def read_card_sheets(file: SourceFile, manifest: Manifest, faults: Faults) -> tuple[Entry, bool]:
    """The cards under their kinds, and whether that is all of them."""
    before = len(faults.found)
    cards: dict[str, list[Entry]] = {}
    names: Counter[str] = Counter()
    complete = True
    for sheet in read_sheets(file, faults) or ():
        stated = manifest.spreadsheets.sheets.get(sheet.name.casefold())
        if stated.text == "none" if stated else is_set_aside(sheet.title):
            continue
        if stated and stated.text not in manifest.kinds:
            complete = False  # That is reported in game.yaml.
            continue
        for kind, card in _SheetReader(sheet, manifest, faults, names).cards():
            cards.setdefault(kind.name, []).append(card)
    span = file.whole().part(0, 0)
    lists = {kind: Entry([card.data for card in of], span, tuple(of)) for kind, of in cards.items()}
    keys = {kind: respelt(kind, span).span for kind in cards}
    return mapping(span, lists, keys), complete and len(faults.found) == before


def card_rows(sheet: Sheet, heading_place: int) -> list[Row]:
    """The rows under the headings, less remarks, repeated headings and a last row of totals."""
    headings, *rows = sheet.rows[heading_place:]
    rows = [row for row in rows if row.cells != headings.cells and not _is_remark(row)]
    words = [as_name(cell) for row in rows[-1:] for cell in row.cells if cell and whole_number(cell) is None]
    return rows[:-1] if len(words) == 1 and words[0] in TOTALS else rows


def _is_remark(row: Row) -> bool:
    return row.filled == 1 and row.cells[0].startswith("# ")


class _SheetReader:
    def __init__(self, sheet: Sheet, manifest: Manifest, faults: Faults, names: Counter[str]) -> None:
        self.sheet, self.manifest, self.faults, self.names = sheet, manifest, faults, names
        self.kinds = [kind for kind in manifest.kinds.values() if kind.is_component]
        self.own_kind = self.kind_of_sheet()
        self.heading_place = sheet.heading_place(self.meaning)
        self.headings = sheet.rows[self.heading_place]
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

    def cards(self) -> Iterator[tuple[Kind, Entry]]:
        rows = card_rows(self.sheet, self.heading_place)
        if len(rows) > MOST_COMPONENTS:
            message = f"A game has at most {MOST_COMPONENTS:,} components."
            self.faults.add("limit", self.sheet.span(rows[MOST_COMPONENTS], 0), message)
        elif self.has_sound_headings():
            for number, row in enumerate(rows, 1):
                if self.is_under_headings(row) and (kind := self.kind_of(row)):
                    if kind not in self.columns:
                        self.columns[kind] = self.columns_for(kind)
                    if (columns := self.columns[kind]) and (card := self.card(row, number, kind, columns)):
                        yield kind, card

    def has_sound_headings(self) -> bool:
        corner = self.sheet.span(self.headings, next(n for n, text in enumerate(self.headings.cells) if text))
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

    def columns_for(self, kind: Kind) -> list[Column] | None:
        """None if the headings are at fault, as every row would then seem to be."""
        before = len(self.faults.found)
        columns: list[Column] = []
        meant = set()
        for place, text in enumerate(self.headings.cells):
            if not text or place == self.kind_place:
                continue
            heading, path = self.sheet.span(self.headings, place), path_of(text, kind, self.manifest)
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

    def report_unknown(self, heading: Span, kind: Kind) -> str:
        """Gives the field that was most likely meant."""
        kinds = [kind] if self.kind_place is None else self.kinds
        close = closest(as_name(heading.text), {"id", "copies", *(name for k in kinds for name in k.fields)})
        hint = "Declare it in game.yaml, or start the heading with `#` to leave the column out."
        if as_name(heading.text) == "effect":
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

    def card(self, row: Row, number: int, kind: Kind, columns: list[Column]) -> Entry | None:
        before = len(self.faults.found)
        placed: list[Placed] = []
        for column in columns:
            if not (row.text(column.place) or column.required):
                continue
            span = self.sheet.span(row, column.place)
            if not column.path:
                message = f"Cards of the kind `{kind.name}` have no `{column.heading.text}`."
                self.faults.add("unknown-name", span, message, "Leave this cell blank.")
            elif not has_failed(span, self.faults):
                value = cell_value(span, column.type, self.manifest, self.faults) if span.text else None
                value = respelt(span.text.lower(), span) if column.path == ("origin",) else value
                value = respelt(as_name(span.text), span) if column.path == ("starts_in",) else value
                placed.append((column.path, column.heading, value or Entry(None, span)))
        if not any(row.text(column.place) for column in columns) or len(self.faults.found) > before:
            return None
        id_ = self.id_of(row, number, kind, columns)
        others = [item for item in placed if item[0] != ("id",)]
        card = _nested([(("id",), id_.span, id_), *others], self.faults)
        return card if len(self.faults.found) == before else None

    def id_of(self, row: Row, number: int, kind: Kind, columns: list[Column]) -> Entry:
        """From its id, or else its name, or else its place. Only an id that was typed may clash."""
        places = {column.path: column.place for column in columns}
        naming = [places[path] for path in (("id",), ("name",)) if path in places]
        place = next((place for place in naming if row.text(place)), next(iter(naming), 0))
        span = self.sheet.span(row, place)
        if naming and not span.text:
            hint = "Name it. If the row is a remark, start it with `# `."
            self.faults.add("sheet", span, "This row has no name.", hint)
        id_ = as_id(span.text, kind.name) if naming else ""
        if not (id_ and place == places.get(("id",))):
            id_ = stem = id_ or f"{as_id(self.sheet.name, kind.name) or as_id(kind.name, '')}-{number}"
            while self.names[id_]:
                self.names[stem] += 1
                id_ = f"{stem}-{self.names[stem]}"
        self.names[id_] += 1
        return respelt(id_, span)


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
        items = tuple(_nested(steps[number], faults) for number in sorted(steps))
        return Entry([item.data for item in items], span, items)
    values = {str(name): _nested(inner, faults) for name, inner in steps.items()}
    return mapping(span, values, {str(name): inner[0][1] for name, inner in steps.items()})
