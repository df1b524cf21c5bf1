"""The one type of fault that every stage reports, and how it reads."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Literal

from rulewright.dsl.source import Span

CONTROL_CHARACTERS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
MOST_NAMES_LISTED = 8
WIDEST_EXCERPT = 160


@dataclass(frozen=True)
class Note:
    span: Span
    message: str


@dataclass(frozen=True)
class Diagnostic:
    code: str
    message: str
    span: Span
    hint: str = ""
    notes: tuple[Note, ...] = ()
    severity: Literal["error", "warning"] = "error"

    def as_json(self) -> dict[str, object]:
        return {
            **_place(self.span),
            "severity": self.severity,
            "code": self.code,
            "message": self.message,
            "hint": self.hint,
            "notes": [{**_place(note.span), "message": note.message} for note in self.notes],
        }

    def __str__(self) -> str:
        lines = [f"{self.severity}[{self.code}]: {self.message}", *_excerpt(self.span)]
        for note in self.notes:
            lines += [f"  {note.message}", *_excerpt(note.span)]
        if self.hint:
            lines.append("  Hint: " + self.hint.replace("\n", "\n  "))
        return printable("\n".join(lines))


class ContentError(Exception):
    """A game's files are at fault, whether that shows on loading or in play."""

    def __init__(self, diagnostics: Iterable[Diagnostic]) -> None:
        self.diagnostics = tuple(diagnostics)
        super().__init__(self.diagnostics)

    def __str__(self) -> str:
        return "\n\n".join(map(str, self.diagnostics))


class Faults:
    """Collects diagnostics, so that checking goes on after an error."""

    def __init__(self) -> None:
        self.found: list[Diagnostic] = []

    def add(self, code: str, span: Span, message: str, hint: str = "", *notes: Note) -> None:
        self.found.append(Diagnostic(code, message, span, hint, notes))

    def unknown(self, span: Span, what: str, known: Iterable[str], name: str = "") -> None:
        name = name or span.text
        self.add("unknown-name", span, f"There is no {what} called `{name}`.", suggest(name, known))

    def repeated(self, span: Span, earlier: Span, name: str, hint: str = "Rename one of them.") -> None:
        self.add("duplicate", span, f"`{name}` is here twice.", hint, Note(earlier, "The other one:"))

    @contextmanager
    def set_aside(self) -> Iterator[list[Diagnostic]]:
        """Collects the faults of a trial apart from the rest."""
        kept, self.found = self.found, []
        try:
            yield self.found
        finally:
            self.found = kept

    def raise_any(self) -> None:
        # A named effect is checked at each use, so one mistake in it can be found many times.
        distinct = {(d.span.file.path, d.span.line, d.span.column, d.message): d for d in self.found}
        if distinct:
            raise ContentError(distinct[key] for key in sorted(distinct))


def suggest(name: str, known: Iterable[str]) -> str:
    """A did-you-mean, or failing that a short list of what would do."""
    names = sorted(set(known))
    if close := get_close_matches(name.lower(), names, n=1):
        return f"Did you mean `{close[0]}`?"
    return f"Use {either(names)}." if 0 < len(names) <= MOST_NAMES_LISTED else ""


def either(names: Iterable[object]) -> str:
    *most, last = [f"`{name}`" for name in names]
    return f"{', '.join(most)} or {last}" if most else last


def printable(text: str) -> str:
    """Designers' text with nothing left in it that a terminal would obey."""
    return CONTROL_CHARACTERS.sub("\ufffd", text)


def _place(span: Span) -> dict[str, object]:
    return {"file": span.file.path, "line": span.line, "column": span.column}


def _excerpt(span: Span) -> list[str]:
    skipped = max(0, span.column - WIDEST_EXCERPT + 20)
    line = span.file.line(span.line).replace("\t", " ")[skipped : skipped + WIDEST_EXCERPT]
    indent = span.column - 1 - skipped
    gutter = " " * len(str(span.line))
    return [
        f"  {gutter} ┌─ {span}",
        f"  {span.line} │ {line}",
        f"  {gutter} │ {' ' * indent}{'^' * max(1, min(span.width, len(line) - indent))}",
    ]
