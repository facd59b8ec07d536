"""Calibrating `check` as it is used: on each claim's best candidate, in a corpus that has near copies of it."""

import random
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from sensewalk.claims.corpus import Corpus
from sensewalk.claims.passages import PassageJudge
from sensewalk.entailment import learners
from sensewalk.entailment.analysis import Context
from sensewalk.entailment.model import EntailmentModel
from sensewalk.formats.corpora.rte import LabelledPair
from sensewalk.training.generated import Generator, Variant

_C = 0.03


def with_claims(
    model: EntailmentModel, context: Context, pairs: Sequence[LabelledPair], variants: Sequence[Variant]
) -> EntailmentModel:
    chance = random.Random(0)
    variants = [one for one in variants if not one.change.startswith("reversed")]
    chance.shuffle(variants)
    distractors = [one.hypothesis for one in variants[::2] if one.change in ("number", "name", "antonym", "negation")]
    claims = [*variants[1::2], *(one for one in variants[::2] if one.entails)]
    claims += list(Generator(context.reader).fused(claims))
    claims += [Variant(*pair[:3], "labelled") for pair in chance.sample(pairs, min(len(pairs), len(claims) // 2 + 20))]
    texts = list(dict.fromkeys([*(claim.text for claim in claims), *distractors]))
    corpus = Corpus(((str(at), text) for at, text in enumerate(texts)), context.network.wordnet)
    # A labelled hypothesis is tied to its own text, since another might entail it.
    within = [[texts.index(claim.text)] if claim.change == "labelled" else None for claim in claims]
    documents = list(context.reader.pipe(claim.hypothesis for claim in claims))
    judged = PassageJudge(model, context, corpus)(documents, within)
    rows = [
        (max(passages, key=lambda one: (one.can_support, one.is_flawless, one.log_odds)).features(), claim.entails)
        for claim, passages in zip(claims, judged, strict=True)
        if passages
    ]
    # Two made-up rows, one sure each way, keep a tiny training set from having one class.
    rows += [(np.array([5.0, 1, 1, 1, 0]), True), (np.array([-5.0, 0, 0, 0, 0]), False)]
    features, labels = map(np.array, zip(*rows, strict=True))
    return replace(model, fitted={**model.fitted, "claims": learners.fit_logistic(features, labels, c=_C)})
