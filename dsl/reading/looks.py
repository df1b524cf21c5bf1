"""Reads the colours, icons and lines of a `table` section. They can name cards, so they wait for the card files."""

import re
from collections.abc import Iterable

from rulewright.dsl.diagnostics import Faults
from rulewright.dsl.model.catalogue import Catalogue
from rulewright.dsl.model.manifest import Manifest
from rulewright.dsl.source import Entry, Span

NUMBERED = re.compile(r" -?[0-9]+$")


def read_looks(documents: Iterable[Entry], manifest: Manifest, catalogue: Catalogue, faults: Faults) -> None:
    known = {
        *manifest.kinds,
        *manifest.unsure,
        *(name for kind in manifest.kinds.values() for name in kind.fields),
        *(word for type_ in manifest.types.values() for word in type_.members),
        *catalogue.cards,
        *catalogue.removed,
    }
    lines = manifest.table.lines = {}
    for section in filter(None, (document.get("table") for document in documents)):
        for key in ("summary", "goals", "seats", "scores"):
            if key in section.values:
                lines[key] = [*lines.get(key, ()), *map(_line, section.list_of(key))]
        for key in ("colours", "icons"):
            for name, entry in section.pairs_of(key):
                getattr(manifest.table, key)[name.text] = entry.text
                subject = NUMBERED.sub("", name.text)
                if subject not in known and catalogue.complete:
                    faults.unknown(name, "card, word, field or kind", known, subject)


def _line(entry: Entry) -> tuple[Span, Span | None]:
    test = entry.get("if")
    return (entry.get("text") or entry).span, test.span if test else None
