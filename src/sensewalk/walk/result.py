"""What a walk returns."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from sensewalk.core import Floats, Integers
from sensewalk.walk.rows import SparseRows


@dataclass(frozen=True, eq=False)
class Walk:
    """`scores` is a dense array shaped like the seeds or, with `top`, a SciPy CSR array with a row a vector.

    `found` is the same without SciPy, and `labels` name its columns.
    `sweeps` and `errors` hold each vector's number of passes over the graph, and
    the bound on its L1 error.
    `retained` is the mass that each PageRank vector would keep if sinks leaked instead of restarting. Leaky
    vectors are linear in their seeds, so it is the weight to give a vector when adding it to others.
    """

    found: Any
    sweeps: Integers
    errors: Floats
    retained: Floats
    labels: Sequence[Any] = field(default=(), repr=False)

    def ranked(self, vector: int = 0) -> dict[Any, float]:
        """One vector's nodes by their labels, the highest score first. Those that score 0 are left out."""
        if isinstance(self.found, SparseRows):
            nodes, scores = self.found[range(len(self.found))[vector]]
        else:
            scores = np.atleast_2d(self.found)[vector]
            nodes, scores = np.flatnonzero(scores), scores[scores != 0]
        order = np.lexsort((nodes, -scores))
        return {self.labels[at]: one for at, one in zip(nodes[order].tolist(), scores[order].tolist(), strict=True)}

    @cached_property
    def scores(self) -> Any:
        """The vectors: dense, or a SciPy CSR array with `top`."""
        return self.found.to_scipy() if isinstance(self.found, SparseRows) else self.found

    @property
    def iterations(self) -> int:
        """The most sweeps that any vector took."""
        return int(self.sweeps.max(initial=0))

    @property
    def error(self) -> float:
        """No vector is further than this from the exact answer, in L1 distance."""
        return float(self.errors.max(initial=0))
