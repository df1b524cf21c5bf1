"""A board as a seat sees it: each space, and what lies or stands there."""

from collections import defaultdict
from dataclasses import dataclass, replace

from rulewright.dsl.diagnostics import printable
from rulewright.dsl.model.manifest import Board, Card, Field
from rulewright.engine.compiler.layout import Layout, Piece
from rulewright.engine.view.cache import CachingWording
from rulewright.engine.view.geometry import linked_points, links_between, middle_of
from rulewright.engine.view.tiles import Edge, edges_of, turned
from rulewright.engine.view.wording import UNSEEN, Wording
from rulewright.engine.vm.memory import Pile, Rec, at


@dataclass(frozen=True)
class Occupant:
    id: str | None
    symbol: str
    label: str


@dataclass(frozen=True)
class Laid:
    """The top tile on a space. `edges` are as it is turned, clockwise from the first side."""

    id: str | None
    label: str
    symbol: str
    edges: tuple[Edge, ...]


@dataclass(frozen=True)
class Square:
    """A space, whose id is `tile`. A wall or a gap has none."""

    tile: str | None
    symbol: str
    occupants: tuple[Occupant, ...] = ()
    laid: Laid | None = None


@dataclass(frozen=True)
class Spot:
    """A space or a wall of a map. Its middle is at `x` and `y`, in widths of a space, and `y` goes down."""

    square: Square
    name: str
    x: float
    y: float


@dataclass(frozen=True)
class BoardView:
    """`name` is that of the zone that holds the spaces, and `shape` is `square`, `hex` or `links`.

    Squares on which no tiles are laid come as `rows`, and any other board as `spots`. `links` are places in those.
    """

    name: str
    label: str
    rows: tuple[tuple[Square, ...], ...]
    shape: str = "square"
    spots: tuple[Spot, ...] = ()
    links: tuple[tuple[int, int], ...] = ()
    edges: tuple[Edge, ...] = ()


def board_view(board: Board, wording: CachingWording) -> BoardView:
    if board.shape != "square" or board.tiles:
        return wording.cached(("map", board), _map, board, wording)
    tiles = wording.cached(("tiles", board), _tiles, board, wording.layout)
    rows = [wording.cached(("row", board, n), _row, board, n, wording) for n in range(len(board.drawing))]
    for tile, standing in _standing(board.zone.holds, wording).items():
        if tile in tiles:
            row, column = tiles[tile]
            square = replace(rows[row][column], occupants=(*standing, *rows[row][column].occupants))
            rows[row] = (*rows[row][:column], square, *rows[row][column + 1 :])
    return BoardView(board.zone.name, board.zone.label, tuple(rows))


def spaces_in_play(board: Board, wording: CachingWording) -> list[int]:
    """Of a map that grows: those on which anything has happened, and those next to a tile."""
    return wording.cached(("in play", board), _in_play, board, wording)


def _in_play(board: Board, wording: CachingWording) -> list[int]:
    layout, kind = wording.layout, wording.game.manifest.kinds[board.zone.holds]
    points = wording.cached(("points", board), _points, board, layout)
    found = set(_standing(board.zone.holds, wording))
    holding = [space for space in points if wording.word(at(space) + Rec.HELD)]
    laid = [s for s in holding if wording.word(at(s) + layout.offsets[kind.zones["tiles"]] + Pile.COUNT)]
    for space in laid:
        found.update(
            wording.items(wording.printed_word(at(space) + layout.offsets[kind.fields["neighbours"]]))
        )
    for field in (field for field in kind.fields.values() if field in layout.changing):
        first, default = layout.offsets[field], wording.game.catalogue.defaults[field]
        cells = range(first, first + (len(field.per.members) if field.per else 1))
        blank = layout.encode(default) if isinstance(default, int | str | Card) else 0
        changed = (s for s in points if any(wording.word(at(s) + cell) != blank for cell in cells))
        found.update(space for space in changed if wording.sees(field, space))
    found.update(holding)
    return [space for space, point in points.items() if space in found or (point == (0, 0) and not laid)]


def _spaces(board: Board, layout: Layout) -> list[Card]:
    return [card for card in layout.game.catalogue.cards.values() if card.kind.name == board.zone.holds]


def _points(board: Board, layout: Layout) -> dict[int, tuple[float, float]]:
    spaces = _spaces(board, layout)
    if board.is_grid:
        points = [middle_of(board.shape, *_row_and_column(space)) for space in spaces]
    else:
        points = linked_points(board, spaces)
    return dict(zip(map(layout.encode, spaces), points, strict=True))


def _row_and_column(space: Card) -> tuple[int, int]:
    row, column = space.values["row"], space.values["column"]
    assert isinstance(row, int) and isinstance(column, int)
    return row, column


def _map(board: Board, wording: CachingWording) -> BoardView:
    layout = wording.layout
    points = wording.cached(("points", board), _points, board, layout)
    standing = _standing(board.zone.holds, wording)
    drawn = {
        middle_of(board.shape, row, column): symbol
        for row, line in enumerate(board.drawing, 1)
        for column, symbol in enumerate(line, 1)
        if not symbol.isspace()
    }
    spots = []
    for space in spaces_in_play(board, wording) if board.grows else points:
        piece, point = layout.pieces[space], points[space]
        square = wording.cached(("space", piece), _space, board, piece, drawn.pop(point, ""), wording)
        square = replace(square, occupants=(*standing.get(space, ()), *square.occupants))
        spots.append(Spot(square, wording.writing(space, "name"), *point))
    spots += (Spot(Square(None, printable(symbol)), "", *point) for point, symbol in drawn.items())
    links = () if board.is_grid else links_between(_spaces(board, layout))
    edges = wording.cached("edges", edges_of, wording.game).values() if board.tiles else ()
    return BoardView(board.zone.name, board.zone.label, (), board.shape, tuple(spots), links, tuple(edges))


def _space(board: Board, space: Piece, drawn: str, wording: CachingWording) -> Square:
    square, layout = _square(space, drawn, wording, bool(board.tiles)), wording.layout
    if not (top := board.tiles and wording.word(at(space.value) + layout.offsets[space.kind.zones["tiles"]])):
        return square
    tile, edges = layout.pieces[top], tuple[Edge, ...]()
    if wording.game.manifest.edges:
        field, looks = tile.kind.fields["turned"], wording.cached("edges", edges_of, wording.game)
        is_changing = field in layout.changing
        turns = wording.word(at(top) + layout.offsets[field]) if is_changing else wording.printed(top, field)
        printed = (card := wording.card_of(top)) and card.values["edges"]
        assert isinstance(printed, tuple)
        edges = turned([looks[edge] for edge in printed], turns)
    laid = Laid(wording.id_of(top), wording.label(top), _symbol(tile, wording), edges)
    held = (layout.pieces[thing] for place in layout.places_of(tile) for thing in wording.contents(place))
    riders = _standing(board.tiles, wording).get(top, ())
    occupants = (*square.occupants, *riders, *(_occupant(piece, wording) for piece in held))
    return replace(square, occupants=occupants, laid=laid)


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


def _square(tile: Piece, drawn: str, wording: Wording, has_tiles: bool = False) -> Square:
    layout = wording.layout
    places = (place for place in layout.places_of(tile) if not (has_tiles and place.zone.name == "tiles"))
    held = (layout.pieces[thing] for place in places for thing in wording.contents(place))
    occupants = tuple(_occupant(piece, wording) for piece in held)
    return Square(tile.name, _symbol(tile, wording) or printable(drawn), occupants)


def _standing(kind: str, wording: CachingWording) -> dict[int, list[Occupant]]:
    return wording.cached(("standing", kind), _standing_on, kind, wording)


def _standing_on(kind: str, wording: CachingWording) -> dict[int, list[Occupant]]:
    """For each of the kind, whatever has it in its first changing field of that kind."""
    standing = defaultdict(list)
    for piece, where in wording.cached(("walkers", kind), _walkers, kind, wording.layout):
        seen = wording.knows(piece.value) and wording.sees(where, piece.value)
        if seen and (tile := wording.word(at(piece.value) + wording.layout.offsets[where])):
            standing[tile].append(wording.cached(("occupant", piece), _occupant, piece, wording))
    return dict(standing)


def _walkers(ground: str, layout: Layout) -> list[tuple[Piece, Field]]:
    tile = layout.game.manifest.kinds[ground]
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
