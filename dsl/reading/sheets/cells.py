"""A cell's text as a value of its field's type. What does not fit is left as text, for the usual checks to report."""

import re
from collections.abc import Mapping

from rulewright.dsl.diagnostics import Faults
from rulewright.dsl.model.manifest import Manifest
from rulewright.dsl.model.types import NUMBER, YES_NO, ListOf, Thing, Type, WordType
from rulewright.dsl.reading.sheets.guarding import LOST, guard_width
from rulewright.dsl.reading.sheets.headings import as_name, part_kind
from rulewright.dsl.reading.sheets.ids import as_id, spelling
from rulewright.dsl.reading.yaml_tree import TRUTHS, sequence
from rulewright.dsl.source import Entry, Passage, Span

# `1.000` and `1,000` are left out: each is one in some countries and a thousand in others.
WHOLE_NUMBER = re.compile(r"([-+−–]?) ?(\d{1,30}|[0-9]{1,3}(?:\s[0-9]{3}){1,9})(?:[.,]00?)?")
TICKS = TRUTHS | dict.fromkeys(("y", "x", "1", "✓", "✔"), True) | dict.fromkeys(("n", "0"), False)
LIST_ITEM = re.compile(r"[^,;\s](?:[^,;\n]*[^,;\s])?")
FIGURE = re.compile(r"[-+−–$€£]? ?[0-9][0-9.,\s]*[%€]?")
TYPE_AGAIN = (
    "Format the column as text, and type it again. If it is meant as it is, start the cell's text with `'`."
)
LOSSES = {
    "formula": (
        "This formula has no stored result, as it was never calculated.",
        "Open the file in a spreadsheet program, have it calculate everything, and save it again.",
    ),
    "date": ("The spreadsheet took what was typed here for a date.", TYPE_AGAIN),
    "time": ("The spreadsheet took what was typed here for a time.", TYPE_AGAIN),
    "width": (
        "The spreadsheet could not show this cell's value, and saved `{}`.",
        "Widen the column, or type the value.",
    ),
    "error": ("This cell's formula failed, with `{}`.", "Mend the formula, or type the value."),
}


def whole_number(text: str) -> int | None:
    found = WHOLE_NUMBER.fullmatch(text)
    return int("".join(found[2].split())) * (1 if found[1] in "+" else -1) if found else None


def is_figure(text: str) -> bool:
    """Whether it is a number of any form, or a formula that should have given one."""
    lost = LOST.fullmatch(text)
    return lost.lastgroup in ("formula", "error") if lost else bool(FIGURE.fullmatch(text))


def has_failed(span: Span, faults: Faults) -> bool:
    """Reports a cell that shows something else in place of its value."""
    if lost := LOST.fullmatch(span.text):
        message, hint = LOSSES[str(lost.lastgroup)]
        faults.add("sheet", span, message.format(span.text), hint)
    return bool(lost)


def respelt(text: str, span: Span) -> Entry:
    """The text as a value, with faults in it shown at the span."""
    if text == span.text:
        return Entry(text, span)
    return Entry(text, Passage(span.file, text, span.start, span.end).whole())


def cell_value(
    span: Span, type_: Type, manifest: Manifest, ids: Mapping[tuple[str, str], str], faults: Faults
) -> Entry:
    """`ids` are those of the cards in its file, by kind and name."""
    span = span.part(guard_width(span.text), len(span.text))
    text = span.text
    match type_:
        case ListOf(item):
            found = [] if text.lower() == "none" else LIST_ITEM.finditer(text)
            items = (cell_value(span.part(*each.span()), item, manifest, ids, faults) for each in found)
            return sequence(span, items)
        case WordType(members):
            word = as_name(text)
            return Entry(word if word in (*members, "none") else text, span)
        case Thing() if part := part_kind(type_, manifest):
            if not part.written and text.lower() != "none":
                message = f"One cell cannot hold a whole {part.name}."
                hint = "Give each of its fields a column, with headings such as `steps 1 cost`."
                faults.add("sheet", span, message, hint, cause=(span.file.path, message))
                return Entry({}, span)
            return respelt(text.lower(), span)
        case Thing(kind):
            return respelt(ids.get((kind, spelling(text))) or as_id(text, kind) or text, span)
        case _ if type_ == NUMBER:
            number = whole_number(text)
            return Entry(text if number is None else number, span)
        case _:
            return Entry(TICKS.get(text.lower(), text) if type_ == YES_NO else text, span)
