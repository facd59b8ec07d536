"""Sweeping a batch until each lane's error is certified. docs/engine.md derives the bounds."""

from collections.abc import Callable
from dataclasses import dataclass
from math import ceil, log, sqrt
from typing import Any, NamedTuple

import numpy as np

from sensewalk.core import Array, ConvergenceError, Floats, Integers
from sensewalk.walk.batch import WIDTH, Batch
from sensewalk.walk.kernels import ROUNDINGS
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


def rounding_error(dtype: type[np.floating[Any]]) -> float:
    return ROUNDINGS * float(np.finfo(dtype).eps) / 2


def relaxation_factor(alpha: float, persistence: float) -> float:
    """Young's best factor, for the second eigenvalue that this persistence usually comes with."""
    eigenvalue = max(1 - 1.8 * (1 - persistence) ** 2, 0)
    return min(2 / (1 + sqrt(1 - (alpha * eigenvalue) ** 2)), _MOST_RELAXATION)


def pagerank_attempts(system: System, alpha: float, single_precision: bool) -> tuple[Attempt, ...]:
    """The fast way first; plain Gauss-Seidel in float64 is never slower than alpha a sweep, on any graph."""
    factor = relaxation_factor(alpha, system.persistence)
    return Attempt(np.float32 if single_precision else np.float64, factor, True), Attempt(np.float64, 1.0, False)


class Solver:
    """One thread's means of solving a problem, batch after batch.

    `keep` is given each solved batch, what to multiply its lanes by, and the numbers of the vectors in them.
    """

    def __init__(self, problem: Problem, keep: Callable[[Batch, Floats, Integers], None]) -> None:
        self._problem, self._keep = problem, keep
        self._batches: dict[tuple[int, type], Batch] = {}

    def solve(self, nodes: Integers, values: Floats, vectors: Integers, level: int = 0) -> Array:
        """Solve for each column of seed `values`, and return a REPORT on each."""
        count = values.shape[1]
        problem, attempt = self._problem, self._problem.attempts[level]
        kind = (1 if count == 1 else WIDTH, attempt.dtype)
        if kind not in self._batches:
            self._batches[kind] = Batch(problem.system, *kind)
        batch = self._batches[kind]
        batch.seed(nodes, values)
        reports, scales = _converge(batch, problem, attempt, count)
        self._keep(batch, scales, vectors)
        sweeps, errors = reports["sweeps"], reports["error"]
        if len(stalled := np.flatnonzero(~(errors <= problem.tol))):
            if level + 1 == len(problem.attempts):
                raise ConvergenceError(
                    f"The walk did not converge: after {sweeps.max():,} sweeps at alpha {problem.alpha} its error "
                    f"may be {errors.max():.2g}, and tol is {problem.tol:.2g}. Raise tol or lower alpha."
                )
            wasted = sweeps[stalled]
            reports[stalled] = self.solve(nodes, values[:, stalled], vectors[stalled], level + 1)
            sweeps[stalled] += wasted
        return reports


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
            return reports[:count], np.ones(width)
        reports["retained"] = (1 - alpha) * mass / leaked
        return reports[:count], 1 / mass
