"""A cell's text as a value of its field's type. What does not fit is left as text, for the usual checks to report."""

import re

from rulewright.dsl.diagnostics import Faults
from rulewright.dsl.model import SEAT_ID, Manifest
from rulewright.dsl.sheets.decoding import TAKEN_FOR_DATE, UNCALCULATED
from rulewright.dsl.sheets.guarding import FAILURE, guard_width
from rulewright.dsl.sheets.headings import as_name, part_kind
from rulewright.dsl.source import Passage, Span
from rulewright.dsl.types import NUMBER, YES_NO, ListOf, Thing, Type, Words
from rulewright.dsl.yaml_tree import TRUTHS, Entry

# `1.000` and `1,000` are left out: each is one in some countries and a thousand in others.
WHOLE_NUMBER = re.compile(r"([-+−–]?) ?([0-9]{1,30}|[0-9]{1,3}(?:\s[0-9]{3}){1,9})(?:[.,]00?)?")
TICKS = TRUTHS | dict.fromkeys(("y", "x", "1", "✓", "✔"), True) | dict.fromkeys(("n", "0"), False)
LIST_ITEM = re.compile(r"[^,;\s](?:[^,;\n]*[^,;\s])?")
FAILED = re.compile(FAILURE)
FAILURES = {
    UNCALCULATED: (
        "This formula has no stored result.",
        "Open the workbook in a spreadsheet program, and save it again.",
    ),
    TAKEN_FOR_DATE: (
        "The spreadsheet took what was typed here for a date.",
        "Format the column as text, and type it again.",
    ),
}


def whole_number(text: str) -> int | None:
    found = WHOLE_NUMBER.fullmatch(text)
    return int("".join(found[2].split())) * (1 if found[1] in "+" else -1) if found else None


def has_failed(span: Span, faults: Faults) -> bool:
    """Reports a cell that shows an error in place of a value."""
    if failed := FAILED.fullmatch(span.text):
        usual = f"This cell's formula failed, with `{span.text}`.", "Mend the formula, or type the value."
        faults.add("sheet", span, *FAILURES.get(span.text, usual))
    return bool(failed)


def as_id(text: str, kind: str) -> str:
    """Empty if the text has nothing that an id can hold."""
    id_ = as_name(text)
    return (f"{kind}_{id_}" if id_[:1].isdigit() or SEAT_ID.fullmatch(id_) else id_).replace("_", "-")


def respelt(text: str, span: Span) -> Entry:
    """The text as a value, with faults in it shown at the span."""
    if text == span.text:
        return Entry(text, span)
    return Entry(text, Passage(span.file, text, span.start, span.end).whole())


def cell_value(span: Span, type_: Type, manifest: Manifest, faults: Faults) -> Entry:
    span = span.part(guard_width(span.text), len(span.text))
    text = span.text
    match type_:
        case ListOf(item):
            found = [] if text.lower() == "none" else LIST_ITEM.finditer(text)
            items = tuple(cell_value(span.part(*each.span()), item, manifest, faults) for each in found)
            return Entry([entry.data for entry in items], span, items)
        case Words(members):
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
            return respelt(as_id(text, kind) or text, span)
        case _ if type_ == NUMBER:
            number = whole_number(text)
            return Entry(text if number is None else number, span)
        case _:
            return Entry(TICKS.get(text.lower(), text) if type_ == YES_NO else text, span)
