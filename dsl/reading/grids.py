"""The spaces of a grid that is drawn or that grows, written out as cards."""

from collections.abc import Iterator

from rulewright.dsl.diagnostics import Faults
from rulewright.dsl.model.manifest import SEAT_ID, Board, Manifest
from rulewright.dsl.reading.card_schema import is_required
from rulewright.dsl.reading.yaml_tree import mapping, standing_for
from rulewright.dsl.source import Entry, Span, column_letters

# Every distance on a board is worked out in advance.
MOST_SPACES = 1024
# How far a growing map goes from its middle. It is the most that keeps a square one within MOST_SPACES.
FURTHEST = 15
WALL, GAP = "wall", "gap"


def space_entries(board: Board, manifest: Manifest, faults: Faults) -> list[Entry]:
    """It also fills in the board's drawing."""
    prefix, entries = f"{board.zone.name.replace('_', '-')}-", list[Entry]()
    spaces = _growing(board, manifest, faults) if board.grows else _drawn(board, faults)
    for name, row, column, fields, span in spaces:
        if len(entries) == MOST_SPACES:
            faults.add("limit", board.zone.span, f"A board has at most {MOST_SPACES:,} spaces.")
            return []
        is_taken = len(manifest.boards) > 1 or SEAT_ID.fullmatch(name)
        written = {"id": prefix + name if is_taken else name, "name": name, "row": row, "column": column}
        made = {key: standing_for(str(value), span) for key, value in written.items()}
        entries.append(mapping(span, made | fields.values, dict.fromkeys(made, span) | fields.keys))
    return entries


# Its name, row and column, the fields that it is given, and where it is written.
Space = tuple[str, int, int, Entry, Span]


def _drawn(board: Board, faults: Faults) -> Iterator[Space]:
    if (grid := board.entry.get("grid")) is None:
        return
    legend = {key.text: value for key, value in board.entry.pairs_of("legend")}
    gaps = {
        ord(symbol): " " for symbol, meaning in legend.items() if meaning.data == GAP and len(symbol) == 1
    }
    lines = grid.text.rstrip().split("\n")
    # Squares are easier to read with a blank between them, and mean the same.
    spacing = 2 if board.shape == "square" and all(not line[1::2].strip() for line in lines) else 1
    board.drawing[:] = (line.translate(gaps).rstrip()[::spacing] for line in lines)
    start, unknown, staggers = 0, set[str](), set[int]()
    for row, line in enumerate(lines, 1):
        for column, symbol in enumerate(board.drawing[row - 1], 1):
            if symbol.isspace() or symbol in unknown:
                continue
            span = grid.span.part(start + (column - 1) * spacing, start + (column - 1) * spacing + 1)
            if board.shape == "hex" and len(staggers) < 2:
                staggers.add((row + column) % 2)
                if len(staggers) == 2:
                    hint = "Put a blank between hexes, and start each row one place further in or out than the last."
                    faults.add("shape", span, "This hex is out of step with those before it.", hint)
            if (meaning := legend.get(symbol)) is None:
                unknown.add(symbol)
                hint = f'Add `"{symbol}": {{}}` for a plain space, or `"{symbol}": {WALL}`.'
                faults.add("unknown-name", span, f"`{symbol}` is not in this board's legend.", hint)
            elif meaning.data != WALL:
                yield f"{column_letters(column)}{row}", row, column, meaning, span
        start += len(line) + 1


def _growing(board: Board, manifest: Manifest, faults: Faults) -> Iterator[Space]:
    span, fields = board.zone.span, manifest.kinds[board.zone.holds].fields.values()
    if needed := [field for field in fields if is_required(field) and field.name not in ("row", "column")]:
        message = f"The spaces of a map that grows all start alike, so `{needed[0].name}` needs a `default`."
        faults.add("shape", needed[0].span, message, "Give it one, or make it a field of the tiles.")
        return
    plain = mapping(span, {}, {})
    for row in range(-FURTHEST, FURTHEST + 1):
        widest, step = (2 * FURTHEST - abs(row), 2) if board.shape == "hex" else (FURTHEST, 1)
        for column in range(-widest, widest + 1, step):
            yield _bearing(row, "ns") + _bearing(column, "we") or "middle", row, column, plain, span


def _bearing(offset: int, letters: str) -> str:
    return f"{letters[offset > 0]}{abs(offset)}" if offset else ""
