"""From judgements to the answers of RTE-6's Main and Novelty tasks."""

from collections.abc import Sequence

import numpy as np

from sensewalk.core import Array, Floats
from sensewalk.entailment.entailer import Entailment
from sensewalk.formats.corpora.rte import Candidate, LabelledPair, SearchTask


def judged(entailment: Entailment, pairs: Sequence[LabelledPair]) -> Floats:
    """A pair that cannot be judged counts as not entailing."""
    return np.array([result.probability or 0.0 for result in entailment.pipe(pair[:2] for pair in pairs)])


def chosen_candidates(task: SearchTask, chances: Floats, threshold: float) -> set[Candidate]:
    scored = zip(task.pairs, chances, strict=True)
    return {pair.candidate for pair, chance in scored if pair.candidate and chance >= threshold}


def is_novel(task: SearchTask) -> Array:
    entailed = {candidate[:2] for candidate in task.gold or ()}
    return np.array([hypothesis not in entailed for hypothesis in task.hypotheses])
