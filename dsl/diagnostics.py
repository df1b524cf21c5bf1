"""The one type of fault that every stage reports, and how it reads."""

import re
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from pathlib import Path
from typing import Literal, TypeVar

from rulewright.dsl.phrases import in_a_row
from rulewright.dsl.source import Cell, SourceFile, Span

Reading = TypeVar("Reading")

CONTROL_CHARACTERS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
MOST_NAMES_LISTED = 8
MOST_NOTES_SHOWN = 4
MOST_NAMES_COMPARED = 100_000
WIDEST_EXCERPT = 160
PLAY_WITH_ONE = "Play with only one of them, or make them agree."
# What designers know from elsewhere, and the word for it here.
SYNONYMS = {
    **dict.fromkeys(("int", "integer"), "number"),
    **dict.fromkeys(("bool", "boolean"), "yes/no"),
    **dict.fromkeys(("len", "length", "size"), "count"),
    **dict.fromkeys(("string", "description"), "text"),
    **dict.fromkeys(("count", "quantity", "qty"), "copies"),
    **dict.fromkeys(("all", "public"), "everyone"),
    "title": "name",
}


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
    severity: Literal["error", "warning", "note"] = "error"
    # Diagnostics with the same cause are echoes of one mistake, and are shown as one.
    cause: Hashable = field(default=None, compare=False, repr=False)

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
        for note in self.notes[:MOST_NOTES_SHOWN]:
            lines += [f"  {note.message}", *_excerpt(note.span)]
        if more := len(self.notes[MOST_NOTES_SHOWN:]):
            lines.append(f"  And {more:,} more, which `--format json` lists.")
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


class CallError(ValueError):
    """The caller asked for something that is not there or not allowed. The game is not at fault."""


@contextmanager
def writing_to(path: Path) -> Iterator[None]:
    """Inside, whatever the system refuses is a CallError that names the path."""
    try:
        yield
    except OSError as error:
        raise CallError(f"Cannot write {path}: {error.strerror}.") from error


class Faults:
    """Collects diagnostics, so that checking goes on after an error."""

    def __init__(self) -> None:
        self.found: list[Diagnostic] = []
        self.names_compared = 0
        self.is_trial = False

    def add(
        self, code: str, span: Span, message: str, hint: str = "", *notes: Note, cause: Hashable = None
    ) -> None:
        self.found.append(Diagnostic(code, message, span, hint, notes, cause=cause))

    def unknown(self, span: Span, what: str, known: Iterable[str], name: str = "") -> None:
        name = name or span.text
        message = f"There is no {what} called `{name}`."
        self.add("unknown-name", span, message, self.suggest(name, known), cause=message)

    def suggest(self, name: str, known: Iterable[str]) -> str:
        """Stops in the end, or thousands of faults among thousands of cards would take minutes."""
        if self.is_trial or self.names_compared > MOST_NAMES_COMPARED:
            return ""
        names = list(known)
        self.names_compared += len(names)
        return suggest(name, names)

    def repeated(self, span: Span, earlier: Span, name: str, hint: str = "Rename one of them.") -> None:
        # All the cards of a series share one place.
        other, places = Note(earlier, "The other one:"), (str(span), str(earlier))
        self.add("duplicate", span, f"`{name}` is here twice.", hint, other, cause=places)

    @contextmanager
    def set_aside(self) -> Iterator[list[Diagnostic]]:
        """Collects the faults inside apart from the rest."""
        kept, self.found = self.found, []
        try:
            yield self.found
        finally:
            self.found = kept

    @contextmanager
    def trial(self) -> Iterator[list[Diagnostic]]:
        """As `set_aside`, for faults that will never be shown, and so are worth no suggestions."""
        kept = self.found, self.is_trial
        self.found, self.is_trial = [], True
        try:
            yield self.found
        finally:
            self.found, self.is_trial = kept

    def raise_any(self) -> None:
        if self.found:
            raise ContentError(_without_echoes(self.found))


def read_once(file: SourceFile, what: str, read: Callable[[Faults], Reading], faults: Faults) -> Reading:
    """What `read` makes of the file, which is kept with it. Its faults are reported every time."""
    if what not in file.readings:
        own = Faults()
        file.readings[what] = read(own), own.found
    reading: Reading = file.readings[what][0]
    faults.found += file.readings[what][1]
    return reading


def _without_echoes(found: list[Diagnostic]) -> list[Diagnostic]:
    """One diagnostic for each mistake, in order of place."""
    # A named effect is checked alone and at each use. If it is wrong alone, no use is to blame.
    distinct: dict[tuple[str, tuple[str | int, ...], int, int, str], Diagnostic] = {}
    for fault in sorted(found, key=lambda fault: len(fault.notes)):
        distinct.setdefault((*fault.span.order, fault.message), fault)
    # What YAML misread on a line makes the rest of that line seem wrong too.
    misread = {key[:3] for key, fault in distinct.items() if fault.code == "yaml"}
    causes: dict[Hashable, list[Diagnostic]] = {}
    for key, fault in sorted(distinct.items()):
        if fault.code == "yaml":
            causes.setdefault(key[:3], [fault])
        elif key[:3] not in misread:
            causes.setdefault(fault.cause or key, []).append(fault)
    return [_with_echoes(first, echoes) for first, *echoes in causes.values()]


def _with_echoes(first: Diagnostic, echoes: list[Diagnostic]) -> Diagnostic:
    elsewhere = (Note(echo.span, "Also here:") for echo in echoes if str(echo.span) != str(first.span))
    return replace(first, notes=(*first.notes, *elsewhere))


def closest(name: str, known: Iterable[str]) -> str:
    """The known name that was most likely meant, if any."""
    names = {other.lower(): other for other in sorted(known)}
    name = name.lower()
    if name not in names and SYNONYMS.get(name) in names:
        return names[SYNONYMS[name]]
    # One slip is a larger share of a short word.
    close = get_close_matches(name, names, n=1, cutoff=0.7 if len(name) > 3 else 0.6)
    return names[close[0]] if close else ""


def suggest(name: str, known: Iterable[str]) -> str:
    """A did-you-mean, or failing that a short list of what would do."""
    names = sorted(set(known))
    if close := closest(name, names):
        return f"Did you mean `{close}`?"
    return f"Use {either(names)}." if 0 < len(names) <= MOST_NAMES_LISTED else ""


def either(names: Iterable[object], word: str = "or") -> str:
    return in_a_row((f"`{name}`" for name in names), word)


def printable(text: str) -> str:
    """Designers' text with nothing left in it that a terminal would obey."""
    return CONTROL_CHARACTERS.sub("\ufffd", text)


def _place(span: Span) -> dict[str, object]:
    if isinstance(cell := span.file, Cell):
        line = cell.row if cell.sheet else span.line
        return {
            "file": cell.path,
            "line": line,
            "column": cell.column,
            "sheet": cell.sheet,
            "cell": cell.name,
        }
    return {"file": span.file.path, "line": span.line, "column": span.column}


def _excerpt(span: Span) -> list[str]:
    skipped = max(0, span.column - WIDEST_EXCERPT + 20)
    line = span.file.line(span.line).replace("\t", " ")[skipped : skipped + WIDEST_EXCERPT]
    indent = span.column - 1 - skipped
    label = span.file.name if isinstance(span.file, Cell) else str(span.line)
    gutter = " " * len(label)
    return [
        f"  {gutter} ┌─ {span}",
        f"  {label} │ {line}",
        f"  {gutter} │ {' ' * indent}{'^' * max(1, min(span.width, len(line) - indent))}",
    ]
