"""Headings, paragraphs and tables that fit the terminal. What is given to it is only ever text."""

from collections.abc import Collection, Sequence

import click
from rich.cells import cell_len
from rich.console import Console, RenderableType
from rich.padding import Padding
from rich.table import Column, Table
from rich.text import Text

from rulewright.dsl.diagnostics import printable

INDENT = GAP = 2
NARROWEST = 40


class Page:
    def __init__(self) -> None:
        self._console = Console(highlight=False)
        self.width = self._console.width = max(self._console.width, NARROWEST)

    def heading(self, text: str) -> None:
        click.echo()
        self.paragraph(text, style="bold")

    def paragraph(self, text: str, indent: int = 0, style: str = "") -> None:
        self._print(Text(printable(text), style), indent)

    def verbatim(self, text: str, indent: int = INDENT) -> None:
        """Lines that are left unwrapped, so that they can be copied."""
        for line in printable(text).split("\n"):
            click.echo((" " * indent + line).rstrip())

    def table(
        self, header: Sequence[str], rows: Sequence[Sequence[str]], left: Collection[int] = (0,)
    ) -> None:
        """Columns go to the right unless they are in `left`. Those that do not fit go in a further table."""
        widths = [max(map(cell_len, column)) for column in zip(header, *rows, strict=True)]
        widths[0] = min(widths[0], self.width // 2)
        parts = [[0]]
        for column in range(1, len(header)):
            needed = INDENT + sum(widths[n] + GAP for n in parts[-1]) + widths[column]
            if needed > self.width and len(parts[-1]) > 1:
                parts.append([0])
            parts[-1].append(column)
        for part in parts:
            columns = (
                Column(justify="left" if n in left else "right", overflow="fold", width=widths[n])
                for n in part
            )
            grid = Table.grid(*columns, padding=(0, GAP))
            for row in filter(any, (header, *rows)):
                grid.add_row(*(Text(printable(row[n]), "dim" if row is header else "") for n in part))
            if part is not parts[0]:
                click.echo()
            self._print(grid, INDENT)

    def _print(self, what: RenderableType, indent: int) -> None:
        with self._console.capture() as captured:
            self._console.print(Padding(what, (0, 0, 0, indent), expand=False))
        click.echo("\n".join(line.rstrip() for line in captured.get().splitlines()))
