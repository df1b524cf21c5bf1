"""Boards. A board is a shared zone whose components are its spaces, so spaces have fields and zones like any."""

from collections.abc import Sequence
from functools import lru_cache

from rulewright.dsl.diagnostics import PLAY_WITH_ONE, Faults, Note, suggest
from rulewright.dsl.model.manifest import Board, Card, Field, Manifest, Zone
from rulewright.dsl.model.types import NUMBER, UNKNOWN, ListOf, Thing, Type
from rulewright.dsl.phrases import spaced
from rulewright.dsl.reading.grids import MOST_SPACES
from rulewright.dsl.reading.yaml_tree import mapping, scalar
from rulewright.dsl.source import Entry, SourceFile, Span

NO_WAY = 9999
CORNERS = ((-1, -1), (-1, 1), (1, -1), (1, 1))
# The ways to lay a board out, each with the further keys that it can have.
LAYOUTS = {"grid": ("legend", "diagonal", "shape", "tiles"), "grows": ("diagonal", "shape", "tiles")}
LAYOUTS |= {"links": ("positions",)}
UNTURNED = scalar(SourceFile("", "0").whole())


def as_replaced(name: Span, entry: Entry, overlays: Sequence[Entry], faults: Faults) -> Entry:
    """A board, with the keys that one of these gives it in place of its own."""
    changes = [pair for o in overlays for pair in o.pairs_of("boards") if pair[0].text == name.text]
    if len(changes) > 1:
        message, note = f"Two house rules both change `{name.text}`.", Note(changes[0][0], "The other one:")
        faults.add("clash", changes[1][0], message, PLAY_WITH_ONE, note)
    for _, change in changes[:1]:
        wanted = [key for layout in _layouts(change) for key in ("holds", "label", *LAYOUTS[layout])]
        values = {key: value for key, value in entry.values.items() if key in wanted or not wanted}
        values |= change.values
        if (legend := entry.get("legend")) and (more := change.get("legend")):
            values["legend"] = mapping(more.span, legend.values | more.values, legend.keys | more.keys)
        keys = entry.keys | change.keys
        entry = mapping(change.span, values, {key: keys[key] for key in values})
    return entry


def _layouts(entry: Entry) -> list[str]:
    return [key for key in LAYOUTS if entry.data.get(key, False) is not False]


def declare_board(name: Span, entry: Entry, manifest: Manifest, faults: Faults) -> None:
    """Adds the board's zone, and what it gives to its spaces."""
    if not _is_sound(name, entry, manifest, faults):
        return
    kind = manifest.kinds[entry.data["holds"]]
    label = entry.text_of("label", spaced(name.text))
    zone = kind.starts_in = manifest.game.zones[name.text] = Zone(
        name.text, kind.name, "game", "everyone", name, label
    )
    board = manifest.boards[name.text] = Board(zone, entry)
    spaces = ListOf(Thing(kind.name))
    types: dict[str, Type] = {"neighbours": spaces, "row": NUMBER, "column": NUMBER, "beyond": spaces}
    kind.fields |= {key: Field(key, types[key], kind.name, name, key) for key in board.given}
    if board.tiles:
        kind.zones["tiles"] = Zone("tiles", board.tiles, kind.name, "everyone", entry.keys["tiles"], "tiles")


def _is_sound(name: Span, entry: Entry, manifest: Manifest, faults: Faults) -> bool:
    free = [kind for kind in manifest.components if not manifest.board_of(kind)]
    layouts, tiles, before = _layouts(entry), entry.get("tiles"), len(faults.found)
    if "holds" not in entry.values:
        hint = suggest(name.text, manifest.boards) or "Add `holds`, with the kind of its spaces."
        faults.add("shape", name, f"There is no board called `{name.text}` yet, so this needs `holds`.", hint)
    elif entry.data["holds"] not in free:
        faults.unknown(entry["holds"].span, "kind of component without a board", free)
    elif len(layouts) != 1:
        faults.add("shape", name, "A board has one of these: a `grid`, `links`, or `grows: yes`.")
    elif tiles and tiles.text not in (others := [kind for kind in free if kind != entry.data["holds"]]):
        faults.unknown(tiles.span, "kind of component to lay on its spaces", others)
    elif tiles and (other := manifest.tiled_board):
        note = Note(other.entry.keys["tiles"], "The other one:")
        faults.add("limit", entry.keys["tiles"], "Only one board of a game can have `tiles`.", "", note)
    elif layouts == ["grows"] and not tiles:
        hint = "Add `tiles`, with the kind that is laid on it."
        faults.add("shape", entry.keys["grows"], "A map grows as tiles are laid, and this has none.", hint)
    elif entry.data.get("diagonal") and entry.text_of("shape") == "hex":
        faults.add("shape", entry.keys["diagonal"], "Hexes have no diagonals.", "Remove it.")
    else:
        # A board of links may have a `legend` or `diagonal`, to no effect.
        checked = {"shape", "tiles", "positions", *(["legend"] if layouts == ["grows"] else [])}
        for key in sorted(checked.intersection(entry.values).difference(LAYOUTS[layouts[0]])):
            faults.add("shape", entry.keys[key], f"A board with `{layouts[0]}` has no `{key}`.", "Remove it.")
    return len(faults.found) == before


def declare_turning(manifest: Manifest, faults: Faults) -> None:
    """Tiles with edges can be turned. It waits until the kinds have their own fields."""
    kind = manifest.kinds[board.tiles] if (board := manifest.tiled_board) else None
    if not (kind and (edges := kind.fields.get("edges"))):
        return
    if not manifest.edges and edges.type != UNKNOWN:
        hint = "Declare what an edge can be under `types`, and write `list of` that type."
        faults.add("shape", edges.span, "A tile's `edges` are a list of words or of numbers.", hint)
    if own := kind.fields.get("turned") or kind.zones.get("turned"):
        faults.add("reserved", own.span, "A tile with `edges` already has `turned`.", "Leave it out.")
    kind.fields["turned"] = Field("turned", NUMBER, kind.name, edges.span, "turned", default=UNTURNED)


def join_spaces(board: Board, cards: dict[str, Card], faults: Faults) -> None:
    """Gives each space its neighbours."""
    spaces = {id_: card for id_, card in cards.items() if card.kind.name == board.zone.holds}
    joined: dict[Card, dict[Card, None]] = {space: {} for space in spaces.values()}
    for space in spaces.values():
        if space.copies != 1:
            faults.add("shape", space.span, "A space of a board has exactly one copy.")
    if len(spaces) > MOST_SPACES:
        faults.add("limit", board.zone.span, f"A board has at most {MOST_SPACES:,} spaces.")

    def named(span: Span) -> Card | None:
        if (space := spaces.get(span.text.replace("_", "-"))) is None:
            message = f"There is no {board.zone.holds} called `{span.text}`."
            faults.add("unknown-name", span, message, suggest(span.text, spaces))
        return space

    for name, others in board.entry.pairs_of("links"):
        start = named(name)
        for end in [named(other.span) for other in others.items]:
            if start and end and end is not start:
                joined[end][start] = joined[start][end] = None
    if "positions" in board.entry.values:
        given = {named(name) for name, _ in board.entry.pairs_of("positions")}
        for id_ in [id_ for id_, space in spaces.items() if space not in given][:1]:
            hint = f"Add `{id_}: [across, down]`, or leave `positions` out to have them all worked out."
            faults.add("shape", board.entry.keys["positions"], f"`{id_}` has no position.", hint)
        taken: dict[tuple[int, ...], Span] = {}
        for name, position in board.entry.pairs_of("positions"):
            if (first := taken.setdefault(tuple(position.data), name)) is not name:
                faults.add(
                    "duplicate", position.span, f"`{first.text}` is here already.", "Move one of them."
                )
    placed = {(space.values.get("row"), space.values.get("column")): space for space in spaces.values()}
    steps = sorted(board.sides + CORNERS * bool(board.entry.data.get("diagonal")))
    for (row, column), space in placed.items():
        if isinstance(row, int) and isinstance(column, int) and board.is_grid:
            around = {step: placed.get((row + step[0], column + step[1])) for step in steps}
            joined[space] = dict.fromkeys(filter(None, around.values()))
            if "beyond" in board.given:
                space.values["beyond"] = tuple(around[side] for side in board.sides)
    for space, neighbours in joined.items():
        space.values["neighbours"] = tuple(neighbours)


def count_edges(manifest: Manifest, cards: dict[str, Card], faults: Faults) -> None:
    if not ((board := manifest.tiled_board) and manifest.edges):
        return
    sides, first = len(board.sides), "upper right" if board.shape == "hex" else "top"
    for tile in (card for card in cards.values() if card.kind.name == board.tiles):
        if isinstance(edges := tile.values.get("edges"), tuple) and len(edges) != sides:
            message = f"A {board.shape} tile has {sides} edges, but `{tile.id}` has {len(edges)}."
            faults.add("shape", tile.span, message, f"List them under `edges`, clockwise from the {first}.")


def all_distances(spaces: list[Card]) -> tuple[int, ...]:
    """The fewest steps from each space to each, row by row."""
    numbers: dict[object, int] = {space: number for number, space in enumerate(spaces)}
    listed = (space.values["neighbours"] for space in spaces)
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
        for space in queue:
            for other in neighbours[space]:
                if row[other] == NO_WAY:
                    row[other] = row[space] + 1
                    queue.append(other)
        distances += row
    return tuple(distances)
