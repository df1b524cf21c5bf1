"""A report in the terminal."""

from collections.abc import Mapping
from typing import assert_never

from rulewright.workbench.balance.sections import (
    Block,
    LineChart,
    Listing,
    Paragraph,
    Ranking,
    Report,
    Scatter,
    Tabulation,
    marked_text,
)
from rulewright.workbench.console.page import INDENT, Page

STYLES = {"plain": "", "strong": "bold", "faint": "dim"}


def print_report(report: Report) -> None:
    page, explained = Page(), dict[str, str]()
    page.paragraph(report.title, style="bold")
    for paragraph in report.introduction:
        _print(paragraph, page, 0)
    for section in report.shown:
        page.heading(section.title)
        for place, block in enumerate(section.blocks):
            if place and not isinstance(block, Paragraph | Listing | Scatter):
                page.verbatim("")
            _print(block, page, INDENT)
            if isinstance(block, Tabulation | Ranking):
                _explain({t: said for t, said in block.terms.items() if explained.get(t) != said}, page)
                explained |= block.terms
    page.verbatim("")
    for paragraph in report.notes:
        _print(paragraph, page, 0)


def _explain(terms: Mapping[str, str], page: Page) -> None:
    for term, meaning in terms.items():
        page.paragraph(f"“{term}”: {meaning}", INDENT, "dim")


def _print(block: Block, page: Page, indent: int) -> None:
    match block:
        case Paragraph(text, tone):
            page.paragraph(text, indent, STYLES[tone])
        case Listing(caption, text):
            page.paragraph(caption, indent)
            page.verbatim(text, indent + INDENT)
        case Tabulation(header, rows):
            lines = [list(map(marked_text, row)) for row in block.chief_rows]
            if left_out := len(rows) - len(lines):
                lines.append([f"({left_out:,} between)", *[""] * (len(header) - 1)])
            page.table(header, lines, left=block.columns_of_words)
        case Ranking(findings):
            for rank, found in enumerate(findings, 1):
                page.paragraph(f"{rank}. {found.title}", indent, "bold" * (rank <= block.in_full))
                if rank > block.in_full:
                    continue
                parts: list[Block] = [Paragraph(found.evidence), *found.commands]
                for part in parts:
                    _print(part, page, indent + len(f"{rank}. "))
                page.verbatim("")
            if len(findings) > block.in_full:
                page.paragraph("For the evidence on all of them, add --report review.html.", indent, "dim")
        case Scatter():
            pass  # The table before it has the same figures.
        case LineChart():
            page.paragraph(f"{block.y_axis}:", indent)
            _print(block.quarters, page, indent)
        case _:
            assert_never(block)
