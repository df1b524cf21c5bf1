"""Draws hexes, laid tiles and boards of links, a character at a time."""

from collections.abc import Iterable, Sequence

from rich.cells import cell_len, set_cell_size
from rich.text import Text

from rulewright.engine import View
from rulewright.engine.view.boards import BoardView, Spot
from rulewright.engine.view.geometry import HEX_ROW
from rulewright.engine.view.tiles import Edge, turned
from rulewright.engine.view.views import ThingView
from rulewright.workbench.play.terminal.screen import Screen, words
from rulewright.workbench.play.things import field_in_words, things_by_id

# The line and column of each side's mark, from the middle of a tile. A mark is two characters wide.
MARKS = {
    "hex": ((-1, 0), (0, 1), (1, 0), (1, -2), (0, -3), (-1, -2)),
    "square": ((-1, -1), (0, 1), (1, -1), (0, -3)),
}
TILE_WIDTH, TILE_HEIGHT = 8, 3
GROUNDS = {"purple": "magenta", "teal": "cyan", "orange": "dark_orange", "pink": "pink1", "brown": "orange4"}
GROUNDS |= {"grey": "grey62", "black": "grey42", "blue": "bright_blue"}
LONGEST_NAME = 14


class Canvas:
    """Lines and columns can be any whole numbers. What is written last stays."""

    def __init__(self) -> None:
        self.cells: dict[tuple[int, int], tuple[str, str]] = {}

    def write(self, line: int, column: int, text: str, style: str = "") -> None:
        for character in text:
            for extra in range(cell_len(character)):
                self.cells[line, column] = "" if extra else character, style
                column += 1

    def centre(self, line: int, column: int, text: str, style: str = "") -> None:
        self.write(line, column - (cell_len(text) + 1) // 2, text, style)

    def strips(self, width: int) -> list[Text]:
        """What is too wide for the screen goes on below, since wrapped lines would make no picture."""
        if not self.cells:
            return []
        lines, columns = (range(min(axis), max(axis) + 1) for axis in zip(*self.cells, strict=True))
        drawn, room = list[Text](), max(TILE_WIDTH, width - 2)
        for start in range(0, len(columns), room):
            drawn += [Text("  Further east:", "dim")] * bool(start)
            strip = (
                [self.cells.get((n, c), (" ", "")) for c in columns[start : start + room]] for n in lines
            )
            rows = [Text.assemble("  ", *cells) for cells in strip]
            used = [number for number, row in enumerate(rows) if row.plain.strip()] or [0]
            drawn += rows[used[0] : used[-1] + 1]
        return drawn


def map_lines(screen: Screen, board: BoardView, view: View) -> list[Text]:
    things = things_by_id(view)
    notes = [f"{s.name}: {on}" for s in board.spots if (on := _on(s, things.get(s.square.tile or "")))]
    if board.shape == "links":
        return _linked(screen, board, notes)
    canvas = Canvas()
    for spot in board.spots:
        row = round(spot.y / HEX_ROW if board.shape == "hex" else spot.y)
        line, column, laid = row * TILE_HEIGHT, round(spot.x * TILE_WIDTH), spot.square.laid
        if not board.edges:
            line, column = row * 2, round(spot.x * 6)
            canvas.centre(line + 1, column, spot.name, "dim")
            canvas.centre(line, column, _sign(spot) or "·", "bold" if spot.square.occupants or laid else "")
        elif laid:
            _tile(canvas, board.shape, line, column, laid.edges, _sign(spot))
        else:
            canvas.centre(line - 1, column, _sign(spot).strip("."), "bold" if spot.square.occupants else "")
            canvas.centre(line, column, spot.name, "dim")
    key = [f"{edge.mark} {edge.label}" for edge in board.edges if edge.mark != edge.label]
    key += notes
    return [*canvas.strips(screen.width), *_key(screen, key), *_on_offer(screen, board, view)]


def _sign(spot: Spot) -> str:
    square, laid = spot.square, spot.square.laid
    if square.occupants:
        return square.occupants[0].symbol
    return laid.symbol or ("" if laid.edges else laid.label[:2]) if laid else square.symbol


def _on(spot: Spot, space: ThingView | None) -> str:
    laid = spot.square.laid
    marked = [laid.label] if laid and (laid.symbol or not laid.edges) else []
    marked += (field_in_words(f) for f in (space.fields if space else ()) if f.shown and not f.blank)
    return " + ".join([*marked, *(_named(one.symbol, one.label) for one in spot.square.occupants)])


def _named(symbol: str, label: str) -> str:
    return label if symbol in label else f"{label} ({symbol})"


def _key(screen: Screen, entries: Iterable[str]) -> list[Text]:
    return screen.hanging("  ", words(text)) if (text := " · ".join(entries)) else []


def _tile(canvas: Canvas, shape: str, line: int, column: int, edges: Sequence[Edge], sign: str) -> None:
    for (down, across), edge in zip(MARKS[shape], edges, strict=True):
        mark = set_cell_size(
            edge.mark * 2 if cell_len(edge.mark) == 1 and not edge.mark.isdigit() else edge.mark, 2
        )
        canvas.write(line + down, column + across, mark, f"black on {GROUNDS.get(edge.colour, edge.colour)}")
    canvas.write(line, column - 1, set_cell_size(sign, 2), "bold")


def _on_offer(screen: Screen, board: BoardView, view: View) -> list[Text]:
    """The tiles that can be picked now or, if they can be laid, each way in which they can be turned."""
    options = view.decision.options if view.decision and board.edges else ()
    things, looks = things_by_id(view), {edge.value: edge for edge in board.edges}
    laid = {spot.square.laid.id for spot in board.spots if spot.square.laid}
    ways = sorted({(option.laying.tile, option.laying.turns) for option in options if option.laying})
    picks = dict.fromkeys(id_ for option in options for id_ in option.things if id_ not in laid)
    lines, canvas, column = list[Text](), Canvas(), 0
    for id_, turns in ways or [(id_, 0) for id_ in picks]:
        fields = {field.name: field.value for field in things[id_].fields} if id_ in things else {}
        if not (isinstance(edges := fields.get("edges"), tuple) and "turned" in fields):
            continue
        name = things[id_].label[:LONGEST_NAME]
        width = max(TILE_WIDTH, cell_len(name)) + 2
        if column + width > screen.width - 2:
            lines, canvas, column = lines + canvas.strips(screen.width), Canvas(), 0
        shown = [looks[edge] for edge in turned(edges, turns) if isinstance(edge, int | str)]
        _tile(canvas, board.shape, 0, column + width // 2, shown, str(turns) if ways else "")
        canvas.centre(2, column + width // 2, name)
        column += width
    lines += canvas.strips(screen.width)
    return [Text("  To lay, by how far it is turned:" if ways else "  On offer:"), *lines] if lines else []


def _linked(screen: Screen, board: BoardView, notes: Sequence[str]) -> list[Text]:
    """A map if the names fit the screen without touching, and otherwise a list."""
    names = [
        f"{spot.name[:LONGEST_NAME]}{''.join(f' {o.symbol}' for o in spot.square.occupants[:3])}"
        for spot in board.spots
    ]
    widest, extent = max(map(cell_len, names), default=0), max((spot.x for spot in board.spots), default=0)
    scale = min(widest + 3, (screen.width - 4 - widest) / max(extent, 1))
    points = [(round(spot.y * 2), round(spot.x * scale)) for spot in board.spots]
    canvas, labels = Canvas(), Canvas()
    for (top, left), (bottom, right) in ((points[one], points[other]) for one, other in board.links):
        down, across = bottom - top, right - left
        for step in range(1, steps := max(abs(down), abs(across) // 2)):
            canvas.write(top + round(down * step / steps), left + round(across * step / steps), "·", "dim")
    for spot, name, point in zip(board.spots, names, points, strict=True):
        labels.centre(*point, f" {name} ", "bold" if spot.square.occupants else "")
    key = _key(screen, notes)
    if len(labels.cells) == sum(cell_len(name) + 2 for name in names):
        canvas.cells |= labels.cells
        return [*canvas.strips(screen.width), *key]
    joined: list[list[str]] = [[] for _ in board.spots]
    for one, other in board.links:
        joined[one].append(board.spots[other].name)
        joined[other].append(board.spots[one].name)
    rows = [
        (Text.assemble("  ", words(s.name)), ", ".join(o)) for s, o in zip(board.spots, joined, strict=True)
    ]
    return [*screen.described(rows), *key]
