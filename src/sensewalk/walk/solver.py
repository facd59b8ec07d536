"""Sweeping batches on threads until each lane's error is certified. docs/engine.md derives the bounds."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, partial
from math import ceil, log, sqrt
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import DTypeLike

from sensewalk.core import Array, ConvergenceError, Floats, Integers, share
from sensewalk.walk.batch import WIDTH, Batch
from sensewalk.walk.inputs import Seeds
from sensewalk.walk.kernels import ROUNDINGS
from sensewalk.walk.result import Walk
from sensewalk.walk.rows import NO_ROW, SparseRows
from sensewalk.walk.system import System

MAX_SWEEPS = 200_000
_MOST_RELAXATION = 1.6
REPORT = np.dtype([("sweeps", np.int64), ("error", np.float64), ("retained", np.float64)])


class Attempt(NamedTuple):
    dtype: type[np.floating[Any]]
    factor: float
    rescale: bool


@dataclass(frozen=True)
class Problem:
    """`stochastic` is PageRank, whose vectors sum to 1; otherwise values are signed and left as they come."""

    system: System
    alpha: float
    tol: float
    stochastic: bool
    attempts: tuple[Attempt, ...]


@dataclass(frozen=True)
class Output:
    """Which nodes' scores to keep, what to multiply the state by to get them, and how many of the largest."""

    nodes: Integers | slice
    scales: Floats
    top: int | None
    dtype: DTypeLike


def rounding_error(dtype: type[np.floating[Any]]) -> float:
    return ROUNDINGS * float(np.finfo(dtype).eps) / 2


def relaxation_factor(alpha: float, persistence: float) -> float:
    """Young's best factor, for the second eigenvalue that this persistence usually comes with.

    That is the best for a long run. In the dozen sweeps of a lower alpha, it loosens the bound by more than it gains.
    """
    eigenvalue = max(1 - 1.8 * (1 - persistence) ** 2, 0)
    excess = 2 / (1 + sqrt(1 - (alpha * eigenvalue) ** 2)) - 1
    return min(1 + excess * float(np.interp(alpha, (0.85, 0.95), (0.78, 1))), _MOST_RELAXATION)


def pagerank_attempts(system: System, alpha: float, single_precision: bool) -> tuple[Attempt, ...]:
    """The fast way first; plain Gauss-Seidel in float64 is never slower than alpha a sweep, on any graph."""
    factor = relaxation_factor(alpha, system.persistence)
    return Attempt(np.float32 if single_precision else np.float64, factor, True), Attempt(np.float64, 1.0, False)


def _converge(batch: Batch, problem: Problem, attempt: Attempt, count: int) -> tuple[Array, Floats]:
    """Freeze each lane at its first certified sweep, or when it stalls, so that it ignores its neighbours."""
    alpha, width = problem.alpha, len(batch.restart)
    batch.restart[:] = 1 - alpha
    least, reach = 0 if problem.stochastic else -np.inf, (abs(1 / attempt.factor - 1), alpha)
    running = np.arange(width) < count
    reports = np.ones(width, REPORT)
    sweeps, errors = reports["sweeps"], reports["error"]
    # In this many sweeps even power iteration cuts its residual sixteenfold.
    patience = ceil(log(1 / 16) / log(max(alpha, 0.7)))
    best, deadline = np.full(width, np.inf), np.full(width, patience)
    rounding = rounding_error(attempt.dtype)
    with np.errstate(divide="ignore", invalid="ignore", over="ignore"):
        for sweep in range(1, MAX_SWEEPS + 1):
            batch.factor[:] = attempt.factor * running
            mass, residual, sunk = batch.sweep(alpha, least, reach)
            if problem.stochastic:
                leaked = (1 - alpha) * mass + alpha * sunk
                residual = (residual + abs(leaked - batch.restart)) / mass
                bound = (residual + rounding) / (1 - alpha)
                if attempt.rescale:  # Scaling the seeds to the state does what scaling the state would, for free.
                    batch.restart[:] = leaked
            else:
                bound = residual + rounding * mass
            errors[running], sweeps[running] = bound[running], sweep
            improved = residual < best / 2
            best[improved], deadline[improved] = residual[improved], sweep + patience
            running &= (bound > problem.tol) & (sweep < deadline)
            if not running.any():
                break
        if not problem.stochastic:
            return reports[:count], np.ones(count)
        reports["retained"] = (1 - alpha) * mass / leaked
        return reports[:count], 1 / mass[:count]


def run(problem: Problem, seeds: Seeds, output: Output, threads: int | None) -> Walk:
    count, columns, top = len(seeds), len(output.scales), output.top
    rows = problem.system.row_of_node[output.nodes]
    scales = output.scales.astype(problem.attempts[0].dtype)
    dense = np.empty((0 if top else count, columns), output.dtype)
    sparse = [NO_ROW] * count
    reports = np.zeros(count, REPORT)

    def keep(batch: Batch, lane_scales: Floats, vectors: Integers) -> None:
        if top:
            for vector, row in zip(vectors, batch.largest(rows, scales, lane_scales, top, output.dtype), strict=True):
                sparse[vector] = row
        elif vectors[-1] - vectors[0] < len(vectors):
            batch.gather(rows, scales, lane_scales, dense[vectors[0] : vectors[-1] + 1])
        else:
            batch.gather(rows, scales, lane_scales, scattered := dense[vectors])
            dense[vectors] = scattered

    def work(firsts: Iterator[int]) -> None:
        batch_of: Callable[..., Batch] = cache(partial(Batch, problem.system))  # A thread reuses them.
        for first in firsts:
            vectors = np.arange(first, min(first + WIDTH, count))
            waiting = seeds.rows(first, first + len(vectors))
            for attempt in problem.attempts:  # Each takes up the vectors that stalled in the one before.
                batch = batch_of(1 if len(vectors) == 1 else WIDTH, attempt.dtype)
                batch.seed(waiting, problem.alpha**2)
                own, lane_scales = _converge(batch, problem, attempt, len(vectors))
                keep(batch, lane_scales, vectors)
                sweeps, errors = own["sweeps"].max(), own["error"]
                own["sweeps"] += reports["sweeps"][vectors]
                reports[vectors] = own
                if not (stalled := ~(errors <= problem.tol)).any():
                    break
                waiting, vectors = waiting.take(np.flatnonzero(stalled)), vectors[stalled]
            else:
                raise ConvergenceError(
                    f"The walk did not converge: after {sweeps:,} sweeps at alpha {problem.alpha} its error "
                    f"may be {errors.max():.2g}, and tol is {problem.tol:.2g}. Raise tol or lower alpha."
                )

    share(work, range(0, count, WIDTH), threads)
    found = SparseRows.stack(sparse, columns) if top else dense[0] if seeds.is_single else dense
    return Walk(found, reports["sweeps"], reports["error"], reports["retained"])
