"""Fills in a scenario's `<key>` blanks from one row of its `each` table."""

import re

from rulewright.dsl.diagnostics import Faults, Note, suggest
from rulewright.dsl.reading.yaml_tree import mapping, scalar, sequence
from rulewright.dsl.source import Entry, Span
from rulewright.workbench.scenarios.splicing import substitute

BLANK = re.compile(r"<\w+>")


def fill_in(template: Entry, row: Entry, faults: Faults) -> Entry:
    filler = _Filler(row, faults)
    filled = filler.entry(template)
    for key, value in row.pairs():
        if value.data is None and row.text.startswith("{"):
            hint = "Put the text that holds the comma in quotes, or give each column a line of its own."
            faults.add("yaml", key, "Inside `{...}`, a comma starts another column.", hint)
        elif key.text not in filler.used:
            faults.add("unused", key, f"The scenario never uses `<{key.text}>`.", "Use it, or remove it.")
    return filled


class _Filler:
    def __init__(self, row: Entry, faults: Faults) -> None:
        self.row, self.faults = row, faults
        self.used: set[str] = set()

    def entry(self, entry: Entry) -> Entry:
        if isinstance(entry.data, dict):
            pairs = [(substitute(key, BLANK, self.text), self.entry(value)) for key, value in entry.pairs()]
            keys: dict[str, Span] = {}
            for key, _ in pairs:
                if keys.setdefault(key.text, key) is not key:
                    self.faults.repeated(key, keys[key.text], key.text, "Keep only one.")
            return mapping(entry.span, {key.text: value for key, value in pairs}, keys)
        if isinstance(entry.data, list):
            return sequence(entry.span, (filled for item in entry.items for filled in self.items(item)))
        if not BLANK.search(entry.text):
            return entry
        if BLANK.fullmatch(entry.text):
            return self.cell(entry.span) or entry
        return scalar(substitute(entry.span, BLANK, self.text))

    def items(self, item: Entry) -> tuple[Entry, ...]:
        """A blank that is an item of a list can stand for any number of items."""
        filled = self.entry(item)
        return filled.items if isinstance(item.data, str) and isinstance(filled.data, list) else (filled,)

    def cell(self, blank: Span) -> Entry | None:
        key = blank.text[1:-1]
        self.used.add(key)
        if key not in self.row.values:
            message, note = f"This row has no `{key}`.", Note(blank, "It is needed here:")
            self.faults.add("missing-field", self.row.span, message, suggest(key, self.row.values), note)
        return self.row.get(key)

    def text(self, blank: Span) -> str:
        cell = self.cell(blank)
        if cell and isinstance(cell.data, list) and not any(item.values for item in cell.items):
            return f"[{', '.join(item.text for item in cell.items)}]"
        return cell.text.strip() if cell else blank.text
