"""Makes a game around a designer's own card list, with kinds and fields inferred from its sheets."""

import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from rulewright.dsl import CallError, GameFiles, check_game
from rulewright.dsl.diagnostics import Faults, either, suggest
from rulewright.dsl.loading import sheet_remarks
from rulewright.dsl.model.built_ins import BUILT_IN_FUNCTIONS, BUILT_IN_NAMES
from rulewright.dsl.model.types import LARGEST_NUMBER
from rulewright.dsl.phrases import counted_cards
from rulewright.dsl.reading.files import read_source, refuse_unread
from rulewright.dsl.reading.manifest import SIMPLE_TYPES, TAKEN_CARD_MEMBERS, TAKEN_MEMBERS
from rulewright.dsl.reading.sheets.cells import is_figure, whole_number
from rulewright.dsl.reading.sheets.grid import SHEET_SUFFIXES, Sheet, read_sheets
from rulewright.dsl.reading.sheets.headings import (
    REMARKS,
    as_name,
    counts_something,
    is_set_aside,
    usual_meaning,
)
from rulewright.dsl.reading.sheets.ids import romanised
from rulewright.dsl.reading.sheets.layout import ADD_HEADINGS, lay_out
from rulewright.dsl.reading.sheets.remarks import with_encoding
from rulewright.dsl.reading.yaml_tree import TRUTHS
from rulewright.dsl.source import Cell, SourceFile

TAKEN_KINDS = {*SIMPLE_TYPES, *TAKEN_MEMBERS["game"], *BUILT_IN_NAMES, *BUILT_IN_FUNCTIONS}
TAKEN_KINDS |= {*TRUTHS, "player", "game", "list", "null"}
TAKEN_FIELDS = {*TAKEN_CARD_MEMBERS, *TRUTHS, "kind", "of_kind", "null"}
RULES = """\
# No rules are needed to check or export the cards. To play, write the turns here.
phase game:
{shuffles}  end game "There are no rules yet" unfinished
"""


@dataclass(frozen=True)
class Import:
    """`files` are the new game's, by path. `account` says how the list was read."""

    files: dict[str, bytes]
    account: list[str]


@dataclass(frozen=True)
class _Listing:
    """`faults` count only if the sheet is taken for one of cards. `stated` is by heading, in small letters."""

    sheet: Sheet
    columns: dict[str, list[str]]
    stated: Mapping[str, str]
    faults: Faults

    @property
    def usual(self) -> set[str]:
        return {usual for heading in self.columns if (usual := _usual(heading, self.stated))}


@dataclass
class _Plan:
    kinds: dict[str, dict[str, dict[str, str]]] = field(default_factory=dict)
    sheets: dict[str, str] = field(default_factory=dict)
    columns: dict[str, str] = field(default_factory=dict)
    has_braces: bool = False


def game_around(path: Path, name: str, encoding: str, columns: Mapping[str, str]) -> Import:
    """`columns` are the fields that headings stand for. A ContentError names the original file."""
    faults = Faults()
    refuse_unread([path], faults)
    faults.raise_any()
    if path.suffix.lower() not in SHEET_SUFFIXES:
        raise CallError(f"{path} is neither a game folder nor a card list in CSV, TSV or XLSX.")
    file = read_source(path, faults, encoding)
    faults.raise_any()
    stated = {heading.casefold(): meant for heading, meant in columns.items()}
    sheets = [sheet for sheet in read_sheets(file, faults) or () if not is_set_aside(sheet.title)]
    faults.raise_any()
    listings = [_listing(sheet, stated) for sheet in sheets]
    with_rows = [listing for listing in listings if listing.faults.found or any(listing.columns.values())]
    if not with_rows:
        raise CallError(f"{path} lists no cards. It needs a row of headings, then a row for each card.")
    wanted = [listing for listing in with_rows if listing.usual] or with_rows[:1]
    for listing in wanted:
        faults.found += listing.faults.found
    faults.found = with_encoding(file, faults.found)
    faults.raise_any()
    headings = [heading for listing in wanted for heading in listing.columns]
    for heading in (h for h in columns if h.casefold() not in map(str.casefold, headings)):
        raise CallError(f"{path} has no heading `{heading}`. {suggest(heading, headings)}".strip())
    plan = _plan(wanted)
    left_out = [listing.sheet.name for listing in listings if listing.sheet.name not in plan.sheets]
    plan.sheets |= dict.fromkeys(left_out, "none")

    shuffles = "".join(f"  shuffle {_zone(kind, plan)}\n" for kind in plan.kinds)
    texts = {
        "game.yaml": "\n".join(_manifest(name, encoding, plan)),
        "rules/game.rules": RULES.format(shuffles=shuffles),
    }
    place = f"cards/{path.name.lstrip('.~$')}"
    own = {path: SourceFile(path, text) for path, text in texts.items()} | {place: file}
    cards = check_game(GameFiles(own, {})).catalogue.cards.values()
    account = []
    for remark in sheet_remarks(GameFiles(own, {})):
        cell = remark.span.file
        account.append(
            f"Sheet `{cell.sheet}`: " * bool(cell.sheet) + remark.message
            if isinstance(cell, Cell)
            else remark.message
        )
    for kind, fields in plan.kinds.items():
        copies = [card.copies for card in cards if card.kind.name == kind]
        listed = f", with {', '.join(fields)}" if fields else ""
        account.append(f"The kind `{kind}` has {counted_cards(copies)}{listed}.")
    account += [doubt for listing in wanted for doubt in _doubts(listing)]
    return Import({path: text.encode() for path, text in texts.items()} | {place: path.read_bytes()}, account)


def _doubts(listing: _Listing) -> Iterator[str]:
    if read := [
        f"`{h}` as {usual}"
        for h in listing.columns
        if (usual := _usual(h, listing.stated)) not in (None, as_name(h))
    ]:
        yield f"Read {', '.join(read)}."
    if missing := [key for key in ("name", "copies") if key not in listing.usual]:
        options = either((f"--column HEADING={key}" for key in missing), "and")
        message = f"No column of `{listing.sheet.name}` is read as {either(missing)}."
        yield f"{message} If one should be, import again with {options}."
    for heading, cells in listing.columns.items():
        # One slip in a column of numbers makes it all text.
        odd = [cell for cell in cells if cell and whole_number(cell) is None]
        is_field = not (_usual(heading, listing.stated) or _is_left_out(heading, listing.stated))
        if odd and 2 * len(odd) <= sum(map(bool, cells)) and is_field:
            yield f"`{heading}` is text, since `{odd[0][:40]}` is not a whole number."


def _usual(heading: str, stated: Mapping[str, str]) -> str | None:
    usual = usual_meaning(stated.get(heading.casefold(), heading))
    return None if usual in ("origin", "starts_in") else usual


def _is_left_out(heading: str, stated: Mapping[str, str]) -> bool:
    if meant := stated.get(heading.casefold()):
        return meant == "none"
    is_aside = is_set_aside(heading) and not (counts_something(heading) or usual_meaning(heading))
    return is_aside or as_name(heading) in REMARKS


def _listing(sheet: Sheet, stated: Mapping[str, str]) -> _Listing:
    def meaning(heading: str) -> tuple[str, ...] | None:
        meant = _usual(heading, stated) or stated.get(heading.casefold())
        return () if _is_left_out(heading, stated) else (meant,) if meant else None

    faults = Faults()
    layout = lay_out(sheet, meaning, faults)
    headings, rows = sheet.rows[sheet.heading_place(meaning)], layout.cards if layout else []
    columns = {heading: [row.text(n) for row in rows] for n, heading in enumerate(headings.cells) if heading}
    # Words over numbers are headings, but words over words may be just another card.
    if (
        rows
        and not any(map(meaning, columns))
        and not any(is_figure(cell) for row in rows for cell in row.cells)
    ):
        message = f"I cannot tell whether row {headings.number} holds headings or a card."
        hint = f"{ADD_HEADINGS} If these are headings, say what one is with `--column HEADING=name`."
        faults.add("sheet", sheet.start(headings), message, hint)
    return _Listing(sheet, columns, stated, faults)


def _plan(listings: list[_Listing]) -> _Plan:
    plan = _Plan()
    names: dict[str, str] = {}
    for listing in listings:
        title = re.sub("(?<=[^su])s$", "", re.sub("ies$", "y", romanised(listing.sheet.title)))
        is_apt = len(listings) > 1 and title[:1].isalpha() and title not in TAKEN_KINDS
        kind = plan.sheets[listing.sheet.name] = _unused(title if is_apt else "card", set(plan.kinds))
        fields = plan.kinds[kind] = {}
        for heading, cells in listing.columns.items():
            if heading.casefold() not in names:
                names[heading.casefold()] = _field_name(heading, listings, set(names.values()))
            name = names[heading.casefold()]
            is_evident = name in (as_name(heading), _usual(heading, {})) and not counts_something(heading)
            if heading.casefold() in listing.stated or (name and not is_evident):
                plan.columns[heading] = name or "none"
            if name and name not in TAKEN_FIELDS:
                label = {"label": _quoted(heading)} if romanised(heading) != as_name(heading) else {}
                fields[name] = _type_of(cells) | label
            plan.has_braces |= any("{" in cell for cell in cells)
    return plan


def _field_name(heading: str, listings: list[_Listing], taken: set[str]) -> str:
    """Empty for a column that is left out."""
    stated = listings[0].stated
    if _is_left_out(heading, stated):
        return ""
    name, usual = romanised(stated.get(heading.casefold(), heading)), _usual(heading, stated)
    together = [listing for listing in listings if heading in listing.columns]
    rivals = [h for listing in together for h in listing.columns if usual and _usual(h, stated) == usual]
    if usual and heading == min(rivals, key=lambda h: (h.casefold() not in stated, as_name(h) != usual)):
        return usual
    if counts_something(heading) and heading.casefold() not in stated:
        name = f"number_{name}"
    # A column of effects is in a designer's words, not yet in the rules language.
    if name == "effect" and not any("text" in listing.usual for listing in together):
        return "text"
    if name in TAKEN_FIELDS:
        name = f"printed_{name}"
    return _unused(name if name[:1].isalpha() else f"field_{name}".rstrip("_"), taken)


def _unused(name: str, taken: set[str]) -> str:
    spellings = (name, *(f"{name}_{n}" for n in range(2, len(taken) + 2)))
    return next(spelling for spelling in spellings if spelling not in taken)


def _type_of(cells: list[str]) -> dict[str, str]:
    """Text, unless another type loses nothing."""
    filled = [cell for cell in cells if cell]
    if filled and all(map(_is_count, filled)):
        return {"type": "number"} if all(cells) else {"type": "number", "default": "0"}
    return {"type": "yes/no" if filled and all(cell.lower() in TRUTHS for cell in filled) else "text"}


def _is_count(cell: str) -> bool:
    number = whole_number(cell)
    return number is not None and abs(number) <= LARGEST_NUMBER and not re.match("0[0-9]", cell)


def _zone(kind: str, plan: _Plan) -> str:
    return "deck" if len(plan.kinds) == 1 else f"{kind}_deck"


def _quoted(text: str) -> str:
    is_plain = re.fullmatch(r"[^\W\d][\w -]*(?<! )", text) and text.lower() not in (*TRUTHS, "null")
    return text if is_plain else json.dumps(text, ensure_ascii=not text.isprintable())


def _declared(keys: dict[str, str]) -> str:
    return keys["type"] if len(keys) == 1 else f"{{{', '.join(map(': '.join, keys.items()))}}}"


def _manifest(name: str, encoding: str, plan: _Plan) -> Iterator[str]:
    yield from ("format: 1", f"name: {_quoted(name)}", "players: 2 to 4", "", "kinds:")
    for kind, fields in plan.kinds.items():
        yield from (f"  {kind}:", f"    starts_in: {_zone(kind, plan)}")
        yield "    # To script a card, name the zones where it applies, and add a column `effect`."
        yield "    # active_in: [in_play]"
        yield from ["    fields:"] * bool(fields)
        yield from (f"      {name}: {_declared(keys)}" for name, keys in fields.items())
    yield from ("", "zones:")
    yield from (f"  {_zone(kind, plan)}: {{holds: {kind}, seen_by: nobody}}" for kind in plan.kinds)
    yield from ("", "spreadsheets:")
    yield from [f"  encoding: {_quoted(encoding)}"] * bool(encoding)
    for key, pairs in (("sheets", plan.sheets), ("columns", plan.columns)):
        yield from [f"  {key}:"] * bool(pairs)
        yield from (f"    {_quoted(given)}: {meant}" for given, meant in pairs.items())
    if plan.has_braces:
        yield from ("  # Without this, `{cost}` in a text would show the card's cost.", "  plain_text: yes")
    yield ""
