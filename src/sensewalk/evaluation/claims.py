"""Scoring `check` on labelled claims."""

from collections.abc import Sequence
from typing import get_args

import numpy as np

from sensewalk.claims.checker import Checker
from sensewalk.claims.results import ClaimCheck, Verdict
from sensewalk.core import Array, FormatError
from sensewalk.evaluation.measures import Evaluation
from sensewalk.formats.corpora.gold import read_labelled_claims
from sensewalk.formats.text import FilePath


def claim_metrics(labels: Array, checks: Sequence[ClaimCheck]) -> dict[str, float]:
    """A claim that cannot be judged counts as having a probability of 0."""
    from sklearn.metrics import roc_auc_score

    verdicts, shares = np.array([check.verdict for check in checks]), {}
    for verdict in get_args(Verdict):
        for name, own in (("true", labels), ("false", ~labels)):
            shares[f"{name}_{verdict.replace(' ', '_')}"] = float(np.mean(verdicts[own] == verdict))
    auc = float(roc_auc_score(labels, [check.probability or 0 for check in checks]))
    accuracy = (shares["true_supported"] + 1 - shares["false_supported"]) / 2
    return {"auc": auc, "balanced_accuracy": accuracy, **shares, "claims": len(labels)}


def evaluate_check(
    gold: FilePath, checker: Checker, columns: Sequence[str] = (), positive: str | None = None
) -> Evaluation:
    items, labels = read_labelled_claims(gold, columns, positive)
    if len(set(labels)) < 2:
        raise FormatError(gold, None, "needs both supported and unsupported claims")
    return Evaluation(claim_metrics(np.array(labels), list(checker.pipe(items))), checker.signature)  # type: ignore[arg-type]
