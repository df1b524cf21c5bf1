"""The language's types, and which may stand for which."""

from collections.abc import Iterable
from dataclasses import dataclass, field

LARGEST_NUMBER = 999_999_999
# An expression can start with these, so nothing that is named so could ever be read.
EXPRESSION_WORDS = ("yes", "no", "none", "not", "if", "can", "every")


@dataclass(frozen=True, eq=False)
class Simple:
    """There is only one of each, so they are compared by identity, which is far quicker."""

    name: str

    def __reduce__(self) -> str:
        """A copy or a pickle is the one of this name in this module."""
        return self.name.upper().replace("/", "_")


@dataclass(frozen=True)
class WordType:
    """A set of named choices. A bare word such as `red` has the set of just itself."""

    members: tuple[str, ...]
    name: str = field(default="", compare=False)


@dataclass(frozen=True)
class Thing:
    """A player, a component or a part of one. If it may be of several kinds, `kind` is like `card or player`."""

    kind: str

    @property
    def kinds(self) -> list[str]:
        return self.kind.split(" or ")

    @property
    def is_mixed(self) -> bool:
        return " or " in self.kind


@dataclass(frozen=True)
class ListOf:
    item: "Type"


Type = Simple | WordType | Thing | ListOf

NUMBER = Simple("number")
YES_NO = Simple("yes/no")
TEXT = Simple("text")
STEPS = Simple("steps")
EFFECT = Simple("effect")
NONE = Simple("none")
PLAYER = Thing("player")
# The type of whatever is already reported as wrong. It fits anywhere, so that errors do not cascade.
UNKNOWN = Simple("unknown")


def one_of_kinds(kinds: Iterable[str]) -> Thing:
    return Thing(" or ".join(sorted(set(kinds))))


def kinds_in(type_: Type) -> list[str]:
    """Those that a thing, or an item of a list, may be of."""
    item = type_.item if isinstance(type_, ListOf) else type_
    return item.kinds if isinstance(item, Thing) else []


def includes_kind(type_: Type, kind: str) -> bool:
    return isinstance(type_, Thing) and kind in type_.kinds


def is_set_only_in_play(type_: Type) -> bool:
    """Whether no card file can give a field of this type."""
    return isinstance(type_, Thing) and (type_ == PLAYER or type_.is_mixed)


def overlap(first: Type, second: Type) -> bool:
    """Whether one value could be of both types."""
    if isinstance(first, Thing) and isinstance(second, Thing):
        return not set(first.kinds).isdisjoint(second.kinds)
    return fits(first, second) or fits(second, first)


def fits(given: Type, wanted: Type) -> bool:
    if given is wanted:
        return True
    match given, wanted:
        case WordType(), WordType():
            return set(given.members) <= set(wanted.members)
        case Thing(), Thing():
            return given.kind == wanted.kind or set(given.kinds) <= set(wanted.kinds)
        case ListOf(), ListOf():
            return fits(given.item, wanted.item)
        case _:
            optional = given == NONE and isinstance(wanted, Thing | WordType)
            return given == wanted or optional or UNKNOWN in (given, wanted)


def join(first: Type, second: Type) -> Type | None:
    """The narrowest type that holds both, if there is one."""
    if UNKNOWN in (first, second):
        return second if first == UNKNOWN else first
    if isinstance(first, ListOf) and isinstance(second, ListOf):
        item = join(first.item, second.item)
        return ListOf(item) if item else None
    if fits(second, first):
        return first
    if fits(first, second):
        return second
    if isinstance(first, WordType) and isinstance(second, WordType) and not (first.name or second.name):
        return WordType(tuple(dict.fromkeys(first.members + second.members)))
    if isinstance(first, Thing) and isinstance(second, Thing):
        return one_of_kinds(first.kinds + second.kinds)
    return None


def written(type_: Type) -> str:
    """The type as a designer would declare it."""
    match type_:
        case Simple(name) | Thing(name):
            return name
        case WordType(members, name):
            return name or " or ".join(members)
        case ListOf(item):
            return "list" if item == UNKNOWN else f"list of {written(item)}"


def spoken(type_: Type) -> str:
    """The type as a message names it."""
    if type_ == YES_NO:
        return "yes or no"
    if type_ in (NONE, TEXT, STEPS):
        return written(type_)
    if isinstance(type_, WordType) and not type_.name:
        return " or ".join(f"`{member}`" for member in type_.members)
    name = written(type_)
    return f"{'an' if name[0] in 'aeiou' else 'a'} {name}"
