"""A grid board as a seat sees it: each square, and what stands there."""

from collections import defaultdict
from dataclasses import dataclass

from rulewright.dsl.diagnostics import printable
from rulewright.dsl.model import Board
from rulewright.dsl.types import Thing
from rulewright.engine.lowering.layout import Piece
from rulewright.engine.vm.memory import at
from rulewright.engine.wording import UNSEEN, Wording


@dataclass(frozen=True)
class Occupant:
    id: str | None
    symbol: str
    label: str


@dataclass(frozen=True)
class Square:
    """A wall or a gap has no tile."""

    tile: str | None
    symbol: str
    occupants: tuple[Occupant, ...] = ()


@dataclass(frozen=True)
class BoardView:
    """`name` is that of the zone that holds the tiles."""

    name: str
    label: str
    rows: tuple[tuple[Square, ...], ...]


def board_view(board: Board, wording: Wording) -> BoardView:
    tiles = [piece for piece in wording.layout.components if piece.kind.name == board.zone.holds]
    placed = {(tile.card.values["row"], tile.card.values["column"]): tile for tile in tiles if tile.card}
    standing = _standing(board, tiles, wording)

    def square(row: int, column: int, drawn: str) -> Square:
        tile = placed.get((row, column))
        if tile is None:
            return Square(None, printable(drawn))
        occupants = tuple(_occupant(piece, wording) for piece in standing[tile.value])
        return Square(tile.name, _symbol(tile, wording) or printable(drawn), occupants)

    rows = (
        tuple(square(r, c, drawn) for c, drawn in enumerate(line, 1))
        for r, line in enumerate(board.drawing, 1)
    )
    return BoardView(board.zone.name, board.zone.label, tuple(rows))


def _standing(board: Board, tiles: list[Piece], wording: Wording) -> dict[int, list[Piece]]:
    """What is on each tile: whatever has it in its first changing field of that kind, or lies in its zones."""
    layout, machine = wording.layout, wording.machine
    standing = defaultdict(list)
    for piece in (*layout.players, *layout.components):
        fields = (f for f in piece.kind.fields.values() if f.type == Thing(board.zone.holds) and not f.per)
        where = next((field for field in fields if field in layout.changing), None)
        if where and wording.knows(piece.value) and wording.sees(where, piece.value):
            standing[machine[at(piece.value) + layout.offsets[where]]].append(piece)
    for tile in tiles:
        held = (thing for place in layout.places_of(tile) for thing in machine.contents(place.address))
        standing[tile.value] += [layout.pieces[thing] for thing in held]
    return standing


def _symbol(piece: Piece, wording: Wording) -> str:
    template = wording.game.symbols.get(piece.kind)
    symbol = wording.about(template, piece.value) if template and wording.knows(piece.value) else ""
    return "" if symbol in ("none", UNSEEN) else symbol


def _occupant(piece: Piece, wording: Wording) -> Occupant:
    label = wording.label(piece.value)
    if not wording.knows(piece.value):
        return Occupant(None, UNSEEN, label)
    return Occupant(
        piece.name, _symbol(piece, wording) or (label[:1] if piece.card else piece.name[1:]), label
    )
