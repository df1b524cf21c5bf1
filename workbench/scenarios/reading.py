"""Reads scenario files into drafts: scenarios of the right shape, with their defaults and rows filled in."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from rulewright.dsl.diagnostics import Diagnostic, Faults, Note, suggest
from rulewright.dsl.reading.files import files_in, read_source
from rulewright.dsl.reading.shape import has_shape
from rulewright.dsl.reading.yaml_tree import mapping, read_yaml, sequence
from rulewright.dsl.source import Entry, SourceFile
from rulewright.workbench.scenarios.rows import BLANK, fill_in

BRACKET_IN_A_LIST = re.compile(r":\s+\[.*\w\[")
ONE_A_LINE = "Give each item a line of its own that starts with `- `, or put the item in quotes."
ADDED_UP = ("covers", "with", "active", "shuffled")


@dataclass(frozen=True)
class Draft:
    name: str
    entry: Entry
    row: Entry | None = None

    @property
    def covers(self) -> tuple[str, ...]:
        return tuple(tag.text.strip() for tag in listed(self.entry.get("covers")))

    @property
    def notes(self) -> tuple[Note, ...]:
        """What a fault in it should point to, besides its own place."""
        return (Note(self.row.span, "With this row:"),) if self.row else ()


def listed(entry: Entry | None) -> tuple[Entry, ...]:
    """Wherever a list can be written, so can one item alone."""
    return () if entry is None else entry.items if isinstance(entry.data, list) else (entry,)


def read_drafts(file: SourceFile, faults: Faults) -> list[Draft]:
    with faults.set_aside() as unreadable:
        document = read_yaml(file, faults)
    faults.found += map(_with_fix, unreadable)
    if document is None or document.data is None:
        return []
    if isinstance(document.data, list):
        return [draft for entry in document.items for draft in _drafts(entry, None, faults)]
    if "name" in document.values:
        message = "Scenarios are written as a list."
        faults.add("shape", document.keys["name"], message, "Start each with `- name:`.")
    elif list(document.values) == ["cards"]:
        _is_shaped(document, "props", faults)
    elif _is_shaped(document, "file", faults):
        shared = _without(document, "scenarios")
        for name in reversed(listed(document.get("props"))):
            if not (props := _props(name, Path(file.path), faults)):
                return []
            shared = _merged(props, shared)
        return [draft for entry in document["scenarios"].items for draft in _drafts(entry, shared, faults)]
    return []


def _props(name: Entry, beside: Path, faults: Faults) -> Entry | None:
    """A file of prop cards, from anywhere in the `scenarios` folder."""
    folder = next((parent for parent in beside.parents if parent.name == "scenarios"), beside.parent)
    known = {path.relative_to(folder).with_suffix("").as_posix(): path for path in files_in(folder)}
    if not (path := known.get(re.sub(r"\.ya?ml$", "", name.text))):
        message = f"There is no file called `{name.text}` in the `scenarios` folder."
        faults.add("unknown-name", name.span, message, suggest(name.text, known))
        return None
    document = read_yaml(read_source(path, faults), faults)
    if not document or list(document.values) != ["cards"]:
        hint = "It should have `cards` at the top, and no other key."
        faults.add("shape", name.span, f"`{path.name}` is not a file of props.", hint)
        return None
    return document if _is_shaped(document, "props", faults) else None


def _with_fix(fault: Diagnostic) -> Diagnostic:
    if fault.code == "yaml" and BRACKET_IN_A_LIST.search(fault.span.file.line(fault.span.line)):
        return replace(
            fault, message="Inside `[...]`, YAML takes another `[` for a new list.", hint=ONE_A_LINE
        )
    return fault


def _drafts(entry: Entry, shared: Entry | None, faults: Faults) -> Iterator[Draft]:
    rows = entry.get("each")
    if rows and not _is_shaped(rows, "rows", faults):
        return
    template = _without(entry, "each") if rows else entry
    for row in rows.items if rows else [None]:
        with faults.set_aside() as found:
            filled = fill_in(template, row, faults) if row else template
        faults.found += found
        if found or not _is_shaped(filled, "scenario", faults):
            continue
        name = filled.text_of("name")
        if row and not BLANK.search(entry.text_of("name")):
            name += f" ({' '.join(next(iter(row.values.values())).text.split())})"
        yield Draft(name, _merged(shared, filled) if shared else filled, row)


def _is_shaped(entry: Entry, definition: str, faults: Faults) -> bool:
    whole = _has_whole_items(entry, faults)
    return whole and has_shape(entry, {"$ref": f"scenario.schema.json#/$defs/{definition}"}, faults)


def _has_whole_items(entry: Entry, faults: Faults) -> bool:
    """In `[heal(p1, 2)]`, YAML sees two items."""
    for item in entry.items if entry.items and entry.text.startswith("[") else ():
        if isinstance(item.data, str) and item.text.count("(") > item.text.count(")"):
            faults.add("yaml", item.span, "Inside `[...]`, a comma starts another item.", ONE_A_LINE)
            return False
    inner = [*entry.items, *(value for key, value in entry.values.items() if key != "scenarios")]
    return all([_has_whole_items(part, faults) for part in inner if part.items or part.values])  # noqa: C419 (each reports its own)


def _without(entry: Entry, key: str) -> Entry:
    values = {name: value for name, value in entry.values.items() if name != key}
    return mapping(entry.span, values, {name: entry.keys[name] for name in values})


def _merged(shared: Entry, own: Entry) -> Entry:
    values = shared.values | own.values
    for key in shared.values.keys() & own.values.keys():
        first, second = shared[key], own[key]
        if key in ADDED_UP:
            values[key] = _joined(first, second)
        elif key in ("set", "given", "cards", "boards") or (
            key == "defaults" and first.values and second.values
        ):
            inner = first.values | second.values
            if key == "cards":
                inner = {kind: _joined(first.get(kind), second.get(kind)) for kind in inner}
            values[key] = mapping(second.span, inner, first.keys | second.keys)
    return mapping(own.span, values, shared.keys | own.keys)


def _joined(first: Entry | None, second: Entry | None) -> Entry:
    either = second or first
    assert either
    return sequence(either.span, listed(first) + listed(second))
