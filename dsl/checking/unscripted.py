"""Cards that can be printed and played by hand, but that the engine cannot play in full."""

from dataclasses import dataclass

from rulewright.dsl.model.game import CheckedGame
from rulewright.dsl.model.manifest import Card
from rulewright.dsl.model.tree import Action, Constant, FieldOf
from rulewright.dsl.model.types import TEXT
from rulewright.dsl.model.walking import walk


@dataclass(frozen=True)
class Unscripted:
    """Nothing at all tells the `idle` cards apart in play. The `others` do part of what they are there for."""

    idle: list[Card]
    others: list[Card]


def unscripted_cards(game: CheckedGame) -> Unscripted:
    """Those that have words of their own, but no effect or steps, and that no rule names.

    A text that quotes a field is taken to describe what the rules do with that field. A kind with no
    steps, that no zone holds, is never in play: it is for reading, as a summary of the rules is.
    """
    worded: dict[Card, None] = {}
    scripted = set()
    for (card, field), writing in game.writings.items():
        if field.type != TEXT:
            scripted.add(card.whole or card)
        elif field.name == "text" and not writing.wording.slots:
            worded |= {card.whole or card: None} if any(writing.wording.pieces) else {}
    parts = list(walk(_all_rules(game) if worded else ()))
    scripted |= {part.value for part in parts if isinstance(part, Constant) and isinstance(part.value, Card)}
    read = {p.field.kind for p in parts if isinstance(p, FieldOf) and not isinstance(p.holder, Constant)}
    playable = {zone.holds for zone in game.manifest.zones}
    playable |= {(card.whole or card).kind.name for card, field in game.writings if field.type != TEXT}
    added_in = {file.path for file in game.files.house_rules.values()}
    found = Unscripted([], [])
    for card in worded:
        if card.copies and card.kind.name in playable and card not in scripted:
            is_read, is_added = card.kind.name in read, card.span.file.path in added_in
            # The text of a house rule's card mostly describes what the rule does with its fields.
            if not (is_read and is_added):
                (found.others if is_read or is_added else found.idle).append(card)
    return found


def _all_rules(game: CheckedGame) -> tuple[object, ...]:
    routines = (*game.events.values(), *game.values.values(), *game.reports.values(), *game.card_steps)
    return (
        *((routine.needs, routine.body) for routine in routines),
        *((hook.condition, hook.change, hook.body) for hook in game.hooks),
        *(hook.target.clauses for hook in game.hooks if isinstance(hook.target, Action)),
    )
