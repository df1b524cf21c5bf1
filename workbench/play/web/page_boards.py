"""Maps and tiles, as the page draws them."""

from collections.abc import Mapping

from rulewright.engine.view.boards import BoardView, Square
from rulewright.engine.view.tiles import Edge
from rulewright.engine.view.views import ThingView
from rulewright.workbench.play.web.messages import Json


def drawn_square(square: Square) -> Json:
    on = [[one.id, one.symbol, one.label] for one in square.occupants]
    drawn: Json = {"tile": square.tile, "symbol": square.symbol, "on": on}
    if laid := square.laid:
        edges = list(map(_edge, laid.edges))
        drawn["laid"] = {"id": laid.id, "label": laid.label, "symbol": laid.symbol, "edges": edges}
    return drawn


def drawn_map(board: BoardView) -> Json:
    spots = [
        drawn_square(spot.square) | {"name": spot.name, "x": spot.x, "y": spot.y} for spot in board.spots
    ]
    return {
        "label": board.label,
        "shape": board.shape,
        "spots": spots,
        "links": board.links,
        "has_edges": bool(board.edges),
    }


def drawn_edges(tile: ThingView, looks: Mapping[object, Edge]) -> list[Json]:
    """As they are printed, however the tile is turned."""
    edges = next((field.value for field in tile.fields if field.name == "edges"), ())
    return [_edge(looks[edge]) for edge in edges] if isinstance(edges, tuple) else []


def _edge(edge: Edge) -> Json:
    return {"value": edge.value, "label": edge.label, "mark": edge.mark, "colour": edge.colour}
