"""How many of each card an export has."""

from collections import Counter
from collections.abc import Mapping

from rulewright.dsl import CheckedGame
from rulewright.dsl.model.manifest import Card, Setting
from rulewright.dsl.model.tree import Become, Constant, Create
from rulewright.dsl.model.walking import walk

# How many are printed of a card that has no copies until the rules create it, or a copy of it.
CREATED_COPIES = 4


def listed_copies(game: CheckedGame, settings: Mapping[str, Setting]) -> dict[Card, int]:
    """Those of the decks that the settings name, with any tokens that they need. If they name none, all."""
    decks = game.catalogue.decks
    named = [
        decks[str(value)]
        for name, value in settings.items()
        if game.manifest.is_deck(name) and value in decks
    ]
    if not named:
        return {card: card.copies for card in game.catalogue.cards.values()}
    counts = dict(sum(map(Counter, named), Counter[Card]()))
    fresh = set(counts)
    bodies = [event.body for event in game.events.values()] + [hook.body for hook in game.standing_hooks]
    while fresh:
        writings = (writing for (card, _), writing in game.writings.items() if card in fresh)
        bodies += (rule.body for writing in writings for rule in (writing.steps, *writing.hooks) if rule)
        models = (step.model for step in walk(tuple(bodies)) if isinstance(step, Create | Become))
        made = {m.value for m in models if isinstance(m, Constant) and isinstance(m.value, Card)}
        fresh = made - counts.keys()
        counts |= dict.fromkeys(fresh, 0)
    return counts


def printed_copies(game: CheckedGame, settings: Mapping[str, Setting]) -> dict[Card, int]:
    listed = listed_copies(game, settings)
    return {card: count or CREATED_COPIES * (card in game.models) for card, count in listed.items()}
