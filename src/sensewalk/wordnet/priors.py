"""How likely each sense of another language's word is. Its lists have no order, and some of their senses are wrong."""

import json
from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cache
from math import exp, log, log1p, log10
from pathlib import Path

import numpy as np

from sensewalk.core import Floats
from sensewalk.lang.language import fold
from sensewalk.wordnet.lexicon import lemma_of
from sensewalk.wordnet.synsets import Synsets

WEIGHTS = Path(__file__).with_name("prior_weights.json")  # From `tools/fit_languages.py`.
FEATURES = ("count", "dominance", "votes", "translation", "cognate", "rarer", "synonyms", "commonest")
Senses = Mapping[int, float]  # A word's synsets, each with its share of the lists' votes.


def _pairs(word: str) -> set[str]:
    marked = f"<{fold(word)}>"
    return {marked[at : at + 2] for at in range(len(marked) - 1)}


class Priors:
    """`zipfs` and `english_zipfs` are the two languages' frequencies. The first may be empty."""

    def __init__(self, english: Synsets, zipfs: Mapping[str, float], english_zipfs: Mapping[str, float]) -> None:
        lexicon, self._zipfs, self._english_zipfs = english.lexicon, zipfs, english_zipfs
        owners = lemma_of(lexicon.sense_entries)
        shares, self._sizes = lexicon.sense_shares(by_order=True).tolist(), np.bincount(owners).tolist()
        self._counts = np.bincount(lexicon.sense_synsets, lexicon.sense_counts).tolist()
        self._lemmas = lexicon.lemmas.all
        # For each synset: its English words, each with the share of its use that this sense has.
        self._members: dict[int, list[tuple[int, float]]] = {}
        for synset, *member in zip(lexicon.sense_synsets.tolist(), owners.tolist(), shares, strict=True):
            self._members.setdefault(synset, []).append(tuple(member))
        self._pairs = cache(_pairs)

    def english_zipf(self, synset: int) -> float:
        """How common the concept is in English."""
        return max(self._zipf(word) + log10(share) for word, share in self._members.get(synset) or [(0, 1e-9)])

    def _zipf(self, word: int) -> float:
        return self._english_zipfs.get(self._lemmas[word], 2.0)

    def features(self, word: str, senses: Senses, synonyms: Mapping[int, list[str]]) -> Iterator[list[float]]:
        """A row of FEATURES for each sense. `synonyms` has each synset's words, the commonest first."""
        zipf, pairs = self._zipfs.get(word), _pairs(word)
        # A list gives a word many senses of the English word that it translates, and that word's counts order them.
        shared = Counter(other for synset in senses for other, _ in self._members.get(synset, ()))
        likeness = {
            one: 2 * len(pairs & (own := self._pairs(self._lemmas[one]))) / (len(pairs) + len(own)) for one in shared
        }
        fits = {
            one: count**1.5
            / self._sizes[one] ** 0.5
            * exp(2 * likeness[one] - abs(self._zipf(one) - zipf) * 1.2 if zipf else 0)
            for one, count in shared.items()
        }
        total = sum(fits.values())
        for synset, votes in senses.items():
            members = self._members.get(synset, ())
            yield [
                log1p(self._counts[synset]),
                log(max((share for _, share in members), default=1)),
                log(votes),
                log(sum(fits[one] * share for one, share in members) / (total or 1) + 1e-4),
                max((likeness[one] for one, _ in members), default=0),
                min(self.english_zipf(synset) - (zipf or 4), 0),
                log(len(synonyms[synset])),
                synonyms[synset][0] == word,
            ]


def fitted_weights() -> Floats:
    weights = json.loads(WEIGHTS.read_bytes())
    return np.array([weights[name] for name in FEATURES])
