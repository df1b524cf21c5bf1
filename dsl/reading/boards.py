"""Boards. A board is a shared zone whose components are its tiles, so tiles have fields and zones like any."""

from functools import lru_cache

from rulewright.dsl.diagnostics import Faults, suggest
from rulewright.dsl.model.manifest import SEAT_ID, Board, Card, Field, Manifest, Zone
from rulewright.dsl.model.types import NUMBER, ListOf, Thing, Type
from rulewright.dsl.phrases import spaced
from rulewright.dsl.reading.yaml_tree import mapping, standing_for
from rulewright.dsl.source import Entry, Span, column_letters

# Every distance on a board is worked out in advance.
MOST_TILES = 1024
NO_WAY = 9999
WALL = "wall"
SIDES = [(-1, 0), (0, -1), (0, 1), (1, 0)]
CORNERS = [(-1, -1), (-1, 1), (1, -1), (1, 1)]


def declare_board(name: Span, entry: Entry, manifest: Manifest, faults: Faults) -> None:
    """Adds the board's zone, and the fields that it gives to its tiles."""
    free = [kind for kind in manifest.components if not manifest.board_of(kind)]
    if entry.data["holds"] not in free:
        faults.unknown(entry["holds"].span, "kind of component without a board", free)
        return
    if ("grid" in entry.values) == ("links" in entry.values):
        faults.add("shape", name, "A board has either a `grid` or `links`.")
        return
    kind = manifest.kinds[entry.data["holds"]]
    label = entry.text_of("label", spaced(name.text))
    zone = kind.starts_in = manifest.game.zones[name.text] = Zone(
        name.text, kind.name, "game", "everyone", name, label
    )
    manifest.boards[name.text] = Board(zone, entry)
    given: dict[str, Type] = {"neighbours": ListOf(Thing(kind.name))}
    given |= {"row": NUMBER, "column": NUMBER} if "grid" in entry.values else {}
    kind.fields |= {key: Field(key, type_, kind.name, name, key) for key, type_ in given.items()}


def tile_entries(board: Board, manifest: Manifest, faults: Faults) -> list[Entry]:
    """A grid's tiles, written out as cards. It also fills in the board's drawing."""
    grid = board.entry.get("grid")
    if grid is None:
        return []
    legend = {key.text: value for key, value in board.entry.pairs_of("legend")}
    prefix = f"{board.zone.name.replace('_', '-')}-"
    entries, start, unknown = [], 0, set()
    lines = grid.text.rstrip().split("\n")
    # Drawings are easier to read with a space between tiles, and mean the same.
    spacing = 2 if all(not line[1::2].strip() for line in lines) else 1
    board.drawing[:] = (line.rstrip()[::spacing] for line in lines)
    for row, line in enumerate(lines, 1):
        for column, symbol in enumerate(board.drawing[row - 1], 1):
            span = grid.span.part(start + (column - 1) * spacing, start + (column - 1) * spacing + 1)
            meaning = legend.get(symbol)
            if meaning is None and not symbol.isspace() and symbol not in unknown:
                unknown.add(symbol)
                hint = f'Add `"{symbol}": {{}}` for a plain tile, or `"{symbol}": {WALL}`.'
                faults.add("unknown-name", span, f"`{symbol}` is not in this board's legend.", hint)
            if meaning is not None and meaning.data != WALL:
                name = f"{column_letters(column)}{row}"
                is_taken = len(manifest.boards) > 1 or SEAT_ID.fullmatch(name)
                entries.append(_tile(prefix + name if is_taken else name, row, column, meaning, span))
        start += len(line) + 1
        if len(entries) > MOST_TILES:
            faults.add("limit", board.zone.span, f"A board has at most {MOST_TILES:,} tiles.")
            return []
    return entries


def _tile(id_: str, row: int, column: int, meaning: Entry, span: Span) -> Entry:
    written = {"id": id_, "name": id_.rpartition("-")[2], "row": str(row), "column": str(column)}
    made = {key: standing_for(text, span) for key, text in written.items()}
    return mapping(span, made | meaning.values, dict.fromkeys(made, span) | meaning.keys)


def join_tiles(board: Board, cards: dict[str, Card], faults: Faults) -> None:
    """Gives each tile its neighbours."""
    tiles = {id_: card for id_, card in cards.items() if card.kind.name == board.zone.holds}
    joined: dict[Card, dict[Card, None]] = {tile: {} for tile in tiles.values()}
    for tile in tiles.values():
        if tile.copies != 1:
            faults.add("shape", tile.span, "A tile of a board has exactly one copy.")
    if len(tiles) > MOST_TILES:
        faults.add("limit", board.zone.span, f"A board has at most {MOST_TILES:,} tiles.")
    for name, others in board.entry.pairs_of("links"):
        ends = [
            (span, tiles.get(span.text.replace("_", "-"))) for span in (name, *(o.span for o in others.items))
        ]
        for span, end in ends:
            if end is None:
                message = f"There is no {board.zone.holds} called `{span.text}`."
                faults.add("unknown-name", span, message, suggest(span.text, tiles))
            elif ends[0][1] and end is not ends[0][1]:
                joined[end][ends[0][1]] = joined[ends[0][1]][end] = None
    placed = {(tile.values.get("row"), tile.values.get("column")): tile for tile in tiles.values()}
    steps = sorted(SIDES + CORNERS) if board.entry.data.get("diagonal") else SIDES
    for (row, column), tile in placed.items():
        if isinstance(row, int) and isinstance(column, int) and board.drawing:
            around = (placed.get((row + down, column + across)) for down, across in steps)
            joined[tile] = dict.fromkeys(filter(None, around))
    for tile, neighbours in joined.items():
        tile.values["neighbours"] = tuple(neighbours)


def all_distances(tiles: list[Card]) -> tuple[int, ...]:
    """The fewest steps from each tile to each, row by row."""
    numbers: dict[object, int] = {tile: number for number, tile in enumerate(tiles)}
    listed = (tile.values["neighbours"] for tile in tiles)
    return _distances(
        tuple(tuple(numbers[o] for o in others) for others in listed if isinstance(others, tuple))
    )


@lru_cache(maxsize=4)
def _distances(neighbours: tuple[tuple[int, ...], ...]) -> tuple[int, ...]:
    """Every variant of a game is compiled, and nearly all have the same boards."""
    distances = []
    for origin in range(len(neighbours)):
        row, queue = [NO_WAY] * len(neighbours), [origin]
        row[origin] = 0
        for tile in queue:
            for other in neighbours[tile]:
                if row[other] == NO_WAY:
                    row[other] = row[tile] + 1
                    queue.append(other)
        distances += row
    return tuple(distances)
