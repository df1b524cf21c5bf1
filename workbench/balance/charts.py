"""Where a chart's marks go, in percentages of its width and height.

The page draws them at any size and sets their labels in its own type, so a narrow screen loses none and shrinks none.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from math import isfinite

from matplotlib.ticker import MaxNLocator
from rich.cells import cell_len

from rulewright.workbench.balance.sections import Cell, Curve, LineChart, Point, Scatter, Unit

MOST_GAPS = 5
MOST_LABELS = 12
# The height of a label and the width of a letter, as percentages of a chart on the narrowest screen.
LABEL_HEIGHT, LETTER_WIDTH = 6.0, 3.2


@dataclass(frozen=True)
class Scale:
    ticks: Sequence[float]
    unit: Unit

    def at(self, value: float) -> float:
        return round(100 * (value - self.ticks[0]) / (self.ticks[-1] - self.ticks[0]), 2)

    def span(self, low: float, high: float) -> tuple[float, float]:
        """The start and the length of the part of a range that is on the scale."""
        start, end = self.at(max(low, self.ticks[0])), self.at(min(high, self.ticks[-1]))
        return start, round(end - start, 2)

    def down(self, value: float) -> float:
        """For an upright axis, since a page is measured from its top."""
        return round(100 - self.at(value), 2)

    def label(self, tick: float) -> str:
        tick = round(tick, 9)
        if self.unit == "number":
            return f"{tick:z,g}"
        return f"{100 * tick:zg}%" if self.unit == "share" else f"{100 * tick:+g}" if tick else "0"


@dataclass(frozen=True)
class Label:
    """It starts at its point's `x` and runs towards the middle, at a height that is clear of the other labels."""

    point: Point
    x: float
    y: float

    @property
    def runs_right(self) -> bool:
        return self.x <= 50

    def overlaps(self, other: "Label") -> bool:
        (start, end), (other_start, other_end) = self._span, other._span
        return abs(self.y - other.y) < LABEL_HEIGHT and start <= other_end and other_start <= end

    @property
    def _span(self) -> tuple[float, float]:
        width = LETTER_WIDTH * (cell_len(self.point.label) + 2)
        return (self.x, self.x + width) if self.runs_right else (self.x - width, self.x)


def scale_of(cells: Iterable[object], unit: Unit, *more: float | None) -> Scale:
    """It holds every cell with its interval. A scale of shares starts at nothing."""
    ends = [end for cell in cells if isinstance(cell, Cell) for end in (cell.value, cell.low, cell.high)]
    values = [value for value in (*ends, *more, 0 if unit == "share" else None) if value is not None]
    values = list(filter(isfinite, values)) or [0]
    least, most = min(values), max(values)
    if least == most:
        least, most = (0, 1) if unit == "share" else (least - 1, most + 1)
    locator = MaxNLocator(MOST_GAPS, steps=[1, 2, 2.5, 5, 10], integer=unit == "number")
    return Scale([float(tick) for tick in locator.tick_values(least, most)], unit)


def scatter_scales(chart: Scatter) -> tuple[Scale, Scale]:
    xs = [point.x for point in chart.points]
    heights = [point.y if point.way else Cell("", point.y.value) for point in chart.points]
    return scale_of([], "number", *xs), scale_of(heights, chart.unit)


def line_scales(chart: LineChart) -> tuple[Scale, Scale]:
    values = [cell for curve in chart.curves for cell in curve.values]
    return scale_of(chart.steps, chart.x_unit), scale_of(values, chart.unit, chart.line)


def outlier_labels(chart: Scatter, x: Scale, y: Scale) -> list[Label]:
    """The farthest from the line are placed first, each as near to its point as there is room."""
    height, slope = chart.line or (0, 0)
    outliers = [point for point in chart.points if point.way]
    outliers.sort(key=lambda point: -abs((point.y.value or 0) - height - slope * point.x))
    placed: list[Label] = []
    for point in outliers[:MOST_LABELS]:
        tries = (Label(point, x.at(point.x), top) for top in _heights_around(y.down(point.y.value or 0)))
        placed += [label for label in tries if not any(map(label.overlaps, placed))][:1]
    return placed


def _heights_around(middle: float) -> Iterator[float]:
    for distance in range(100):
        yield from (height for height in (middle - distance, middle + distance) if 0 <= height <= 100)


def curve_outlines(curve: Curve, steps: Sequence[Cell], x: Scale, y: Scale) -> tuple[str, str]:
    """The corners of its line and of its band, as SVG lists them."""

    def corners(part: str) -> list[str]:
        heights = (
            (step.value or 0, getattr(cell, part)) for step, cell in zip(steps, curve.values, strict=True)
        )
        return [f"{x.at(step)},{y.down(height)}" for step, height in heights if height is not None]

    return " ".join(corners("value")), " ".join(corners("low") + corners("high")[::-1])
