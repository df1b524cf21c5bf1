"""Reads the `print` section: the form in which each kind goes onto paper."""

import re
from collections.abc import Iterable

from rulewright.dsl.diagnostics import Faults
from rulewright.dsl.model.manifest import Kind, Manifest, PrintForm, Size
from rulewright.dsl.source import Entry

# In millimetres.
SIZES: dict[str, Size] = {
    "poker": (63.5, 88.9),
    "bridge": (57.15, 88.9),
    "euro": (59, 92),
    "mini": (41, 63),
    "mini-euro": (44, 68),
    "square": (70, 70),
    "tarot": (70, 120),
    "jumbo": (88.9, 127),
}
SHORTEST_SIDE, LONGEST_SIDE = 10, 300
MEASURES = re.compile(r"([0-9]+(?:\.[0-9]+)?)(?: *[x×] *([0-9]+(?:\.[0-9]+)?))?(?: *mm)?")
SIZE_HINT = f"Use {', '.join(SIZES)}, or millimetres from {SHORTEST_SIDE} to {LONGEST_SIDE}, as in `60x90`."


def read_size(text: str) -> Size | None:
    """One number alone is the side of a square."""
    if not (found := MEASURES.fullmatch(text.lower())):
        return SIZES.get(text.lower())
    size = float(found[1]), float(found[2] or found[1])
    return size if min(size) >= SHORTEST_SIDE and max(size) <= LONGEST_SIDE else None


def read_print_plan(documents: Iterable[Entry], manifest: Manifest, faults: Faults) -> None:
    plan, components = manifest.print_plan, manifest.components
    for section in filter(None, (document.get("print") for document in documents)):
        plan.version = section.text_of("version", plan.version)
        plan.tokens += section.list_of("tokens")
        for token in section.list_of("tokens"):
            _size(token, faults)
        for name, entry in section.pairs_of("kinds"):
            if kind := components.get(name.text):
                plan.forms[kind.name] = [_form(one, kind, manifest, faults) for one in entry.items or [entry]]
            elif name.text == "player":
                hint = "For a mat or a score sheet, add a kind with a card for it, and print that as `sheet`."
                faults.add("type", name, "A player is no component, so cannot be printed.", hint)
            elif name.text not in manifest.unsure:
                faults.unknown(name, "kind of component", components)


def _size(entry: Entry, faults: Faults) -> Size | None:
    size = read_size(entry.text_of("size"))
    if size is None and "size" in entry.values:
        faults.add("shape", entry["size"].span, f"`{entry.text_of('size')}` is not a size.", SIZE_HINT)
    return size


def _form(entry: Entry, kind: Kind, manifest: Manifest, faults: Faults) -> PrintForm:
    if isinstance(entry.data, str):
        return PrintForm(entry.data)
    size = _size(entry, faults)
    for name in entry.list_of("show"):
        if name.text not in (*kind.fields, *manifest.unsure):
            faults.unknown(name.span, f"field of {kind.name}", kind.fields)
    for name in entry.list_of("with"):
        if name.text not in manifest.kinds:
            faults.unknown(name.span, "kind", manifest.kinds)
        elif not manifest.kinds[name.text].fields_naming(kind):
            message = f"Nothing says which {kind.name} each {name.text} belongs to."
            faults.add("shape", name.span, message, f"Give `{name.text}` a field of type `{kind.name}`.")
    return PrintForm(
        entry.data.get("as", "card"),
        size,
        tuple(entry.data["show"]) if "show" in entry.values else None,
        tuple(entry.data.get("with", ())),
        entry["template"].span if "template" in entry.values else None,
    )
