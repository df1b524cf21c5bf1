"""Parses rules text into located syntax trees."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Literal

from rulewright.dsl.diagnostics import Faults
from rulewright.dsl.source import Passage, Span
from rulewright.dsl.syntax.outlining import DEEPEST_NESTING, Outline, quick_outline

Start = Literal["declaration", "effects", "steps", "formula"]
DECLARATION_WORDS = (
    "phase",
    "event",
    "value",
    "effect",
    "rule",
    "action",
    "advice",
    "estimate",
    "invariant",
    "report",
)
DECLARATION_START = re.compile(r"^(?!else\b|and\b|or\b)[^\s#)\]]", re.MULTILINE)
SAME_DIGITS = str.maketrans("123456789", "0" * 9)
LEADING_BLANKS = re.compile(r"(\s|#[^\n]*)*")


# Not frozen, which would triple the cost of making one. Nothing changes it all the same.
@dataclass(slots=True, eq=False)
class Node:
    """A rule of the grammar with its parts (None where one is left out), or a token with none."""

    kind: str
    parts: tuple[Any, ...]
    span: Span

    @property
    def text(self) -> str:
        span = self.span
        return span.passage.text[span.start : span.end]


_shared_outline = lru_cache(maxsize=8192)(quick_outline)


def parse(span: Span, start: Start, faults: Faults) -> Node | None:
    """The text's tree, or None once its syntax errors are reported."""
    span = _trimmed(span)
    try:
        # An outline holds no text, so texts that differ just in their digits can share one.
        if not (outline := _shared_outline(span.text.translate(SAME_DIGITS), start)):
            from rulewright.dsl.syntax.grammar import (
                outline_by_lark,  # Sound games need not wait for Lark to load.
            )

            outline = outline_by_lark(span, start, faults)
        return _node(outline, span.passage, span.start) if outline else None
    except RecursionError:
        hint = "Give parts of it names of their own, as values or events."
        faults.add("limit", span, f"This is nested more than {DEEPEST_NESTING} levels deep.", hint)
    return None


def is_blank(span: Span) -> bool:
    return not _trimmed(span).text


def declarations_in(span: Span) -> Iterator[Span]:
    """Each declaration is parsed alone, so that a syntax error in one does not hide those after it."""
    starts = sorted({0, *(found.start() for found in DECLARATION_START.finditer(span.text))})
    for start, end in zip(starts, [*starts[1:], len(span.text)], strict=True):
        if not is_blank(part := span.part(start, end)):
            yield part


def _trimmed(span: Span) -> Span:
    text = span.text
    blanks = LEADING_BLANKS.match(text)
    start = blanks.end() if blanks else 0
    end = max(start, len(text.rstrip()))
    return span if end - start == len(text) else span.part(start, end)


def _node(outline: Outline, passage: Passage, offset: int) -> Node:
    kind, parts, start, end = outline
    nodes: list[Node | None] = []
    for part in parts:
        if part and not part[1]:  # Half of all nodes are tokens, which are not worth a call.
            nodes.append(Node(part[0], (), Span(passage, offset + part[2], offset + part[3])))
        else:
            nodes.append(part and _node(part, passage, offset))
    return Node(kind, tuple(nodes), Span(passage, offset + start, offset + end))
