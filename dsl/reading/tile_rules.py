"""The values that a board with `tiles` gives to its game.

They are written in the rules language, so they can be modified, replaced and explained as a game's own can.
"""

import re
from functools import lru_cache

from rulewright.dsl.diagnostics import Faults
from rulewright.dsl.model.manifest import Manifest
from rulewright.dsl.model.types import ListOf, written
from rulewright.dsl.source import SourceFile

PLACES = """\
# The spaces that have a tile.
value laid_spaces = [space for space in every {space} where space.tiles is not empty]

# The empty spaces next to a tile, row by row. While no tile is laid, {first_described}.
value open_spaces:
  let laid = laid_spaces
  if laid is empty: give {first}
  give [next for space in laid for next in space.neighbours where next.tiles is empty
    and first(other in next.neighbours where other.tiles is not empty) is space
    by lowest next.row * 10000 + next.column]

# Where the tile lies, or none.
value space_of(tile: {tile}) = first(space in laid_spaces where tile in space.tiles)

# The sides of the space that have a tile beyond them.
value touching(space: {space}) =
  [side for side in [1 to {sides}] where space.beyond[side] is not none and space.beyond[side].tiles is not empty]
"""

EDGES = """
# The turns that each make the tile's edges look different, from 0.
value turnings(tile: {tile}) = [0 to first(turns in [1 to {sides}] where
  all(tile.edges[side] is tile.edges[1 + (side - 1 + turns) mod {sides}] for side in [1 to {sides}])) - 1]

# What the tile shows on that side, as it is turned now.
value edge(tile: {tile}, side: number) = tile.edges[1 + (side - 1 - tile.turned) mod {sides}]

# What the tile beyond that side shows to the space.
value edge_beyond(space: {space}, side: number) = edge(first(space.beyond[side].tiles), side + {half})

# Whether two edges match.
value edges_agree(one: {edge}, other: {edge}) = one is other

# How many of the tile's edges would match a neighbour's, if it lay there so turned.
value matches(tile: {tile}, space: {space}, turns: number) = count(side in touching(space)
  where edges_agree(tile.edges[1 + (side - 1 - turns) mod {sides}], edge_beyond(space, side)))

# Whether the space is empty, and every edge that would touch another would match it.
value fits(tile: {tile}, space: {space}, turns: number) =
  space.tiles is empty and all(space.beyond[side] is none or space.beyond[side].tiles is empty
    or edges_agree(tile.edges[1 + (side - 1 - turns) mod {sides}], edge_beyond(space, side)) for side in [1 to {sides}])

# The spaces that edges of one sort join to this one, starting with it. There are none if its tile has no such edge.
value area(space: {space}, sort: {edge}):
  if space.tiles is empty or not any(edges_agree(one, sort) for one in first(space.tiles).edges): give []
  give area_from([space], [space], sort)

# A step of `area`: what is found so far, with all that lies beyond the latest finds.
value area_from(found: list of {space}, latest: list of {space}, sort: {edge}):
  let met = [space.beyond[side] for space in latest for side in [1 to {sides}]
    where space.beyond[side] is not none and space.beyond[side].tiles is not empty and space.beyond[side] not in found
    and edges_agree(edge(first(space.tiles), side), sort) and edges_agree(edge_beyond(space, side), sort)]
  if met is empty: give found
  let fresh = if count(met) is 1 then met else [met[place] for place in [1 to count(met)]
    where all(met[n] is not met[place] for n in [1 to place - 1])]
  give area_from(found plus fresh, fresh, sort)

# How many edges of that area face an empty space. With none, it is closed.
value open_edges(space: {space}, sort: {edge}) = count(side for part in area(space, sort) for side in [1 to {sides}]
  where edges_agree(edge(first(part.tiles), side), sort)
  and part.beyond[side] is not none and part.beyond[side].tiles is empty)
"""


def tile_rules(manifest: Manifest, faults: Faults) -> list[SourceFile]:
    if not (board := manifest.tiled_board):
        return []
    space, edges = board.zone.holds, manifest.edges
    text = (PLACES + EDGES * bool(edges)).format(
        space=space,
        tile=board.tiles,
        edge=written(edges.type.item) if edges and isinstance(edges.type, ListOf) else "",
        sides=len(board.sides),
        half=len(board.sides) // 2,
        first=f"[space for space in every {space} where space.row is 0 and space.column is 0]"
        if board.grows
        else f"every {space}",
        first_described="only the middle" if board.grows else "all of them",
    )
    names, before = re.findall(r"^value (\w+)", text, re.MULTILINE), len(faults.found)
    for name in names:
        own = manifest.game.fields.get(name) or manifest.game.zones.get(name)
        if own or name in manifest.words:
            span, message = (
                own.span if own else board.entry.keys["tiles"],
                f"A game with `tiles` has a value `{name}`.",
            )
            faults.add("reserved", span, message, f"Give your own `{name}` another name.")
    if len(faults.found) > before:
        manifest.unsure.update(names)
        return []
    return [_file(text)]


@lru_cache(maxsize=8)
def _file(text: str) -> SourceFile:
    """What is made of a file is kept with it."""
    return SourceFile("(built in for tiles)", text, is_built_in=True)
