"""Keeps what checking made of each declaration and card, so that an edit or a house rule costs only what it touches.

Among manifests that share their parts (`manifests.py`), a piece of checking depends only on the names that it looks up.
"""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeVar

from rulewright.dsl.model.game import Additions

Declared = TypeVar("Declared")
# What each name stands for, by the sort of name.
Meanings = Mapping[str, Mapping[str, Hashable]]


@dataclass(frozen=True, slots=True)
class Result:
    """What came of checking one subject, which is a declaration or a card."""

    looked_up: set[str]
    additions: Additions
    has_faults: bool


@dataclass
class Results:
    """Only those that had no faults. `declared` has the routine or effect that each declaration became."""

    meanings: Meanings = field(default_factory=dict)
    of: dict[Hashable, Result] = field(default_factory=dict)
    declared: dict[Hashable, Any] = field(default_factory=dict)


class Reuse:
    """Takes from `earlier` whatever looked up no name that has changed, and gathers the `results` for next time."""

    def __init__(self, earlier: Results, meanings: Meanings) -> None:
        changed = _changed_names(earlier, meanings)
        self._valid = {
            key: result for key, result in earlier.of.items() if changed.isdisjoint(result.looked_up)
        }
        self._declared = earlier.declared
        self.results = Results(meanings)

    def holds(self, subject: Hashable) -> bool:
        return subject in self._valid

    def declared(self, declaration: Hashable, make: Callable[[], Declared]) -> Declared:
        made: Declared = self._declared[declaration] if self.holds(declaration) else make()
        self.results.declared[declaration] = made
        return made

    def checked(self, subject: Hashable, check: Callable[[], Result]) -> Additions:
        result = self._valid.get(subject) or check()
        if not result.has_faults:
            self.results.of[subject] = result
        return result.additions


def _changed_names(earlier: Results, meanings: Meanings) -> set[str]:
    """The names that stand for something else now, and those of the routines that must therefore be made anew."""
    if not earlier.of:
        return set()
    changed: set[str] = set()
    for sort in meanings.keys() | earlier.meanings.keys():
        changed.update(
            name for name, _ in meanings.get(sort, {}).items() ^ earlier.meanings.get(sort, {}).items()
        )
    callers = [
        (name, earlier.of[declaration].looked_up)
        for sort in ("event", "value")
        for name, declaration in earlier.meanings.get(sort, {}).items()
    ]
    while reached := {name for name, used in callers if not changed.isdisjoint(used)} - changed:
        changed |= reached
    return changed
