"""PageRank for many values of alpha from one power series."""

import numpy as np

from sensewalk.core import ConvergenceError, Floats, Integers
from sensewalk.walk.batch import Batch
from sensewalk.walk.result import Walk
from sensewalk.walk.rows import SparseRows
from sensewalk.walk.solver import MAX_SWEEPS, rounding_error
from sensewalk.walk.system import System

_TERMS_PER_PRODUCT = 32


def power_series(system: System, seeds: SparseRows, alphas: Floats, tol: float, nodes: Integers | slice) -> Walk:
    """With v_k the walker's place after k steps, `(1 - a) sum(a^k v_k for k < K) + a^K v_K` for each a.

    That is K steps of power iteration from the seeds, so its error is at most
    `a^K min(2 a, |v_K - v_(K-1)| a / (1 - a))`.
    """
    batch = Batch(system, 1, np.float64)
    batch.seed(seeds)
    batch.factor[:], batch.restart[:] = 1, 1
    *_, batch.restart[:] = batch.sweep(0, 0, (1, 0))  # With an alpha of 0, this lays down the seeds.
    rows = system.row_of_node[nodes]
    sizes = system.node_sizes[nodes]
    previous = np.empty_like(batch.state)
    scores = np.zeros((len(alphas), len(rows)))
    terms = np.empty((_TERMS_PER_PRODUCT, len(rows)))
    sunk = np.zeros(len(alphas))
    rounding = rounding_error(np.float64) / (1 - alphas)
    for step in range(MAX_SWEEPS):
        held = step % _TERMS_PER_PRODUCT + 1
        batch.gather(rows, sizes, np.ones(1), terms[held - 1 : held])
        sunk += (1 - alphas) * alphas**step * batch.restart
        previous[:] = batch.state
        _, moved, batch.restart[:] = batch.sweep(1, 0, (1, 0), previous)  # What reaches a sink restarts at the seeds.
        errors = alphas ** (step + 2) * np.minimum(2, moved / (1 - alphas)) + rounding
        done = errors.max(initial=0) <= tol
        if done or held == _TERMS_PER_PRODUCT:
            powers = alphas[:, None] ** np.arange(step + 1 - held, step + 1)
            scores += ((1 - alphas)[:, None] * powers) @ terms[:held]
        if done:
            batch.gather(rows, sizes, np.ones(1), terms[:1])
            scores += alphas[:, None] ** (step + 1) * terms[0]
            sunk += alphas ** (step + 1) * batch.restart
            return Walk(scores, np.full(len(alphas), step + 1), errors, (1 - alphas) / (1 - alphas + alphas * sunk))
    raise ConvergenceError(f"The series did not converge in {MAX_SWEEPS:,} steps. Raise tol or lower alpha.")
