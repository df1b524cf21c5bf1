"""What a seat is asked and may pick, as plain data."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

DONE_KEY = "done"


@dataclass(frozen=True)
class Option:
    """One thing that a seat can pick now. It holds nothing that the seat does not know.

    `key` names it whatever its label, and `things` are the ids of the players and components that it is about.
    `copies` counts the interchangeable components that it stands for. `moment` makes it go stale.
    """

    seat: int
    key: str
    label: str
    things: tuple[str, ...] = ()
    copies: int = 1
    moment: int = 0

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


class Entry(NamedTuple):
    """An option as it reads alone. `place` is where its components are."""

    seat: int
    key: str
    label: str
    things: tuple[str, ...]
    copies: int
    place: str


def options_at(entries: Sequence[Entry], moment: int) -> tuple[Option, ...]:
    options = []
    for seat, key, label, things, copies, _ in entries:
        # The constructor of a frozen class takes twice as long.
        options.append(option := object.__new__(Option))
        fields = {
            "seat": seat,
            "key": key,
            "label": label,
            "things": things,
            "copies": copies,
            "moment": moment,
        }
        object.__setattr__(option, "__dict__", fields)
    return tuple(options)


def told_apart(entries: Sequence[Entry]) -> Sequence[Entry]:
    """Options that read the same are told apart by where their components are, or failing that by number."""
    keys, labels = [entry.key for entry in entries], [entry.label for entry in entries]
    if len(set(keys)) == len(set(labels)) == len(entries):
        return entries
    one_place = {entry.label: entry.place for entry in entries}
    spread = {entry.label for entry in entries if entry.place != one_place[entry.label]}
    labels = [f"{e.label} ({e.place})" if e.place and e.label in spread else e.label for e in entries]
    return [
        Entry(e.seat, key, label, e.things, e.copies, e.place) if key != e.key or label != e.label else e
        for e, key, label in zip(entries, distinct_keys(keys), _numbered(labels, "{} ({})"), strict=True)
    ]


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
