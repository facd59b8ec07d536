"""From the probabilities of an RTE-6 task's pairs to its decisions."""

from collections.abc import Sequence

import numpy as np

from sensewalk.arrays import Array, Floats
from sensewalk.entailment.entailer import Entailment
from sensewalk.formats.rte import Candidate, LabelledPair
from sensewalk.formats.rte6 import SearchTask


def judged(entailment: Entailment, pairs: Sequence[LabelledPair]) -> Floats:
    """A pair that cannot be judged counts as not entailing."""
    return np.array([result.probability or 0.0 for result in entailment.pipe(pair[:2] for pair in pairs)])


def chosen_candidates(task: SearchTask, chances: Floats, threshold: float) -> set[Candidate]:
    return {
        pair.candidate
        for pair, chance in zip(task.pairs, chances, strict=True)
        if pair.candidate and chance >= threshold
    }


def best_of_candidates(task: SearchTask, scores: Floats) -> Floats:
    """For each hypothesis, its candidates' highest score."""
    best = dict.fromkeys(task.hypotheses, 0.0)
    for pair, score in zip(task.pairs, scores.tolist(), strict=True):
        if pair.candidate:
            best[pair.candidate[:2]] = max(best[pair.candidate[:2]], score)
    return np.array(list(best.values()))


def is_novel(task: SearchTask) -> Array:
    entailed = {candidate[:2] for candidate in task.gold or ()}
    return np.array([hypothesis not in entailed for hypothesis in task.hypotheses])
