"""The words that a ranking can give: a wordnet's lemmas, then the words that people write and it lacks."""

from functools import lru_cache
from typing import cast

import numpy as np

from sensewalk.core import Array, Floats, Integers, NamedArrays, cached
from sensewalk.encoders.quantised import of_unit_length, quantised, restored, summed
from sensewalk.encoders.synsets import LAYERS, synset_vectors
from sensewalk.encoders.words import word_list, word_vectors
from sensewalk.lang.language import plain
from sensewalk.wordnet import LOWER_CASE, PEOPLE, Relation, Strings, WordNet, lemma_of, pack_strings
from sensewalk.wordnet.languages import InLanguage

RARE = 2.5  # A Zipf frequency: once in three million words.
# A phrase is this much rarer than its rarest word, unless it has been counted.
_PHRASE_CEILING, _PHRASE_COST = 4.6, 2.3
_SHORTEST_NEW = 4
_NAME_LIKE = 0.3


class Vocabulary:
    """`vectors` are quantised static ones, where `has_vector`. The words from `first_new` on have no senses."""

    def __init__(self, wordnet: WordNet) -> None:
        arrays = cached(
            "vocabulary", wordnet.digest, [*LAYERS, "lexicons"], lambda: _built(wordnet), "Listing the words"
        )
        self.wordnet, self.words, self.first_new = wordnet, Strings(arrays, "words"), len(wordnet.lexicon.lemmas)
        self.zipfs, self.vectors, self.has_vector = arrays["zipfs"], arrays["vectors"], arrays["has_vector"]
        self.is_name, self.is_idle = arrays["is_name"], arrays["is_idle"]
        self.owners, self.shares = lemma_of(wordnet.lexicon.sense_entries), arrays["shares"]

    def __len__(self) -> int:
        return len(self.words)

    def number(self, word: str) -> int | None:
        """The first that a word or phrase can be a form of."""
        entries = self.wordnet.lexicon.phrase_entries(word)
        return lemma_of(entries[0]) if entries else self.words.numbers.get(word)

    def means(self, values: Floats, shares: Floats) -> Floats:
        """For each word, the mean of its senses' `values`, which are by synset."""
        totals = np.bincount(self.owners, shares, len(self))
        sums: Floats = np.bincount(self.owners, shares * values[self.wordnet.lexicon.sense_synsets], len(self))
        return cast(Floats, sums / totals.clip(1e-9))


def _in_language(wordnet: InLanguage) -> NamedArrays:
    """Static vectors are of English words, so a word has the mean of those that name its senses."""
    lexicon, english = wordnet.lexicon, wordnet.english
    owners, shares = lemma_of(lexicon.sense_entries), lexicon.sense_shares(by_order=False)
    synsets, places = np.unique(lexicon.sense_synsets, return_inverse=True)
    named = of_unit_length(word_vectors(" ".join(english.words(synset)[:2]) for synset in synsets.tolist()))
    vectors = of_unit_length(summed(named[places] * shares[:, None].astype(np.float32), np.bincount(owners)))
    lemmas, closed = lexicon.lemmas.all, lexicon.language.function_words
    is_idle = np.array([word in closed or len(word) < 2 or word[0].isdigit() for word in lemmas])
    is_name = np.bincount(owners, shares * _is_person(wordnet)) > 0.5
    likeliest = lexicon.sense_synsets[np.lexsort((-shares, owners))[np.searchsorted(owners, np.arange(len(lemmas)))]]
    written = (
        next(word for word in wordnet.words(synset) if plain(word) == lemma)
        for lemma, synset in zip(lemmas, likeliest.tolist(), strict=True)
    )
    found = {"zipfs": wordnet.zipfs, "has_vector": np.ones(len(vectors), bool), "vectors": quantised(vectors)}
    return pack_strings("words", written) | found | {"shares": shares, "is_name": is_name, "is_idle": is_idle}


def _is_person(wordnet: WordNet) -> Array:
    """For each sense, whether it is someone's name."""
    is_instance = (
        np.bincount(wordnet.relation_sources, wordnet.relation_kinds == Relation.INSTANCE_HYPERNYM, len(wordnet)) > 0
    )
    is_proper = wordnet.lexicon.sense_spellings != LOWER_CASE
    return cast(Array, (is_instance & (wordnet.lexfiles == PEOPLE))[wordnet.lexicon.sense_synsets] & is_proper)


def _built(wordnet: WordNet) -> NamedArrays:
    if isinstance(wordnet, InLanguage):
        return _in_language(wordnet)
    lexicon, listing = wordnet.lexicon, word_list()
    lemmas, owners, closed = lexicon.lemmas.all, lemma_of(lexicon.sense_entries), lexicon.language.function_words
    whole = {
        word for word, row in zip(listing.words.all, listing.rows.tolist(), strict=True) if row >= 0 and word.isalpha()
    }
    new = sorted(word for word in whole if listing.frequency(word) >= RARE and not lexicon.analyses(word))
    words = [*lemmas, *new]
    has_vector, counts = (
        np.array([word in whole for word in words], bool),
        np.bincount(owners, lexicon.sense_counts, len(words)),
    )
    vectors = of_unit_length(word_vectors(word for word in words if word in whole))

    shares = lexicon.sense_shares(by_order=True)
    named = np.bincount(owners, shares * _is_person(wordnet), len(words))
    # A new word is a name if its vector is like those of the wordnet's people.
    is_lemma = np.arange(len(words)) < len(lemmas)
    inputs = np.pad(vectors, [(0, 0), (0, 1)], constant_values=1)
    known = inputs[is_lemma[has_vector]]
    as_name = np.linalg.solve(known.T @ known + np.eye(known.shape[1]), known.T @ named[has_vector & is_lemma])
    is_name = named > 0.5
    is_name[has_vector & ~is_lemma] = (inputs @ as_name > _NAME_LIKE)[~is_lemma[has_vector]]
    is_idle = [
        word in closed or len(word) < (2 if known else _SHORTEST_NEW) or word[0].isdigit()
        for word, known in zip(words, is_lemma.tolist(), strict=True)
    ]
    found = {"zipfs": np.array(list(map(_zipf, words, counts.tolist())), np.float32), "has_vector": has_vector}
    found |= {"vectors": quantised(vectors), "shares": shares, "is_name": is_name, "is_idle": np.array(is_idle, bool)}
    return pack_strings("words", words) | found


def _zipf(word: str, count: float) -> float:
    """The frequency list has no phrases, so theirs is a guess."""
    if len(parts := word.replace("-", "_").split("_")) == 1:
        return word_list().frequency(word)
    rarest = min(map(word_list().frequency, parts))
    return min(rarest, min(rarest, _PHRASE_CEILING) - _PHRASE_COST + float(np.log10(1 + 4 * count)))


def products(rows: Array, queries: Floats) -> Floats:
    """Of quantised vectors with some others, a block at a time so that it stays in the processor's cache."""
    blocks = [restored(rows[first : first + 1024]) @ queries.T for first in range(0, len(rows), 1024)]
    return np.concatenate([np.zeros((0, len(queries)), np.float32), *blocks])


def nearest_synsets(wordnet: WordNet, vector: Floats, count: int) -> tuple[Integers, Floats]:
    cosines = products(synset_vectors(wordnet), of_unit_length(vector[None]))[:, 0]
    best = np.argsort(-cosines)[:count]
    return best, cosines[best]


vocabulary_of = lru_cache(maxsize=2)(Vocabulary)
