"""Writes to the terminal and reads from it. Text is only ever text: no markup or control code is obeyed."""

import re
import sys
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress

from rich.console import Console
from rich.text import Text

from rulewright.dsl.diagnostics import printable

COLOURS = {"green": "green", "red": "red", "blue": "blue", "yellow": "yellow", "purple": "magenta"}
COLOUR_WORD = re.compile(rf"\b({'|'.join(COLOURS)})\b", re.IGNORECASE)
WIPE_WITH_SCROLLBACK = "\x1b[H\x1b[2J\x1b[3J"
NARROWEST_TEXT = 20


def words(text: str, style: str = "") -> Text:
    """One paragraph, with the names of colours in those colours."""
    shown = Text(printable(" ".join(text.split())), style)
    for found in COLOUR_WORD.finditer(shown.plain):
        shown.stylize(COLOURS.get(found[0].lower(), ""), *found.span())
    return shown


class Screen:
    def __init__(self) -> None:
        self.console = Console(markup=False, emoji=False, highlight=False)
        self.lines_shown = 0
        self._forget_typing: Callable[[], None] = lambda: None
        if sys.stdin.isatty():
            with suppress(ImportError):
                import readline  # Importing it gives `input` line editing and history.

                self._forget_typing = readline.clear_history

    @property
    def width(self) -> int:
        return self.console.width

    @property
    def height(self) -> int:
        return self.console.height

    def hanging(self, lead: Text | str, body: Text, indent: int | None = None) -> list[Text]:
        """The lead and then the body, wrapped to the screen. Later lines start under the body, or at `indent`."""
        lead = Text(lead) if isinstance(lead, str) else lead
        indent = min(lead.cell_len if indent is None else indent, max(0, self.width - NARROWEST_TEXT))
        whole = Text.assemble(lead, body)
        if whole.cell_len <= self.width and whole.plain.isprintable():
            return [whole]
        first = whole.wrap(self.console, self.width)[0]
        rest = whole[len(first.plain.rstrip()) :]
        rest = rest[len(rest) - len(rest.plain.lstrip()) :]
        later = rest.wrap(self.console, self.width - indent) if rest else ()
        return [first, *(Text.assemble(" " * indent, line) for line in later)]

    def described(self, entries: Sequence[tuple[Text, str]]) -> list[Text]:
        """Names with their texts in a column. A text too long for one line breaks at its semicolons first."""
        fitting = (name.cell_len for name, text in entries if text and name.cell_len <= self.width * 2 // 5)
        column = max(fitting, default=6) + 2
        lines = []
        for name, text in entries:
            clauses = [words(text)] if text else []
            if clauses and column + clauses[0].cell_len > self.width:
                clauses = [words(clause) for clause in re.split(r"(?<=;)\s", text)]
            if clauses and name.cell_len < column:
                lines += self.hanging(Text.assemble(name, " " * (column - name.cell_len)), clauses.pop(0))
            else:
                lines += self.hanging("", name, column)
            lines += [line for clause in clauses for line in self.hanging(" " * column, clause)]
        return lines

    def show(self, lines: Iterable[Text]) -> None:
        for line in lines:
            line.rstrip()
            self.lines_shown += 1
            self.console.print(line, soft_wrap=True)

    def say(self, text: str = "", style: str = "") -> None:
        self.show(self.hanging("", words(text, style)))

    def verbatim(self, text: str) -> None:
        """For what may be copied, such as a command, which a line break would spoil."""
        self.show([Text(printable(text))])

    def story(self, log: Iterable[str]) -> list[Text]:
        if not self.console.is_terminal:
            return [words(line) for line in log]
        return [row for line in log for row in self.hanging("", words(line), 4)]

    def ask(self, prompt: str) -> str:
        """Raises EOFError at the end of input."""
        typed = input(printable(prompt))
        if not sys.stdin.isatty():
            self.verbatim(typed)
        return typed.strip()

    def confirm(self, question: str, *, default: bool) -> bool:
        while True:
            typed = self.ask(f"{question} [{'Y/n' if default else 'y/N'}] ").lower()
            if typed in ("", "y", "yes", "n", "no"):
                return typed.startswith("y") if typed else default

    def clear(self) -> None:
        """Leaves nothing to scroll back to, and nothing for the up arrow to recall."""
        self._forget_typing()
        can_wipe = self.console.is_terminal and not self.console.is_dumb_terminal
        self.console.file.write(WIPE_WITH_SCROLLBACK if can_wipe else "\n" * self.height)
        self.console.file.flush()
