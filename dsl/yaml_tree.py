"""YAML as a tree in which every key and value knows its place."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.error import YAMLError
from ruamel.yaml.nodes import MappingNode, ScalarNode

from rulewright.dsl.diagnostics import Faults
from rulewright.dsl.source import Passage, SourceFile, Span
from rulewright.dsl.yaml_errors import explain_yaml_error

DEEPEST_NESTING = 40
MOST_VALUES = 500_000
TRUTHS = {"yes": True, "true": True, "no": False, "false": False}
WHOLE_NUMBER = re.compile(r"[-+]?[0-9]{1,30}")


@dataclass(frozen=True, eq=False)
class Entry:
    """A YAML value. `data` is its plain Python form, and `text` a scalar exactly as written."""

    data: Any
    span: Span
    items: tuple["Entry", ...] = ()
    values: dict[str, "Entry"] = field(default_factory=dict)
    keys: dict[str, Span] = field(default_factory=dict)
    folded: bool = False

    @property
    def text(self) -> str:
        return self.span.text

    def __getitem__(self, key: str) -> "Entry":
        return self.values[key]

    def get(self, key: str) -> "Entry | None":
        return self.values.get(key)

    def text_of(self, key: str, default: str = "") -> str:
        return self.values[key].text.strip() if key in self.values else default

    def list_of(self, key: str) -> tuple["Entry", ...]:
        return self.values[key].items if key in self.values else ()

    def pairs(self) -> Iterator[tuple[Span, "Entry"]]:
        return ((self.keys[key], value) for key, value in self.values.items())

    def pairs_of(self, key: str) -> Iterator[tuple[Span, "Entry"]]:
        return self.values[key].pairs() if key in self.values else iter(())


def scalar(span: Span) -> Entry:
    """Unquoted text as a value. Only whole numbers and yes/no are more than text."""
    text = span.text
    if WHOLE_NUMBER.fullmatch(text):
        return Entry(int(text), span)
    return Entry(None if text in ("", "~", "null") else TRUTHS.get(text.lower(), text), span)


def standing_for(text: str, span: Span) -> Entry:
    """A value that is not written out anywhere. Faults in it are shown at the start of the span."""
    start = span.passage.file_offset(span.start)
    return scalar(Passage(span.file, text, start, start + 1).whole())


def mapping(span: Span, values: dict[str, Entry], keys: dict[str, Span]) -> Entry:
    return Entry({key: value.data for key, value in values.items()}, span, (), values, keys)


def read_yaml(file: SourceFile, faults: Faults) -> Entry | None:
    """The file's tree, or None once the reason that it has none is reported."""
    try:
        _refuse_deep_nesting(file)
        root = YAML(typ="base").compose(file.text)
        return _Reader(file, faults).entry(root, 0) if root else Entry(None, file.whole())
    except YAMLError as error:
        faults.found.append(explain_yaml_error(file, error))
    except _TooBig as error:
        faults.add("limit", error.span, error.message)
    return None


@dataclass
class _TooBig(Exception):
    span: Span
    message: str = f"This is nested more than {DEEPEST_NESTING} levels deep."


def _refuse_deep_nesting(file: SourceFile) -> None:
    """The C composer recurses without a guard, so thousands of levels would end the process."""
    if len(re.findall(r"[\[{]|[-?:] (?=[-?] )", file.text)) < 2000:
        return
    depth = 0
    for event in YAML(typ="base").parse(file.text):
        depth += type(event).__name__.endswith("StartEvent") - type(event).__name__.endswith("EndEvent")
        if depth > DEEPEST_NESTING + 2:
            start = file.offset(event.start_mark.line, event.start_mark.column)
            raise _TooBig(file.whole().part(start, start + 1))


class _Reader:
    def __init__(self, file: SourceFile, faults: Faults) -> None:
        self.file, self.faults, self.whole = file, faults, file.whole()
        self.values_read = 0

    def entry(self, node: Any, depth: int) -> Entry:
        start = self.file.offset(node.start_mark.line, node.start_mark.column)
        end = self.file.offset(node.end_mark.line, node.end_mark.column)
        span = self.whole.part(start, end)
        self.values_read += 1
        if depth > DEEPEST_NESTING:
            raise _TooBig(span)
        if self.values_read > MOST_VALUES:
            raise _TooBig(span, f"This file holds more than {MOST_VALUES:,} values, counting its aliases.")
        if isinstance(node, ScalarNode):
            return self.scalar(node, start, end)
        if isinstance(node, MappingNode):
            return self.mapping(node, span, depth)
        items = tuple(self.entry(item, depth + 1) for item in node.value)
        return Entry([item.data for item in items], span, items)

    def scalar(self, node: Any, start: int, end: int) -> Entry:
        if node.style in ("|", ">"):
            start = min(self.file.offset(node.start_mark.line + 1, 0), end)
        elif node.style:
            start, end = start + 1, end - 1
        span = Passage(self.file, node.value, start, end).whole()
        return Entry(node.value, span, folded=node.style == ">") if node.style else scalar(span)

    def mapping(self, node: Any, span: Span, depth: int) -> Entry:
        values: dict[str, Entry] = {}
        keys: dict[str, Span] = {}
        for key_node, value_node in node.value:
            key = self.entry(key_node, depth + 1)
            if not isinstance(key_node, ScalarNode):
                hint = "If this is text that starts with a bracket, put all of it in quotes."
                self.faults.add("yaml", key.span, "A name before `:` must be plain text.", hint)
            elif key.text in keys:
                self.faults.repeated(key.span, keys[key.text], key.text, "Keep only one.")
            else:
                keys[key.text], values[key.text] = key.span, self.entry(value_node, depth + 1)
        return mapping(span, values, keys)
