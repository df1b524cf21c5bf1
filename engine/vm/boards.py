"""Distance, reach and paths on a board, around whichever tiles are blocked just now."""

from enum import IntEnum

from rulewright.engine.vm.fuel import charge
from rulewright.engine.vm.jit import apart, native
from rulewright.engine.vm.lists import item, keep_written, length
from rulewright.engine.vm.memory import Bound, Head, IntArray, Print, Status, at, get, put

BLOCKED = -1


class Map(IntEnum):
    """A board's row in `fixed`. The distance between each two tiles follows."""

    TILES = 0
    NEIGHBOURS = 1  # the offset of that field
    DISTANCES = 2


@native
def _number(fixed: IntArray, tile: int) -> int:
    return get(fixed, at(tile) + Print.NUMBER) - 1


@native
def put_distance(state: IntArray, fixed: IntArray, target: int, origin: int, goal: int, board: int) -> Status:
    if not origin or not goal:
        return Status.MISSING
    row = board + Map.DISTANCES + _number(fixed, origin) * get(fixed, board + Map.TILES)
    put(state, target, get(fixed, row + _number(fixed, goal)))
    return Status.RUNNING


@native
def _flood(
    state: IntArray, fixed: IntArray, board: int, origin: int, steps: int, blocked: int, goal: int
) -> int:
    """Lists tiles nearest first at the top of the arena, and gives their count. It stops early at the goal.

    Above the room for that list, each tile that was reached has the tile that it was reached from.
    """
    queue, tiles = get(state, Head.ARENA_TOP), get(fixed, board + Map.TILES)
    came_from = queue + tiles
    for number in range(tiles):
        put(state, came_from + number, 0)
    for index in range(length(blocked)):
        tile = item(state, fixed, blocked, index)
        if tile and tile != goal:
            put(state, came_from + _number(fixed, tile), BLOCKED)
    put(state, came_from + _number(fixed, origin), origin)
    put(state, queue, origin)
    done, count = 0, 1
    while steps > 0 and done < count and not (goal and get(state, came_from + _number(fixed, goal))):
        ring_end = count
        for position in range(done, ring_end):
            tile = get(state, queue + position)
            neighbours = get(fixed, at(tile) + get(fixed, board + Map.NEIGHBOURS))
            for index in range(length(neighbours)):
                neighbour = item(state, fixed, neighbours, index)
                if not get(state, came_from + _number(fixed, neighbour)):
                    put(state, came_from + _number(fixed, neighbour), tile)
                    put(state, queue + count, neighbour)
                    count += 1
        done, steps = ring_end, steps - 1
    return count


@apart
def search(state: IntArray, fixed: IntArray, target: int, details: int, board: int, for_path: bool) -> Status:
    """`details` is the address of the origin, of the goal or the number of steps, and of the blocked tiles."""
    origin, second = get(state, details), get(state, details + 1)
    first, tiles = get(state, Head.ARENA_TOP), get(fixed, board + Map.TILES)
    if not origin or (for_path and not second):
        return Status.MISSING
    if first + 2 * tiles > get(fixed, Bound.ARENA_END):
        return Status.LISTS_FULL
    steps, goal = (tiles, second) if for_path else (second, 0)
    count = _flood(state, fixed, board, origin, steps, get(state, details + 2), goal)
    charge(state, tiles + count + length(get(state, details + 2)))
    if for_path:
        count, tile = 0, goal
        while tile != origin and get(state, first + tiles + _number(fixed, tile)):
            count, tile = count + 1, get(state, first + tiles + _number(fixed, tile))
        tile = goal
        for position in range(count - 1, -1, -1):
            put(state, first + position, tile)
            tile = get(state, first + tiles + _number(fixed, tile))
    keep_written(state, target, count)
    return Status.RUNNING
