"""Train the shipped models: python tools/fit_entailment.py DATA judge default neural sinai

For each set of claims it prints the scores of a model and a threshold that were fitted without that set.
"""

import logging
import pickle
import random
import shelve
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
from fit_judge import SETS, Examples, fit_judge, near_copies, read_claims, search_of
from scipy.optimize import minimize

from sensewalk import Checker
from sensewalk.claims.verdicts import claim_traits
from sensewalk.core.cache import cache_folder
from sensewalk.entailment import neural
from sensewalk.entailment.analysis import Context
from sensewalk.entailment.model import shipped_path
from sensewalk.evaluation.claims import claim_metrics
from sensewalk.formats.corpora.gold import read_labelled
from sensewalk.training.entailment import Trainer, recipe

RTE = ("rte1_dev", "rte1_test", "RTE2_dev", "RTE2_test", "RTE3_dev")
# The share of false claims that may be supported, in the median set. On a new kind of text it can double or triple.
FALSE_SUPPORT = {"default": 0.022, "neural": 0.095}
NEAR_COPY_SHARE = 0.3  # Of a real set's weight, in blending the encoder with the judge.
COUNTERFACTUALS = 2000
ENCODED_PAIRS, ENCODED_CLAIMS = 1000, 150  # Of each label, in each set. The encoder reads six claims a second.
KEPT = cache_folder() / "fitting"


def remembered(read):
    """The encoder's opinions are kept between runs."""

    def log_odds(pairs, context, **more):
        with shelve.open(KEPT / "opinions") as known:
            keys = [repr((context.encoder or neural.DEFAULT_ENCODER, *pair)) for pair in pairs]
            missing = {key: pair for key, pair in zip(keys, pairs, strict=True) if key not in known}
            known.update(zip(missing, read(list(missing.values()), context, **more) if missing else (), strict=True))
            return np.array([known[key] for key in keys]).reshape(-1, 2)

    return log_odds


def fit_judges(claims, copies, rte, counterfactuals, context):
    """One without each set, and under None one with all."""
    examples = {name: Examples(rows, context) for name, rows in {**claims, "near copies": copies}.items()}
    for name, pairs in (("rte", rte), ("counterfactual", counterfactuals)):
        examples[name] = Examples([pair[:3] for pair in pairs], context, searched=False)
    return {left: fit_judge({name: own for name, own in examples.items() if name != left}) for left in (*SETS, None)}


def balanced(rows, most):
    sides = ([row for row in rows if row[2] == label] for label in (True, False))
    return [row for side in sides for row in random.Random(0).sample(side, min(most, len(side)))]


def fit_blend(model, sets, context):
    """The weights of the judge and the encoder. A claim's probability is the product of its sentences'."""
    found = []
    for rows, share in sets:
        search, sizes = search_of(rows, context)
        traits, labels = claim_traits(model, search)[:, 1:], np.array([row[2] for row in rows])
        best = [max(traits[[one.pair for one in own]].tolist(), default=[-9, np.nan]) for own in search.passages]
        weights = share * np.where(labels, 1 / labels.sum(), 1 / (~labels).sum())
        found.append((np.array(best), np.repeat(np.arange(len(rows)), sizes), labels, weights))

    def loss(blend):
        total = 0.01 * blend[:-1] @ blend[:-1]
        for traits, owners, labels, weights in found:
            odds = np.where(np.isnan(traits[:, 1]), traits[:, 0], traits @ blend[:-1] + blend[-1])
            risks = np.bincount(owners, np.logaddexp(0, -odds), len(labels)).clip(1e-6)
            total += weights @ np.where(labels, risks, -np.log(-np.expm1(-risks)))
        return total

    return np.append(0, minimize(loss, [0.5, 0.3, 0]).x)


def checks_of(model, rows, threshold):
    return list(Checker(None, model, threshold=threshold).pipe({"context": row[0], "claim": row[1]} for row in rows))


def with_threshold(name, models, claims):
    """The threshold is set on claims that their judge had not seen, as a user's will be."""
    labels, chances = {own: np.array([row[2] for row in rows]) for own, rows in claims.items()}, {}
    for own, rows in claims.items():
        chances[own] = np.array([one.supported and one.probability for one in checks_of(models[own], rows, 0)], float)

    def threshold(sets):
        rates = (
            (one, np.median([np.mean(chances[own][~labels[own]] >= one) for own in sets]))
            for one in np.arange(100, 200) / 200
        )
        return float(next(one for one, rate in rates if rate <= FALSE_SUPPORT[name]))

    scores = []
    for left, rows in claims.items():
        own = threshold([other for other in claims if other != left])
        scores.append(claim_metrics(labels[left], checks_of(models[left], rows, own)))
        print(name, left, own, {key: round(value, 3) for key, value in scores[-1].items()})
    print(name, "mean", {key: round(float(np.mean([one[key] for one in scores])), 3) for key in scores[0]})
    return replace(models[None], settings=replace(models[None].settings, claim_threshold=threshold(claims)))


def main(data, *names):
    logging.basicConfig(format="%(message)s")
    KEPT.mkdir(parents=True, exist_ok=True)
    neural.log_odds, context, chance = remembered(neural.log_odds), Context.open(), random.Random(0)
    rte = [pair for name in RTE for pair in read_labelled(data / "entailment" / f"{name}.xml")]
    edited = read_labelled(data / "entailment/counterfactual-train.tsv.gz", ["sentence1", "sentence2", "gold_label"])
    claims, copies = {name: read_claims(data, name) for name in SETS}, near_copies(rte, context.reader)
    if "judge" in names:
        (KEPT / "judges").write_bytes(pickle.dumps(fit_judges(claims, copies, rte, edited, context)))
    judges, pairs = pickle.loads((KEPT / "judges").read_bytes()), rte + chance.sample(edited, COUNTERFACTUALS)
    for name in (name for name in names if name != "judge"):
        own = {"default": pairs, "neural": balanced(pairs, ENCODED_PAIRS // 2), "sinai": rte}[name]
        model = Trainer(own, replace(context, judge=judges[None]), name != "sinai").fit(*recipe(name))
        sets = {key: balanced(rows, ENCODED_CLAIMS) for key, rows in claims.items()} if name == "neural" else claims
        models, weights = {}, np.array([0, 1, name == "neural", 0], float)
        for left, judge in judges.items():
            models[left] = replace(model, fitted={**model.fitted, **judge.fitted, "claims": weights})
            if name == "neural":
                others = [(rows, 1) for key, rows in sets.items() if key != left]
                others.append((balanced(copies, ENCODED_CLAIMS), NEAR_COPY_SHARE))
                models[left].fitted["claims"] = fit_blend(models[left], others, replace(context, judge=judge))
        (model if name == "sinai" else with_threshold(name, models, sets)).save(shipped_path(name))


if __name__ == "__main__":
    main(Path(sys.argv[1]), *sys.argv[2:])
