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
# Any wider, and the eye loses the line between a name and its place.
WIDEST_ENTRY = 100
TREE_GOES_ON = str.maketrans("├└─", "│  ")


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

    def entry(self, text: str, place: str, lead: str = "  ", style: str = "") -> None:
        """Text with its place at the right edge. `lead` may draw a tree."""
        room = min(self.width, WIDEST_ENTRY) - cell_len(lead)
        hanging = lead.translate(TREE_GOES_ON)
        lines = [line.plain.rstrip() for line in Text(printable(text)).wrap(self._console, room - INDENT)]
        lines[1:] = [" " * INDENT * bool(place) + line for line in lines[1:]]
        place = printable(place)
        if place and cell_len(lines[-1]) + GAP + cell_len(place) > room:
            lines.append("")
        for number, line in enumerate(lines, 1):
            shown = (lead if number == 1 else hanging) + click.style(
                line, dim=style == "dim", bold=style == "bold"
            )
            if place and number == len(lines):
                shown += " " * (room - cell_len(line) - cell_len(place)) + click.style(place, fg="cyan")
            click.echo(shown)

    def table(
        self, header: Sequence[str], rows: Sequence[Sequence[str]], left: Collection[int] = (0,)
    ) -> None:
        """Columns go to the right unless they are in `left`. Those that do not fit go in a further table."""
        header, *rows = ([printable(cell) for cell in row] for row in (header, *rows))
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
                grid.add_row(*(Text(row[n], "dim" if row is header else "") for n in part))
            if part is not parts[0]:
                click.echo()
            self._print(grid, INDENT)

    def _print(self, what: RenderableType, indent: int) -> None:
        with self._console.capture() as captured:
            self._console.print(Padding(what, (0, 0, 0, indent), expand=False))
        click.echo("\n".join(line.rstrip() for line in captured.get().splitlines()))
