"""What one run of training has learnt, by the names of its features, so that it fits an edited game too."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from rulewright.engine.bots.learned.cache import Arrays
from rulewright.engine.bots.learned.rows import WIDTH, Rows
from rulewright.engine.bots.learned.slots import Keys
from rulewright.engine.bots.learned.spaces import (
    DENSE_ROWS,
    Dense,
)
from rulewright.engine.vm.memory import IntArray

LARGEST_BYTE = 127
# A feature whose weights are all smaller than this is not kept.
NEGLIGIBLE = 0.01


@dataclass(frozen=True, eq=False)
class Weights:
    """Each feature's row is whole numbers times its scale. `keys` are in order."""

    dense: NDArray[np.float16]
    keys: Keys
    rows: NDArray[np.int8]
    scales: NDArray[np.float16]
    # The progress that the network counts as 1.
    progress_unit: float

    def as_arrays(self) -> Arrays:
        return {name: np.asarray(value) for name, value in vars(self).items()}

    @staticmethod
    def from_arrays(arrays: Arrays) -> "Weights":
        return Weights(**{**arrays, "progress_unit": float(arrays["progress_unit"])})

    def unpack(self, keys: Keys, row_of: IntArray, weights: Rows) -> int:
        """Fills in the rows of those features that it knows, and gives the number of rows that are then in use."""
        _, features, known = np.intersect1d(keys, self.keys, return_indices=True)
        count = DENSE_ROWS + len(features)
        row_of[features] = np.arange(DENSE_ROWS, count)
        weights[:DENSE_ROWS] = self.dense
        weights[DENSE_ROWS:count] = self.rows[known] * self.scales[known, None].astype(np.float32)
        return count


def packed(keys: Keys, row_of: IntArray, weights: Rows, progress_unit: float) -> Weights:
    features = row_of.nonzero()[0]
    features = features[np.abs(weights[row_of[features]]).max(axis=1, initial=0) >= NEGLIGIBLE]
    features = features[np.argsort(keys[features])]
    rows = weights[row_of[features]]
    scales = (np.abs(rows).max(axis=1, initial=0) / LARGEST_BYTE).astype(np.float16)
    whole = np.rint(rows / scales[:, None]).clip(-LARGEST_BYTE, LARGEST_BYTE).astype(np.int8)
    return Weights(weights[:DENSE_ROWS].astype(np.float16), keys[features], whole, scales, progress_unit)


def untrained(seed: int) -> Weights:
    """It plays at random, since it cannot yet tell one option from another."""
    dense = np.random.default_rng(seed).standard_normal((DENSE_ROWS, WIDTH)) / WIDTH**0.5
    dense[Dense.MIX : Dense.MIX + WIDTH] *= 0.5
    dense[Dense.GATE : Dense.GATE + WIDTH] *= 0.2
    dense[Dense.FIRST_BIAS] *= 4
    dense[[Dense.RESULT_HEAD, Dense.PROGRESS_HEAD]] *= 0.1
    nothing = np.zeros(0, np.uint64), np.zeros((0, WIDTH), np.int8), np.zeros(0, np.float16)
    return Weights(dense.astype(np.float16), *nothing, 1.0)
