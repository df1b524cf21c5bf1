"""Parses rules text into located syntax trees."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Literal

from lark import Token, Tree, UnexpectedInput

from rulewright.dsl.diagnostics import Faults
from rulewright.dsl.source import Passage, Span
from rulewright.dsl.syntax.errors import explain_syntax_errors
from rulewright.dsl.syntax.grammar import BadLayout, lark_parser

Start = Literal["declaration", "effects", "steps", "formula"]
# A node apart from the place of its text: its kind, its parts, its start and its end.
_Outline = tuple[str, tuple[Any, ...], int, int]

DEEPEST_NESTING = 100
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


def parse(span: Span, start: Start, faults: Faults) -> Node | None:
    """The text's tree, or None once its syntax errors are reported."""
    span = _trimmed(span)
    try:
        # An outline holds no text, so texts that differ just in their digits can share one.
        return _node(_outline(span.text.translate(SAME_DIGITS), start), span.passage, span.start)
    except (UnexpectedInput, BadLayout) as error:
        faults.found += explain_syntax_errors(error, span, start, lark_parser())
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


@lru_cache(maxsize=8192)
def _outline(text: str, start: Start) -> _Outline:
    return _outline_of(lark_parser().parse(text + "\n", start), len(text), 0)


def _outline_of(tree: Tree[Token] | Token, length: int, depth: int) -> _Outline:
    if isinstance(tree, Token):
        return tree.type, (), tree.start_pos or 0, tree.end_pos or 0
    if depth > DEEPEST_NESTING:
        raise RecursionError
    parts = tuple(None if child is None else _outline_of(child, length, depth + 1) for child in tree.children)
    start, end = (0, 0) if tree.meta.empty else (tree.meta.start_pos, tree.meta.end_pos)
    return str(tree.data), parts, start, min(end, length)


def _node(outline: _Outline, passage: Passage, offset: int) -> Node:
    kind, parts, start, end = outline
    nodes: list[Node | None] = []
    for part in parts:
        if part and not part[1]:  # Half of all nodes are tokens, which are not worth a call.
            nodes.append(Node(part[0], (), Span(passage, offset + part[2], offset + part[3])))
        else:
            nodes.append(part and _node(part, passage, offset))
    return Node(kind, tuple(nodes), Span(passage, offset + start, offset + end))
