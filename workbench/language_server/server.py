"""Speaks the Language Server Protocol for the analyses of the games that are open."""

import asyncio
import os
import re
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from typing import Any

from lsprotocol import types as lsp
from pygls.lsp.server import LanguageServer
from pygls.uris import to_fs_path

from rulewright.dsl import Diagnostic
from rulewright.dsl.source import Span
from rulewright.workbench.checking.formats import region, with_hint
from rulewright.workbench.describe.terms import Term
from rulewright.workbench.language_server.analysis import Analysis
from rulewright.workbench.language_server.meanings import Meaning, meanings_of, offered
from rulewright.workbench.language_server.surroundings import Surroundings, surroundings

PAUSE_IN_TYPING = 0.15
MOST_LINES_SHOWN = 15
# Only these end a line in the protocol. Python's `splitlines` knows more.
LINE_END = re.compile(r"\r\n?")
Kind = lsp.CompletionItemKind
ICONS = {
    **dict.fromkeys(("event", "phase"), Kind.Event),
    **dict.fromkeys(("value", "effect", "built-in"), Kind.Function),
    **dict.fromkeys(("field", "zone"), Kind.Field),
    "name": Kind.Variable,
    "word": Kind.EnumMember,
    "keyword": Kind.Keyword,
}


@dataclass(frozen=True)
class Cursor:
    """The name at a position, which takes up the columns `start` to `end` of `lines[row]`."""

    lines: list[str]
    row: int
    start: int
    end: int
    here: Surroundings
    terms: list[Term]

    @property
    def before(self) -> str:
        return self.lines[self.row][: self.start]

    @property
    def meanings(self) -> list[Meaning]:
        return meanings_of(self.lines[self.row][self.start : self.end], self.before, self.here, self.terms)


class Server(LanguageServer):
    def __init__(self) -> None:
        # pygls would misplace partial edits below a form feed or a line separator.
        super().__init__(
            "rulewright", version("rulewright"), text_document_sync_kind=lsp.TextDocumentSyncKind.Full
        )
        self._analyses: dict[Path, Analysis] = {}
        self._stale: set[Path] = set()
        self._timer: asyncio.TimerHandle | None = None
        self._marked: dict[Path, set[str]] = defaultdict(set)
        self._on(
            lsp.TEXT_DOCUMENT_COMPLETION, self._complete, lsp.CompletionOptions(trigger_characters=["."])
        )
        self._on(lsp.TEXT_DOCUMENT_HOVER, self._hover)
        self._on(lsp.TEXT_DOCUMENT_DEFINITION, self._define)
        for happening in ("Open", "Change", "Save", "Close"):
            self._on(f"textDocument/did{happening}", lambda params: self._changed(params.text_document.uri))
        self._on(lsp.WORKSPACE_DID_CHANGE_WATCHED_FILES, lambda p: self._changed(*(c.uri for c in p.changes)))

    def _on(self, method: str, handler: Callable[[Any], object], options: object = None) -> None:
        # pygls sets attributes on a handler, which a bound method does not allow.
        self.feature(method, options)(lambda params: handler(params))

    # Diagnostics

    def _changed(self, *uris: str) -> None:
        paths = list(filter(None, map(_path, uris)))
        self._stale.update(filter(None, map(_game_of, paths)))
        self._stale.update(folder for folder in self._analyses for path in paths if folder in path.parents)
        if self._timer:
            self._timer.cancel()
        self._timer = asyncio.get_running_loop().call_later(PAUSE_IN_TYPING, self._catch_up)

    def _catch_up(self) -> None:
        documents = {
            path: found for found in self.workspace.text_documents.values() if (path := _path(found.uri))
        }
        while self._stale:
            folder = self._stale.pop()
            own = {path: document for path, document in documents.items() if folder in path.parents}
            analysis = self._analyses.setdefault(folder, Analysis(folder))
            analysis.update({path: _text(document.source) for path, document in own.items()})
            published: dict[str, list[lsp.Diagnostic]] = {document.uri: [] for document in own.values()}
            for found in analysis.diagnostics:
                published.setdefault(self._location(found.span).uri, []).append(self._diagnostic(found))
            cleared: dict[str, list[lsp.Diagnostic]] = {uri: [] for uri in self._marked[folder]}
            self._marked[folder] = {uri for uri, listed in published.items() if listed}
            for uri, listed in (cleared | published).items():
                self.text_document_publish_diagnostics(lsp.PublishDiagnosticsParams(uri, listed))

    def _diagnostic(self, found: Diagnostic) -> lsp.Diagnostic:
        return lsp.Diagnostic(
            range=self._location(found.span).range,
            message=with_hint(found),
            severity=lsp.DiagnosticSeverity.Error
            if found.severity == "error"
            else lsp.DiagnosticSeverity.Warning,
            code=found.code,
            source="rulewright",
            related_information=[
                lsp.DiagnosticRelatedInformation(self._location(note.span), note.message)
                for note in found.notes
            ],
        )

    # Requests

    def _complete(self, params: lsp.CompletionParams) -> list[lsp.CompletionItem]:
        cursor = self._cursor(params)
        if not (cursor and cursor.here.in_rules):
            return []
        nearest: dict[str, Meaning] = {}
        for meaning in offered(cursor.before, cursor.here, cursor.terms):
            nearest.setdefault(meaning.name, meaning)
        return [
            lsp.CompletionItem(
                label=meaning.name,
                kind=ICONS.get(meaning.sort, Kind.Constant),
                detail=meaning.headline or meaning.sort,
                documentation=meaning.note or None,
                sort_text=f"{number:06}",
            )
            for number, meaning in enumerate(nearest.values())
        ]

    def _hover(self, params: lsp.HoverParams) -> lsp.Hover | None:
        if not ((cursor := self._cursor(params)) and (meanings := cursor.meanings)):
            return None
        text = lsp.MarkupContent(lsp.MarkupKind.Markdown, "\n\n---\n\n".join(map(_markdown, meanings)))
        return lsp.Hover(text, self._range(cursor.lines[cursor.row], cursor.row, cursor.start, cursor.end))

    def _define(self, params: lsp.DefinitionParams) -> list[lsp.Location]:
        cursor, found = self._cursor(params), []
        for meaning in cursor.meanings if cursor else ():
            if isinstance(meaning.place, Span):
                found += [self._location(meaning.place)] * (not meaning.place.file.is_built_in)
            elif meaning.place and cursor:
                row, start = meaning.place
                place = self._range(cursor.lines[row], row, start, start + len(meaning.name))
                found.append(lsp.Location(params.text_document.uri, place))
        return found

    # Places

    def _cursor(self, params: lsp.CompletionParams | lsp.HoverParams | lsp.DefinitionParams) -> Cursor | None:
        self._catch_up()
        path, row = _path(params.text_document.uri), params.position.line
        analysis = self._analyses.get(_game_of(path) or path) if path else None
        if not (path and analysis and (names := analysis.names_for(path))):
            return None
        lines = _text(self.workspace.get_text_document(params.text_document.uri).source).split("\n")
        if row >= len(lines):
            return None
        line, codec = lines[row], self.workspace.position_codec
        units = min(params.position.character, codec.client_num_units(line))
        column = codec.position_from_client_units([line], lsp.Position(0, units)).character
        here = surroundings(lines, row, column, path.suffix.lower() != ".rules", names.game)
        words = re.finditer(r"\w+" if here.in_rules else r"\w[\w-]*", line)
        start, end = next((w.span() for w in words if w.start() <= column <= w.end()), (column, column))
        return Cursor(lines, row, start, end, here, names.terms)

    def _range(self, line: str, row: int, start: int, end: int) -> lsp.Range:
        units = self.workspace.position_codec.client_num_units
        return lsp.Range(lsp.Position(row, units(line[:start])), lsp.Position(row, units(line[:end])))

    def _location(self, span: Span) -> lsp.Location:
        """An open file goes by the address that the editor gave it, however that was spelt."""
        path = Path(os.path.abspath(span.file.path))
        uris = (document.uri for document in self.workspace.text_documents.values())
        uri = next((uri for uri in uris if _path(uri) == path), path.as_uri())
        line, start, end = region(span)
        return lsp.Location(uri, self._range(span.file.line(span.line), line - 1, start - 1, end - 1))


def _path(uri: str) -> Path | None:
    return Path(os.path.normpath(path)) if uri.startswith("file:") and (path := to_fs_path(uri)) else None


def _game_of(path: Path) -> Path | None:
    return next((folder for folder in path.parents if (folder / "game.yaml").is_file()), None)


def _text(source: str) -> str:
    return LINE_END.sub("\n", source.removeprefix("\ufeff"))


def _markdown(meaning: Meaning) -> str:
    """A designer's words stay text: they are escaped, or fenced in."""
    lines = meaning.source.split("\n")
    source = "\n".join(lines[:MOST_LINES_SHOWN] + ["…"] * (len(lines) > MOST_LINES_SHOWN))
    fence = "`" * (3 + max(map(len, re.findall("`+", source + meaning.headline)), default=0))
    note = re.sub(r"([\\`*_\[\]<>#!|~&])", r"\\\1", meaning.note)
    blocks = [f"{fence}rulewright\n{text}\n{fence}" if text else "" for text in (meaning.headline, source)]
    return "\n\n".join(filter(None, (blocks[0], note, blocks[1])))
