"""What a seat is asked and may pick, as plain data."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

DONE_KEY = "done"


class _Unread:
    """Where an option from `unread_options` finds its fields. It is no field itself, so no copy takes it along."""

    __slots__ = ("_source",)
    _source: "tuple[Callable[[], Sequence[Option]], int]"

    # Type checkers would take any misspelt name for a field.
    if not TYPE_CHECKING:

        def __getattr__(self, name):
            if name not in Option.__slots__:
                raise AttributeError(f"'Option' object has no attribute '{name}'")
            worded, index = self._source
            return getattr(worded()[index], name)


@dataclass(frozen=True)
class Laying:
    """The ids of a tile and of the space that it would lie on, and how far it would be turned."""

    tile: str
    space: str
    turns: int


@dataclass(frozen=True, slots=True)
class Option(_Unread):
    """One thing that a seat can pick now. It holds nothing that the seat does not know.

    `key` names it whatever its label, and `things` are the ids of the players and components that it is about.
    `copies` counts the interchangeable components that it stands for. `moment` makes it go stale.
    `shared_label` is what it would read, if its label has had to be told apart from another option's.
    """

    seat: int
    key: str
    label: str
    things: tuple[str, ...] = ()
    copies: int = 1
    moment: int = 0
    shared_label: str = ""
    laying: Laying | None = None

    @property
    def is_done(self) -> bool:
        """Whether it passes, declines, or finishes a choice of several."""
        return self.key == DONE_KEY


@dataclass(frozen=True)
class Decision:
    """What one seat is asked. A choice of several comes back after each pick, with `picked` grown.

    It takes `least` to `most` more picks. It is `forced` if whatever the seat does comes to the same.
    """

    seat: int
    name: str
    prompt: str
    options: tuple[Option, ...]
    several: bool
    secret: bool
    least: int
    most: int
    picked: tuple[str, ...]
    forced: bool


def unread_options(worded: Callable[[], Sequence[Option]], count: int) -> tuple[Option, ...]:
    """Options that stand for the `worded` ones, and ask for them only when a field is read."""
    options = tuple(map(object.__new__, [Option] * count))
    for index, option in enumerate(options):
        object.__setattr__(option, "_source", (worded, index))
    return options


def told_apart(options: Sequence[Option], places: Sequence[str]) -> tuple[Option, ...]:
    """Options that read the same are told apart by where their components are, or failing that by number."""
    placed = [(option.label, place) for option, place in zip(options, places, strict=True)]
    one_place = dict(placed)
    spread = {label for label, place in placed if place != one_place[label]}
    labels = [f"{label} ({place})" if place and label in spread else label for label, place in placed]
    keys = distinct_keys([option.key for option in options])
    return tuple(
        option
        if (key, label) == (option.key, option.label)
        else replace(option, key=key, label=label, shared_label=option.label)
        for option, key, label in zip(options, keys, _numbered(labels, "{} ({})"), strict=True)
    )


def distinct_keys(keys: list[str]) -> list[str]:
    return _numbered(keys, "{}/{}")


def _numbered(names: list[str], form: str) -> list[str]:
    """The names made distinct. The first of each keeps its name."""
    if len(taken := set(names)) == len(names):
        return names
    seen, distinct = dict.fromkeys(names, 0), []
    for name in names:
        seen[name] += 1
        while seen[name] > 1 and form.format(name, seen[name]) in taken:
            seen[name] += 1
        distinct.append(name if seen[name] == 1 else form.format(name, seen[name]))
    return distinct
