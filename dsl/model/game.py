"""A checked game: all that the engine needs, and all that `describe` tells."""

from dataclasses import dataclass, field
from typing import Literal

from rulewright.dsl.model.catalogue import Catalogue
from rulewright.dsl.model.manifest import Card, Field, Kind, Manifest, Zone
from rulewright.dsl.model.tree import Ask, Block, Hook, Question, Routine, Template, Variable, Writing
from rulewright.dsl.model.types import Type
from rulewright.dsl.source import GameFiles, Span


@dataclass(frozen=True, eq=False)
class Probe:
    """Rules text from outside the game, such as a line of a scenario, to be checked along with it."""

    span: Span
    form: Literal["steps", "formula"]
    parameters: dict[str, Type]
    result: Type | None = None


@dataclass(frozen=True, eq=False)
class NamedEffect:
    name: str
    span: Span
    parameters: tuple[Variable, ...]
    note: str


@dataclass(frozen=True, eq=False)
class TableLine:
    """A line under a `key` of the `table` section, such as `goals`. It is shown while its `test` holds."""

    key: str
    text: Template
    test: Routine | None = None

    @property
    def formulas(self) -> list[Routine]:
        return [*(slot.formula for slot in self.text.slots), *filter(None, [self.test])]


@dataclass(eq=False, repr=False, kw_only=True)
class Additions:
    """What checking a declaration or a card adds to a game. A checked game holds the sum of them all."""

    # Always in force: the hooks of each rule, and each action that is on no card.
    rules: dict[str, list[Hook]] = field(default_factory=dict)
    actions: dict[str, Hook] = field(default_factory=dict)
    lasting: list[Hook] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)
    # For each event whose triggers their owners put in order, the choice by which they do.
    trigger_choices: dict[Routine, Ask] = field(default_factory=dict)
    writings: dict[tuple[Card, Field], Writing] = field(default_factory=dict)
    labels: dict[Kind | Zone, Template] = field(default_factory=dict)
    symbols: dict[Kind, Template] = field(default_factory=dict)
    texts: dict[Kind, Template] = field(default_factory=dict)
    table_lines: list[TableLine] = field(default_factory=list)
    # The formulas of every other template's slots.
    formulas: list[Routine] = field(default_factory=list)
    assigned: set[Field] = field(default_factory=set)
    # The kinds that are ever shuffled.
    shuffled: set[str] = field(default_factory=set)
    # The kinds that are created, that are destroyed, and that become copies.
    created: set[str] = field(default_factory=set)
    destroyed: set[str] = field(default_factory=set)
    reprinted: set[str] = field(default_factory=set)
    # What is created or copied: a card that is named, or a kind where it may be any.
    models: set[Card | str] = field(default_factory=set)
    # The kinds that are asked whether they are copies of each other, and whether they were created.
    likened: set[str] = field(default_factory=set)
    told_from_created: set[str] = field(default_factory=set)
    # The names of the advice that a choice or action takes up.
    advised: set[str] = field(default_factory=set)
    windows_used: list[Span] = field(default_factory=list)
    # The parameters in effects' brackets that have the name of something outside the effect.
    hidden_by_brackets: list[Span] = field(default_factory=list)

    def add(self, more: "Additions") -> None:
        for name, added in vars(more).items():
            if added and isinstance(added, list):
                getattr(self, name).extend(added)
            elif added:
                getattr(self, name).update(added)


@dataclass(eq=False, repr=False)
class CheckedGame(Additions):
    files: GameFiles
    manifest: Manifest
    catalogue: Catalogue
    box: Zone
    start_player: Field
    # Phases and events share one set of names, since both are raised and hooked alike.
    events: dict[str, Routine] = field(default_factory=dict)
    values: dict[str, Routine] = field(default_factory=dict)
    invariants: dict[str, Routine] = field(default_factory=dict)
    reports: dict[str, Routine] = field(default_factory=dict)
    # What the learned bot goes by: its `progress` and its `payoff`.
    aims: dict[str, Routine] = field(default_factory=dict)
    effects: dict[str, NamedEffect] = field(default_factory=dict)
    probes: dict[Probe, Routine] = field(default_factory=dict)
    # Where the rules have an `estimate`, which is read and then ignored.
    estimates: list[Span] = field(default_factory=list)

    def can_multiply(self, card: Card) -> bool:
        """Whether play can bring about more of it than its `copies`."""
        return card in self.models or card.kind.name in self.models

    @property
    def mortal(self) -> set[str]:
        """The kinds whose components may not exist. What lies on one is destroyed with it."""
        kinds, found, fresh = self.manifest.kinds, set[str](), self.destroyed
        while fresh:
            found |= fresh
            fresh = {zone.holds for name in fresh for zone in kinds[name].zones.values()} - found
        return found | self.created

    @property
    def routines(self) -> list[Routine]:
        """All that are declared."""
        sorts = self.events, self.values, self.invariants, self.reports, self.aims
        return [routine for named in sorts for routine in named.values()]

    @property
    def card_steps(self) -> list[Routine]:
        return [writing.steps for writing in self.writings.values() if writing.steps]

    @property
    def standing_hooks(self) -> list[Hook]:
        """Those that are always in force."""
        return [*(hook for hooks in self.rules.values() for hook in hooks), *self.actions.values()]

    @property
    def hooks(self) -> list[Hook]:
        on_cards = [hook for writing in self.writings.values() for hook in writing.hooks]
        return [*self.standing_hooks, *on_cards, *self.lasting]

    @property
    def bodies(self) -> tuple[Block, ...]:
        """The steps of every phase, event, card and effect."""
        rules: list[Routine | Hook] = [*self.events.values(), *self.card_steps, *self.hooks]
        return tuple(rule.body for rule in rules)

    @property
    def windows(self) -> set[str]:
        return {question.window for question in self.questions if question.window}
