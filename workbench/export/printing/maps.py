"""Gives the faces of tiles their edges, and lays out boards of hexes and of links."""

from collections.abc import Sequence
from dataclasses import replace
from math import ceil

from rulewright.dsl import CheckedGame
from rulewright.dsl.model.manifest import Board, Card, Size
from rulewright.engine.view.geometry import HEX_ROW, linked_points, links_between, middle_of
from rulewright.engine.view.tiles import edges_of
from rulewright.workbench.export.printing.faces import Face, Square
from rulewright.workbench.export.printing.inks import ink

TILE_WIDTH = 45
# The edges and the turning are drawn, not written.
DRAWN_FIELDS = ("edges", "turned")


def size_on(board: Board, size: Size) -> Size:
    """A hex is as wide as it is told to be, and as tall as that makes it."""
    return (size[0], round(size[0] / HEX_ROW, 3)) if board.shape == "hex" else size


def as_tile(face: Face, card: Card, board: Board, size: Size, game: CheckedGame) -> Face:
    looks, listed = edges_of(game), card.values["edges"] if game.manifest.edges else ()
    assert isinstance(listed, tuple)
    edges = tuple(replace(looks[edge], colour=ink(looks[edge].colour)) for edge in listed)
    return replace(face, form="tile", size=size_on(board, size), shape=board.shape, edges=edges)


def as_hexes(face: Face) -> Face:
    """Moves each square from its place in the drawing to that of its hex."""
    points = [middle_of("hex", round(square.row), round(square.column)) for square in face.squares]
    return _placed(face, face.squares, [(x, y * HEX_ROW) for x, y in points])


def as_linked(face: Face, board: Board, spaces: Sequence[Card]) -> Face:
    face = _placed(face, face.squares, linked_points(board, spaces))
    ends = ((face.squares[one], face.squares[other]) for one, other in links_between(spaces))
    return replace(face, links=tuple((a.column, a.row, b.column, b.row) for a, b in ends))


def _placed(face: Face, squares: Sequence[Square], points: Sequence[tuple[float, float]]) -> Face:
    """The points are in widths and heights of a space."""
    if not points:
        return replace(face, size=face.square_size)
    xs, ys = zip(*points, strict=True)
    left, top = min(xs), min(ys)
    moved = (replace(s, column=x - left, row=y - top) for s, (x, y) in zip(squares, points, strict=True))
    width, height = face.square_size
    size = width * (ceil(round(max(xs) - left, 3)) + 1), height * (ceil(round(max(ys) - top, 3)) + 1)
    return replace(face, size=size, squares=tuple(moved))
