"""A vector for each synset's words and definition, in the same space as the words' static vectors."""

from functools import lru_cache

import numpy as np

from sensewalk.core import Array, Integers, NamedArrays, cached
from sensewalk.encoders.quantised import SHIPPED, mapped, of_unit_length, quantised
from sensewalk.encoders.words import word_vectors
from sensewalk.wordnet import WordNet, comparable_key, open_wordnet

SYNSET_VECTORS = SHIPPED / "synset_vectors.npy"
UNMAPPED = -1
LAYERS = ("formats", "lang", "wordnet", "data", "encoders")
_SYNSETS_AT_ONCE = 4000


@lru_cache(maxsize=2)
def bundled_senses(wordnet: WordNet) -> Integers:
    """For each sense, the one with its key in WordNet 3.0, for which the shipped arrays are made; or UNMAPPED."""
    numbers = {comparable_key(key): at for at, key in enumerate(open_wordnet().lexicon.sense_keys.all)}
    return np.array([numbers.get(comparable_key(key), UNMAPPED) for key in wordnet.lexicon.sense_keys.all], np.int32)


def bundled_synsets(wordnet: WordNet) -> Integers:
    """The same for each synset, through any of its senses."""
    senses, synsets = bundled_senses(wordnet), np.full(len(wordnet), UNMAPPED, np.int32)
    known = senses != UNMAPPED
    synsets[wordnet.lexicon.sense_synsets[known]] = open_wordnet().lexicon.sense_synsets[senses[known]]
    return synsets


@lru_cache(maxsize=2)
def synset_vectors(wordnet: WordNet) -> Array:
    """Quantised, of unit length. A synset that WordNet 3.0 lacks gets the static vector of its words and definition."""

    def build() -> NamedArrays:
        synsets = bundled_synsets(wordnet)
        rows, lacking = mapped(SYNSET_VECTORS)[synsets], np.flatnonzero(synsets == UNMAPPED)
        for first in range(0, len(lacking), _SYNSETS_AT_ONCE):
            part = lacking[first : first + _SYNSETS_AT_ONCE]
            texts = (" ".join([*wordnet.words(one)[:4], wordnet.definition(one)]) for one in part.tolist())
            rows[part] = quantised(of_unit_length(word_vectors(texts)))
        return {"rows": rows}

    if not wordnet.is_english:
        return synset_vectors(wordnet.english)
    if wordnet.source is None:  # The bundled one.
        return mapped(SYNSET_VECTORS)
    return cached("synset-vectors", wordnet.digest, LAYERS, build, "Giving the synsets vectors")["rows"]
