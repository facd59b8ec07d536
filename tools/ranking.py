"""Fitting a sense ranker: Adam on the likelihood of the right senses."""

import numpy as np

from sensewalk.core.arrays import ranges
from sensewalk.senses.ranker import CandidateRanker, softmax


def fit_ranker(features, sizes, right, units=32, epochs=8, decay=1e-4, batch=256):
    """`right` marks the right candidates. Words with none, or with no wrong one, teach nothing."""
    random = np.random.default_rng(0)
    starts = np.cumsum(sizes) - sizes
    hits = np.add.reduceat(right.astype(int), starts)
    useful = np.flatnonzero((hits > 0) & (hits < sizes))
    mean, scale = features.mean(axis=0, dtype=float), features.std(axis=0, dtype=float) + 0.05
    standard = ((features - mean) / scale).astype(np.float32)
    width = features.shape[1]
    weights = [np.zeros(width), random.normal(0, width**-0.5, (width, units)), np.zeros(units), np.zeros(units)]
    first, second = [0 * one for one in weights], [0 * one for one in weights]
    steps = epochs * max(len(useful) // batch, 1)
    for step in range(1, steps + 1):
        words = random.choice(useful, batch)
        rows, lengths = ranges(starts[words], sizes[words]), sizes[words]
        x, (linear, hidden, bias, output) = standard[rows], weights
        active = np.maximum(x @ hidden + bias, 0)
        scores = x @ linear + active @ output
        error = (softmax(scores, lengths) - softmax(np.where(right[rows], scores, -np.inf), lengths)) / batch
        back = np.outer(error, output) * (active > 0)
        for at, gradient in enumerate([x.T @ error, x.T @ back, back.sum(axis=0), active.T @ error]):
            gradient = gradient + decay * weights[at]
            first[at] += 0.1 * (gradient - first[at])
            second[at] += 0.001 * (gradient**2 - second[at])
            rate = 0.01 * (1 - step / steps) * np.sqrt(1 - 0.999**step) / (1 - 0.9**step)
            weights[at] -= rate * first[at] / (np.sqrt(second[at]) + 1e-8)
    linear, hidden, bias, output = weights
    unscaled = (linear / scale, hidden / scale[:, None], bias - (mean / scale) @ hidden, output)
    return CandidateRanker(*(one.astype(np.float32) for one in unscaled))
