"""Choosing senses in another language, by a word's priors, the walks from its context, and its context's glosses."""

import json
from functools import cache, lru_cache
from pathlib import Path

import numpy as np

from sensewalk.core import Floats, Integers, NamedArrays, cached
from sensewalk.core.compiler import kernel, read_only
from sensewalk.encoders.layers import paired_products
from sensewalk.encoders.quantised import of_unit_length, restored, summed
from sensewalk.encoders.synsets import LAYERS, synset_vectors
from sensewalk.senses.candidates import CAPITAL, SMALL, Candidates, Words
from sensewalk.senses.context import FEATURES as WALKS
from sensewalk.senses.context import Context
from sensewalk.senses.ranker import softmax
from sensewalk.text import TokenBatch, lemma_rarity
from sensewalk.vectors.term_walks import SenseProfiles
from sensewalk.wordnet import LOWER_CASE, WordNet, lemma_of

WEIGHTS = Path(__file__).with_name("language_weights.json")  # From `tools/fit_languages.py`.
FEATURES = ("prior", "misspelt", "sentence walk", "text walk", "degree", "near glosses", "far glosses")
_WIDTH = 96  # Of the gloss vectors' main directions.
_REACHES = (3, 40)  # Known words to each side.
_WORDS_AT_ONCE = 6000


def _vectors(wordnet: WordNet) -> NamedArrays:
    """Of the synsets that have words, and of each entry, whose length is its rarity. `rows` place the senses."""
    lexicon, used = wordnet.lexicon, np.flatnonzero(wordnet.has_words)
    glosses = restored(synset_vectors(wordnet)[used])
    glosses -= glosses.mean(axis=0)
    synsets = of_unit_length(glosses @ np.linalg.eigh(glosses.T @ glosses)[1][:, -_WIDTH:])
    rows, sizes = np.searchsorted(used, lexicon.sense_synsets), np.diff(lexicon.entry_starts)
    entries = of_unit_length(summed(synsets[rows] * (lexicon.sense_counts[:, None] + np.float32(1)), sizes[sizes > 0]))
    entries *= lemma_rarity(wordnet)[lemma_of(np.flatnonzero(sizes)), None]
    return {"synsets": synsets, "rows": rows, "entries": entries.astype(np.float32), "places": np.cumsum(sizes > 0) - 1}


class LanguageMethod:
    def __init__(self, profiles: SenseProfiles) -> None:
        self._profiles, wordnet = profiles, profiles.network.wordnet
        self._lexicon, self._rarity, layers = wordnet.lexicon, lemma_rarity(wordnet), [*LAYERS, "text", "senses"]
        self._vectors = cached(
            "entry-vectors", wordnet.digest, layers, lambda: _vectors(wordnet), "Giving words vectors"
        )

    def features(self, words: Words, targets: Integers, context: Context) -> tuple[Candidates, Floats]:
        """A row for each of FEATURES."""
        lexicon, vectors = self._lexicon, self._vectors
        candidates = Candidates.of(lexicon, words, targets)
        is_proper, cases = lexicon.sense_spellings[candidates.senses] != LOWER_CASE, words.cases[candidates.owners]
        features = [
            np.log(lexicon.sense_counts[candidates.senses] + 1.0),
            np.where(is_proper, cases == SMALL, cases >= CAPITAL),
        ]
        walks = context.features(candidates)
        features += walks[len(WALKS) : len(WALKS) + 2] + walks[-1:]
        places = read_only(np.column_stack([vectors["places"][words.entries], words.documents]), np.int32)
        owners = np.arange(len(targets)).repeat(candidates.sizes)
        for reach in _REACHES:
            sums = np.zeros((len(targets), _WIDTH), np.float32)
            _add_neighbours(places, read_only(vectors["entries"]), read_only(targets, np.int32), reach, sums)
            features.append(
                paired_products(of_unit_length(sums), owners, vectors["synsets"], vectors["rows"][candidates.senses])
            )
        return candidates, np.array(features, np.float32)

    def context(self, words: Words) -> Context:
        return Context(self._profiles, self._rarity, words)

    def __call__(self, batch: TokenBatch, words: Words, targets: Integers) -> Floats:
        """The probability of each candidate of the words `targets`."""
        context, parts = self.context(words), [np.zeros(0)]
        for first in range(0, len(targets), _WORDS_AT_ONCE):
            candidates, features = self.features(words, targets[first : first + _WORDS_AT_ONCE], context)
            parts.append(softmax((features * _weights()[:, None]).sum(axis=0), candidates.sizes))
        return np.concatenate(parts)


language_method = lru_cache(maxsize=2)(LanguageMethod)


@cache
def _weights() -> Floats:
    weights = json.loads(WEIGHTS.read_bytes())
    return np.array([weights[name] for name in FEATURES], np.float32)


@kernel
def _add_neighbours(words: Integers, vectors: Floats, targets: Integers, reach: int, out: Floats) -> None:
    """`words` has each word's row of `vectors`, and its text. The target's own entry would only repeat its prior."""
    for at, target in enumerate(targets):
        total = out[at]
        for other in range(max(target - reach, 0), min(target + reach + 1, len(words))):
            if words[other, 1] == words[target, 1] and words[other, 0] != words[target, 0]:
                vector = vectors[words[other, 0]]
                for column in range(len(total)):
                    total[column] += vector[column]
