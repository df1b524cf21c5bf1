"""Where the spaces of a board are drawn. Lengths are in widths of one space."""

from collections.abc import Sequence
from math import sqrt

import numpy as np
from numpy.typing import NDArray

from rulewright.dsl.model.manifest import Board, Card
from rulewright.dsl.reading.boards import NO_WAY, all_distances

Point = tuple[float, float]
HEX_ROW = sqrt(3) / 2
# Between the middles of the two nearest spaces of a board of links.
NEAREST = 1.45
ROUNDS = 150


def middle_of(shape: str, row: int, column: int) -> Point:
    return (column / 2, row * HEX_ROW) if shape == "hex" else (column, row)


def links_between(spaces: Sequence[Card]) -> tuple[tuple[int, int], ...]:
    """Each link once, by the places of its ends in the list."""
    numbers: dict[object, int] = {space: number for number, space in enumerate(spaces)}
    listed = enumerate(space.values["neighbours"] for space in spaces)
    pairs = ((one, numbers[o]) for one, others in listed if isinstance(others, tuple) for o in others)
    return tuple((one, other) for one, other in pairs if one < other)


def linked_points(board: Board, spaces: Sequence[Card]) -> list[Point]:
    """Where the designer has put them, or else where the drawing best keeps the distances between them."""
    if len(spaces) < 2:
        return [(0, 0)] * len(spaces)
    given = {name.text.replace("_", "-"): entry.data for name, entry in board.entry.pairs_of("positions")}
    points = np.array([given[space.id] for space in spaces], float) if given else _spread(spaces)
    points -= points.min(axis=0)
    nearest = _gaps(points)[np.triu_indices(len(spaces), 1)].min()
    # Two that all but coincide must not stretch the map without end.
    scale = NEAREST / max(nearest, points.max() / (5 * sqrt(len(spaces)) + 10))
    return [(x, y) for x, y in (points * scale).round(2).tolist()]


def _spread(spaces: Sequence[Card]) -> NDArray[np.float64]:
    """Classical scaling, then stress majorisation (Gansner, Koren and North, 2004)."""
    count = len(spaces)
    steps = np.array(all_distances(list(spaces)), float).reshape(count, count)
    steps[steps == NO_WAY] = steps[steps < NO_WAY].max() / 2 + 1.5
    centring = np.eye(count) - 1 / count
    sizes, directions = np.linalg.eigh(-centring @ steps**2 @ centring / 2)
    points = directions[:, :-3:-1] * np.sqrt(sizes[:-3:-1].clip(0))
    # Spaces with the same links start on one spot, and would never part.
    points += np.random.default_rng(0).normal(0, 0.05, points.shape)
    weights = np.divide(1, steps**2, out=np.zeros_like(steps), where=steps > 0)
    solver = np.linalg.inv(np.diag(weights.sum(axis=1)) - weights + 1 / count)
    for _ in range(min(ROUNDS, 20_000 // count)):
        pulls = weights * steps / _gaps(points).clip(1e-9)
        points = solver @ (pulls.sum(axis=1)[:, None] * points - pulls @ points)
    upright: NDArray[np.float64] = points * np.where(points[0] > 0, -1, 1)
    return upright


def _gaps(points: NDArray[np.float64]) -> NDArray[np.float64]:
    across, down = (np.subtract.outer(axis, axis) for axis in points.T)
    gaps: NDArray[np.float64] = np.hypot(across, down)
    return gaps
