"""A board's distances are those that SciPy finds."""

from itertools import combinations
from random import Random

import numpy as np
import pytest
from scipy.sparse.csgraph import shortest_path

from rulewright.dsl.model.manifest import Card
from rulewright.dsl.reading.boards import NO_WAY, all_distances


def distances(size, links):
    joined = np.zeros((size, size))
    for one, other in links:
        joined[one, other] = joined[other, one] = 1
    tiles = [Card(str(number), None, None) for number in range(size)]
    for tile, row in zip(tiles, joined, strict=True):
        tile.values["neighbours"] = tuple(tiles[other] for other in np.flatnonzero(row))
    return list(all_distances(tiles)), np.nan_to_num(shortest_path(joined), posinf=NO_WAY).ravel().tolist()


@pytest.mark.parametrize(("size", "links"), [(1, 0), (2, 0), (2, 1), (9, 6), (70, 60), (70, 400)])
def test_boards_that_may_fall_into_parts(size, links):
    ours, theirs = distances(size, Random(size).sample(list(combinations(range(size), 2)), links))
    assert ours == theirs
