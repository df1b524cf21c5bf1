"""Keeps what checking made of each declaration and card, so that an edit or a house rule costs only what it touches.

Among manifests that share their parts (`sharing.py`), a piece of checking depends only on the names that it looks up.
"""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from rulewright.dsl.checking.scope import Checker
from rulewright.dsl.declarations import Declaration
from rulewright.dsl.model import Card
from rulewright.dsl.tree import Routine

# The lists, sets and dicts that checking adds to: by their names on the game or, failing that, on the checker.
ADDED_TO = (
    *("lasting", "questions", "formulas", "writings", "assigned", "shuffled", "rules", "actions"),
    *("labels", "texts", "symbols", "advised", "windows_used"),
)
LOOKED_UP = ("events", "values", "effects")


class Result(NamedTuple):
    names: tuple[str, ...]
    additions: list[tuple[str, Any]]


@dataclass
class Results:
    """Only those that had no faults. `meanings` has what each name stood for, by the sort of name."""

    meanings: dict[str, dict[str, Any]] = field(default_factory=dict)
    of: dict[Declaration | Card, Result] = field(default_factory=dict)
    routines: dict[Declaration, Routine] = field(default_factory=dict)


class _Watched(dict[str, Any]):
    def __init__(self, table: dict[str, Any], looked_up: set[str]) -> None:
        super().__init__(table)
        self.note = looked_up.add

    def get(self, name: str, default: Any = None) -> Any:
        self.note(name)
        return dict.get(self, name, default)

    def __contains__(self, name: Any) -> bool:
        return self.get(name) is not None


class Reuse:
    """Until `finish`, the checker's lookups are watched, and it has empty tables to add to."""

    def __init__(self, earlier: Results, checker: Checker) -> None:
        game, declarations = checker.game, checker.declarations
        self.earlier, self.checker = earlier, checker
        self.catalogue, self.declarations = game.catalogue, declarations
        fields = {f"field of {kind.name}": kind.fields for kind in game.manifest.kinds.values()}
        self.results = Results({**declarations.sorts, **fields, "card": game.catalogue.cards})
        self.changed = _changed_names(earlier, self.results.meanings)
        self.looked_up: set[str] = set()
        self.tables = {name: getattr(self._holder(name), name) for name in ADDED_TO}
        self.fresh = {name: type(table)() for name, table in self.tables.items()}
        self._hand_over(self.fresh | {name: _Watched({}, self.looked_up) for name in LOOKED_UP})
        game.catalogue = replace(game.catalogue, cards=_Watched(game.catalogue.cards, self.looked_up))
        advice = _Watched(declarations.of("advice"), self.looked_up)
        checker.declarations = replace(declarations, sorts=declarations.sorts | {"advice": advice})

    def holds(self, subject: Declaration | Card) -> bool:
        """Whether what was made of it before is what would be made of it now."""
        result = self.earlier.of.get(subject)
        return result is not None and self.changed.isdisjoint(result.names)

    def routine(self, declaration: Declaration, declare: Callable[[], Routine]) -> Routine:
        routine = self.earlier.routines[declaration] if self.holds(declaration) else declare()
        self.results.routines[declaration] = routine
        return routine

    def check(self, subject: Declaration | Card, check: Callable[[], None]) -> None:
        if self.holds(subject):
            self.results.of[subject] = result = self.earlier.of[subject]
            self._add(result)
            return
        faults_before = len(self.checker.faults.found)
        result = self.check_afresh(check)
        if len(self.checker.faults.found) == faults_before:
            self.results.of[subject] = result

    def check_afresh(self, check: Callable[[], None]) -> Result:
        self.looked_up.clear()
        check()
        result = Result(
            tuple(self.looked_up), [(n, added.copy()) for n, added in self.fresh.items() if added]
        )
        for name, _ in result.additions:
            self.fresh[name].clear()
        self._add(result)
        return result

    def finish(self) -> Results:
        game = self.checker.game
        self._hand_over(self.tables | {name: dict(getattr(game, name)) for name in LOOKED_UP})
        game.catalogue, self.checker.declarations = self.catalogue, self.declarations
        return self.results

    def _add(self, result: Result) -> None:
        for name, added in result.additions:
            table = self.tables[name]
            table.extend(added) if isinstance(table, list) else table.update(added)

    def _holder(self, name: str) -> object:
        return self.checker.game if hasattr(self.checker.game, name) else self.checker

    def _hand_over(self, tables: dict[str, Any]) -> None:
        for name, table in tables.items():
            setattr(self._holder(name), name, table)


def _changed_names(earlier: Results, meanings: dict[str, dict[str, Any]]) -> set[str]:
    """The names that stand for something else now, and those of the routines that must therefore be made anew."""
    if not earlier.of:
        return set()
    changed = set()
    for sort in meanings.keys() | earlier.meanings.keys():
        now, before = meanings.get(sort, {}), earlier.meanings.get(sort, {})
        changed |= before.keys() - now.keys()
        changed.update(name for name, meaning in now.items() if before.get(name) is not meaning)
    callers = [
        (name, earlier.of[declaration].names)
        for sort in ("event", "value")
        for name, declaration in earlier.meanings.get(sort, {}).items()
    ]
    while reached := {name for name, used in callers if name not in changed and not changed.isdisjoint(used)}:
        changed |= reached
    return changed
