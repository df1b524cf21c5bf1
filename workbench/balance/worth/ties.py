"""The pairs of cards that the rules tie together, among which a combination is likeliest to lie."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations

import numpy as np

from rulewright.dsl import CheckedGame
from rulewright.dsl.model.manifest import Card
from rulewright.dsl.model.tree import Action, Call, Constant, FieldOf, Hook, Routine, ZoneOf
from rulewright.dsl.model.walking import parts_of, walk
from rulewright.engine.simulation.experiments.laboratory import Flags

# What more cards than this have in common is just the way of the game.
FEW = 3


def ties_among(game: CheckedGame, cards: Sequence[Card]) -> Flags:
    """By card and card. Two are tied if one rule names both, or if few others deal with something that they do."""
    owners = {writing.steps: card for (card, _), writing in game.writings.items() if writing.steps}
    rules: list[Routine | Hook] = [*game.events.values(), *game.values.values(), *owners, *game.hooks]
    sharers: dict[object, set[Card]] = defaultdict(set)
    for rule in rules:
        owner, subjects = rule.card if isinstance(rule, Hook) else owners.get(rule), set(_subjects_of(rule))
        named = {subject for subject in subjects | {owner} if isinstance(subject, Card)}
        sharers[rule, "names"] = {card.whole or card for card in named}
        if owner:
            for subject in subjects:
                sharers[subject].add(owner.whole or owner)
    numbers, tied = {card: n for n, card in enumerate(cards)}, np.zeros((len(cards), len(cards)), bool)
    for group in (group for group in sharers.values() if len(group) <= FEW):
        for one, other in combinations([numbers[card] for card in group if card in numbers], 2):
            tied[one, other] = tied[other, one] = True
    return tied


def _subjects_of(rule: Routine | Hook) -> Iterator[object]:
    """The cards, fields, zones, values and events that it mentions."""
    written: tuple[object, ...] = (rule.body,)
    if isinstance(rule, Hook):
        yield rule.target
        written += rule.condition, rule.change, *parts_of(rule.target) * isinstance(rule.target, Action)
    for node in walk(written):
        match node:
            case Constant(value=Card() as subject) | FieldOf(field=subject):
                yield subject
            case ZoneOf(zone=zone):
                yield zone
            case Call(routine=routine):
                yield routine
