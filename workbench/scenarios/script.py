"""A scenario once it is understood. Its rules text is held as probes, which are checked with the game."""

from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from typing import Literal

from rulewright.dsl.model.game import Probe
from rulewright.dsl.model.manifest import Card, Kind, Setting
from rulewright.dsl.source import Span
from rulewright.workbench.scenarios.reading import Draft

# How many positions are explored for a question, unless `odds` is told otherwise.
DEFAULT_BUDGET = 500_000


@dataclass(frozen=True)
class Description:
    """Components such as `2 green dice`, or the one that the alias `known_as` already names.

    `tests` hold of a component that fits, and `settings` make one fit. `alias` is what to call it from now on.
    """

    span: Span
    kind: Kind
    cards: tuple[Card, ...]
    count: int = 1
    tests: tuple[Probe, ...] = ()
    settings: tuple[Probe, ...] = ()
    known_as: str = ""
    alias: str = ""


@dataclass(frozen=True)
class Pick:
    """An option, an argument of one, or an outcome of chance. If it is `loose`, any that fits will do."""

    span: Span
    text: str
    loose: bool = False
    description: Description | None = None
    arguments: "tuple[Pick, ...] | None" = None

    @property
    def count(self) -> int:
        return self.description.count if self.description else 1


@dataclass(frozen=True)
class Filling:
    zone: Span
    holder: Probe | None
    contents: tuple[Description, ...]


@dataclass(frozen=True)
class Draws:
    """`site` is the zone as chance names it."""

    site: str
    picks: tuple[Pick, ...]


@dataclass(frozen=True)
class Default:
    """The first of the picks that is offered. With no `question`, it is for any."""

    question: str
    picks: tuple[Pick, ...]


@dataclass(frozen=True)
class Step:
    span: Span


@dataclass(frozen=True)
class Run(Step):
    steps: Probe


@dataclass(frozen=True)
class Given(Step):
    fillings: tuple[Filling, ...]
    settings: tuple[Probe, ...]
    # A component, and whose it is.
    owners: tuple[tuple[Probe, Probe], ...]


@dataclass(frozen=True)
class Choose(Step):
    seat: int | None
    picks: tuple[Pick, ...]
    is_list: bool


@dataclass(frozen=True)
class Expectation(Step):
    pass


@dataclass(frozen=True)
class Until(Expectation):
    """Play goes on until the event or phase happens with these as its first arguments."""

    event: Span
    arguments: tuple[Probe, ...]
    at_end: bool


@dataclass(frozen=True)
class Offered(Expectation):
    seat: int | None
    manner: Literal["offered", "not offered", "only offered"]
    picks: tuple[Pick, ...]


@dataclass(frozen=True)
class Waiting(Expectation):
    """Exactly these seats have a choice to make."""

    seats: frozenset[int]


@dataclass(frozen=True)
class Asked(Expectation):
    seat: int | None
    question: str


@dataclass(frozen=True)
class Expect(Expectation):
    test: Probe


@dataclass(frozen=True)
class Ending(Expectation):
    """What is None is not checked."""

    over: bool
    reason: str | None = None
    winners: frozenset[int] | None = None
    unfinished: bool | None = None


@dataclass(frozen=True)
class Logged(Expectation):
    seat: int | None
    text: str
    present: bool


@dataclass(frozen=True)
class InvariantsHold(Expectation):
    pass


@dataclass(frozen=True)
class Odds:
    """What a question asks: a formula, or whether the seats so named win.

    `bots` has one name for all seats or one for each, and `hoping` names the seats that best play favours.
    """

    span: Span
    subject: Probe | str
    bots: tuple[str, ...]
    hoping: tuple[str, ...]
    answer: tuple[Span, Fraction] | None


@dataclass(frozen=True)
class Scenario:
    """`rolls` is None where any will do. `named` are the cards that it singles out."""

    draft: Draft
    players: int
    settings: dict[str, Setting]
    opening: tuple[Step, ...]
    rolls: tuple[Pick, ...] | None
    draws: tuple[Draws, ...]
    steps: tuple[Step, ...]
    probes: tuple[Probe, ...]
    named: frozenset[Card]
    action_calls: tuple[Pick, ...]
    odds: Odds | None
    defaults: tuple[Default, ...]
    # The saved match that it starts from.
    start: Path | None
