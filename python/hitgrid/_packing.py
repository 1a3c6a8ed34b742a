"""Expands the server's packed observations, as it described them."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

_FLOAT32, _INT8 = np.dtype("<f4"), np.dtype(np.int8)


class Unpacker:
    def __init__(self, description: dict[str, Any]) -> None:
        self._length = len(description["low"])
        self._scalars: int = description["scalarCount"]
        self._unit = np.float32(description["cellUnit"])
        self.size = 4 * (self._scalars + math.ceil((self._length - self._scalars) / 4))
        """The bytes of one observation."""

    def unpack(self, body: NDArray[np.uint8], start: int, rows: int) -> NDArray[np.float32]:
        """A new array of the observations that begin at byte `start`."""
        scalars = self._scalars
        # Starting inside the scalars puts each cell in its own column, so one call makes the whole array.
        cells: NDArray[np.int8] = np.ndarray((rows, self._length), _INT8, body, start + 3 * scalars, (self.size, 1))
        observations: NDArray[np.float32] = np.multiply(cells, self._unit, dtype=np.float32)
        observations[:, :scalars] = np.ndarray((rows, scalars), _FLOAT32, body, start, (self.size, 4))
        return observations
