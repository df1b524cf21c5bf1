"""How many sides a die has. No key declares that, so it is read from the die's name or from the rules."""

import re
from collections.abc import Iterable
from functools import cached_property

from rulewright.dsl import CheckedGame
from rulewright.dsl.model import tree
from rulewright.dsl.model.built_ins import BuiltIn
from rulewright.dsl.model.manifest import Card
from rulewright.dsl.model.types import Thing
from rulewright.dsl.model.walking import is_roll, walk
from rulewright.dsl.reading.settings import with_defaults
from rulewright.engine.game import Settings

STANDARD_SIDES = (4, 6, 8, 10, 12, 20)
IN_A_NAME = re.compile(
    r"(?<![^\W\d_])d([1-9][0-9]{0,2})(?![^\W_])|\b([1-9][0-9]{0,2})[- ]sided", re.IGNORECASE
)


class Dice:
    def __init__(self, game: CheckedGame, options: Settings) -> None:
        self.game, self.options = game, with_defaults(game.manifest, options)

    def sides(self, name: str, card: Card | None = None) -> int | None:
        """None if the rules leave it in doubt. A die of which nothing is said is an ordinary one."""
        if found := IN_A_NAME.search(f"{name}, {card.id}, {card.kind.name}" if card else name):
            return int(found[1] or found[2])
        if card and type(sides := card.values.get("sides")) is int and sides > 0:
            return sides
        sizes = {self._size(roll, card) for roll in self._rolls_of(card)} if card else set()
        if not sizes:
            ranges = (roll for roll in _rolls(self._nodes) if _is_range(roll.operands[0]))
            sizes = {self._size(roll, card) for roll in ranges}
            # A game may also pick a number with no die in mind.
            sizes = sizes.intersection(STANDARD_SIDES) or sizes or {6}
        return sizes.pop() if len(sizes) == 1 else None

    @cached_property
    def _nodes(self) -> list[object]:
        return list(walk(self.game.bodies))

    def _rolls_of(self, card: Card) -> list[tree.Operation]:
        """Those whose outcome goes into a field of its kind."""
        return _rolls(
            part
            for node in self._nodes
            if isinstance(node, tree.Assign) and _is_field_of(node.target, card)
            for part in walk(node.value)
        )

    def _size(self, roll: tree.Operation, card: Card | None) -> int | None:
        match roll.operands[0]:
            case tree.Operation(name=BuiltIn.RANGE, operands=(least, most)):
                low, high = self._number(least, card), self._number(most, card)
                return high - low + 1 if isinstance(low, int) and isinstance(high, int) else None
            case tree.Operation(name=BuiltIn.LIST, operands=faces):
                return len(faces)
            case tree.FieldOf(field=field) as listed if card and _is_field_of(listed, card):
                values = card.values.get(field.name)
                return len(values) if isinstance(values, tuple) else None
        return None

    def _number(self, bound: tree.Expression, card: Card | None) -> object:
        match bound:
            case tree.Constant(value=value):
                return value
            case tree.FieldOf(field=field, holder=None):
                return self.options.get(field.name)
            case tree.FieldOf(field=field) if card and _is_field_of(bound, card):
                return card.values.get(field.name)
        return None


def _rolls(nodes: Iterable[object]) -> list[tree.Operation]:
    return [node for node in nodes if isinstance(node, tree.Operation) and is_roll(node)]


def _is_range(node: tree.Expression) -> bool:
    return isinstance(node, tree.Operation) and node.name == BuiltIn.RANGE


def _is_field_of(node: tree.Expression, card: Card) -> bool:
    holder = node.holder if isinstance(node, tree.FieldOf) else None
    return holder is not None and holder.type == Thing(card.kind.name)
