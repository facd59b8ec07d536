"""From the probabilities of an RTE-6 task's pairs to its decisions."""

from collections.abc import Sequence

import numpy as np

from sensewalk.core.arrays import Array, Floats
from sensewalk.entailment.entailer import Entailment
from sensewalk.formats.corpora.rte import Candidate, LabelledPair
from sensewalk.formats.corpora.rte6 import SearchTask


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


def best_with_and_without_evidence(pairs: Sequence[LabelledPair], scores: Floats) -> tuple[Floats, Floats]:
    """The highest score of each hypothesis that is entailed; and of every one, among candidates that do not entail."""
    hypotheses = {key: at for at, key in enumerate(dict.fromkeys((pair.candidate or ())[:2] for pair in pairs))}
    owners = np.array([hypotheses[(pair.candidate or ())[:2]] for pair in pairs])
    entails = np.array([pair.entails for pair in pairs])
    best = np.zeros((len(hypotheses), 2))
    np.maximum.at(best, (owners, entails.astype(int)), scores)
    return best[np.unique(owners[entails])].max(axis=1), best[:, 0]


def is_novel(task: SearchTask) -> Array:
    entailed = {candidate[:2] for candidate in task.gold or ()}
    return np.array([hypothesis not in entailed for hypothesis in task.hypotheses])
