"""Lists a game's card effects, so that those which no scenario reached can be named."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from textwrap import shorten
from weakref import WeakKeyDictionary

from rulewright.dsl import CheckedGame
from rulewright.dsl.model.manifest import Card, Field
from rulewright.dsl.model.tree import Hook, Let, Routine, Until, Writing
from rulewright.dsl.model.walking import walk
from rulewright.dsl.source import Entry, Span

LONGEST_TEXT = 90
# The kind, the field, its text and the effect's number in it. Cards that read the same share their keys.
Key = tuple[str, str, str, int]


@dataclass(frozen=True)
class CardEffect:
    key: Key
    card: str
    field: str
    text: str
    span: Span

    def as_json(self) -> dict[str, object]:
        place = {"file": self.span.file.path, "line": self.span.line}
        return {**place, "card": self.card, "field": self.field, "effect": self.text}


# Variants of a game share most of their writings.
_OF_WRITINGS: WeakKeyDictionary[Writing, dict[Routine | Hook, CardEffect]] = WeakKeyDictionary()


def card_effects(game: CheckedGame) -> dict[Routine | Hook, CardEffect]:
    """Each under the cause that the trace gives when it runs."""
    effects: dict[Routine | Hook, CardEffect] = {}
    for (card, field), writing in game.writings.items():
        if writing not in _OF_WRITINGS:
            _OF_WRITINGS[writing] = dict(_effects_in(writing, card, field))
        effects |= _OF_WRITINGS[writing]
    return effects


def _effects_in(writing: Writing, card: Card, field: Field) -> Iterator[tuple[Routine | Hook, CardEffect]]:
    entry = card.values[field.name]
    assert isinstance(entry, Entry)
    for number, cause in enumerate(_with_lasting([writing.steps] if writing.steps else writing.hooks)):
        on_card = cause.span.passage is entry.span.passage
        span = cause.span if on_card else entry.span
        text = " ".join(span.text.split())
        if isinstance(cause, Hook) and not on_card:
            text = f"effect {number + 1} (`{cause.heading}`) of {text}"
        key = card.kind.name, field.name, entry.text.strip(), number
        shown = text if len(text) <= LONGEST_TEXT else shorten(text, LONGEST_TEXT, placeholder=" …")
        yield cause, CardEffect(key, (card.whole or card).id, field.name, shown, span)


def _with_lasting(causes: Iterable[Routine | Hook]) -> Iterator[Routine | Hook]:
    for cause in causes:
        if not _only_waits(cause):
            yield cause
        yield from _with_lasting(
            h for step in walk(cause.body) if isinstance(step, Until) for h in step.hooks
        )


def _only_waits(cause: Routine | Hook) -> bool:
    """It only leads up to what a `next` step does, so it is no effect besides that."""
    if isinstance(cause, Hook):
        return cause.form == "starts"
    steps = [step for step in cause.body if not isinstance(step, Let)]
    return bool(steps) and all(isinstance(s, Until) and all(hook.once for hook in s.hooks) for s in steps)


def effects_to_reach(game: CheckedGame, variants: Iterable[CheckedGame] = ()) -> list[CardEffect]:
    """The game's, and those written in the variants' house rules: a scenario's own cards are only props.

    They are in file order, with only the first of those that read the same.
    """
    effects = list(card_effects(game).values())
    for variant in (variant for variant in variants if variant.files.house_rules):
        paths = {file.path for file in variant.files.house_rules.values()}
        effects += (effect for effect in card_effects(variant).values() if effect.span.file.path in paths)
    first: dict[Key, CardEffect] = {}
    for effect in sorted(effects, key=lambda e: (e.span.file.path, e.span.line)):
        first.setdefault(effect.key, effect)
    return list(first.values())
