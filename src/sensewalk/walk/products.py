"""Dot products between chosen sparse vectors."""

from collections.abc import Sequence

import numpy as np

from sensewalk.core.arrays import Floats, Integers
from sensewalk.walk.batch import WIDTH, aligned_zeros
from sensewalk.walk.kernels import row_products
from sensewalk.walk.system import LOOKAHEAD


class RowProducts:
    """SciPy's product pays for every column on every call; this pays only for the entries. One thread each."""

    def __init__(self, rows: Sequence[tuple[Integers, Floats]], width: int) -> None:
        self._starts = np.cumsum([0, *(len(columns) for columns, _ in rows)])
        padding = np.zeros(LOOKAHEAD, np.uint32)
        self._columns = np.concatenate([*(row[0] for row in rows), padding], dtype=np.uint32, casting="unsafe")
        self._values = np.concatenate([*(row[1] for row in rows), padding], dtype=np.float32)
        self._spread = aligned_zeros(width, WIDTH, np.float32)

    def __call__(self, left: Integers, right: Integers) -> Floats:
        """The product of each of the rows `left` with each of the rows `right`."""
        products = np.empty((-(-len(left) // WIDTH), len(right), WIDTH), np.float32)
        row_products(self._starts, self._columns, self._values, left, right, self._spread, products, (0,) * WIDTH)
        return products.transpose(0, 2, 1).reshape(len(products) * WIDTH, len(right))[: len(left)]
