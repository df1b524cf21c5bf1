"""A report as plain data, which the terminal, HTML, JSON and CSV all render.

To report something new, build a `Section` and add it to a report's list. All text in it is only ever text.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal


@dataclass(frozen=True)
class Cell:
    """A number as it reads, and as charts and spreadsheets take it. A share goes from 0 to 1.

    With no value, it only puts another cell into words, and spreadsheets leave it out.
    """

    text: str
    value: float | None = None
    low: float | None = None
    high: float | None = None


@dataclass(frozen=True)
class Chart:
    """Draws one column of a table with its intervals. Rows whose interval is clear of `line` stand out."""

    column: int
    axis: str
    unit: Literal["share", "points", "number"] = "share"
    line: float | None = None
    line_label: str = ""
    highest_first: bool = False


@dataclass(frozen=True)
class Tabulation:
    """The first cell of a row is its label. With `ends`, the terminal shows only so many rows from each end."""

    header: Sequence[str]
    rows: Sequence[Sequence[str | Cell]]
    chart: Chart | None = None
    ends: int = 0

    @property
    def columns_of_words(self) -> list[int]:
        return [n for n in range(len(self.header)) if all(isinstance(row[n], str) for row in self.rows)]


@dataclass(frozen=True)
class Paragraph:
    text: str
    tone: Literal["plain", "strong", "faint"] = "plain"


@dataclass(frozen=True)
class Listing:
    """Text to copy, such as a command, which is never wrapped."""

    caption: str
    text: str


Block = Tabulation | Paragraph | Listing


@dataclass(frozen=True)
class Section:
    """`data` has the keys that the section adds to the JSON. With no blocks, it shows only there."""

    title: str
    blocks: Sequence[Block]
    data: Mapping[str, object] = field(default_factory=dict)


@dataclass(frozen=True)
class Report:
    title: str
    introduction: Sequence[Paragraph]
    sections: Sequence[Section]
    notes: Sequence[Paragraph]
    data: Mapping[str, object]

    @property
    def shown(self) -> list[Section]:
        return [section for section in self.sections if section.blocks]

    def as_json(self) -> dict[str, object]:
        return {
            key: value
            for part in (self.data, *(s.data for s in self.sections))
            for key, value in part.items()
        }


def text_of(cell: str | Cell) -> str:
    return cell if isinstance(cell, str) else cell.text
