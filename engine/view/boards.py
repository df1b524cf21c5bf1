"""A grid board as a seat sees it: each square, and what stands there."""

from collections import defaultdict
from dataclasses import dataclass, replace

from rulewright.dsl.diagnostics import printable
from rulewright.dsl.model.manifest import Board, Field
from rulewright.engine.compiler.layout import Layout, Piece
from rulewright.engine.view.cache import CachingWording
from rulewright.engine.view.wording import UNSEEN, Wording
from rulewright.engine.vm.memory import at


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


def board_view(board: Board, wording: CachingWording) -> BoardView:
    tiles = wording.cached(("tiles", board), _tiles, board, wording.layout)
    rows = [wording.cached(("row", board, n), _row, board, n, wording) for n in range(len(board.drawing))]
    for tile, standing in wording.cached(("standing", board), _standing, board, wording).items():
        if tile in tiles:
            row, column = tiles[tile]
            square = replace(rows[row][column], occupants=(*standing, *rows[row][column].occupants))
            rows[row] = (*rows[row][:column], square, *rows[row][column + 1 :])
    return BoardView(board.zone.name, board.zone.label, tuple(rows))


def _tiles(board: Board, layout: Layout) -> dict[int, tuple[int, int]]:
    """The row and column of each tile in the drawing, from 0."""
    found = {}
    for piece in layout.components:
        if piece.card and piece.kind.name == board.zone.holds:
            row, column = piece.card.values["row"], piece.card.values["column"]
            if isinstance(row, int) and isinstance(column, int):
                found[row - 1, column - 1] = piece.value
    return {tile: spot for spot, tile in found.items()}


def _row(board: Board, row: int, wording: CachingWording) -> tuple[Square, ...]:
    """Its squares, with what lies in their tiles' zones."""
    tiles = wording.cached(("tiles", board), _tiles, board, wording.layout)
    placed = {column: wording.layout.pieces[tile] for tile, (r, column) in tiles.items() if r == row}
    return tuple(
        wording.cached(("square", placed[column]), _square, placed[column], drawn, wording)
        if column in placed
        else Square(None, printable(drawn))
        for column, drawn in enumerate(board.drawing[row])
    )


def _square(tile: Piece, drawn: str, wording: Wording) -> Square:
    layout = wording.layout
    held = (layout.pieces[thing] for place in layout.places_of(tile) for thing in wording.contents(place))
    occupants = tuple(_occupant(piece, wording) for piece in held)
    return Square(tile.name, _symbol(tile, wording) or printable(drawn), occupants)


def _standing(board: Board, wording: CachingWording) -> dict[int, list[Occupant]]:
    """For each tile, whatever has it in its first changing field of that kind."""
    standing = defaultdict(list)
    for piece, where in wording.cached(("walkers", board), _walkers, board, wording.layout):
        seen = wording.knows(piece.value) and wording.sees(where, piece.value)
        if seen and (tile := wording.word(at(piece.value) + wording.layout.offsets[where])):
            standing[tile].append(wording.cached(("occupant", piece), _occupant, piece, wording))
    return dict(standing)


def _walkers(board: Board, layout: Layout) -> list[tuple[Piece, Field]]:
    tile = layout.game.manifest.kinds[board.zone.holds]
    fields = {
        kind: [field for field in kind.fields_naming(tile) if field in layout.changing and not field.per]
        for kind in layout.game.manifest.kinds.values()
    }
    return [(p, fields[p.kind][0]) for p in (*layout.players, *layout.components) if fields[p.kind]]


def _symbol(piece: Piece, wording: Wording) -> str:
    template = wording.game.symbols.get(piece.kind)
    symbol = wording.about(template, piece.value) if template and wording.knows(piece.value) else ""
    return "" if symbol in ("none", UNSEEN) else symbol


def _occupant(piece: Piece, wording: Wording) -> Occupant:
    label = wording.label(piece.value)
    if not wording.knows(piece.value):
        return Occupant(None, UNSEEN, label)
    return Occupant(
        wording.id_of(piece.value),
        _symbol(piece, wording) or (label[:1] if piece.card else piece.name[1:]),
        label,
    )
