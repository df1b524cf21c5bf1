"""A report as an HTML, Markdown, JSON or CSV file. Each starts with a mark, and only a file with one is replaced."""

import csv
import io
import json
import os
from collections.abc import Iterator
from pathlib import Path
from typing import assert_never

from rulewright.dsl import CallError
from rulewright.dsl.diagnostics import either, printable
from rulewright.dsl.whole_files import write_whole
from rulewright.workbench.balance.report_markdown import markdown_of
from rulewright.workbench.balance.sections import (
    Block,
    Cell,
    LineChart,
    Listing,
    Paragraph,
    Ranking,
    Report,
    Scatter,
    Tabulation,
    text_of,
)

SIGNATURE = "rulewright report"
CSV_HEADER = "section", "row", "column", "value", "low", "high"
OPENINGS = {
    ".html": f'<!doctype html>\n<meta name="generator" content="{SIGNATURE}">',
    ".md": f"<!-- {SIGNATURE} -->",
    ".json": f'{{\n  "type": "{SIGNATURE}",',
    # The byte-order mark tells Excel that the file is UTF-8.
    ".csv": f"\ufeff{','.join(CSV_HEADER)}\r\n,type,,{SIGNATURE},",
}
FORMULA_STARTS = "=", "+", "-", "@"

Line = tuple[str, str, str | float | None, float | None, float | None]


def check_destination(path: Path) -> None:
    opening = OPENINGS.get(path.suffix.lower(), "").encode()
    if not opening:
        raise CallError(f"The name of a report ends in {either(OPENINGS)}, unlike {path}.")
    try:
        check_folder_of(path)
        if path.is_symlink() or (path.exists() and not _opens_with(path, opening)):
            raise CallError(f"{path} is not a report, so it will not be overwritten. Choose another name.")
    except OSError as error:
        raise CallError(f"Cannot write {path}: {error.strerror}.") from error


def check_folder_of(path: Path) -> None:
    if not os.path.isdir(path.parent):
        raise CallError(f"Cannot write {path}: there is no folder {path.parent}.")


def _opens_with(path: Path, opening: bytes) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(len(opening)) == opening


def write_report(report: Report, path: Path) -> None:
    text = {".html": _html, ".md": _markdown, ".json": _json, ".csv": _csv}[path.suffix.lower()](report)
    check_destination(path)
    try:
        write_whole(path, text.encode(errors="replace"))
    except OSError as error:
        raise CallError(f"Cannot write {path}: {error.strerror}.") from error


def _json(report: Report) -> str:
    return json.dumps({"type": SIGNATURE, **report.as_json()}, indent=2) + "\n"


def _html(report: Report) -> str:
    # Imported late, since it takes longer to load than a small run takes to play.
    from rulewright.workbench.balance.report_page import page_of

    return page_of(report, SIGNATURE)


def _markdown(report: Report) -> str:
    return f"{OPENINGS['.md']}\n\n{markdown_of(report)}"


def _csv(report: Report) -> str:
    """One line for each number, which suits a pivot table."""
    parts = [(section.title, section.blocks) for section in report.shown]
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerows([CSV_HEADER, ("", "type", "", SIGNATURE, "", "")])
    for title, blocks in ((report.title, report.introduction), *parts, ("Notes", report.notes)):
        writer.writerows(map(_inert, (title, *line)) for block in blocks for line in _lines(block))
    return "\ufeff" + text.getvalue()


def _lines(block: Block) -> Iterator[Line]:
    match block:
        case Paragraph(text):
            yield "", "", text, None, None
        case Listing(caption, text):
            yield caption, "", text, None, None
        case Tabulation(header, rows):
            for label, *cells in rows:
                for title, cell in zip(header[1:], cells, strict=True):
                    if isinstance(cell, Cell) and cell.value is not None:
                        yield text_of(label), title, cell.value, cell.low, cell.high
                    elif not isinstance(cell, Cell) and text_of(cell):
                        yield text_of(label), title, text_of(cell), None, None
        case Ranking(findings):
            for found in findings:
                told = {"size": found.size.text, "evidence": found.evidence}
                for column, text in (*told.items(), *((c.caption, c.text) for c in found.commands)):
                    yield found.title, column, text, None, None
        case Scatter(x_axis, y_axis, points):
            for point in points:
                yield point.label, x_axis, point.x, None, None
                yield point.label, y_axis, point.y.value, point.y.low, point.y.high
        case LineChart(steps=steps, curves=curves):
            for curve in curves:
                for step, cell in zip(steps, curve.values, strict=True):
                    yield curve.label, step.text, cell.value, cell.low, cell.high
        case _:
            assert_never(block)


def _inert(value: str | float | None) -> str | float | None:
    """A spreadsheet would run text that looks like a formula."""
    if not isinstance(value, str):
        return value
    return "'" * value.lstrip().startswith(FORMULA_STARTS) + printable(value)
