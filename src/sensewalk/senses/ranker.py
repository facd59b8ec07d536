"""A small fitted model that turns the candidates' features into probabilities."""

from collections.abc import Sequence
from typing import NamedTuple, cast

import numpy as np

from sensewalk.core import Floats, Integers
from sensewalk.core.compiler import kernel, read_only

_LANES = 128


class CandidateRanker(NamedTuple):
    """A linear score plus one hidden layer, which lets the evidence count for more where the prior is weak."""

    linear: Floats
    hidden: Floats
    bias: Floats
    output: Floats

    def scores(self, features: Sequence[Floats] | Floats) -> Floats:
        """`features` has a row for each feature."""
        size = len(features[0])
        padded = np.empty((len(features), size + -size % _LANES), np.float32)
        padded[:, size:] = 0
        for row, feature in zip(padded, features, strict=True):
            row[:size] = feature
        scores = np.zeros(padded.shape[1], np.float32)
        _score(
            padded,
            CandidateRanker(*(read_only(part, np.float32) for part in self)),
            np.zeros(_LANES, np.float32),
            scores,
        )
        return scores[:size]


@kernel
def _score(features: Floats, ranker: CandidateRanker, sums: Floats, out: Floats) -> None:
    """Unlike a BLAS product, this gives a candidate the same bits whatever else is in the batch."""
    linear, hidden, bias, output = ranker
    for first in range(0, len(out), _LANES):
        scores = out[first : first + _LANES]
        for unit in range(-1, len(bias)):
            for lane in range(_LANES):
                sums[lane] = bias[unit] if unit >= 0 else 0
            for at in range(len(features)):
                row, weight = features[at, first : first + _LANES], hidden[at, unit] if unit >= 0 else linear[at]
                for lane in range(_LANES):
                    sums[lane] += weight * row[lane]
            least, scale = (np.float32(0), output[unit]) if unit >= 0 else (np.float32(-np.inf), np.float32(1))
            for lane in range(_LANES):
                scores[lane] += scale * max(sums[lane], least)


def softmax(scores: Floats, sizes: Integers) -> Floats:
    """Probabilities within each run of `sizes` scores."""
    if not len(sizes):
        return scores
    starts = np.cumsum(sizes) - sizes
    weights = np.exp(scores - np.repeat(np.maximum.reduceat(scores, starts), sizes)).astype(np.float64)
    return cast(Floats, weights / np.repeat(np.add.reduceat(weights, starts), sizes))
