"""Diagnostics for other programs: GitHub's workflow commands, and SARIF 2.1.0."""

from collections.abc import Sequence
from pathlib import Path
from urllib.parse import quote

from ruamel.yaml import YAML

from rulewright.dsl import Diagnostic
from rulewright.dsl.diagnostics import printable
from rulewright.dsl.source import Cell, Span

SARIF_SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
IN_A_MESSAGE = {"%": "%25", "\r": "%0D", "\n": "%0A"}
IN_A_PROPERTY = IN_A_MESSAGE | {":": "%3A", ",": "%2C"}


def _end_column(span: Span) -> int:
    """Just past the span, or past its first line. As in the terminal, only that line is marked."""
    rest_of_line = len(span.file.line(span.line)) - span.column + 1
    return span.column + max(1, min(span.width, rest_of_line))


def region(span: Span) -> tuple[int, int, int]:
    """The line, the first column and the column just past the end. A cell has at most a line in its file."""
    if isinstance(span.file, Cell):
        return 1 if span.file.sheet else span.line, 1, 2
    return span.line, span.column, _end_column(span)


def with_hint(diagnostic: Diagnostic) -> str:
    cell = f"{diagnostic.span}: " if isinstance(diagnostic.span.file, Cell) else ""
    return f"{cell}{diagnostic.message}\n{diagnostic.hint}".strip()


def github_annotation(diagnostic: Diagnostic) -> str:
    span = diagnostic.span
    line, start, end = region(span)
    properties = {
        "file": Path(span.file.path).as_posix(),
        "line": line,
        "col": start,
        "endColumn": end - 1,
        "title": diagnostic.code,
    }
    listed = ",".join(f"{key}={_escaped(str(value), IN_A_PROPERTY)}" for key, value in properties.items())
    message = "\n".join(
        [with_hint(diagnostic), *(f"{note.message} {note.span}" for note in diagnostic.notes)]
    )
    level = "notice" if diagnostic.severity == "note" else diagnostic.severity
    return f"::{level} {listed}::{_escaped(message, IN_A_MESSAGE)}"


def _escaped(text: str, escapes: dict[str, str]) -> str:
    return printable(text.translate(str.maketrans(escapes)))


def sarif_log(diagnostics: Sequence[Diagnostic]) -> dict[str, object]:
    codes = sorted({diagnostic.code for diagnostic in diagnostics})
    results = [
        {
            "ruleId": found.code,
            "ruleIndex": codes.index(found.code),
            "level": found.severity,
            "message": {"text": with_hint(found)},
            "locations": [_location(found.span)],
            "relatedLocations": [
                {"id": number, **_location(note.span), "message": {"text": note.message}}
                for number, note in enumerate(found.notes)
            ],
        }
        for found in diagnostics
    ]
    from importlib.metadata import version  # Slow to load, and needed only here.

    driver = {
        "name": "Rulewright",
        "version": version("rulewright"),
        "rules": _rules(codes),
    }
    run = {"tool": {"driver": driver}, "columnKind": "unicodeCodePoints", "results": results}
    return {"$schema": SARIF_SCHEMA, "version": "2.1.0", "runs": [run]}


def _rules(codes: Sequence[str]) -> list[dict[str, object]]:
    """GitHub requires both descriptions and the help."""
    described = YAML(typ="safe").load(Path(__file__).with_name("codes.yaml"))
    rules: list[dict[str, object]] = []
    for code in codes:
        meaning, remedy = described.get(code, (f"Rulewright reports `{code}`.", "The message says why."))
        rules.append(
            {
                "id": code,
                "shortDescription": {"text": meaning},
                "fullDescription": {"text": f"{meaning} {remedy}"},
                "help": {"text": f"{remedy} Run `rulewright check` on the game to see the place and a hint."},
            }
        )
    return rules


def _location(span: Span) -> dict[str, object]:
    path = Path(span.file.path)
    uri = path.as_uri() if path.is_absolute() else quote(path.as_posix(), errors="surrogateescape")
    place = dict(zip(("startLine", "startColumn", "endColumn"), region(span), strict=True))
    return {"physicalLocation": {"artifactLocation": {"uri": uri}, "region": place}}
