"""How rare each lemma is, judged from the wordnet alone."""

import re
from collections import Counter

import numpy as np

from sensewalk.core.arrays import Floats, NamedArrays
from sensewalk.core.cache import cached
from sensewalk.wordnet.database import WordNet

_UNSEEN_COUNT = 5.0


def lemma_rarity(wordnet: WordNet) -> Floats:
    """For each lemma, its inverse frequency in the glosses and sense counts, on a log scale up to 1."""

    def build() -> NamedArrays:
        counts = np.bincount(wordnet.sense_entries // 4, wordnet.sense_counts, len(wordnet.lemmas)) * 3.0
        for form, count in Counter(re.findall(r"[a-z]+", " ".join(wordnet.glosses.all).lower())).items():
            for number in {entry // 4 for pos in range(4) for _, entry in wordnet.morphology.entries(form, pos)}:
                counts[number] += count
        total = max(counts.sum(), 1e4)
        return {"rarity": (np.log(total / (counts + _UNSEEN_COUNT)) / np.log(total / _UNSEEN_COUNT)).astype(np.float32)}

    return cached("rarity", wordnet.digest, ["wordnet", "text"], build, "Counting words")["rarity"]
