"""Lark's parser for `grammar.lark`, which takes a second to build and so is kept in the user's cache folder."""

import hashlib
import io
import zlib
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import lark
from lark import Lark, Token
from lark.indenter import DedentError, Indenter
from platformdirs import user_cache_path

from rulewright.dsl.whole_files import write_whole

GRAMMAR = Path(__file__).with_name("grammar.lark")
STARTS = ["declaration", "effects", "steps", "formula"]
OPENERS, CLOSERS = ["LPAR", "LSQB"], ["RPAR", "RSQB"]
DECLARATION_WORDS = (
    "phase",
    "event",
    "value",
    "effect",
    "rule",
    "action",
    "advice",
    "invariant",
    "report",
    "aim",
)


class BadLayout(Exception):
    """A dedent or a closing bracket that matches nothing. Lark's own errors for these have no position."""

    def __init__(self, offset: int) -> None:
        self.pos_in_stream = offset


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
        GRAMMAR.read_text("utf-8"),
        parser="lalr",
        start=STARTS,
        postlex=_Indentation(),
        propagate_positions=True,
        **options,
    )


@cache
def lark_parser() -> Lark:
    """Lark's own `cache` option trusts a damaged file if it still unpickles, whereas zlib checks its data."""
    sources = GRAMMAR.read_bytes() + Path(__file__).read_bytes() + lark.__version__.encode()
    path = user_cache_path("rulewright") / f"parser-{hashlib.sha256(sources).hexdigest()[:16]}"
    with suppress(OSError, zlib.error):
        return Lark.load(io.BytesIO(zlib.decompress(path.read_bytes())))
    parser, saved = build_parser(), io.BytesIO()
    parser.save(saved)
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(path, zlib.compress(saved.getvalue()))
    return parser
