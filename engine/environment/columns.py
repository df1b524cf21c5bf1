"""Adds up a seat's tokens in a row of fixed length.

A sum would mix up the groups. So a fact about another player, a recent pick or a component that stands apart has a
column for each that it can be about, which the first token of its group tells.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from rulewright.engine.bots.learned.encodings import numbers
from rulewright.engine.bots.learned.features import CHOICE_TOKENS
from rulewright.engine.bots.learned.plan import RELATIONS
from rulewright.engine.bots.learned.slots import NamedSlot
from rulewright.engine.environment.observer import Observer
from rulewright.engine.game import Game, Match
from rulewright.engine.vm.memory import RECENT_PICKS

OF_AN_OPTION = re.compile(r"(choice|action) [^=]*\.(option \d|source) ")
OF_A_RECENT_PICK = re.compile(r"(choice|action) [^=]*\.recent \d ")
# A component's fact with more values than this has one set of columns for all the components of its zone.
MOST_VALUES = 3


@dataclass(frozen=True)
class Subjects:
    """Whom a group can be about. Each has so many tokens of the slot that starts such a group."""

    slot: NamedSlot | None = None
    role: str = ""
    labels: list[str] = field(default_factory=lambda: [""])
    tokens_each: int = 1


class Columns:
    """The game's rules and the number of players alone fix `names`."""

    def __init__(self, game: Game, players: int) -> None:
        self._observer, self._players = Observer(game), players
        self._slots = {slot.name: slot for slot in self._observer.slots}
        self.names: list[str] = []
        # For each token: its first column, what it adds there, the columns from one subject to the next, the
        # first token that names a subject, the tokens for each, and how many subjects there are.
        self._table = np.zeros((self._observer.token_count, 6), np.int64)
        for slot in self._observer.slots:
            for values, subjects in self._parts_of(slot):
                self._add(slot, values, subjects)

    def fill(self, row: NDArray[np.float32], match: Match, seat: int) -> None:
        groups = self._observer.observe(match, seat)
        first, amount, stride, naming, each, subjects = self._table[groups.tokens].T
        starts = groups.starts
        heads = groups.tokens.take(starts[:-1], mode="clip").repeat(starts[1:] - starts[:-1])
        subject = (heads - naming) // each
        subject *= (subject >= 0) & (subject < subjects)
        np.add.at(row, first + stride * subject, amount.astype(np.float32))

    def _parts_of(self, slot: NamedSlot) -> Iterator[tuple[list[str], Subjects]]:
        """Those of its values that can be seen outside an option."""
        survey, values = self._observer.survey, list(slot.encoding.tokens)
        absent = "" if survey.team else "rival." if survey.is_cooperative else "ally."
        ages = [f"{age} ago" for age in range(RECENT_PICKS)]
        recent = Subjects(self._slots["recent"], slot.name, ages, RELATIONS)
        if slot.encoding is CHOICE_TOKENS:
            yield from ((["asked"], Subjects()), (["recent"], recent))
        elif OF_A_RECENT_PICK.match(slot.name):
            yield values, recent
        elif not (OF_AN_OPTION.match(slot.name) or (absent and slot.name.startswith(absent))):
            yield values, self._subjects_of(slot)

    def _subjects_of(self, slot: NamedSlot) -> Subjects:
        roles = [slot.name[: dot.start()] for dot in re.finditer(r"\.", slot.name)]
        for role in reversed(roles):
            if self._stands_apart(role) and slot.name not in self._of_zone(role):
                is_narrow = slot.encoding is numbers() or len(slot.encoding.tokens) <= MOST_VALUES
                designs = self._slots[role]
                return Subjects(designs, role, list(designs.encoding.tokens)) if is_narrow else Subjects()
        if roles and roles[0] in ("ally", "rival") and not self._stands_apart(slot.name):
            return Subjects(self._slots[f"{roles[0]}.seat"], roles[0], list(map(str, range(self._players))))
        return Subjects()

    def _of_zone(self, role: str) -> set[str]:
        """The slots under a zone's name that are not about each component in it."""
        names = (name for name in self._slots if name.startswith(f"{role}."))
        return {name for name in names if re.match(r"count$|top\b|.* by tile$", name[len(role) + 1 :])}

    def _stands_apart(self, role: str) -> bool:
        is_zone = role in self._slots and f"{role}.count" in self._slots
        return is_zone and sum(name.startswith(f"{role}.") for name in self._slots) > len(self._of_zone(role))

    def _add(self, slot: NamedSlot, values: list[str], subjects: Subjects) -> None:
        places = {value: token for token, value in enumerate(slot.encoding.tokens, slot.first_token)}
        is_number, rows = slot.encoding is numbers(), np.zeros((len(values), 6), np.int64)
        endings = [""] if is_number else [f"={value}" for value in values]
        rows[:, 0] = len(self.names) + (0 if is_number else np.arange(len(values)))
        rows[:, 1] = list(map(int, values)) if is_number else 1
        naming = subjects.slot.first_token if subjects.slot else 0
        rows[:, 2:] = len(endings), naming, subjects.tokens_each, len(subjects.labels)
        self._table[[places[value] for value in values]] = rows
        for label in subjects.labels:
            name = f"{subjects.role}[{label}]{slot.name.removeprefix(subjects.role)}" if label else slot.name
            self.names += [name + ending for ending in endings]
