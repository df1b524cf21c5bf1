"""Cards that can be printed and played by hand, but that the engine cannot play in full."""

from rulewright.dsl.game import CheckedGame
from rulewright.dsl.model import Card
from rulewright.dsl.tree import Constant, walk
from rulewright.dsl.types import TEXT


def unscripted_cards(game: CheckedGame) -> list[Card]:
    """Those that have words of their own, but no effect or steps, and that no rule names.

    A text that quotes a field is taken to describe what the rules do with that field. A kind with no
    steps, that no zone holds, is never in play: it is for reading, as a summary of the rules is.
    """
    worded: dict[Card, None] = {}
    scripted = set()
    for (card, field), writing in game.writings.items():
        if field.type != TEXT:
            scripted.add(card.whole or card)
        elif field.name == "text" and all(isinstance(piece, str) for piece in writing.wording.pieces):
            worded |= {card.whole or card: None} if any(writing.wording.pieces) else {}
    routines = (*game.events.values(), *game.values.values())
    bodies = (*((r.needs, r.body) for r in routines), *((h.condition, h.change, h.body) for h in game.hooks))
    constants = (part for part in walk(bodies if worded else ()) if isinstance(part, Constant))
    scripted |= {constant.value for constant in constants if isinstance(constant.value, Card)}
    playable = {zone.holds for zone in game.manifest.zones}
    playable |= {(card.whole or card).kind.name for card, field in game.writings if field.type != TEXT}
    return [card for card in worded if card.copies and card.kind.name in playable and card not in scripted]
