"""Designers' files, places in them, and values that know their places."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from string import ascii_lowercase
from typing import Any

ESCAPE = re.compile(r"\\(?:x([0-9a-fA-F]{2})|u([0-9a-fA-F]{4})|U([0-9a-fA-F]{8})|([\"\\/])|.)")


@dataclass(frozen=True, eq=False)
class SourceFile:
    path: str
    text: str
    # Rules that Rulewright adds to a game. They lie in no file that a designer could open.
    is_built_in: bool = field(default=False, kw_only=True)

    @cached_property
    def readings(self) -> dict[str, Any]:
        """What has been made of the text, kept for as long as the file is."""
        return {}

    @cached_property
    def line_starts(self) -> list[int]:
        starts = [0]
        for line in self.text.split("\n"):
            starts.append(starts[-1] + len(line) + 1)
        return starts

    def offset(self, line: int, column: int) -> int:
        """The offset of a line and column that count from zero."""
        starts, size = self.line_starts, len(self.text)
        offset = starts[line] + column if line < len(starts) else size
        return offset if offset < size else size

    def line_and_column(self, offset: int) -> tuple[int, int]:
        line = bisect_right(self.line_starts, offset)
        return line, offset - self.line_starts[line - 1] + 1

    def line(self, number: int) -> str:
        return self.text[self.line_starts[number - 1] : self.line_starts[number] - 1]

    def whole(self) -> "Span":
        return Passage(self, self.text, 0, len(self.text)).whole()


@dataclass(frozen=True, eq=False)
class Cell(SourceFile):
    """One cell of a card file. Its text starts on `first_line` of the file, and columns count within the cell."""

    sheet: str
    row: int
    column: int
    first_line: int

    @property
    def name(self) -> str:
        """Such as `C4`."""
        return f"{column_letters(self.column).upper()}{self.row}"

    def line_and_column(self, offset: int) -> tuple[int, int]:
        line, column = super().line_and_column(offset)
        return self.first_line + line - 1, column

    def line(self, number: int) -> str:
        return super().line(number - self.first_line + 1)


# Passages and spans never change, but freezing them would triple the cost of making the many that there are.
@dataclass(eq=False)
class Passage:
    """Text as a parser sees it, and the stretch of file that it came from.

    The two differ inside YAML, which strips indentation and quotes and folds lines.
    """

    file: SourceFile
    text: str
    start: int
    end: int

    def whole(self) -> "Span":
        return Span(self, 0, len(self.text))

    def file_offset(self, offset: int) -> int:
        if self.end - self.start == len(self.text):
            return self.start + offset
        return self._aligned[min(offset, len(self.text))]

    @cached_property
    def _aligned(self) -> list[int]:
        """Each visible character is matched with its next occurrence in the file."""
        written = self.file.text[self.start : self.end]
        if self.file.text[self.start - 1 : self.start] == '"':
            written = ESCAPE.sub(_unescaped, written)
        offsets, cursor = [], 0
        for character in self.text:
            found = -1 if character.isspace() else written.find(character, cursor)
            offsets.append(self.start + (cursor if found < 0 else found))
            cursor = max(cursor, found + 1)
        return [*offsets, self.start + cursor]


def _unescaped(escape: re.Match[str]) -> str:
    """The visible character that an escape stands for, padded to the same width."""
    digits = escape[1] or escape[2] or escape[3]
    return (chr(int(digits, 16)) if digits else escape[4] or "").ljust(len(escape[0]))


@dataclass(slots=True, unsafe_hash=True)
class Span:
    passage: Passage
    start: int
    end: int

    @property
    def text(self) -> str:
        return self.passage.text[self.start : self.end]

    @property
    def file(self) -> SourceFile:
        return self.passage.file

    @property
    def line(self) -> int:
        return self.file.line_and_column(self.passage.file_offset(self.start))[0]

    @property
    def column(self) -> int:
        return self.file.line_and_column(self.passage.file_offset(self.start))[1]

    @property
    def width(self) -> int:
        """How many characters of the file the span covers."""
        last = self.passage.file_offset(max(self.start, self.end - 1))
        return min(last + 1, self.passage.end) - self.passage.file_offset(self.start)

    def part(self, start: int, end: int) -> "Span":
        return Span(self.passage, self.start + start, self.start + end)

    @property
    def order(self) -> tuple[str, tuple[str | int, ...], int, int]:
        """Sorts places as they are read, and is equal for those that start together."""
        file = self.file
        cell = (file.sheet, file.row, file.column) if isinstance(file, Cell) else ()
        return file.path, cell, *file.line_and_column(self.passage.file_offset(self.start))

    def __str__(self) -> str:
        if isinstance(cell := self.file, Cell):
            return f"{cell.path}, {f'sheet {cell.sheet}, ' if cell.sheet else ''}cell {cell.name}"
        return f"{self.file.path}:{self.line}:{self.column}"


# Nothing changes one. As with a span, it is too costly to freeze.
@dataclass(eq=False, slots=True)
class Entry:
    """A value from YAML or a spreadsheet. `data` is its plain Python form, and `text` a scalar exactly as written."""

    data: Any
    span: Span
    items: tuple["Entry", ...] = ()
    values: dict[str, "Entry"] = field(default_factory=dict)
    keys: dict[str, Span] = field(default_factory=dict)

    @property
    def text(self) -> str:
        span = self.span
        return span.passage.text[span.start : span.end]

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


@dataclass(frozen=True)
class GameFiles:
    """All that defines a game. Its own files are keyed by path in the folder, house rules by name."""

    own: dict[str, SourceFile]
    house_rules: dict[str, SourceFile]

    def read_as(self, other: "GameFiles") -> bool:
        """Whether the two have the same text, wherever they were read from."""

        def texts(files: GameFiles) -> list[dict[str, str]]:
            return [{name: f.text for name, f in part.items()} for part in (files.own, files.house_rules)]

        return texts(self) == texts(other)

    def under(self, folder: str) -> list[SourceFile]:
        return [file for path, file in sorted(self.own.items()) if path.startswith(f"{folder}/")]


def column_letters(column: int) -> str:
    """`a` for 1 and `aa` for 27, on a board as in a spreadsheet."""
    before, last = divmod(column - 1, len(ascii_lowercase))
    return (column_letters(before) if before else "") + ascii_lowercase[last]
