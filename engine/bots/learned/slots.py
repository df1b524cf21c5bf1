"""Lays out an observation plan's words, and gives each feature its tokens and its names."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from hashlib import blake2b

import numpy as np
from numpy.typing import NDArray

from rulewright.engine.bots.learned.encodings import Encoding
from rulewright.engine.bots.learned.plan import NODE_WIDTH, PLAN_WIDTH, WEIGHT_UNIT, Node, Plan
from rulewright.engine.bots.learned.readings import Reading, Role
from rulewright.engine.vm.memory import IntArray

Keys = NDArray[np.uint64]


@dataclass(frozen=True)
class NamedSlot:
    name: str
    first_token: int
    encoding: Encoding


class PlanWriter:
    """Token 0 and feature 0 stand for nothing. It writes none of the readings that are named in `left_out`."""

    def __init__(self, left_out: Collection[str]) -> None:
        self.words, self._left_out = [0] * PLAN_WIDTH, set(left_out)
        self.slots: dict[str, NamedSlot] = {}
        # The number under which each reading's last answer is kept.
        self.steps: dict[str, int] = {}
        self._slot_rows: list[int] = []
        self._tokens = self._features = 1
        self._keys = [np.zeros(1, np.uint64)]
        self._encodings: dict[Encoding, tuple[int, Keys]] = {}
        self._first_features: dict[str, int] = {}

    def store(self, words: Iterable[int]) -> int:
        listed = list(words)
        self.words += listed
        return len(self.words) - len(listed)

    def node(self, readings: Iterable[Reading], design: int = 0, *, stands_apart: bool = False) -> int:
        words = []
        for r in readings:
            if r.name not in self._left_out and all(name in self.steps for name in r.between):
                number = self.steps.setdefault(r.name, len(self.steps))
                where, detail = (self.steps[name] for name in r.between) if r.between else (r.where, r.detail)
                words += [r.source, where, detail, r.form, r.slot, r.stride, r.child, r.most, number]
        return self.store([design, len(self.words) + NODE_WIDTH + len(words), stands_apart, *words])

    def has_steps(self, node: int) -> bool:
        return self.words[node + Node.END] > node + NODE_WIDTH

    def slot(self, role: Role, encoding: Encoding) -> int:
        """The slot's first token."""
        if (known := self.slots.get(role.name)) is None:
            known = self.slots[role.name] = NamedSlot(role.name, self._tokens, encoding)
            own = self._features_of(role.name, encoding)
            shared = self._features_of(role.shared_as, encoding) if role.shared_as else 0
            self._slot_rows += [self._tokens, self._stored(encoding)[0], own, shared]
            self._tokens += len(encoding.tokens)
        # A designer's names can make two roles read alike.
        return known.first_token if known.encoding is encoding else self.slot(role / "again", encoding)

    def finish(self, header: dict[Plan, int]) -> tuple[IntArray, Keys]:
        """The plan, and the hash of each feature's name."""
        own = {Plan.SLOT_COUNT: len(self.slots), Plan.TOKENS: self._tokens, Plan.STEPS: len(self.steps)}
        for address, word in (header | own | {Plan.SLOTS: self.store(self._slot_rows)}).items():
            self.words[address] = word
        return np.array(self.words, np.int64), np.concatenate(self._keys)

    def _features_of(self, name: str, encoding: Encoding) -> int:
        keys = self._stored(encoding)[1]
        if (sized := f"{name} {len(keys)}") not in self._first_features:
            self._first_features[sized] = self._features
            self._keys.append(keys ^ np.uint64(_hashed(name, b"slot")))
            self._features += len(keys)
        return self._first_features[sized]

    def _stored(self, encoding: Encoding) -> tuple[int, Keys]:
        if encoding not in self._encodings:
            offsets: dict[str, int] = {}
            starts = []
            for facts in encoding.tokens.values():
                starts.append(len(self.words))
                for fact, weight in sorted(facts.items()):
                    self.words += [offsets.setdefault(fact, len(offsets)), round(weight * WEIGHT_UNIT)]
            keys = np.array([_hashed(fact, b"fact") for fact in offsets], np.uint64)
            self._encodings[encoding] = self.store([*starts, len(self.words)]), keys
        return self._encodings[encoding]


def _hashed(name: str, purpose: bytes) -> int:
    return int.from_bytes(blake2b(name.encode(), digest_size=8, person=purpose).digest(), "little")
