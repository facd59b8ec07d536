"""Keeping the largest entries of score vectors."""

import numpy as np

from sensewalk.core.arrays import Floats, Integers

GROUPS_PER_KEPT = 4


def largest(scores: Floats, top: int) -> tuple[Integers, Floats]:
    """The places, ascending, and values of the `top` largest positive scores. Ties go to the earlier place."""
    groups = GROUPS_PER_KEPT * top
    floor = np.finfo(scores.dtype).smallest_subnormal
    if len(scores) >= 2 * groups:
        # At least `top` scores reach the top-th largest of any groups' maxima, and few more do.
        maxima = scores[: len(scores) - len(scores) % groups].reshape(-1, groups).max(axis=0)
        floor = max(floor, np.partition(maxima, -top)[-top])
    places = np.flatnonzero(scores >= floor)
    values = scores[places]
    if len(places) > top:
        cut = np.partition(values, -top)[-top]
        keep = values > cut
        keep[np.flatnonzero(values == cut)[: top - np.count_nonzero(keep)]] = True
        places, values = places[keep], values[keep]
    return places, values


def highest_first(places: Integers, scores: Floats) -> tuple[Integers, Floats]:
    """Positive scores and their places, which ascend, sorted by score. Ties go to the earlier place."""
    if scores.dtype != np.float32:
        order = np.argsort(-scores, kind="stable")
    else:  # Positive floats sort as their bits do, and NumPy sorts plain integers with vector instructions.
        order = np.sort(np.arange(len(scores)) - (scores.view(np.int32).astype(np.int64) << 32)) & 0xFFFFFFFF
    return places[order], scores[order]
