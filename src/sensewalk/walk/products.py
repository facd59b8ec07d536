"""Dot products of many sparse rows."""

from collections.abc import Sequence

import numpy as np

from sensewalk.core import Floats, Integers
from sensewalk.walk import kernels
from sensewalk.walk.batch import WIDTH, aligned_zeros
from sensewalk.walk.system import LOOKAHEADS


class RowProducts:
    """SciPy's product pays for every column on every call; this pays only for the entries. One thread each."""

    def __init__(self, rows: Sequence[tuple[Integers, Floats]], width: int) -> None:
        starts = np.cumsum([0, *(len(columns) for columns, _ in rows)])
        padding = np.zeros(max(LOOKAHEADS), np.uint32)
        indices = np.concatenate([*(row[0] for row in rows), padding], dtype=np.uint32, casting="unsafe")
        self._rows = starts, indices, np.concatenate([*(row[1] for row in rows), padding], dtype=np.float32)
        self._spread = aligned_zeros(width, WIDTH, np.float32)

    def __call__(self, left: Integers, right: Integers) -> Floats:
        """The product of each of the rows `left` with each of the rows `right`."""
        products = np.empty((-(-len(left) // WIDTH), len(right), WIDTH), np.float32)
        kernels.row_products(self._rows, left, right, self._spread, products, (0,) * WIDTH)
        return products.transpose(0, 2, 1).reshape(len(products) * WIDTH, len(right))[: len(left)]
