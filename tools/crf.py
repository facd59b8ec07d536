"""Fitting the tagger's weights: AdaGrad on the likelihood of the paths that the labels allow."""

import numpy as np
from numba import njit

from sensewalk.lang.language import Tag
from sensewalk.text.paths import FEATURE_BITS, FEATURES
from sensewalk.text.readings import LABELS

BOUNDARY = int(Tag.BOUNDARY)
TRANSITIONS = 1 << FEATURE_BITS  # Their weights follow the features'.


@njit
def _expect(arcs, labels, scores, weights, sign, gradient, shares):
    """Forward and backward through one sentence. Adds each arc's and each transition's expected count, times `sign`."""
    size, start, end = len(arcs), arcs[0, 0], arcs[:, 2].max()
    forward, backward, total = np.full(size, -np.inf), np.full(size, -np.inf), -np.inf
    firsts = np.searchsorted(arcs[:, 0], np.arange(start, end + 2))
    for arc in range(size):
        if arcs[arc, 0] == start:
            forward[arc] = weights[TRANSITIONS + BOUNDARY * LABELS + labels[arc]]
        forward[arc] += scores[arc]
        if forward[arc] > -np.inf:
            row, at = TRANSITIONS + labels[arc] * LABELS, arcs[arc, 2] - start
            for later in range(firsts[at], firsts[at + 1]):
                forward[later] = np.logaddexp(forward[later], forward[arc] + weights[row + labels[later]])
            if arcs[arc, 2] == end:
                total = np.logaddexp(total, forward[arc] + weights[row + BOUNDARY])
    if total == -np.inf:
        return False
    for arc in range(size - 1, -1, -1):
        if forward[arc] > -np.inf:
            row, at = TRANSITIONS + labels[arc] * LABELS, arcs[arc, 2] - start
            if arcs[arc, 2] == end:
                backward[arc] = weights[row + BOUNDARY]
                gradient[row - TRANSITIONS + BOUNDARY] += sign * np.exp(forward[arc] + backward[arc] - total)
            for later in range(firsts[at], firsts[at + 1]):
                rest = weights[row + labels[later]] + scores[later] + backward[later]
                backward[arc] = np.logaddexp(backward[arc], rest)
                gradient[row - TRANSITIONS + labels[later]] += sign * np.exp(forward[arc] + rest - total)
            share = sign * np.exp(forward[arc] + backward[arc] - total)
            shares[arc] += share
            gradient[BOUNDARY * LABELS + labels[arc]] += share * (arcs[arc, 0] == start)
    return True


@njit
def _epoch(arcs, labels, features, allowed, bounds, order, weights, squares, rates, dropout, pairs):
    gradient = np.zeros(LABELS * LABELS)
    for sentence in order:
        span = slice(bounds[sentence], bounds[sentence + 1])
        own, scores = features[span], np.zeros(span.stop - span.start)
        kept = np.random.random(own.shape[1]) >= dropout  # noqa: NPY002
        for arc in range(len(own)):
            for one, feature in enumerate(own[arc]):
                scores[arc] += weights[feature] if feature >= 0 and kept[one] else 0
        shares = np.zeros(len(own))
        if not _expect(
            arcs[span], labels[span], np.where(allowed[span], scores, -np.inf), weights, 1, gradient, shares
        ):
            continue
        pairs += gradient
        _expect(arcs[span], labels[span], scores, weights, -1, gradient, shares)
        for arc in np.flatnonzero(np.abs(shares) > 1e-3):
            for one, feature in enumerate(own[arc]):
                if feature >= 0 and kept[one]:
                    squares[feature] += shares[arc] ** 2
                    weights[feature] += rates[one] * shares[arc] / np.sqrt(squares[feature])
        for at in np.flatnonzero(gradient):
            squares[TRANSITIONS + at] += gradient[at] ** 2
            weights[TRANSITIONS + at] += rates.max() * gradient[at] / np.sqrt(squares[TRANSITIONS + at])
            gradient[at] = 0


@njit
def _seed():
    np.random.seed(0)  # noqa: NPY002


def fit_crf(arcs, labels, features, allowed, bounds, epochs=4, rates=(0.04, 0.06), dropout=0.3, prior=0.7, scale=32):
    """Whole-number weights and transitions. Sentence i has the arcs from `bounds[i]` to `bounds[i + 1]`."""
    # Features that name a word learn slowly and are dropped at times, so that the others serve for unseen words.
    is_lexical = np.array(["word" in feature or "lemma" in feature for feature in FEATURES])
    settings, random = (np.where(is_lexical, rates[1], rates[0]), dropout * is_lexical), np.random.default_rng(0)
    _seed()

    def fitted(transitions, epochs):
        weights, pairs = np.append(np.zeros(TRANSITIONS), transitions), np.zeros(LABELS**2)
        squares = np.full(len(weights), 0.3)
        for _ in range(epochs):
            order = random.permutation(len(bounds) - 1)
            _epoch(arcs, labels, features, allowed, bounds, order, weights, squares, *settings, pairs)
        return weights, pairs.reshape(LABELS, LABELS) + 0.5

    # The fit learns only from rivals that it meets. Plain counts also know that "the" is never followed by "us".
    _, pairs = fitted(np.zeros(LABELS**2), 1)
    weights, _ = fitted(prior * np.log(pairs * pairs.sum() / np.outer(pairs.sum(axis=1), pairs.sum(axis=0))), epochs)
    rounded = np.round(scale * weights)
    return np.clip(rounded[:TRANSITIONS], -127, 127).astype(np.int8), rounded[TRANSITIONS:].reshape(LABELS, -1).astype(
        np.int32
    )
