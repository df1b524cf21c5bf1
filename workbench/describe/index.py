"""A game's terms together, to list or look up."""

import re
from dataclasses import asdict
from functools import cached_property
from pathlib import Path

from rulewright.dsl import CallError, GameFiles
from rulewright.dsl.diagnostics import suggest
from rulewright.dsl.loading import check_content, read_content
from rulewright.dsl.source import Span
from rulewright.workbench.describe.data_terms import data_terms
from rulewright.workbench.describe.flow import flow_of
from rulewright.workbench.describe.rule_terms import rule_terms
from rulewright.workbench.describe.terms import Term
from rulewright.workbench.describe.uses import Key, Use, find_uses
from rulewright.workbench.games import settings_from

# Each sort of term, in the order that they are listed, with its key in JSON.
SORTS = {
    "phase": "phases",
    "event": "events",
    "value": "values",
    "effect": "effects",
    "rule": "rules",
    "window": "windows",
    "action": "actions",
    "choice": "choices",
    "advice": "advice",
    "aim": "aims",
    "invariant": "invariants",
    "report": "reports",
    "option": "options",
    "referee": "referees",
    "type": "types",
    "kind": "kinds",
    "field": "fields",
    "zone": "zones",
    "card": "cards",
    "house rule": "house_rules",
}


class Glossary:
    def __init__(self, files: GameFiles, folder: Path, given_settings: dict[str, str] | None = None) -> None:
        content = read_content(files)
        self.game, self.folder = check_content(content), folder.resolve()
        settings = settings_from(given_settings or {}, self.game.manifest)
        terms = (*rule_terms(self.game, content.declarations), *data_terms(self.game, folder, settings))
        own = set(files.own.values())
        self.terms = sorted(
            terms,
            key=lambda t: (list(SORTS).index(t.sort), t.span.file not in own, t.span.file.path, t.span.line),
        )
        self.flow = flow_of(self.game)
        self._declarations = content.declarations

    @cached_property
    def _uses(self) -> dict[Key, list[Use]]:
        return find_uses(self.game, self._declarations)

    def of_sort(self, sort: str) -> list[Term]:
        return [term for term in self.terms if term.sort == sort]

    def look_up(self, name: str) -> list[Term]:
        """All that go by the name, since a value and a report, say, may share one."""
        found = [t for t in self.terms if _loosely(name) in map(_loosely, (t.name, *t.aliases))]
        if not found:
            known = [term.name for term in self.terms]
            known += [alias for term in self.terms if term.sort != "card" for alias in term.aliases]
            hint = suggest(name, known) or "Leave the name out to list them all."
            raise CallError(f"{self.game.manifest.name} has nothing called `{name}`. {hint}")
        return found

    def uses_of(self, term: Term) -> list[Use]:
        """Rules read an option as a field of the game."""
        return self._uses.get(("field", term.name) if term.sort == "option" else term.key, [])

    def place(self, span: Span) -> str:
        """Within the game's folder, where that is short."""
        path = Path(span.file.path).resolve()
        shown = (
            path.relative_to(self.folder).as_posix() if path.is_relative_to(self.folder) else span.file.path
        )
        return f"{shown}:{span.line}"

    def as_json(self) -> dict[str, object]:
        manifest = self.game.manifest
        return {
            "game": manifest.name,
            "text": manifest.text,
            "players": list(manifest.player_counts),
            "flow": [asdict(branch) for branch in self.flow],
            **{key: [_term_json(term) for term in self.of_sort(sort)] for sort, key in SORTS.items()},
        }

    def in_full_as_json(self, term: Term) -> dict[str, object]:
        uses = [
            {"how": use.how, "sort": use.user[0], "name": use.user[1], **_place_json(use.span)}
            for use in self.uses_of(term)
        ]
        return {"sort": term.sort, **_term_json(term), "source": term.source, "uses": uses}


def _loosely(name: str) -> str:
    return re.sub("[-_ ]", "_", name.strip().lower())


def _place_json(span: Span) -> dict[str, object]:
    return {"file": span.file.path, "line": span.line}


def _term_json(term: Term) -> dict[str, object]:
    return {"name": term.name, **term.facts, "note": term.note, **_place_json(term.span)}
