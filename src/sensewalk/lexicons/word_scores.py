"""Scoring words for some seeds, by the walk, vectors and frequency, with weights from `tools/fit_word_ranking.py`."""

import json
from functools import cache
from pathlib import Path
from typing import NamedTuple, cast

import numpy as np

from sensewalk.core import Array, Floats
from sensewalk.encoders.quantised import of_unit_length, restored
from sensewalk.encoders.synsets import synset_vectors
from sensewalk.graphs.opposites import poles
from sensewalk.lexicons.seed_senses import SeedSense
from sensewalk.lexicons.vocabulary import RARE, Vocabulary, products

WEIGHTS = Path(__file__).with_name("word_weights.json")
_COMMON = 4.5  # A Zipf frequency beyond which more is no better.
_OPPOSED_SHARE, _POLAR_WEIGHT = 0.15, 0.2  # Of a word's use; and of a seed's.
_FEEDBACK = 40


class Evidence(NamedTuple):
    """For each word, in standard deviations above the common words' mean."""

    walk: Floats
    glosses: Floats
    nearest_gloss: Floats
    usage: Floats
    nearest_usage: Floats
    wider_usage: Floats


class Pole(NamedTuple):
    """`meaning` is each word's evidence, weighed."""

    meaning: Floats
    evidence: Evidence


@cache
def fitted_weights() -> dict[str, float]:
    weights: dict[str, float] = json.loads(WEIGHTS.read_bytes())
    return weights


def _weighed(features: dict[str, Floats]) -> Floats:
    return cast(Floats, sum(fitted_weights()[name] * values for name, values in features.items()))


def _by_word(seeds: list[SeedSense], vectors: Floats) -> Floats:
    """A vector for each seed word, as long as its weight."""
    words = np.unique([seed.word for seed in seeds], return_inverse=True)[1]
    weights = (words == np.arange(words.max() + 1)[:, None]) * np.array([seed.weight for seed in seeds])
    lengths = weights.sum(axis=1, keepdims=True)
    return np.array(of_unit_length(weights @ vectors) * lengths / lengths.max(), np.float32)


def pole_of(vocabulary: Vocabulary, seeds: list[SeedSense], usages: Floats, lift: Floats, shares: Floats) -> Pole:
    """`usages` has a static vector for each of `seeds`, `lift` is their walk's, and `shares` weighs each word's senses.

    A word that lacks one kind of vector takes the other's evidence, as far as the two go together.
    """
    glosses, has_vector = synset_vectors(vocabulary.wordnet), vocabulary.has_vector
    has_senses = np.bincount(vocabulary.owners, shares, len(vocabulary)) > 0
    both = np.flatnonzero(has_senses & has_vector)

    def standard(values: Floats) -> Floats:
        sample = values[both] if len(both) > 100 else values
        return cast(Floats, (values - sample.mean()) / (sample.std() or 1))

    def cosines(rows: Array, queries: Floats) -> tuple[Floats, Floats]:
        found = products(rows, np.vstack([of_unit_length(queries.sum(axis=0, keepdims=True)), queries]))
        return found[:, 0], found[:, 1:].max(axis=1)

    def spread(values: Floats) -> Floats:
        whole = np.zeros(len(vocabulary))
        whole[has_vector] = values
        return standard(whole)

    by_synset = np.log1p(lift), *cosines(glosses, _by_word(seeds, restored(glosses[[seed.number for seed in seeds]])))
    by_senses = [standard(vocabulary.means(values, shares)) for values in by_synset]
    queries = _by_word(seeds, usages)
    by_usage = list(map(spread, cosines(vocabulary.vectors, queries)))
    best = np.argsort(-(sum(by_senses) + by_usage[0] + 2 * vocabulary.zipfs.clip(0, _COMMON))[both])[:_FEEDBACK]
    wider = restored(vocabulary.vectors[np.cumsum(has_vector)[both[best]] - 1]).sum(axis=0, keepdims=True)
    by_usage.append(spread(products(vocabulary.vectors, of_unit_length(wider))[:, 0]))

    def filled(values: Floats, is_there: Array, other: Floats) -> Floats:
        return np.where(is_there, values, other * (values[both] * other[both]).mean() if len(both) > 100 else other)

    evidence = Evidence(
        *(filled(values, has_senses, by_usage[0]) for values in by_senses),
        *(filled(values, has_vector, by_senses[1]) for values in by_usage),
    )
    return Pole(_weighed(evidence._asdict()), evidence)


def usage_features(vocabulary: Vocabulary) -> dict[str, Floats]:
    """What makes a word worth listing, whatever the seeds."""
    return {"frequency": vocabulary.zipfs.clip(RARE - 1, _COMMON) - _COMMON, "lacks_vector": ~vocabulary.has_vector}


def worth(vocabulary: Vocabulary) -> Floats:
    """0 for the commonest words, and less for the rest."""
    return _weighed(usage_features(vocabulary))


def opposed_words(vocabulary: Vocabulary, seeds: list[SeedSense]) -> Array:
    """The seeds' antonyms, and words that are nearer to those than to the seeds that they oppose.

    Seeds that are each other's antonyms, as "mother" and "father" are, want both sides.
    """
    wordnet, glosses = vocabulary.wordnet, synset_vectors(vocabulary.wordnet)
    sides, opposites = poles(wordnet)
    totals = {seed.word: sum(one.weight for one in seeds if one.word == seed.word) for seed in seeds}
    polar = np.array(
        [
            seed.number
            for seed in seeds
            if seed.weight >= _POLAR_WEIGHT * totals[seed.word] and opposites.sizes[seed.number]
        ],
        int,
    )
    own, other = sides.take(polar).indices, opposites.take(polar).indices
    if not len(polar) or np.isin(own, other).any():
        return np.zeros(len(vocabulary), bool)
    leaning = sides.sums(1.0 * np.isin(sides.indices, other) - np.isin(sides.indices, own))
    toward, away = (of_unit_length(restored(glosses[one]).sum(axis=0, keepdims=True))[0] for one in (polar, other))
    everyone = of_unit_length(restored(glosses[[seed.number for seed in seeds]]).sum(axis=0, keepdims=True))[0]
    cosines = products(glosses, np.array([away, toward, everyone]))
    is_nearer = vocabulary.means(cosines[:, 0] - cosines[:, 1:].max(axis=1), vocabulary.shares) > 0
    found: Array = is_nearer | (vocabulary.means(np.sign(leaning), vocabulary.shares) > _OPPOSED_SHARE)
    return found
