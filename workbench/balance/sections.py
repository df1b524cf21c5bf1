"""A report as plain data, which the terminal, HTML, JSON and CSV all render.

To report something new, build a `Section` and add it to a report's list. All text in it is only ever text.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

# A share and points both go from 0 to 1 in a cell. An axis shows them as 25% and +25.
Unit = Literal["share", "points", "number"]


@dataclass(frozen=True)
class Cell:
    """A number as it reads, and as charts and spreadsheets take it. A share goes from 0 to 1.

    With no value, it only puts another cell into words, and spreadsheets leave it out. Only a page shows a `link`.
    """

    text: str
    value: float | None = None
    low: float | None = None
    high: float | None = None
    link: str = field(default="", kw_only=True)


@dataclass(frozen=True)
class Verdict:
    """A judgement on its row. A `way` of 1 or -1 marks the row as high or low, and 0 as nothing special."""

    text: str
    way: int = 0


Row = Sequence[str | Cell | Verdict]


@dataclass(frozen=True)
class Chart:
    """Draws one column of a table beside its rows, as dots with their intervals.

    `line_label` names the dashed `line` or the shaded `band`, whose ends may be infinite.
    """

    column: int
    axis: str
    unit: Unit = "share"
    line: float | None = None
    line_label: str = ""
    highest_first: bool = False
    band: tuple[float, float] | None = None


@dataclass(frozen=True)
class Tabulation:
    """The first cell of a row is its label. `terms` has the meaning of each word in it that a reader may not know.

    With `ends`, only so many rows from each end and the marked ones are shown at first.
    """

    header: Sequence[str]
    rows: Sequence[Row]
    chart: Chart | None = None
    ends: int = 0
    terms: Mapping[str, str] = field(default_factory=dict)

    @property
    def columns_of_words(self) -> list[int]:
        return [n for n in range(len(self.header)) if not any(isinstance(row[n], Cell) for row in self.rows)]

    @property
    def chief_rows(self) -> Sequence[Row]:
        last = len(self.rows) - self.ends
        chief = [row for n, row in enumerate(self.rows) if not self.ends <= n < last or way_of(row)]
        return chief if self.ends and len(self.rows) - len(chief) > 1 else self.rows


@dataclass(frozen=True)
class Point:
    """With a `way` of 1 or -1 it is an outlier, high or low, and gets its label and its interval drawn."""

    label: str
    x: float
    y: Cell
    way: int = 0


@dataclass(frozen=True)
class Scatter:
    """`line` is straight, and given by its height where x is 0 and by its slope."""

    x_axis: str
    y_axis: str
    points: Sequence[Point]
    unit: Unit = "points"
    line: tuple[float, float] | None = None
    line_label: str = ""


@dataclass(frozen=True)
class Curve:
    """A value for each step of its chart. Their `low` and `high` make a band."""

    label: str
    values: Sequence[Cell]


@dataclass(frozen=True)
class Pin:
    """A link on a chart, which shows a letter or two. With no height, it stands above the chart."""

    sign: str
    title: str
    link: str
    x: float
    y: float | None = None


@dataclass(frozen=True)
class LineChart:
    """Up to three curves. `band` says what their bands hold, if they have any."""

    x_axis: str
    y_axis: str
    steps: Sequence[Cell]
    curves: Sequence[Curve]
    band: str
    x_unit: Unit = "share"
    unit: Unit = "share"
    line: float | None = None
    line_label: str = ""
    pins: Sequence[Pin] = ()

    @property
    def quarters(self) -> Tabulation:
        """What stands in for it where nothing can be drawn."""
        places = sorted({round(quarter * (len(self.steps) - 1) / 4) for quarter in range(5)})
        rows: list[Row] = [[curve.label, *(curve.values[place] for place in places)] for curve in self.curves]
        return Tabulation([self.x_axis.lower(), *(self.steps[place].text for place in places)], rows)


@dataclass(frozen=True)
class Paragraph:
    text: str
    tone: Literal["plain", "strong", "faint"] = "plain"


@dataclass(frozen=True)
class Listing:
    """Text to copy, such as a command, which is never wrapped."""

    caption: str
    text: str


@dataclass(frozen=True)
class Finding:
    """`size` is a few words, such as "+12 points". `commands` show it in a game, or try a remedy."""

    title: str
    size: Verdict
    evidence: str
    commands: Sequence[Listing] = ()
    link: str = ""


@dataclass(frozen=True)
class Ranking:
    """Findings, numbered in the order given. After the first `in_full`, only their titles are shown at first."""

    findings: Sequence[Finding]
    terms: Mapping[str, str] = field(default_factory=dict)
    in_full: int = 5


Block = Tabulation | Paragraph | Listing | Ranking | Scatter | LineChart


@dataclass(frozen=True)
class Section:
    """`data` has the keys that the section adds to the JSON. With no blocks, it shows only there."""

    title: str
    blocks: Sequence[Block]
    data: Mapping[str, object] = field(default_factory=dict)


@dataclass(frozen=True)
class Report:
    """The first section that is shown gives the answer. `introduction` says in a line or two what was played."""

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


def text_of(cell: str | Cell | Verdict) -> str:
    return cell if isinstance(cell, str) else cell.text


def marked_text(cell: str | Cell | Verdict) -> str:
    """An arrow marks what is high or low, so that colour is never the only sign."""
    return ("▼ ", "", "▲ ")[1 + way_of([cell])] + text_of(cell)


def way_of(row: Row) -> int:
    return next((cell.way for cell in row if isinstance(cell, Verdict)), 0)
