"""Solving a problem's batches on several threads, and collecting what was asked for."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import DTypeLike

from sensewalk.core import Floats, Integers, share
from sensewalk.walk.batch import WIDTH, Batch
from sensewalk.walk.inputs import Seeds
from sensewalk.walk.result import Walk
from sensewalk.walk.rows import NO_ROW, SparseRows, largest
from sensewalk.walk.solver import REPORT, Problem, Solver


@dataclass(frozen=True)
class Output:
    """Which nodes' scores to keep, what to multiply the state by to get them, and how many of the largest."""

    nodes: Integers | slice
    scales: Floats
    top: int | None
    dtype: DTypeLike


def run(problem: Problem, seeds: Seeds, output: Output, threads: int | None) -> Walk:
    count, columns, top = len(seeds), len(output.scales), output.top
    rows = problem.system.row_of_node[output.nodes]
    scales = output.scales.astype(problem.attempts[0].dtype)
    dense = np.empty((0 if top else count, columns), output.dtype)
    sparse = [NO_ROW] * count
    reports = np.zeros(count, REPORT)

    def keep(batch: Batch, lane_scales: Floats, vectors: Integers) -> None:
        if top:
            places = batch.contenders(rows, scales, top, len(vectors))
            scores = np.empty((len(vectors), len(places)), output.dtype)
            batch.gather(rows[places], scales[places], lane_scales, scores)
            for vector, (kept, values) in zip(vectors, (largest(one, top) for one in scores), strict=True):
                sparse[vector] = places[kept], values
        elif vectors[-1] - vectors[0] < len(vectors):
            batch.gather(rows, scales, lane_scales, dense[vectors[0] : vectors[-1] + 1])
        else:
            batch.gather(rows, scales, lane_scales, scattered := dense[vectors])
            dense[vectors] = scattered

    def work(firsts: Iterator[int]) -> None:
        solver = Solver(problem, keep)
        for first in firsts:
            last = min(first + WIDTH, count)
            reports[first:last] = solver.solve(*seeds.batch(first, last), np.arange(first, last))

    share(work, range(0, count, WIDTH), threads)
    found = SparseRows.stack(sparse, columns) if top else dense[0] if seeds.is_single else dense
    return Walk(found, reports["sweeps"], reports["error"], reports["retained"])
