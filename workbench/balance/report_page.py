"""A report as one HTML page, from the templates in `page/`."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from rich.cells import cell_len

from rulewright.dsl.diagnostics import printable
from rulewright.workbench.balance import charts
from rulewright.workbench.balance.sections import Cell, Report, Row, Tabulation, marked_text, way_of

# For each size of screen: its width in pixels, and the letters that fit in a table on a narrower one.
SCREENS = {"phone": (640, 38), "tablet": (1000, 68), "desktop": (100_000, 112)}
# The letters' worth of room that a column's padding takes, that a chart takes, and the least and most for a label.
PADDING, CHART, LABEL = 2, 26, (8, 16)


def page_of(report: Report, signature: str) -> str:
    explained: set[tuple[str, str]] = set()

    def is_new(terms: Mapping[str, str]) -> bool:
        before = len(explained)
        explained.update(terms.items())
        return len(explained) > before

    templates = Environment(
        loader=FileSystemLoader(Path(__file__).with_name("page")),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
        undefined=StrictUndefined,
    )
    templates.globals.update(
        charts=charts,
        screens=SCREENS,
        kind_of=lambda part: type(part).__name__,
        marked_text=marked_text,
        tone_of=lambda way: ("low", "", "high")[1 + way],
        way_of=way_of,
        too_wide_for=_too_wide_for,
        in_order=_in_order,
        is_new=is_new,
    )
    return printable(templates.get_template("report.html").render(report=report, signature=signature))


def _too_wide_for(table: Tabulation) -> list[str]:
    """On these screens each row is set as a few lines, so that none of it is out of sight."""
    widths = [
        max(map(cell_len, [*title.split(), *(marked_text(row[column]) for row in table.rows), ""]))
        for column, title in enumerate(table.header)
    ]
    widths[0] = min(max(widths[0], LABEL[0]), LABEL[1])
    needed = sum(width + PADDING for width in widths) + CHART * bool(table.chart)
    return [screen for screen, (_, letters) in SCREENS.items() if needed > letters]


def _in_order(table: Tabulation, rows: Sequence[Row]) -> Sequence[Row]:
    if not (chart := table.chart) or not chart.highest_first:
        return rows
    return sorted(rows, key=lambda row: -(c.value or 0) if isinstance(c := row[chart.column], Cell) else 0)
