"""Keeps what checking made of each declaration and card, so that an edit or a house rule costs only what it touches.

Among manifests that share their parts (`sharing.py`), a piece of checking depends only on the names that it looks up.
"""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, TypeVar

from rulewright.dsl.checking.declarations import Declaration
from rulewright.dsl.checking.scope import Checker
from rulewright.dsl.model.game import NamedEffect
from rulewright.dsl.model.manifest import Card
from rulewright.dsl.model.tree import Routine

# The lists, sets and dicts that checking adds to: by their names on the game or, failing that, on the checker.
ADDED_TO = (
    *("lasting", "questions", "formulas", "writings", "assigned", "shuffled", "rules", "actions"),
    *("labels", "texts", "symbols", "advised", "windows_used"),
)
LOOKED_UP = ("events", "values", "effects")
LONGEST_RUN = 48

Subject = TypeVar("Subject", Declaration, Card)
Declared = TypeVar("Declared", Routine, NamedEffect)


class Result(NamedTuple):
    names: Collection[str]
    additions: list[tuple[str, Any]]


class Run(NamedTuple):
    """Subjects that were checked one after another. While they stay so, they are taken over in one step."""

    subjects: list[Any]
    of: dict[Declaration | Card, Result]
    whole: Result


@dataclass
class Results:
    """Only those that had no faults. `meanings` has what each name stood for, by the sort of name."""

    meanings: dict[str, dict[str, Any]] = field(default_factory=dict)
    of: dict[Declaration | Card, Result] = field(default_factory=dict)
    # By their first subjects.
    runs: dict[Declaration | Card, Run] = field(default_factory=dict)
    declared: dict[Declaration, Any] = field(default_factory=dict)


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
        self.stale = _stale_subjects(earlier, self.changed)
        # The declarations whose routine or effect is made anew.
        self.renewed: set[Declaration] = set()
        self.looked_up: set[str] = set()
        self.tables = {name: getattr(self._holder(name), name) for name in ADDED_TO}
        self.fresh = {name: type(table)() for name, table in self.tables.items()}
        self._hand_over(self.fresh | {name: _Watched({}, self.looked_up) for name in LOOKED_UP})
        game.catalogue = replace(game.catalogue, cards=_Watched(game.catalogue.cards, self.looked_up))
        advice = _Watched(declarations.of("advice"), self.looked_up)
        checker.declarations = replace(declarations, sorts=declarations.sorts | {"advice": advice})

    def declare(self, sort: str, make: Callable[[str, Declaration], Declared]) -> dict[str, Declared]:
        """What each name of this sort stands for, in order of name."""
        table, earlier, stale, declared = {}, self.earlier.declared, self.stale, self.results.declared
        for name, declaration in sorted(self.checker.declarations.of(sort).items()):
            made = None if declaration in stale else earlier.get(declaration)
            if made is None:
                made = make(name, declaration)
                self.renewed.add(declaration)
            table[name] = declared[declaration] = made
        return table

    def check_each(self, subjects: list[Subject], check: Callable[[Subject], None]) -> None:
        gathered: dict[Declaration | Card, Result] = {}
        position = 0
        while position < len(subjects):
            run = self.earlier.runs.get(subject := subjects[position])
            if run and self._holds(run, subjects[position : position + len(run.subjects)]):
                self._end_run(gathered)
                self._add(run.whole)
                self._keep(run)
                position += len(run.subjects)
                continue
            if result := self._result_of(subject, check):
                gathered[subject] = result
            if not result or len(gathered) == LONGEST_RUN:
                self._end_run(gathered)
            position += 1
        self._end_run(gathered)

    def _holds(self, run: Run, subjects: Sequence[object]) -> bool:
        return run.subjects == subjects and self.changed.isdisjoint(run.whole.names)

    def _result_of(self, subject: Subject, check: Callable[[Subject], None]) -> Result | None:
        """None if it has a fault."""
        if subject not in self.stale and (result := self.earlier.of.get(subject)):
            self._add(result)
            return result
        faults_before = len(self.checker.faults.found)
        result = self.check_afresh(lambda: check(subject))
        return result if len(self.checker.faults.found) == faults_before else None

    def _end_run(self, gathered: dict[Declaration | Card, Result]) -> None:
        if gathered:
            self._keep(Run(list(gathered), gathered.copy(), _joined(gathered.values())))
            gathered.clear()

    def _keep(self, run: Run) -> None:
        self.results.runs[run.subjects[0]] = run
        self.results.of |= run.of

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
            _extend(self.tables[name], added)

    def _holder(self, name: str) -> object:
        return self.checker.game if hasattr(self.checker.game, name) else self.checker

    def _hand_over(self, tables: dict[str, Any]) -> None:
        for name, table in tables.items():
            setattr(self._holder(name), name, table)


def _extend(table: Any, added: Any) -> None:
    table.extend(added) if isinstance(table, list) else table.update(added)


def _joined(results: Collection[Result]) -> Result:
    tables: dict[str, Any] = {}
    for result in results:
        for name, added in result.additions:
            if name in tables:
                _extend(tables[name], added)
            else:
                tables[name] = added.copy()
    return Result(set[str]().union(*(result.names for result in results)), list(tables.items()))


def _stale_subjects(earlier: Results, changed: set[str]) -> set[Declaration | Card]:
    """Those of which something else might be made now."""
    touched = (run for run in earlier.runs.values() if not changed.isdisjoint(run.whole.names))
    return {
        subject for run in touched for subject, own in run.of.items() if not changed.isdisjoint(own.names)
    }


def _changed_names(earlier: Results, meanings: dict[str, dict[str, Any]]) -> set[str]:
    """The names that stand for something else now, and those of the routines that must therefore be made anew."""
    if not earlier.of:
        return set()
    changed: set[str] = set()
    for sort in meanings.keys() | earlier.meanings.keys():
        changed.update(
            name for name, _ in meanings.get(sort, {}).items() ^ earlier.meanings.get(sort, {}).items()
        )
    callers = [
        (name, earlier.of[declaration].names)
        for sort in ("event", "value")
        for name, declaration in earlier.meanings.get(sort, {}).items()
    ]
    while reached := {name for name, used in callers if not changed.isdisjoint(used)} - changed:
        changed |= reached
    return changed
