"""Text that is put together from parts of a file, and still knows where each part came from."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from rulewright.dsl.source import Passage, Span

# A span as it is, or other text that stands in its place.
Piece = Span | tuple[str, Span]


@dataclass(eq=False)
class _Splice(Passage):
    pieces: tuple[tuple[str, Span], ...]

    def file_offset(self, offset: int) -> int:
        for text, origin in self.pieces:
            if offset < len(text):
                last = max(0, len(origin.text) - 1)
                within = last if offset == len(text) - 1 else min(offset, last)
                return origin.passage.file_offset(origin.start + within)
            offset -= len(text)
        return self.end


def splice(*pieces: Piece) -> Span:
    """The pieces are all from one file."""
    placed = tuple((piece.text, piece) if isinstance(piece, Span) else piece for piece in pieces)
    first, last = placed[0][1], placed[-1][1]
    bounds = first.passage.file_offset(first.start), last.passage.file_offset(last.end)
    return _Splice(first.file, "".join(text for text, _ in placed), *bounds, placed).whole()


def substitute(span: Span, pattern: re.Pattern[str], replacement: Callable[[Span], str]) -> Span:
    if not pattern.search(span.text):
        return span
    pieces: list[Piece] = []
    cursor = 0
    for found in pattern.finditer(span.text):
        old = span.part(*found.span())
        pieces += [span.part(cursor, found.start()), (replacement(old), old)]
        cursor = found.end()
    return splice(*pieces, span.part(cursor, len(span.text)))


def trimmed(span: Span) -> Span:
    text = span.text
    start = len(text) - len(text.lstrip())
    return span.part(start, max(start, len(text.rstrip())))
