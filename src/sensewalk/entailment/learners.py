"""The two learners. scikit-learn fits them; they predict from plain numbers, so models need no pickles."""

from collections.abc import Sequence
from typing import Any, Literal, cast

import numpy as np

from sensewalk.core import Array, Floats, NamedArrays

Learner = Literal["logistic", "stack"]

_FOLDS = 5
_STRENGTHS = (0.01, 0.03, 0.1, 0.3, 1.0)


def _linear(
    estimator: Any, features: Floats, labels: Array, weights: Floats | None = None, emphasis: Floats | float = 1.0
) -> Floats:
    """Fit on standardised features. Returns coefficients for the raw ones, with the intercept last."""
    mean, scale = features.mean(axis=0), (features.std(axis=0) + 0.05) / emphasis
    estimator.fit((features - mean) / scale, labels, sample_weight=weights)
    slopes = estimator.coef_[0] / scale
    return np.append(slopes, estimator.intercept_[0] - slopes @ mean)


def apply_linear(coefficients: Floats, features: Floats) -> Floats:
    return cast(Floats, (features * coefficients[:-1].reshape(features.shape[1])).sum(axis=1) + coefficients[-1])


def fit_logistic(
    features: Floats, labels: Array, weights: Floats | None = None, c: float = 1.0, emphasis: Floats | float = 1.0
) -> Floats:
    from sklearn.linear_model import LogisticRegression

    return _linear(LogisticRegression(alpha=1 / c, max_iter=2000), features, labels, weights, emphasis)


def folds(labels: Array) -> list[tuple[Array, Array]]:
    from sklearn.model_selection import StratifiedKFold

    if (count := min(_FOLDS, int(labels.sum()), int((~labels).sum()))) < 2:
        return [(np.arange(len(labels)),) * 2]
    return list(StratifiedKFold(count, shuffle=True, random_state=0).split(labels, labels))


def fit(
    learner: Learner, groups: Sequence[Floats], emphasis: Sequence[float], labels: Array, weights: Floats
) -> tuple[NamedArrays, Floats]:
    """What was fitted, and each pair's log odds from a fit that did not see it. `emphasis` has one for each group."""
    if learner == "stack":
        return _fit_stack(groups, labels)
    features, by_column = np.column_stack(groups), np.repeat(emphasis, [group.shape[1] for group in groups])
    held_out = np.zeros((len(_STRENGTHS), len(labels)))
    for train, test in folds(labels):
        for at, c in enumerate(_STRENGTHS):
            coefficients = fit_logistic(features[train], labels[train], weights[train], c, by_column)
            held_out[at, test] = apply_linear(coefficients, features[test])
    # The penalty is the one with the best held-out likelihood, which also keeps probabilities calibrated.
    best = int(np.argmin(np.logaddexp(0, np.where(labels, -held_out, held_out)) @ weights))
    return {"coefficients": fit_logistic(features, labels, weights, _STRENGTHS[best], by_column)}, held_out[best]


def _fit_stack(groups: Sequence[Floats], labels: Array) -> tuple[NamedArrays, Floats]:
    """The SINAI paper's: an SVM for each group, and Naive Bayes on their out-of-fold outputs."""
    from sklearn.naive_bayes import GaussianNB
    from sklearn.svm import LinearSVC

    def svm(features: Floats, answers: Array) -> Floats:
        # Without balanced classes an SVM says no to everything when few pairs entail.
        return _linear(LinearSVC(class_weight="balanced", dual=False), features, answers)

    held_out = np.zeros((len(labels), len(groups)))
    for train, test in folds(labels):
        for at, group in enumerate(groups):
            held_out[test, at] = apply_linear(svm(group[train], labels[train]), group[test])
    bayes = GaussianNB().fit(held_out, labels)
    svms = {f"svm{at}": svm(group, labels) for at, group in enumerate(groups)}
    fitted = {**svms, "means": bayes.theta_, "variances": bayes.var_ + 1e-6, "priors": bayes.class_prior_}
    return fitted, _naive_bayes(fitted, held_out)


def log_odds(learner: Learner, fitted: NamedArrays, groups: Sequence[Floats]) -> Floats:
    if learner == "logistic":
        return apply_linear(fitted["coefficients"], np.column_stack(groups))
    outputs = [apply_linear(fitted[f"svm{at}"], group) for at, group in enumerate(groups)]
    return _naive_bayes(fitted, np.column_stack(outputs))


def _naive_bayes(fitted: NamedArrays, outputs: Floats) -> Floats:
    variances = fitted["variances"]
    densities = -0.5 * (np.log(variances) + (outputs[:, None] - fitted["means"]) ** 2 / variances).sum(axis=2)
    return cast(Floats, np.diff(densities + np.log(fitted["priors"]), axis=1)[:, 0])


def probability(log_odds: Floats) -> Floats:
    return cast(Floats, 1 / (1 + np.exp(-np.clip(log_odds, -30, 30))))
