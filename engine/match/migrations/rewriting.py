"""Changes rules text wherever it is written: in a rules file, a YAML value or a spreadsheet's cell."""

import csv
import io
import json
import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import wraps

from rulewright.dsl.diagnostics import Faults
from rulewright.dsl.loading import check_as_far_as_possible, read_content
from rulewright.dsl.model.game import CheckedGame
from rulewright.dsl.reading.sheets.grid import is_sheet_file, read_sheets
from rulewright.dsl.source import Cell, GameFiles, Passage, SourceFile, Span

BLOCK_HEADER = re.compile(r"(?<=\s)[|>][-+0-9]* *(#.*)?\n\Z")


@dataclass(frozen=True)
class TextChange:
    """Puts the text in place of the span, which is empty for an insertion. Spans must not overlap."""

    span: Span
    text: str


def before(span: Span, text: str) -> TextChange:
    return TextChange(span.part(0, 0), text)


def after(span: Span, text: str) -> TextChange:
    return TextChange(Span(span.passage, span.end, span.end), text)


def indent_of(span: Span) -> str:
    """All that comes before the span on its line."""
    text = span.passage.text
    return text[text.rfind("\n", 0, span.start) + 1 : span.start]


def rewriting(find: Callable[[CheckedGame], Iterable[TextChange]]) -> Callable[[GameFiles], GameFiles]:
    """Makes a migration of a function that finds what to rewrite. The game may have faults by today's checks."""

    @wraps(find)
    def migration(files: GameFiles) -> GameFiles:
        game, _ = check_as_far_as_possible(read_content(files))
        return rewritten(files, find(game))

    return migration


def rewritten(files: GameFiles, rewrites: Iterable[TextChange]) -> GameFiles:
    """A rewrite that comes twice, as from two uses of a named effect, is made once."""
    passages: dict[object, tuple[Passage, list[TextChange]]] = {}
    for rewrite in rewrites:
        passage = rewrite.span.passage
        passages.setdefault(passage.whole().order, (passage, []))[1].append(rewrite)
    texts: dict[str, dict[Passage, str]] = defaultdict(dict)
    for passage, own in passages.values():
        changes = dict.fromkeys((rewrite.span.start, rewrite.span.end, rewrite.text) for rewrite in own)
        texts[passage.file.path][passage] = _spliced(passage.text, changes)

    def changed(group: dict[str, SourceFile]) -> dict[str, SourceFile]:
        return {
            name: SourceFile(file.path, _with_passages(file, texts[file.path]))
            if file.path in texts
            else file
            for name, file in group.items()
        }

    return GameFiles(changed(files.own), changed(files.house_rules))


def _spliced(text: str, changes: Iterable[tuple[int, int, str]]) -> str:
    """Insertions at one place keep the order in which they are given."""
    pieces, done = [], 0
    for start, end, new in sorted(changes, key=lambda change: change[:2]):
        assert start >= done
        pieces += [text[done:start], new]
        done = end
    return "".join([*pieces, text[done:]])


def _with_passages(file: SourceFile, texts: dict[Passage, str]) -> str:
    if is_sheet_file(file):
        return _with_cells(file, {p.file: text for p, text in texts.items() if isinstance(p.file, Cell)})
    if file.path.lower().endswith(".rules"):
        return _spliced(file.text, ((passage.start, passage.end, text) for passage, text in texts.items()))
    return _spliced(file.text, (_as_quoted_value(passage, text) for passage, text in texts.items()))


def _as_quoted_value(passage: Passage, text: str) -> tuple[int, int, str]:
    """Of YAML's ways to write a value, only double quotes can hold any text in any place."""
    start, end, quoted = passage.start, passage.end, json.dumps(text, ensure_ascii=False)
    above = passage.file.text[:start]
    if above.endswith(("'", '"')):
        return start - 1, end + 1, quoted
    if header := BLOCK_HEADER.search(above, above.rfind("\n", 0, start - 1) + 1):
        return header.start(), end, quoted + "\n"
    return start, end, quoted


def _with_cells(file: SourceFile, texts: dict[Cell, str]) -> str:
    if file.path.lower().endswith(".xlsx"):
        sheets = json.loads(file.text)
    else:
        (sheet,) = read_sheets(file, Faults()) or []
        rows = {row.number: list(row.cells) for row in sheet.rows}
        sheets = {"": [rows.get(number, []) for number in range(1, max(rows) + 1)]}
    for cell, text in texts.items():
        sheets[cell.sheet][cell.row - 1][cell.column - 1] = text
    return text_of_sheets(file, sheets)


def text_of_sheets(file: SourceFile, sheets: dict[str, list[list[str]]]) -> str:
    """What a save holds of the file, had it these rows under each title."""
    if file.path.lower().endswith(".xlsx"):
        return json.dumps(sheets, ensure_ascii=False)
    csv.writer(written := io.StringIO(), lineterminator="\n").writerows(sheets[""])
    return f"sep=,\n{written.getvalue()}"
