"""Sharing a problem's batches among threads, and collecting what was asked for."""

from collections import deque
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import DTypeLike

from sensewalk.arrays import Floats, Integers
from sensewalk.walk.batch import WIDTH
from sensewalk.walk.inputs import Seeds
from sensewalk.walk.result import Walk
from sensewalk.walk.selection import largest, stack_rows
from sensewalk.walk.solver import REPORT, Problem, Solver


@dataclass(frozen=True)
class Output:
    """Which nodes' scores to keep, what to multiply the state by to get them, and how many of the largest."""

    nodes: Integers | slice
    scales: Floats
    top: int | None
    dtype: DTypeLike


def run(problem: Problem, seeds: Seeds, output: Output, threads: int) -> Walk:
    count, columns = len(seeds), len(output.scales)
    rows = problem.system.row_of_node[output.nodes]
    scales = output.scales.astype(problem.attempts[0].dtype)
    dense = np.empty((0 if output.top else count, columns), output.dtype)
    kept: list[Any] = [None] * count
    reports = np.zeros(count, REPORT)
    waiting = deque(range(0, count, WIDTH))

    def work() -> None:
        solver = Solver(problem, rows, scales)
        scratch = np.empty((min(count, WIDTH) if output.top else 0, columns), output.dtype)
        try:
            while (first := _take(waiting)) is not None:
                last = min(first + WIDTH, count)
                out = scratch[: last - first] if output.top else dense[first:last]
                reports[first:last] = solver.solve(*seeds.batch(first, last), out)
                if output.top:
                    kept[first:last] = [largest(scores, output.top) for scores in out]
        finally:
            waiting.clear()  # After an error or Ctrl-C the other threads stop at their next batch.

    helpers = min(threads, len(waiting)) - 1
    with ThreadPoolExecutor(max(helpers, 1)) as pool:
        started = [pool.submit(work) for _ in range(helpers)]
        work()
        for helper in started:
            helper.result()
    scores = stack_rows(kept, columns) if output.top else dense[0] if seeds.is_single else dense
    return Walk(scores, reports["sweeps"], reports["error"], reports["retained"])


def _take(waiting: deque[int]) -> int | None:
    try:
        return waiting.popleft()
    except IndexError:
        return None
