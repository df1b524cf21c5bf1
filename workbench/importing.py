"""Makes a game around a designer's own card list, with kinds and fields inferred from its sheets."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from rulewright.dsl import CallError, GameFiles, check_game
from rulewright.dsl.checking.built_ins import BUILT_IN_FUNCTIONS
from rulewright.dsl.checking.names import BUILT_IN_NAMES
from rulewright.dsl.diagnostics import Faults
from rulewright.dsl.files import read_source, refuse_unread
from rulewright.dsl.manifest import SIMPLE_TYPES, TAKEN_CARD_MEMBERS, TAKEN_MEMBERS
from rulewright.dsl.phrases import counted_cards
from rulewright.dsl.sheets.cells import whole_number
from rulewright.dsl.sheets.documents import card_rows
from rulewright.dsl.sheets.grid import SHEET_SUFFIXES, Sheet, read_sheets
from rulewright.dsl.sheets.headings import REMARKS, USUAL_HEADINGS, as_name, is_set_aside
from rulewright.dsl.source import SourceFile
from rulewright.dsl.types import LARGEST_NUMBER
from rulewright.dsl.yaml_tree import TRUTHS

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
    sheet: Sheet
    columns: dict[str, list[str]]

    @property
    def usual(self) -> set[str]:
        return {usual for heading in self.columns if (usual := _usual(heading))}


@dataclass
class _Plan:
    kinds: dict[str, dict[str, str]] = field(default_factory=dict)
    sheets: dict[str, str] = field(default_factory=dict)
    columns: dict[str, str] = field(default_factory=dict)
    has_braces: bool = False


def game_around(path: Path, name: str) -> Import:
    """Raises a ContentError for faults in the list itself, which names the original file."""
    faults = Faults()
    refuse_unread([path], faults)
    faults.raise_any()
    if path.suffix.lower() not in SHEET_SUFFIXES:
        raise CallError(f"{path} is neither a game folder nor a card list in CSV, TSV or XLSX.")
    file = read_source(path, faults)
    faults.raise_any()
    listings = [_listing(sheet) for sheet in read_sheets(file, faults) or () if not is_set_aside(sheet.title)]
    faults.raise_any()
    with_rows = [listing for listing in listings if any(listing.columns.values())]
    if not with_rows:
        raise CallError(f"{path} lists no cards. It needs a row of headings, then a row for each card.")
    wanted = [listing for listing in with_rows if listing.usual] or with_rows[:1]
    plan = _plan(wanted)
    left_out = [listing.sheet.name for listing in listings if listing.sheet.name not in plan.sheets]
    plan.sheets |= dict.fromkeys(left_out, "none")

    shuffles = "".join(f"  shuffle {_zone(kind, plan)}\n" for kind in plan.kinds)
    texts = {
        "game.yaml": "\n".join(_manifest(name, plan)),
        "rules/game.rules": RULES.format(shuffles=shuffles),
    }
    place = f"cards/{path.name.lstrip('.~$')}"
    own = {path: SourceFile(path, text) for path, text in texts.items()} | {place: file}
    cards = check_game(GameFiles(own, {})).catalogue.cards.values()
    account = []
    for kind, fields in plan.kinds.items():
        copies = [card.copies for card in cards if card.kind.name == kind]
        listed = f", with {', '.join(fields)}" if fields else ""
        account.append(f"The kind `{kind}` has {counted_cards(copies)}{listed}.")
    account += [doubt for listing in wanted for doubt in _doubts(listing)]
    account += [f"The sheet `{name}` seems to hold no cards, and is left out." for name in left_out]
    return Import({path: text.encode() for path, text in texts.items()} | {place: path.read_bytes()}, account)


def _doubts(listing: _Listing) -> Iterator[str]:
    """One slip in a column of numbers makes it all text."""
    for heading, cells in listing.columns.items():
        odd = [cell for cell in cells if cell and whole_number(cell) is None]
        if odd and 2 * len(odd) <= sum(map(bool, cells)) and not (_usual(heading) or is_set_aside(heading)):
            yield f"`{heading}` is text, since `{odd[0][:40]}` is not a whole number."


def _usual(heading: str) -> str | None:
    usual = USUAL_HEADINGS.get(as_name(heading))
    return (
        None if usual in ("origin", "starts_in") or (is_set_aside(heading) and usual != "copies") else usual
    )


def _listing(sheet: Sheet) -> _Listing:
    place = sheet.heading_place(_usual)
    rows, headings = card_rows(sheet, place), enumerate(sheet.rows[place].cells)
    return _Listing(sheet, {heading: [row.text(n) for row in rows] for n, heading in headings if heading})


def _plan(listings: list[_Listing]) -> _Plan:
    plan = _Plan()
    names: dict[str, str] = {}
    for listing in listings:
        title = re.sub("(?<=[^su])s$", "", re.sub("ies$", "y", as_name(listing.sheet.title)))
        is_apt = len(listings) > 1 and title[:1].isalpha() and title not in TAKEN_KINDS
        kind = plan.sheets[listing.sheet.name] = _unused(title if is_apt else "card", set(plan.kinds))
        fields = plan.kinds[kind] = {}
        for heading, cells in listing.columns.items():
            if heading.casefold() not in names:
                names[heading.casefold()] = _field_name(heading, listings, set(names.values()))
            name = names[heading.casefold()]
            if name and name not in (as_name(heading), _usual(heading)):
                plan.columns[heading] = name
            if name and name not in TAKEN_FIELDS:
                fields[name] = _type_of(cells)
            plan.has_braces |= any("{" in cell for cell in cells)
    return plan


def _field_name(heading: str, listings: list[_Listing], taken: set[str]) -> str:
    """Empty for a column that is left out."""
    name, usual = as_name(heading), _usual(heading)
    together = [listing for listing in listings if heading in listing.columns]
    rivals = [as_name(h) for listing in together for h in listing.columns if usual and _usual(h) == usual]
    if usual and name == (usual if usual in rivals else rivals[0]):
        return usual
    if is_set_aside(heading) or name in REMARKS:
        return ""
    # A column of effects is in a designer's words, not yet in the rules language.
    if name == "effect" and not any("text" in listing.usual for listing in together):
        return "text"
    if name in TAKEN_FIELDS:
        name = f"printed_{name}"
    return _unused(name if name[:1].isalpha() else f"field_{name}".rstrip("_"), taken)


def _unused(name: str, taken: set[str]) -> str:
    spellings = (name, *(f"{name}_{n}" for n in range(2, len(taken) + 2)))
    return next(spelling for spelling in spellings if spelling not in taken)


def _type_of(cells: list[str]) -> str:
    """Text, unless another type loses nothing."""
    filled = [cell for cell in cells if cell]
    if filled and all(map(_is_count, filled)):
        return "number" if all(cells) else "{type: number, default: 0}"
    return "yes/no" if filled and all(cell.lower() in TRUTHS for cell in filled) else "text"


def _is_count(cell: str) -> bool:
    number = whole_number(cell)
    return number is not None and abs(number) <= LARGEST_NUMBER and not re.match("0[0-9]", cell)


def _zone(kind: str, plan: _Plan) -> str:
    return "deck" if len(plan.kinds) == 1 else f"{kind}_deck"


def _quoted(text: str) -> str:
    is_plain = re.fullmatch(r"[^\W\d][\w -]*(?<! )", text) and text.lower() not in (*TRUTHS, "null")
    return text if is_plain else json.dumps(text, ensure_ascii=not text.isprintable())


def _manifest(name: str, plan: _Plan) -> Iterator[str]:
    yield from ("format: 1", f"name: {_quoted(name)}", "players: 2 to 4", "", "kinds:")
    for kind, fields in plan.kinds.items():
        yield from (f"  {kind}:", f"    starts_in: {_zone(kind, plan)}")
        yield "    # To script a card, name the zones where it applies, and add a column `effect`."
        yield "    # active_in: [in_play]"
        yield from ["    fields:"] * bool(fields)
        yield from (f"      {name}: {type_}" for name, type_ in fields.items())
    yield from ("", "zones:")
    yield from (f"  {_zone(kind, plan)}: {{holds: {kind}, seen_by: nobody}}" for kind in plan.kinds)
    yield from ("", "spreadsheets:")
    for key, pairs in (("sheets", plan.sheets), ("columns", plan.columns)):
        yield from [f"  {key}:"] * bool(pairs)
        yield from (f"    {_quoted(given)}: {meant}" for given, meant in pairs.items())
    if plan.has_braces:
        yield from ("  # Without this, `{cost}` in a text would show the card's cost.", "  plain_text: yes")
    yield ""
