"""How rare each lemma is, judged from the wordnet alone."""

from collections import Counter

import numpy as np

from sensewalk.core.arrays import Floats, NamedArrays
from sensewalk.core.cache import cached
from sensewalk.text.tokeniser import tokeniser_for
from sensewalk.text.usage import TEXT_LAYERS
from sensewalk.wordnet.database import WordNet
from sensewalk.wordnet.lexicon import lemma_of

_UNSEEN_COUNT = 5.0
_GLOSSES_AT_ONCE = 30_000


def lemma_rarity(wordnet: WordNet) -> Floats:
    """For each lemma, its inverse frequency in the glosses and sense counts, on a log scale up to 1."""

    def build() -> NamedArrays:
        lexicon, uses = wordnet.lexicon, Counter[str]()
        counts = 3.0 * np.bincount(lemma_of(lexicon.sense_entries), lexicon.sense_counts, len(lexicon.lemmas))
        for first in range(0, len(wordnet), _GLOSSES_AT_ONCE):
            words = tokeniser_for(lexicon).words(wordnet.glosses.all[first : first + _GLOSSES_AT_ONCE])
            for form, count in zip(*(one.tolist() for one in np.unique(words.forms, return_counts=True)), strict=True):
                uses[words.vocabulary.forms[form].key] += count
        for key, count in uses.items():
            for lemma in set(map(lemma_of, lexicon.analyses(key))):
                counts[lemma] += count
        total = max(counts.sum(), 1e4)
        return {"rarity": (np.log(total / (counts + _UNSEEN_COUNT)) / np.log(total / _UNSEEN_COUNT)).astype(np.float32)}

    return cached("rarity", wordnet.digest, TEXT_LAYERS, build, "Counting words")["rarity"]
