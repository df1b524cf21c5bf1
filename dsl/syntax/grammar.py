"""The grammar as Lark runs it, which settles what is valid and explains what is not."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from typing import Any

from lark import Lark, Token, Tree, UnexpectedInput
from lark.indenter import DedentError, Indenter
from platformdirs import user_cache_path

from rulewright.dsl.diagnostics import Faults
from rulewright.dsl.source import Span
from rulewright.dsl.syntax.errors import BadLayout, explain_syntax_errors
from rulewright.dsl.syntax.outlining import CLOSERS, DEEPEST_NESTING, OPENERS, Outline
from rulewright.dsl.syntax.parse_tables import grammar_text

STARTS = ["declaration", "effects", "steps", "formula"]


class _Indentation(Indenter):
    NL_type = "_NL"
    OPEN_PAREN_types = OPENERS
    CLOSE_PAREN_types = CLOSERS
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
    return Lark(
        grammar_text(),
        parser="lalr",
        start=STARTS,
        postlex=_Indentation(),
        propagate_positions=True,
        **options,
    )


@cache
def lark_parser() -> Lark:
    # Lark unpickles its cache, so that must not be in a temporary folder that others can write to.
    folder = user_cache_path("rulewright")
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    return build_parser(cache=str(folder / "grammar") if folder.is_dir() else False)


def outline_by_lark(span: Span, start: str, faults: Faults) -> Outline | None:
    """The text's outline, or None once its syntax errors are reported."""
    try:
        return _outline_of(lark_parser().parse(span.text + "\n", start), len(span.text), 0)
    except (UnexpectedInput, BadLayout) as error:
        faults.found += explain_syntax_errors(error, span, start, lark_parser())
    return None


def _outline_of(tree: Tree[Token] | Token, length: int, depth: int) -> Outline:
    if isinstance(tree, Token):
        return tree.type, (), tree.start_pos or 0, tree.end_pos or 0
    if depth > DEEPEST_NESTING:
        raise RecursionError
    parts = tuple(None if child is None else _outline_of(child, length, depth + 1) for child in tree.children)
    start, end = (0, 0) if tree.meta.empty else (tree.meta.start_pos, tree.meta.end_pos)
    return str(tree.data), parts, start, min(end, length)
