"""What is known at a place in the rules: the game's names, the local ones, and what may happen there."""

from collections import ChainMap
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from rulewright.dsl.checking.declarations import Declaration, Declarations
from rulewright.dsl.diagnostics import Faults
from rulewright.dsl.model.game import Additions, CheckedGame, NamedEffect
from rulewright.dsl.model.manifest import Card
from rulewright.dsl.model.mixed_types import mixed_type
from rulewright.dsl.model.tree import Constant, Expression, Local, Routine, Statement, Template, Variable
from rulewright.dsl.model.types import EXPRESSION_WORDS, NUMBER, UNKNOWN, YES_NO, ListOf, Type, WordType, fits
from rulewright.dsl.source import Span
from rulewright.dsl.syntax.parsing import Node


@dataclass(frozen=True)
class Alias:
    """A named effect's parameter, which stands for the expression given for it."""

    value: Expression
    reads: tuple[Variable, ...]


@dataclass(frozen=True)
class Ambiguous:
    """A hook's argument whose name also means something just outside the hook."""

    target: str


Meaning = Variable | Alias | Ambiguous


class Names(ChainMap[str, Meaning]):
    """The local names, innermost first. A plain ChainMap takes several times as long to look one up."""

    def get(self, name: str, default: Any = None) -> Any:
        for names in self.maps:
            if name in names:
                return names[name]
        return default

    def __contains__(self, name: Any) -> bool:
        return self.get(name) is not None


@dataclass
class Checker:
    """State shared by the checking of one game.

    Look names up with `event`, `value`, `effect`, `card` and `advice`, and not in the game's own dicts. These note each
    name, found or not, which is how a later check knows whether this one's work still holds.
    """

    game: CheckedGame
    declarations: Declarations
    faults: Faults
    words: set[str]
    result_of: Callable[[Routine], Type] = lambda routine: routine.result
    variables_read: list[Variable] = field(default_factory=list)
    # Each use of a named effect is checked anew, so those within the outermost one are counted.
    nested_uses: int = 0
    # These two are of the declaration or card that is being checked.
    looked_up: set[str] = field(default_factory=set)
    added: Additions = field(default_factory=Additions)

    def event(self, name: str) -> Routine | None:
        self.looked_up.add(name)
        return self.game.events.get(name)

    def value(self, name: str) -> Routine | None:
        self.looked_up.add(name)
        return self.game.values.get(name)

    def effect(self, name: str) -> NamedEffect | None:
        self.looked_up.add(name)
        return self.game.effects.get(name)

    def card(self, name: str) -> Card | None:
        self.looked_up.add(name)
        return self.game.catalogue.cards.get(name)

    def advice(self, name: str) -> Declaration | None:
        self.looked_up.add(name)
        return self.declarations.of("advice").get(name)

    def unknown(self, span: Span, what: str, known: Iterable[str]) -> Expression:
        if span.text not in self.declarations.broken:
            self.faults.unknown(span, what, known)
        return invalid(span)

    def fail(self, code: str, span: Span, message: str, hint: str = "", cause: Hashable = None) -> Expression:
        self.faults.add(code, span, message, hint, cause=cause)
        return invalid(span)

    @contextmanager
    def watching(self) -> Iterator[list[Variable]]:
        """Collects the variables that are read inside, once each."""
        start = len(self.variables_read)
        read: list[Variable] = []
        yield read
        read += dict.fromkeys(self.variables_read[start:])

    def widened(self, type_: Type) -> Type:
        """A bare word's type, as the one declared type that has the word."""
        if isinstance(type_, ListOf):
            return ListOf(self.widened(type_.item))
        if isinstance(type_, WordType) and not type_.name:
            candidates = [words for words in self.game.manifest.types.values() if fits(type_, words)]
            return candidates[0] if len(candidates) == 1 else type_
        return type_

    def declared_type(self, node: Node) -> Type:
        is_list, name, *others = node.parts
        manifest = self.game.manifest
        found = {"number": NUMBER, "yes/no": YES_NO}.get(name.text) or manifest.type_named(name.text)
        if others:
            found = mixed_type([part.span for part in (name, *others)], manifest, self.faults)
        elif found == UNKNOWN:
            self.unknown(name.span, "type", {"number", "yes/no", *manifest.types, *manifest.kinds} - {"game"})
        return ListOf(found) if is_list and found != UNKNOWN else found

    def refuse_reserved(self, name: Node) -> None:
        if name.text in EXPRESSION_WORDS:
            self.faults.add("reserved", name.span, f"`{name.text}` is built in.", "Choose another name.")

    def parameters(self, node: Node | None) -> tuple[Variable, ...]:
        """A parameter with no type of its own is what it is named after, or else a number."""
        found: dict[str, Variable] = {}
        for name, declared in (parameter.parts for parameter in (node.parts if node else ())):
            if name.text in (*found, "me", "this", "restarts"):
                hint = "Give it another name, and its type if need be: `other: player`."
                self.faults.add(
                    "duplicate", name.span, f"The name `{name.text}` is already taken here.", hint
                )
            self.refuse_reserved(name)
            named_after = self.game.manifest.type_named(name.text)
            implied = NUMBER if named_after == UNKNOWN else named_after
            found[name.text] = Variable(name.text, self.declared_type(declared) if declared else implied)
        return tuple(found.values())


@dataclass(eq=False)
class Scope:
    """Only its names are ever changed once it is in use."""

    checker: Checker
    # The rule or card that the text belongs to: its stable name, and what players know it as.
    source: str
    label: Template
    names: Names = field(default_factory=Names)
    card: Card | None = None
    # The parameters that advice on a choice in this rule may read.
    inputs: tuple[Variable, ...] = ()
    # Why nothing may change here, if it may not: "A value", "A condition" and so on.
    pure: str = ""
    # Where `give` is allowed, this collects what is given.
    given: list[Expression] | None = None
    # In an event that gives an answer, or a replacement of one, what `give` sets.
    answer: Variable | None = None
    # Collects the steps that must run just ahead of the present one. None where there can be none.
    ahead: list[Statement] | None = None
    hook_form: str = ""
    hooked: Routine | None = None
    effects_in_use: tuple[str, ...] = ()
    # Those whose luck a roll may be, outermost first: parameters, `me`, `this` and what loops go through.
    rollers: tuple[Variable, ...] = ()
    # Hints for names that are likely to be tried here, but mean nothing.
    false_friends: tuple[tuple[str, str], ...] = ()

    def but(self, **changes: Any) -> "Scope":
        """As `dataclasses.replace`, which is too slow for how often this is needed."""
        changed = object.__new__(Scope)
        changed.__dict__ = self.__dict__ | changes
        return changed

    def inner(self, *variables: Variable) -> "Scope":
        return self.but(names=Names({variable.name: variable for variable in variables}, *self.names.maps))

    def rolling_for(self, *variables: Variable) -> "Scope":
        return self.but(rollers=(*self.rollers, *variables))

    def reading_only(self, why: str) -> "Scope":
        return self if self.pure else self.but(pure=why)

    def read(self, variable: Variable, span: Span) -> Local:
        self.checker.variables_read.append(variable)
        return Local(variable.type, span, variable)

    def holds(self, variable: Variable) -> bool:
        """Whether the variable comes from this scope or one around it, even if its name is now hidden."""
        meanings = (meaning for names in self.names.maps for meaning in names.values())
        return any(m is variable or (isinstance(m, Alias) and variable in m.reads) for m in meanings)


def invalid(span: Span) -> Expression:
    return Constant(UNKNOWN, span, None)


def plain(text: str) -> Template:
    return Template((text,))
