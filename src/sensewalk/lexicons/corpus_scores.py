"""A ranking's scores for the word forms of a corpus, including those that no vocabulary has."""

from collections import Counter

import numpy as np

from sensewalk.core import Floats, Integers
from sensewalk.encoders.quantised import restored
from sensewalk.lang.language import POS_LETTERS
from sensewalk.lexicons.corpus import Corpus, Usage
from sensewalk.lexicons.vocabulary import Vocabulary
from sensewalk.lexicons.word_ranking import WordScores
from sensewalk.wordnet import NO_ENTRY, lemma_of, pos_of

_NEIGHBOURS, _NEW_WORDS_AT_ONCE = 10, 256


def scored_forms(
    corpus: Corpus, vocabulary: Vocabulary, found: WordScores, parts: list[int], seeds: dict[str, int]
) -> tuple[list[Usage], Integers, Floats]:
    """Each form's commonest reading with the uses of all, its word in `vocabulary` or -1, and its score."""
    commonest, counts = {}, Counter[str]()
    for usage in sorted(corpus.usages, key=lambda usage: usage.uses):
        if pos_of(usage.entry) in parts if usage.entry != NO_ENTRY else len(parts) == len(POS_LETTERS):
            commonest[usage.form] = usage
            counts[usage.form] += usage.uses
    usages = [
        one._replace(uses=counts[one.form])
        for one in reversed(commonest.values())
        if one.entry != NO_ENTRY or found.wants_names or not one.is_name or one.form in seeds
    ]
    numbers = vocabulary.words.numbers
    words = np.array(
        [lemma_of(one.entry) if one.entry != NO_ENTRY else numbers.get(one.form, -1) for one in usages], int
    )
    scores, unlisted = found.scores[words], np.flatnonzero(words < 0)
    forms = [usages[at].form for at in unlisted.tolist()]
    scores[unlisted] = list(map(seeds.get, forms, _by_neighbours(vocabulary, found, corpus.vectors(forms))))
    return usages, words, scores


def _by_neighbours(vocabulary: Vocabulary, found: WordScores, vectors: Floats) -> Floats:
    """For words that only a corpus has: the scores of the nearest words, by how near they are."""
    scores, means = found.scores[vocabulary.has_vector], [np.zeros(0)]
    table, count = restored(vocabulary.vectors[: len(scores) * bool(len(vectors))]), min(_NEIGHBOURS, len(scores))
    for first in range(0, len(vectors), _NEW_WORDS_AT_ONCE):
        cosines = vectors[first : first + _NEW_WORDS_AT_ONCE] @ table.T
        nearest = np.argpartition(cosines, -count, axis=1)[:, -count:]
        means.append((scores[nearest] * np.take_along_axis(cosines, nearest, 1).clip(0)).mean(axis=1))
    return np.concatenate(means)
