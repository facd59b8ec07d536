"""Turning each candidate sense's features into its probability among its word's senses."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import cast

import numpy as np

from sensewalk.core.arrays import Floats, Integers

TEXT_RANKER = Path(__file__).with_name("text_ranker.npz")
GLOSS_RANKER = Path(__file__).with_name("gloss_ranker.npz")


@dataclass(frozen=True)
class Ranker:
    """A linear score plus one hidden layer, which lets the evidence count for more where the prior is weak."""

    linear: Floats
    hidden: Floats
    bias: Floats
    output: Floats

    def scores(self, features: Floats) -> Floats:
        # einsum, unlike a BLAS product, gives a row the same bits whatever else is in the batch.
        units = np.maximum(np.einsum("ij,jk->ik", features, self.hidden) + self.bias, 0)
        scores: Floats = np.einsum("ij,j->i", features, self.linear) + np.einsum("ij,j->i", units, self.output)
        return scores


@cache
def load_ranker(path: Path) -> Ranker:
    with np.load(path) as arrays:
        return Ranker(**arrays)


def softmax(scores: Floats, sizes: Integers) -> Floats:
    """Probabilities within each run of `sizes` scores."""
    if not len(sizes):
        return scores
    starts = np.cumsum(sizes) - sizes
    weights = np.exp(scores - np.repeat(np.maximum.reduceat(scores, starts), sizes), dtype=np.float64)
    return cast(Floats, weights / np.repeat(np.add.reduceat(weights, starts), sizes))
