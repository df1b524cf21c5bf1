"""The steps of a match, by name: choices, outcomes of chance and changes by hand. A fate can settle that chance."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from rulewright.dsl.model.types import Type
from rulewright.dsl.source import Span


@dataclass(frozen=True)
class Picked:
    """A choice, by name."""

    seat: int
    choice: str
    pick: str


@dataclass(frozen=True)
class Happened:
    """An outcome of chance, by name."""

    chance: str
    outcome: str


@dataclass(frozen=True)
class FieldSet:
    """A field set by hand, such as `tokens[red]` of `p1`. The game's own fields are held by `game`."""

    holder: str
    field: str
    value: str


@dataclass(frozen=True)
class Moved:
    """A component put by hand on top of a zone, such as `deck`, `p1.hand` or `box`."""

    move: str
    to: str


Edit = FieldSet | Moved
Step = Picked | Happened | Edit


@dataclass(frozen=True)
class Chance:
    """A point where chance decides. `site` is the zone drawn from, or the rule or card that rolls.

    Left alone, it gives `sample`, which is at index `sampled` of the outcomes.
    """

    site: str
    is_draw: bool
    list_outcomes: Callable[[], list[int]]
    type: Type
    sampled: int
    sample: int
    span: Span

    @cached_property
    def outcomes(self) -> list[int]:
        """Listed only if a fate asks, or dealing out a large deck would take quadratic time."""
        return self.list_outcomes()


# Gives the index of the outcome that is to happen.
Fate = Callable[[Chance], int]


def as_sampled(chance: Chance) -> int:
    return chance.sampled
