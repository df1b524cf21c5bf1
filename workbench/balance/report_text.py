"""A report in the terminal."""

from rulewright.workbench.balance.sections import Block, Listing, Paragraph, Report, Tabulation, text_of
from rulewright.workbench.console.page import INDENT, Page

STYLES = {"plain": "", "strong": "bold", "faint": "dim"}


def print_report(report: Report) -> None:
    page = Page()
    page.paragraph(report.title, style="bold")
    for paragraph in report.introduction:
        _print(paragraph, page, 0)
    for section in report.shown:
        page.heading(section.title)
        for place, block in enumerate(section.blocks):
            if place and isinstance(block, Tabulation):
                page.verbatim("")
            _print(block, page, INDENT)
    page.verbatim("")
    for paragraph in report.notes:
        _print(paragraph, page, 0)


def _print(block: Block, page: Page, indent: int) -> None:
    match block:
        case Paragraph(text, tone):
            page.paragraph(text, indent, STYLES[tone])
        case Listing(caption, text):
            page.paragraph(caption, indent)
            page.verbatim(text, indent + INDENT)
        case Tabulation(header, rows):
            lines = [list(map(text_of, row)) for row in rows]
            if block.ends and (between := len(lines) - 2 * block.ends) > 1:
                lines[block.ends : -block.ends] = [[f"({between:,} more)", *[""] * (len(header) - 1)]]
            page.table(header, lines, left=block.columns_of_words)
