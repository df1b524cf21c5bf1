"""A column of a table, drawn as points with their intervals, in SVG."""

import io
import textwrap
import warnings

import matplotlib
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, MaxNLocator

from rulewright.dsl.diagnostics import printable
from rulewright.workbench.balance.sections import Cell, Chart, Tabulation, text_of

MOST_ROWS = 40
LONGEST_LABEL = 34
INK, FAINT, GRID, ABOVE, BELOW = "#22303c", "#66727e", "#e4e8ec", "#1668b3", "#c2560c"
TICKS = {
    "share": lambda value, _: f"{100 * value:zg}%",
    "points": lambda value, _: f"{100 * value:+g}" if round(value, 9) else "0",
    "number": lambda value, _: f"{value:z,g}",
}


def chart_svg(table: Tabulation, chart: Chart, salt: str) -> str:
    """`salt` keeps the ids of one page's charts apart. There is no chart if the column has no numbers."""
    cells = ((text_of(row[0]), row[chart.column]) for row in table.rows)
    rows = [(label, c) for label, c in cells if isinstance(c, Cell) and c.value is not None]
    if not rows:
        return ""
    # Labels stay as text, which the browser draws in its own fonts, and `$` in a name starts no formula.
    style = {"svg.fonttype": "none", "svg.hashsalt": salt, "text.parse_math": False, "font.size": 10}
    with matplotlib.rc_context(style), warnings.catch_warnings():  # type: ignore[arg-type, unused-ignore]
        warnings.filterwarnings("ignore", "Glyph .* missing")
        svg = io.StringIO()
        _drawn(rows, chart).savefig(
            svg, format="svg", metadata=dict.fromkeys(("Creator", "Date", "Format", "Type"))
        )
    return "<svg" + svg.getvalue().partition("<svg")[2]


def _drawn(rows: list[tuple[str, Cell]], chart: Chart) -> Figure:
    cut = f" (the first {MOST_ROWS} rows)" * (len(rows) > MOST_ROWS)
    if chart.highest_first:
        rows = sorted(rows, key=lambda row: -(row[1].value or 0))
    rows = rows[:MOST_ROWS]
    figure = Figure(figsize=(8, 0.75 + 0.28 * len(rows)), layout="constrained")
    axes = figure.subplots()
    for place, (_, cell) in enumerate(rows):
        colour = _colour(cell, chart.line)
        if cell.low is not None and cell.high is not None:
            axes.plot([cell.low, cell.high], [place, place], color=colour, linewidth=3, alpha=0.45)
        axes.plot(cell.value or 0, place, "o", color=colour, clip_on=False)
    if chart.line is not None:
        axes.axvline(chart.line, color=FAINT, linestyle="--", linewidth=1)
    elif chart.unit == "share":
        axes.set_xlim(left=0)
    labels = [
        textwrap.fill(printable(label), LONGEST_LABEL, max_lines=1, placeholder="…") for label, _ in rows
    ]
    axes.set_yticks(range(len(rows)), labels, color=INK)
    axes.set_ylim(len(rows) - 0.5, -0.5)
    dashes = f". Dashed line: {chart.line_label}" if chart.line_label else ""
    axes.set_xlabel(printable(chart.axis + cut + dashes), color=FAINT)
    axes.xaxis.set_major_locator(MaxNLocator(7, steps=[1, 2, 5, 10]))
    axes.xaxis.set_major_formatter(FuncFormatter(TICKS[chart.unit]))
    axes.tick_params(length=0)
    axes.grid(color=GRID)
    axes.spines[:].set_visible(False)
    return figure


def _colour(cell: Cell, line: float | None) -> str:
    if line is None or cell.low is None or cell.high is None:
        return INK
    return ABOVE if cell.low > line else BELOW if cell.high < line else FAINT
