"""YAML as a tree in which every key and value knows its place."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from operator import attrgetter
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.error import YAMLError
from ruamel.yaml.events import CollectionEndEvent, CollectionStartEvent
from ruamel.yaml.nodes import MappingNode, ScalarNode
from ruamel.yaml.resolver import VersionedResolver

from rulewright.dsl.diagnostics import Diagnostic, Faults, Note, read_once
from rulewright.dsl.reading.yaml_errors import KEY_AND_VALUE, explain_yaml_error, special_start
from rulewright.dsl.source import Entry, Passage, SourceFile, Span

DEEPEST_NESTING = 40
MOST_VALUES = 500_000
MOST_ERRORS = 20
TRUTHS = {"yes": True, "true": True, "no": False, "false": False}
WHOLE_NUMBER = re.compile(r"[-+]?[0-9]{1,30}")
ANCHORS_AND_TAGS = re.compile(r"(?:[&!]\S*\s*(?:#.*\s+)*)*")
NUMBER_SIGN = re.compile(r" +(#[0-9].*)")
# Where YAML needs a real space: in the indent, after a dash and after a field's name.
NO_BREAK_LAYOUT = re.compile(r"^[ \u00a0]*(?:-[ \u00a0]+)?(?:[\w-]+:[ \u00a0]+)?", re.MULTILINE)
# The C parser would count these as line ends, though editors and YAML 1.2 do not.
FALSE_LINE_ENDS = re.compile(r"[\x85\u2028\u2029]")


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


def sequence(span: Span, items: Iterable[Entry]) -> Entry:
    listed = tuple(items)
    return Entry([item.data for item in listed], span, listed)


def mapping(span: Span, values: dict[str, Entry], keys: dict[str, Span]) -> Entry:
    return Entry({key: value.data for key, value in values.items()}, span, (), values, keys)


def read_yaml(file: SourceFile, faults: Faults) -> Entry | None:
    """The file's tree, or None once the reason that it has none is reported."""
    return read_once(file, "yaml", partial(_composed, file), faults)


class _Untagged(VersionedResolver):
    """What a value means is settled by `scalar`, so ruamel.yaml need not spend time on guessing."""

    def resolve(self, kind: Any, value: Any, implicit: Any) -> Any:
        return self.DEFAULT_SCALAR_TAG


def _yaml() -> YAML:
    yaml = YAML(typ="base")
    yaml.Resolver = _Untagged
    return yaml


def _composed(file: SourceFile, faults: Faults) -> Entry | None:
    text: str | None = _with_plain_spaces(file, faults)
    for _ in range(MOST_ERRORS):
        if text is None:
            break
        try:
            _refuse_deep_nesting(file, text)
            root = _yaml().compose(text)
            return _Reader(file, text, faults).entry(root, 0) if root else Entry(None, file.whole())
        except YAMLError as error:
            fault, text = explain_yaml_error(file, text, error)
            faults.found.append(fault)
        except _Refusal as refusal:
            faults.found.append(refusal.fault)
            break
    return None


@dataclass
class _Refusal(Exception):
    """The rest of the file would be misread."""

    fault: Diagnostic


def _too_deep(span: Span) -> _Refusal:
    return _Refusal(Diagnostic("limit", f"This is nested more than {DEEPEST_NESTING} levels deep.", span))


def _with_plain_spaces(file: SourceFile, faults: Faults) -> str:
    text = file.text
    if "\u00a0" in text:
        text = NO_BREAK_LAYOUT.sub(lambda layout: layout[0].replace("\u00a0", " "), text)
    if text != file.text:
        at = next(n for n, character in enumerate(text) if character != file.text[n])
        message = "This is a non-breaking space, as text pasted from a web page often has."
        faults.add("yaml", file.whole().part(at, at + 1), message, "Replace them all with plain spaces.")
    return FALSE_LINE_ENDS.sub(" ", text)


def _refuse_deep_nesting(file: SourceFile, text: str) -> None:
    """The C composer recurses without a guard, so thousands of levels would end the process."""
    if len(re.findall(r"[\[{]|[-?:] (?=[-?] )", text)) < 2000:
        return
    depth = 0
    for event in _yaml().parse(text):
        depth += isinstance(event, CollectionStartEvent) - isinstance(event, CollectionEndEvent)
        if depth > DEEPEST_NESTING:
            start = file.offset(event.start_mark.line, event.start_mark.column)
            raise _too_deep(file.whole().part(start, start + 1))


class _Reader:
    def __init__(self, file: SourceFile, text: str, faults: Faults) -> None:
        self.file, self.text, self.faults, self.whole = file, text, faults, file.whole()
        self.values_read = 0
        # The C parser's own index is right only while every character is one byte, and every line ends alike.
        self.offset: Callable[[Any], int] = (
            attrgetter("index")
            if text.isascii() and "\r" not in text and len(text) == len(file.text)
            else lambda mark: file.offset(mark.line, mark.column)
        )
        # What an alias may repeat, with how many values it holds.
        self.anchored: dict[tuple[int, int], tuple[Entry, int]] = {}

    def entry(self, node: Any, depth: int, listed: bool = False) -> Entry:
        start, end = self.offset(node.start_mark), self.offset(node.end_mark)
        read_before = self.values_read
        entry, size = self.anchored.get((id(node), depth), (None, 1)) if self.anchored else (None, 1)
        self.values_read += size
        if depth > DEEPEST_NESTING:
            raise _too_deep(self.whole.part(start, end))
        if self.values_read > MOST_VALUES:
            message = f"This file holds more than {MOST_VALUES:,} values, counting its aliases."
            raise _Refusal(Diagnostic("limit", message, self.whole.part(start, end), "Split it."))
        if entry:
            return entry
        if isinstance(node, ScalarNode):
            return self.scalar(node, start, end)
        if isinstance(node, MappingNode):
            entry = self.mapping(node, self.whole.part(start, end), depth, listed)
        else:
            items = tuple(self.entry(item, depth + 1, listed=True) for item in node.value)
            entry = sequence(self.whole.part(start, end), items)
        if self.text.startswith("&", start):
            self.anchored[id(node), depth] = entry, self.values_read - read_before
        return entry

    def key(self, node: Any, depth: int) -> Span:
        """Half of a file's values are keys, and nearly all of those are a bare word that needs no entry."""
        name, start = node.value, self.offset(node.start_mark)
        if isinstance(name, str) and name.isidentifier() and self.text.startswith(f"{name}:", start):
            self.values_read += 1
            return Span(self.whole.passage, start, start + len(name))
        return self.entry(node, depth).span

    def scalar(self, node: Any, start: int, end: int) -> Entry:
        if self.text.startswith(("&", "!"), start, end):
            start = self.after_markers(node, start, end)
        if node.style in ("|", ">"):
            start = min(self.text.find("\n", start) + 1 or end, end)
        elif node.style:
            start, end = start + 1, end - 1
        span = Span(Passage(self.file, node.value, start, end), 0, len(node.value))
        entry = Entry(node.value, span) if node.style else scalar(span)
        lost = NUMBER_SIGN.match(self.text, end)
        if lost and not node.style and not isinstance(entry.data, int):
            message = "YAML takes this `#` for the start of a comment, so the text loses its end."
            hint = f'Use quotes: "{(node.value + lost[0]).strip()}". If it is a comment, put a space after the `#`.'
            self.faults.add("yaml", self.whole.part(*lost.span(1)), message, hint)
        return entry

    def after_markers(self, node: Any, start: int, end: int) -> int:
        """Where the value itself starts. A tag or an unused anchor is most likely the first word of a text."""
        markers = ANCHORS_AND_TAGS.match(self.text, start, end)
        assert markers is not None
        first, value = markers[0].split()[0], self.whole.part(start, end)
        if not node.style and (first[0] == "!" or f"*{first[1:]}" not in self.text):
            pair = KEY_AND_VALUE.match(self.file.line(value.line))
            self.faults.found.append(special_start(pair["key"] if pair else "text", value))
        return markers.end()

    def mapping(self, node: Any, span: Span, depth: int, listed: bool) -> Entry:
        values: dict[str, Entry] = {}
        keys: dict[str, Span] = {}
        empty_block = ""
        for key_node, value_node in node.value:
            key = self.key(key_node, depth + 1)
            if not isinstance(key_node, ScalarNode):
                hint = "If this is text that starts with a bracket, put all of it in quotes."
                self.faults.add("yaml", key, "A name before `:` must be plain text.", hint)
                continue
            name = key_node.value
            if not node.flow_style:
                _refuse_misread_key(key, keys if listed else {}, empty_block)
            if name in keys:
                self.faults.repeated(key, keys[name], name, "Keep only one, or join the two.")
                values[name] = _joined(values[name], self.entry(value_node, depth + 1))
            else:
                keys[name], values[name] = key, self.entry(value_node, depth + 1)
            empty_block = (
                name if getattr(value_node, "style", "") in ("|", ">") and not value_node.value else ""
            )
        if merged := values.pop("<<", None):
            del keys["<<"]
            for other in merged.items or [merged]:
                if not isinstance(other.data, dict):
                    hint = "Write `<<: *name`, where `&name` marks the fields to copy."
                    self.faults.add("yaml", other.span, "`<<` can only copy fields.", hint)
                values, keys = other.values | values, other.keys | keys
        return mapping(span, values, keys)


def _joined(first: Entry, second: Entry) -> Entry:
    """What a repeated key holds. Dropping either half would make all that it declares seem missing."""
    if first.items and second.items:
        return sequence(first.span, first.items + second.items)
    if first.values and second.values:
        return mapping(first.span, second.values | first.values, second.keys | first.keys)
    return second if first.data is None else first


def _refuse_misread_key(key: Span, item_keys: dict[str, Span], empty_block: str) -> None:
    """Slips that leave valid YAML, but of another shape than was meant."""
    name = key.text
    if name[:1] == "-" and name[1:2].isalpha():
        raise _Refusal(Diagnostic("yaml", "YAML needs a space after `-`.", key, f"Write `- {name[1:]}:`."))
    if empty_block and " " in name:
        message = f"This line is not part of `{empty_block}`, which is left empty."
        raise _Refusal(Diagnostic("yaml", message, key, f"Indent it further than `{empty_block}`."))
    if item_keys and name == next(iter(item_keys)):
        hint = "To start a new item, put `- ` before it. Otherwise, keep only one."
        other = Note(item_keys[name], "The other one:")
        raise _Refusal(Diagnostic("duplicate", f"`{name}` is here twice.", key, hint, (other,)))
