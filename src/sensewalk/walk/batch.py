"""One batch of vectors in lanes: its buffers, and the calls into the kernels."""

import time

import numpy as np
from numpy.typing import DTypeLike

from sensewalk.core import Floats, Integers
from sensewalk.core.compiler import read_only
from sensewalk.walk import kernels
from sensewalk.walk.rows import GROUPS_PER_KEPT, Row, SparseRows, largest
from sensewalk.walk.system import System

WIDTH = 16
_TRIALS = 4
_CACHE_LINE = 64
_ROUNDING_MARGIN = 1e-6  # Scaling a lane can make a score equal to one that was just above it.


def aligned_zeros(rows: int, width: int, dtype: DTypeLike) -> Floats:
    """An array whose rows do not straddle cache lines."""
    size = rows * width * np.dtype(dtype).itemsize
    raw = np.zeros(size + _CACHE_LINE, np.uint8)
    start = -raw.ctypes.data % _CACHE_LINE
    return raw[start : start + size].view(dtype).reshape(rows, width)


class Batch:
    """The state of `width` walks. One thread owns it and reuses it, since fresh memory costs several sweeps."""

    def __init__(self, system: System, width: int, dtype: DTypeLike) -> None:
        self.system = system.astype(dtype)
        self.state = aligned_zeros(len(system), width, dtype)
        self._lanes = (0,) * width
        self._controls = np.zeros((2, width), dtype)
        self.restart, self.factor = self._controls
        self._seeded = False

    def seed(self, seeds: SparseRows, far: float = 0) -> None:
        """Start again, with a lane for each row of `seeds`: from zero, or with the share `far` already settled."""
        rows, places = np.unique(self.system.row_of_node[seeds.indices], return_inverse=True)
        self._seed_rows = np.append(rows, len(self.system)).astype(np.int64)
        self._seed_values = np.zeros((len(rows), len(self._lanes)), self.state.dtype)
        self._seed_values[places, np.arange(len(seeds)).repeat(seeds.sizes)] = seeds.data
        settled, in_core = self.system.settled, self.system.in_core
        if far and settled is not None and in_core is not None:
            shares = np.zeros(len(self._lanes), self.state.dtype)
            shares[: len(seeds)] = far * seeds.sums(seeds.data * in_core[seeds.indices])
            kernels.outer(read_only(settled), shares, self.state, self._lanes)
        elif self._seeded:
            self.state.fill(0)
        self._seeded = True

    def sweep(self, alpha: float, least: float, reach: tuple[float, float], source: Floats | None = None) -> Floats:
        """One pass over all rows. For each lane: its mass, its changes weighed by `reach`, and its mass in sinks."""
        system = self.system
        constants = np.array([alpha, least, *reach], self.state.dtype)
        totals = np.zeros((2, 2, len(self._lanes)), self.state.dtype)
        split = len(system) - system.sinks
        links = system.starts, system.neighbours, system.weights, system.terms
        seeds, states = (self._seed_rows, self._seed_values), (self.state if source is None else source, self.state)
        timings, started = system.timings, time.perf_counter()
        ahead = min(timings, key=lambda one: (min(len(timings[one]), _TRIALS), min(timings[one], default=0)))
        for sums, span in zip(totals, [(0, split), (split, len(system))], strict=True):
            if span[0] < span[1]:
                kernels.sweep(links, seeds, (constants, self._controls), states, (*span, ahead), sums, self._lanes)
        if len(self._lanes) > 1 and len(timings[ahead]) < _TRIALS:
            timings[ahead].append(time.perf_counter() - started)
        return np.concatenate([totals.sum(axis=0, dtype=np.float64), totals[1, :1]])

    def largest(self, rows: Integers, row_scales: Floats, lane_scales: Floats, top: int, dtype: DTypeLike) -> list[Row]:
        """For each lane that has a scale, its `top` largest scores and their places in `rows`."""
        places = self._contenders(rows, row_scales, top, len(lane_scales))
        scores = np.empty((len(lane_scales), len(places)), dtype)
        self.gather(rows[places], row_scales[places], lane_scales, scores)
        return [(places[kept], values) for kept, values in (largest(one, top) for one in scores)]

    def _contenders(self, rows: Integers, row_scales: Floats, top: int, lanes: int) -> Integers:
        """Places in `rows` that include the `top` largest positive scores of each of the first `lanes` lanes."""
        dtype, width = self.state.dtype, len(self._lanes)
        scaled = self.state, read_only(rows), read_only(row_scales, dtype)
        floors = np.where(np.arange(width) < lanes, 0, np.inf).astype(dtype)
        if 2 * GROUPS_PER_KEPT * top <= len(rows):
            maxima = np.zeros((GROUPS_PER_KEPT * top, width), dtype)
            kernels.group_maxima(*scaled, maxima, self._lanes)
            floors[:lanes] = np.partition(maxima.T[:lanes].copy(), -top)[:, -top] * (1 - _ROUNDING_MARGIN)
        places = np.empty(len(rows) + 1, np.int32)
        return places[: kernels.rows_above(*scaled, floors, places, self._lanes)]

    def gather(self, rows: Integers, row_scales: Floats, lane_scales: Floats, out: Floats) -> None:
        dtype = self.state.dtype
        direct = out if out.dtype == dtype else np.empty(out.shape, dtype)
        scales = read_only(row_scales, dtype), np.resize(lane_scales.astype(dtype), len(self._lanes))
        block = np.empty(kernels.GATHER_BLOCK * len(self._lanes), dtype)
        kernels.gather(self.state, read_only(rows), *scales, block, direct, self._lanes)
        if direct is not out:
            out[:] = direct
