"""Fit the default polarity's calibration and its gloss prior: python tools/fit_polarity.py MICRO_WNOP_3.0_FILE

Only Common and Group1 are used. It prints their cross-validated tau_p.
"""

import sys

import numpy as np
from gloss_embeddings import gloss_embeddings
from sklearn.linear_model import LogisticRegression, Ridge

from sensewalk.evaluation.measures import kendall_tau_p
from sensewalk.evaluation.polarity import read_gold
from sensewalk.graphs.network import Network
from sensewalk.lexicons import walks
from sensewalk.lexicons.polarity import ALPHA, named_seeds

EMBEDDING_SCALE = 3  # Against features of unit spread: the smaller, the more its weights are shrunk.
FOLDS = 10


def fit(features, gold):
    """Log odds of positive and of negative against neutral, fitted to the judges' mean shares."""
    shares = np.column_stack([*gold, np.maximum(1 - sum(gold), 0)])
    classes = np.repeat(range(3), len(features))
    model = LogisticRegression(alpha=1 / 0.3, max_iter=1000).fit(np.tile(features, (3, 1)), classes, shares.T.ravel())
    return (model.coef_[:2] - model.coef_[2]).T, model.intercept_[:2] - model.intercept_[2]


def cross_validated(features, gold):
    folds, log_odds = (np.random.default_rng(0).permutation(len(features)) % FOLDS, np.zeros((len(features), 2)))
    for fold in range(FOLDS):
        weights, intercepts = fit(features[folds != fold], gold[:, folds != fold])
        log_odds[folds == fold] = features[folds == fold] @ weights + intercepts
    return [round(kendall_tau_p(*pair), 3) for pair in zip(gold, walks.shares(log_odds.T), strict=True)]


def main(path):
    network = Network()
    wordnet = network.wordnet
    groups = [read_gold(path, wordnet)[name] for name in ("Common", "Group1")]
    synsets, gold = np.concatenate([one.synsets for one in groups]), np.hstack([one.sides for one in groups])
    signed = walks.SignedWalks(network, "inverse", ALPHA, None)
    evidence = signed.evidence(named_seeds(wordnet, "vader"))
    own = walks.calibration_features(wordnet, evidence)

    # Gloss classifiers that learn from the walk's own scores on all synsets, and a walk from what they say.
    embeddings = gloss_embeddings(wordnet)
    valence, strength = (
        Ridge(30)
        .fit(embeddings, np.column_stack([evidence["valence"], abs(evidence["valence"])]))
        .predict(embeddings)
        .T
    )
    heard = np.column_stack(
        [valence, abs(valence), strength, signed.spread(valence, True), signed.spread(strength, False)]
    )
    offline = np.column_stack(
        [(heard - heard.mean(axis=0)) / heard.std(axis=0), EMBEDDING_SCALE * (embeddings - embeddings.mean(axis=0))]
    )

    stored = {"fingerprint": wordnet.fingerprint}
    for name, features in (("weights", own), ("weights_with_prior", np.column_stack([own, offline]))):
        print(name, cross_validated(features[synsets], gold))
        weights, intercepts = fit(features[synsets], gold)
        weights[own.shape[1] - 1] += intercepts  # The last of our own features is constant.
        stored[name] = weights[: own.shape[1]]
    stored["prior"] = np.round((offline @ weights[own.shape[1] :]).T * walks.PRIOR_SCALE).astype(np.int16)
    np.savez_compressed(walks.CALIBRATION, **stored)


if __name__ == "__main__":
    main(sys.argv[1])
