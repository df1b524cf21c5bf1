"""How the edges of tiles look, and which options lay a tile."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import cycle
from typing import TypeVar

from rulewright.dsl.diagnostics import printable
from rulewright.dsl.model.game import CheckedGame
from rulewright.dsl.model.manifest import COLOURS, Manifest
from rulewright.dsl.model.tree import Action, Call, Loop
from rulewright.dsl.model.types import ListOf, Thing, WordType
from rulewright.dsl.phrases import spaced

Item = TypeVar("Item")
# For edges that the game gives no colour, with the most unlike first.
SPARE_COLOURS = ("green", "blue", "yellow", "red", "purple", "grey", "orange", "teal", "pink", "brown")


@dataclass(frozen=True)
class Edge:
    """`mark` tells it from the others without its colour: its icon, its number or the start of its word."""

    value: str | int
    label: str
    mark: str
    colour: str


def edges_of(game: CheckedGame) -> dict[object, Edge]:
    """Each sort of edge that a tile can have, by its word or number."""
    table, field = game.manifest.table, game.manifest.edges
    if not (field and isinstance(field.type, ListOf)):
        return {}
    listed = (card.values["edges"] for card in game.catalogue.cards.values() if card.kind.name == field.kind)
    numbers = {n for edges in listed if isinstance(edges, tuple) for n in edges if isinstance(n, int)}
    words = field.type.item.members if isinstance(field.type.item, WordType) else ()
    names: dict[str | int, str] = {word: word for word in words}
    names |= {number: f"edges {number}" for number in sorted(numbers)}
    given = {value: table.colours.get(name, name * (name in COLOURS)) for value, name in names.items()}
    spare = cycle([colour for colour in SPARE_COLOURS if colour not in given.values()] or SPARE_COLOURS)
    return {
        value: Edge(
            value,
            spaced(str(value)),
            printable(table.icons.get(name, "")) or _shortened(value, words),
            given[value] or next(spare),
        )
        for value, name in names.items()
    }


def _shortened(value: str | int, words: Sequence[str]) -> str:
    """Its first letter and, if another word starts so, the first letter in which they differ."""
    if isinstance(value, int):
        return str(value)
    alike = [word for word in words if word != value and word[0] == value[0]]
    differing = (letter for n, letter in enumerate(value) if all(word[n : n + 1] != letter for word in alike))
    return value[0] + next(differing, str(words.index(value) + 1)) if alike else value[0]


def turned(edges: Sequence[Item], turns: int) -> tuple[Item, ...]:
    """What each side shows once the tile is turned so many sides clockwise."""
    return tuple(edges[(side - turns) % len(edges)] for side in range(len(edges)))


def laying_arguments(action: Action, manifest: Manifest) -> tuple[int, int, int] | None:
    """If it is `with` a tile, a space and one of the `turnings`, the places of those among its arguments."""
    if not ((board := manifest.tiled_board) and manifest.edges):
        return None
    sorts = [
        "turns" if isinstance(c.source, Call) and c.source.routine.name == "turnings" else c.variable.type
        for c in action.clauses
        if isinstance(c, Loop)
    ]
    tile, space = Thing(board.tiles), Thing(board.zone.holds)
    if set(sorts) != {tile, space, "turns"}:
        return None
    return sorts.index(tile), sorts.index(space), sorts.index("turns")
