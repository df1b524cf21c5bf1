"""Finds a sheet's one table: its headings and its cards, and what else is there."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import pairwise, zip_longest

from rulewright.dsl.diagnostics import Faults
from rulewright.dsl.reading.card_schema import MOST_COMPONENTS
from rulewright.dsl.reading.sheets.cells import is_figure
from rulewright.dsl.reading.sheets.grid import Row, Sheet
from rulewright.dsl.reading.sheets.headings import Path
from rulewright.dsl.reading.sheets.remarks import Remark, quoted
from rulewright.dsl.reading.sheets.totals import verdicts

Meaning = Callable[[str], Path | None]
NAMING: tuple[Path, ...] = (("id",), ("name",))
DRAWN_LINE = re.compile("[-=_`~]{3,}")
OWN_SHEET = "Move each table to a sheet or file of its own."
ADD_HEADINGS = "Put a row above the cards that names each column, such as `Name`, `Copies`, `Cost`."


@dataclass(frozen=True)
class Layout:
    headings: Row
    cards: list[Row]
    remarks: list[Remark]


def lay_out(sheet: Sheet, meaning: Meaning, faults: Faults) -> Layout | None:
    """None once the reason that its cards cannot be told is reported."""
    place = sheet.heading_place(meaning)
    above, (headings, *below) = sheet.rows[:place], sheet.rows[place:]
    paths = [meaning(text) if text else None for text in headings.cells]
    remarks = [Remark(sheet.start(headings), f"Row {headings.number} holds the headings.", is_expected=True)]

    def skip(row: Row, why: str, is_expected: bool) -> None:
        message = f"Row {row.number} ({quoted(row)}) is skipped, as {why}."
        remarks.append(Remark(sheet.start(row), message, is_expected))

    for row in above:
        skip(row, "it is above the headings", row.filled == 1)
    rows: list[Row] = []
    repeated = _folded(headings)
    for row, following in zip_longest(below, below[1:]):
        stands_alone = row.filled == 1 < headings.filled and (not rows or rows[-1].number < row.number - 1)
        if _folded(row) == repeated:
            skip(row, "it repeats the headings", True)
        elif row.filled == 1 and row.cells[0].startswith("# "):
            skip(row, "it is a remark", True)
        elif DRAWN_LINE.fullmatch("".join(row.cells)) and headings.filled > 1:
            skip(row, "it is only a line", False)
        elif stands_alone and following and _folded(following) == repeated:
            skip(row, "it is a title over repeated headings", False)
        else:
            rows.append(row)

    cards: list[Row] = []
    unsure = []
    id_place, copies_place = (paths.index((key,)) if (key,) in paths else None for key in ("id", "copies"))
    for row, verdict in zip(rows, verdicts(rows, id_place, copies_place), strict=True):
        if verdict == "total":
            skip(row, "it holds totals", False)
        elif verdict == "unsure":
            unsure.append(row)
        elif len(cards) < MOST_COMPONENTS:
            cards.append(row)
        else:
            faults.add("limit", sheet.start(row), f"A game has at most {MOST_COMPONENTS:,} components.")
            return None

    if _is_card(headings, paths):
        first_card = next((row for row in above if any(map(is_figure, row.cells))), headings)
        message = (
            f"This list seems to have no headings: row {first_card.number} has numbers, as a card would."
        )
        faults.add("sheet", sheet.start(first_card), message, ADD_HEADINGS)
    elif other := next(_other_headings(above, headings, rows, meaning), None):
        first, second = sorted((headings.number, other.number))
        message = f"Rows {first} and {second} both seem to hold headings, of two different tables."
        faults.add("sheet", sheet.start(other), message, OWN_SHEET)
    elif (side := _second_table_beside(headings, paths, rows)) is not None:
        hint = f"{OWN_SHEET} If it is all one table, delete the empty column."
        faults.add("sheet", sheet.span(headings, side), "A second table seems to start here.", hint)
    elif unsure:
        hint = "If it holds totals, delete it. If it is a card, give it an id, in a column `id`."
        for row in unsure:
            message = f"I cannot tell whether row {row.number} is a card or holds totals."
            faults.add("sheet", sheet.start(row), message, hint)
    else:
        return Layout(headings, cards, remarks)
    return None


def _folded(row: Row) -> dict[int, str]:
    return {place: cell.casefold() for place, cell in enumerate(row.cells) if cell}


def _is_card(row: Row, paths: list[Path | None]) -> bool:
    """Beside a sure heading, numbers are headings too, such as those of levels."""
    known = set(filter(None, paths))
    has_number = any(is_figure(cell) and path is None for cell, path in zip(row.cells, paths, strict=True))
    return has_number and len(known) < 2 and known.isdisjoint(NAMING)


def _other_headings(above: list[Row], headings: Row, below: list[Row], meaning: Meaning) -> Iterator[Row]:
    meaning = cache(meaning)

    def are_headings(row: Row, stands_apart: bool) -> bool:
        known = set(filter(None, map(meaning, filter(None, row.cells))))
        is_mostly_known = len(known) > 1 and 2 * len(known) > row.filled
        return not known.isdisjoint((*NAMING, ("copies",))) and (is_mostly_known or stands_apart)

    def is_wordy(row: Row) -> bool:
        return row.filled > 1 and not any(map(is_figure, row.cells))

    for row, following in pairwise(above):
        has_cards = following.number == row.number + 1 and following.filled > 1
        if is_wordy(row) and has_cards and are_headings(row, any(map(is_figure, following.cells))):
            yield row
    only_numbers: dict[int, bool] = {}
    for previous, row in pairwise([headings, *below[:-1]]):
        if is_wordy(row):
            stands_apart = previous is not headings and previous.number < row.number - 1
            stands_apart |= previous is not headings and previous.filled == 1
            breaks_numbers = any(len(cell) > 1 and only_numbers.get(p) for p, cell in enumerate(row.cells))
            if (stands_apart and breaks_numbers) or are_headings(row, stands_apart or breaks_numbers):
                yield row
        only_numbers |= {p: only_numbers.get(p, True) and is_figure(c) for p, c in enumerate(row.cells) if c}


def _second_table_beside(headings: Row, paths: list[Path | None], rows: list[Row]) -> int | None:
    """Past an empty column, it has names of its own or ends on another row."""
    used = {place for row in (headings, *rows) for place, cell in enumerate(row.cells) if cell}
    read = [place for place, cell in enumerate(headings.cells) if cell and paths[place] != ()]
    for gap in sorted({place + 1 for place in used} - used):
        left, right = [place for place in read if place < gap], [place for place in read if place > gap]
        if left and len(right) > 1:
            on_left, on_right = ([any(map(row.text, side)) for row in rows] for side in (left, right))
            is_block = any(on_right) and on_right == sorted(on_right, reverse=True)
            are_both_named = all(("name",) in (paths[place] for place in side) for side in (left, right))
            if are_both_named or (is_block and on_left != on_right):
                return right[0]
    return None
