"""Parses rules text into located syntax trees."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any, Literal, NamedTuple

from lark import Lark, Token, Tree, UnexpectedInput
from lark.indenter import DedentError, Indenter
from platformdirs import user_cache_path

from rulewright.dsl.diagnostics import Faults
from rulewright.dsl.source import Passage, Span
from rulewright.dsl.syntax_errors import BadLayout, explain_syntax_errors

Start = Literal["declaration", "effects", "steps", "formula"]
STARTS = ["declaration", "effects", "steps", "formula"]
DEEPEST_NESTING = 100
DECLARATION_START = re.compile(r"^(?!else\b|and\b|or\b)[^\s#)\]]", re.MULTILINE)
SAME_DIGITS = str.maketrans("123456789", "0" * 9)
LEADING_BLANKS = re.compile(r"(\s|#[^\n]*)*")


@dataclass(frozen=True, slots=True)
class Node:
    """A rule of the grammar with its parts (None where one is left out), or a token with none."""

    kind: str
    parts: tuple[Any, ...]
    span: Span

    @property
    def text(self) -> str:
        return self.span.text


class _Outline(NamedTuple):
    """A node apart from the place of its text."""

    kind: str
    parts: tuple[Any, ...]
    start: int
    end: int


class _Indentation(Indenter):
    NL_type = "_NL"
    OPEN_PAREN_types = ["LPAR", "LSQB"]  # noqa: RUF012
    CLOSE_PAREN_types = ["RPAR", "RSQB"]  # noqa: RUF012
    INDENT_type = "_INDENT"
    DEDENT_type = "_DEDENT"
    tab_len = 8

    def process(self, stream: Iterator[Token]) -> Iterator[Token]:
        for token in super().process(stream):  # type: ignore[no-untyped-call]
            if token.type in self.CLOSE_PAREN_types and not self.paren_level:
                raise BadLayout(token.start_pos or 0)
            yield token

    def handle_NL(self, token: Token) -> Iterator[Token]:
        try:
            yield from super().handle_NL(token)
        except DedentError:
            raise BadLayout(token.end_pos or 0) from None


def build_parser(**options: Any) -> Lark:
    grammar = (files("rulewright.dsl") / "grammar.lark").read_text("utf-8")
    return Lark(
        grammar, parser="lalr", start=STARTS, postlex=_Indentation(), propagate_positions=True, **options
    )


@cache
def _parser() -> Lark:
    # Lark unpickles its cache, so that must not be in a temporary folder that others can write to.
    folder = user_cache_path("rulewright")
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    return build_parser(cache=str(folder / "grammar") if folder.is_dir() else False)


@lru_cache(maxsize=8192)
def _parsed(text: str, start: Start) -> _Outline:
    return _outline_of(_parser().parse(text + "\n", start), len(text), 0)


def _outline(text: str, start: Start) -> _Outline:
    """An outline holds no text, so texts that differ just in their digits can share one."""
    with suppress(UnexpectedInput, BadLayout):
        return _parsed(text.translate(SAME_DIGITS), start)
    return _parsed(text, start)


def parse(span: Span, start: Start, faults: Faults) -> Node | None:
    """The text's tree, or None once its syntax errors are reported."""
    span = _trimmed(span)
    try:
        return _node(_outline(span.text, start), span.passage, span.start)
    except (UnexpectedInput, BadLayout) as error:
        faults.found += explain_syntax_errors(error, span, start, _parser())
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
    return span.part(start, max(start, len(text.rstrip())))


def _outline_of(tree: Tree[Token] | Token, length: int, depth: int) -> _Outline:
    if isinstance(tree, Token):
        return _Outline(tree.type, (), tree.start_pos or 0, tree.end_pos or 0)
    if depth > DEEPEST_NESTING:
        raise RecursionError
    parts = tuple(None if child is None else _outline_of(child, length, depth + 1) for child in tree.children)
    start, end = (0, 0) if tree.meta.empty else (tree.meta.start_pos, tree.meta.end_pos)
    return _Outline(str(tree.data), parts, start, min(end, length))


def _node(outline: _Outline, passage: Passage, offset: int) -> Node:
    kind, parts, start, end = outline
    nodes = tuple([part and _node(part, passage, offset) for part in parts]) if parts else ()
    return Node(kind, nodes, Span(passage, offset + start, offset + end))
