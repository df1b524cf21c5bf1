"""What stands in an edited game for each thing, word, effect and rule of the game as it was."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from difflib import get_close_matches
from typing import TypeVar

from rulewright.dsl.model.tree import Hook, Routine
from rulewright.dsl.model.types import Type, WordType
from rulewright.engine.compiler.layout import Layout
from rulewright.engine.compiler.program import Program
from rulewright.engine.machine import Machine
from rulewright.engine.vm.memory import THING

T = TypeVar("T")


@dataclass
class Unmatched(Exception):
    """The edited game has nothing for a `rule` that is under way, or for a `thing` that is in use."""

    rule: Routine | Hook | None
    thing: int = 0
    # Whether it is a secret which thing is in use.
    is_secret: bool = False


def paired(
    old: Iterable[T], new: Iterable[T], key: Callable[[T], Hashable], text: Callable[[T], str]
) -> dict[T, T]:
    """Among those with one key, any that read the same pair off in order, and the rest by likeness."""
    groups: dict[Hashable, tuple[list[T], list[T]]] = defaultdict(lambda: ([], []))
    for side, items in enumerate((old, new)):
        for item in items:
            groups[key(item)][side].append(item)
    pairs: dict[T, T] = {}
    for olds, news in groups.values():
        for item in olds:
            if same := [other for other in news if text(other) == text(item)]:
                pairs[item] = news.pop(news.index(same[0]))
        left = [item for item in olds if item not in pairs]
        if len(left) == len(news):
            pairs.update(zip(left, news, strict=True))
            continue
        for item in left:
            texts = list(map(text, news))
            for nearest in get_close_matches(text(item), texts, 1):
                pairs[item] = news.pop(texts.index(nearest))
    return pairs


class Counterparts:
    """Of what the `old` machine has, in the `new`. Whatever has none is left out."""

    def __init__(self, old: Machine, new: Machine) -> None:
        self.old, self.new = old, new
        self.things = _joined(_things(old.layout), _things(new.layout))
        lasting = {*old.program.game.lasting, *new.program.game.lasting}

        def role(hook: Hook) -> Hashable:
            return hook.source, hook.card and hook.card.id, hook.heading, hook in lasting

        self.hooks = paired(
            old.program.hooks.values(), new.program.hooks.values(), role, lambda hook: hook.span.text
        )
        self.rules: dict[Routine | Hook | None, Routine | Hook | None] = {None: None}
        self.rules.update(self.hooks.items())
        self.rules.update(_joined(_routines(old.program), _routines(new.program)).items())

    def value(self, word: int, type_: Type | None = None) -> int | None:
        """Of anything but a list."""
        if word >= THING:
            return self.things.get(word)
        if word and isinstance(type_, WordType):
            return self.new.layout.words.get(self.old.layout.word_names.get(word, ""))
        return word


def _joined(old: dict[Hashable, T], new: dict[Hashable, T]) -> dict[T, T]:
    return {item: new[name] for name, item in old.items() if name in new}


def _things(layout: Layout) -> dict[Hashable, int]:
    """Not by `name`, which a card changes when it gains a second copy."""
    named: dict[Hashable, int] = {
        (piece.kind.name, piece.card.id if piece.card else piece.name, piece.copy): piece.value
        for piece in layout.pieces.values()
    }
    named.update(((card.kind.name, card.id), piece.value) for card, piece in layout.patterns.items())
    return named


def _routines(program: Program) -> dict[Hashable, Routine]:
    game, named = program.game, dict[Hashable, Routine]()
    named.update(game.events.items())
    named.update(((card.id, field.name), w.steps) for (card, field), w in game.writings.items() if w.steps)
    return named
