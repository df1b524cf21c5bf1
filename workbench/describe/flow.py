"""The phases of a game, each under the one that starts it."""

from collections.abc import Iterator
from dataclasses import dataclass

from rulewright.dsl import CheckedGame
from rulewright.workbench.describe.uses import RAISED, key_of, uses_within


@dataclass(frozen=True)
class Branch:
    """One line of the tree. A phase that is `repeated` has its own branches further up."""

    phase: str
    depth: int
    raises: list[str]
    repeated: bool


def flow_of(game: CheckedGame) -> list[Branch]:
    """`game` comes first. Phases that only cards and rules start, or nothing does, are further roots."""
    raised = {
        name: list(dict.fromkeys(n for (_, n), use in uses_within(r.body, key_of(r)) if use.how == RAISED))
        for name, r in game.events.items()
    }
    phases = {name for name, routine in game.events.items() if routine.form == "phase"}
    nested = {name for names in raised.values() for name in names}
    branches: list[Branch] = []
    shown: set[str] = set()
    for root in ("game", *sorted(phases - nested), *sorted(phases)):
        waiting = [] if root in shown else [(root, 0)]
        while waiting:
            name, depth = waiting.pop()
            branches.append(Branch(name, depth, [e for e in raised[name] if e not in phases], name in shown))
            if name not in shown:
                shown.add(name)
                waiting += [(p, depth + 1) for p in reversed(list(_phases_under(name, raised, phases)))]
    return branches


def _phases_under(name: str, raised: dict[str, list[str]], phases: set[str]) -> Iterator[str]:
    """Those that it starts itself or through its events."""
    waiting, seen = raised[name][::-1], set()
    while waiting:
        if (other := waiting.pop()) not in seen:
            seen.add(other)
            if other in phases:
                yield other
            else:
                waiting += raised[other][::-1]
