"""A batch of vectors on a CUDA device. PyTorch holds the memory, and finds the largest scores."""

import threading
from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import Any

import numpy as np
import torch
from numpy.typing import DTypeLike

from sensewalk.core import Array, Floats, Integers, on_gpu
from sensewalk.walk import cuda_kernels
from sensewalk.walk.cuda_kernels import LANES_A_THREAD
from sensewalk.walk.rows import Row, SparseRows, largest
from sensewalk.walk.stages import Stages
from sensewalk.walk.system import System

DEVICE = "cuda"
_MOST_LANES, _MOST_CELLS = 512, 1 << 28
_BLOCK, _RELAXING_THREADS = 256, 1 << 18
_LINE = 32 * LANES_A_THREAD
_LOCK = threading.Lock()


def _sent(array: Array, dtype: Any = None) -> Any:
    return torch.from_numpy(np.require(array, dtype, ["C", "W"])).to(DEVICE)


def _launch(kernel: Any, threads: int, *arguments: Any) -> None:
    if threads:
        kernel[-(-threads // _BLOCK), _BLOCK](*arguments)


class Gpu:
    """A system's stages, which stay on the device."""

    def __init__(self, system: System) -> None:
        stages = Stages.of(system)
        self.row_of_node, self.row_of_row = stages.row_of_row[system.row_of_node], _sent(stages.row_of_row)
        self.rows, self.spans = (list(pairwise(one.tolist())) for one in (stages.bounds, stages.pieces[stages.bounds]))
        self.pieces, self.starts, self.terms = map(_sent, (stages.pieces, stages.starts, stages.terms))
        self.neighbours, self.weights = _sent(stages.neighbours), _sent(stages.weights)
        self.width = max(min(_MOST_LANES, _MOST_CELLS // len(stages.starts), _MOST_CELLS // len(system)), 1)

    def width_for(self, vectors: int) -> int:
        """Whole cache lines, but for a few vectors."""
        return vectors + -vectors % (LANES_A_THREAD if vectors <= _LINE else _LINE)

    def batch(self, width: int, dtype: DTypeLike) -> CudaBatch:
        return CudaBatch(self, width, dtype)

    def share(self, work: Callable[[Iterator[int]], None], firsts: range) -> None:
        """One batch keeps the device busy. The kernels start on its default stream, so PyTorch's must too."""
        with _LOCK, on_gpu(), torch.cuda.stream(torch.cuda.default_stream()):
            work(iter(firsts))


class CudaBatch:
    """As `Batch`, but with hundreds of lanes."""

    def __init__(self, system: Gpu, width: int, dtype: DTypeLike) -> None:
        self._system = system
        precision, most_pieces = getattr(torch, np.dtype(dtype).name), max(end - start for start, end in system.spans)
        self._state, self._seeds = torch.empty((2, len(system.terms), width), dtype=precision, device=DEVICE)
        self._sums, self._weights = self._state.new_empty((most_pieces + 1, width)), system.weights.to(precision)
        self._groups = min(_RELAXING_THREADS // width, len(system.terms))
        self._controls = np.zeros((6, width))
        self.restart, self.factor = self._controls[:2]

    def seed(self, seeds: SparseRows, far: float) -> None:
        self._state.zero_()
        self._seeds.zero_()
        places = self._system.row_of_node[seeds.indices], np.arange(len(seeds)).repeat(seeds.sizes)
        self._seeds[tuple(map(_sent, places))] = _sent(seeds.data).to(self._seeds.dtype)

    def sweep(self, alpha: float, least: float, reach: tuple[float, float]) -> Floats:
        system, state, width = self._system, self._state, len(self.restart)
        self._controls[2:] = np.array([alpha, least, *reach])[:, None]
        controls = _sent(self._controls)
        totals = controls.new_zeros((2, self._groups, 2, width))
        arcs, (others, sinks) = (system.starts, system.neighbours, self._weights), totals
        for rows, (first, last) in zip(system.rows, system.spans, strict=True):
            own = sinks if rows is system.rows[-1] else others
            _launch(
                cuda_kernels.sum_pieces, (last - first) * width // LANES_A_THREAD, *arcs, state, self._sums, first, last
            )
            given = system.pieces, system.terms, self._sums, self._seeds, controls, state, own, *rows
            _launch(cuda_kernels.relax, min(self._groups, rows[1] - rows[0]) * width, *given)
        sums = totals.sum(1).cpu().numpy()
        return np.concatenate([sums.sum(axis=0), sums[1, :1]])

    def _scores(self, rows: Integers, row_scales: Floats, lane_scales: Floats, dtype: DTypeLike) -> Any:
        scores = self._state[self._system.row_of_row[_sent(rows, np.int64)], : len(lane_scales)]
        scores *= _sent(row_scales[:, None]).to(scores.dtype)
        scores *= _sent(lane_scales).to(scores.dtype)
        return scores.T.contiguous().to(getattr(torch, np.dtype(dtype).name))

    def gather(self, rows: Integers, row_scales: Floats, lane_scales: Floats, out: Floats) -> None:
        torch.from_numpy(out).copy_(self._scores(rows, row_scales, lane_scales, out.dtype))

    def largest(self, rows: Integers, row_scales: Floats, lane_scales: Floats, top: int, dtype: DTypeLike) -> list[Row]:
        scores = self._scores(rows, row_scales, lane_scales, dtype)
        floors = scores.topk(min(top, len(rows)), sorted=False).values.amin(1, keepdim=True) if len(rows) else 0
        is_kept = (scores >= floors) & (scores > 0)
        lanes, places = is_kept.nonzero(as_tuple=True)
        sizes, places, values = (one.cpu().numpy() for one in (is_kept.sum(1), places.int(), scores[lanes, places]))
        found = SparseRows.of_sizes(sizes, places, values, len(rows))
        return [_without_ties(row, top) if len(row[0]) > top else row for row in found]


def _without_ties(row: Row, top: int) -> Row:
    kept, values = largest(row[1], top)
    return row[0][kept], values
