"""Finding the few sentences worth judging: BM25, with each word standing also for its synonyms and its walk."""

from collections.abc import Sequence
from functools import lru_cache, reduce
from math import log

import numpy as np

from sensewalk.claims.corpus import Corpus, key_variants
from sensewalk.core import Floats, Integers, ranges
from sensewalk.entailment.analysis import Context
from sensewalk.lang.language import Tag
from sensewalk.text import Document, tokeniser_for
from sensewalk.walk.rows import NO_ROW, highest_first, largest
from sensewalk.wordnet import NO_ENTRY, pos_of

_LENGTH_WEIGHT = 0.2  # Below BM25's usual: a long sentence is no less able to entail.
_SYNONYM, _RARE_SYNONYM, _NEIGHBOUR = 0.8, 0.6, 0.45
_NEIGHBOURS = 25
_COMMON_SHARE = 0.2


class Retriever:
    def __init__(self, context: Context, corpus: Corpus) -> None:
        self._context, self._corpus = context, corpus
        excess = corpus.lengths / max(corpus.lengths.mean(), 1) - 1
        self._damping = (1 / (1 + _LENGTH_WEIGHT * excess / 2)).astype(np.float32)
        self._keys = tokeniser_for(corpus.wordnet.lexicon).index_keys
        self._hits = lru_cache(4096)(self._hits_of)

    def __call__(
        self, claims: Sequence[Document], top: int, within: Sequence[Sequence[int] | None] | None = None
    ) -> list[tuple[Integers, Floats]]:
        """Each claim's best sentences and their scores, best first, from all documents or from those given."""
        queries = [self._query(claim) for claim in claims]
        self._context.profiles(list({entry for query in queries for _, entry in query} - {NO_ENTRY}))  # In one batch.
        found = []
        for query, documents in zip(queries, within or [None] * len(claims), strict=True):
            scores = np.zeros(len(self._corpus), np.float32)
            for words, entry in query:
                sentences, weights = self._hits(words, entry)
                scores[sentences] += weights
            eligible = slice(None) if documents is None else self._sentences_of(documents)
            # In its own document a claim gets candidates even where no word matches.
            kept, values = largest((scores[eligible] + 1e-6 * (documents is not None)) * self._damping[eligible], top)
            found.append(highest_first(kept if isinstance(eligible, slice) else eligible[kept], values))
        return found

    def _query(self, claim: Document) -> list[tuple[tuple[str, ...], int]]:
        tokens = (token for token in claim.tokens if token.is_content or token.tag == Tag.NUMBER)
        terms = ((tuple(self._keys(token.text)), token.entry if token.is_content else NO_ENTRY) for token in tokens)
        return [(words, entry) for words, entry in dict.fromkeys(terms) if words]

    def _sentences_of(self, documents: Sequence[int]) -> Integers:
        firsts, ordered = self._corpus.first_sentences, np.unique(np.array(documents, np.int64))
        return ranges(firsts[ordered], firsts[ordered + 1] - firsts[ordered])

    def _hits_of(self, words: tuple[str, ...], entry: int) -> tuple[Integers, Floats]:
        """The sentences that have a word or a stand-in for it, each with the weight of the best that it has."""
        corpus = self._corpus
        weights = np.zeros(len(corpus), np.float32)
        for word in words:
            sentences = np.unique(np.concatenate([corpus.postings(key) for key in key_variants(corpus.wordnet, word)]))
            weights[sentences] += self._rarity(len(sentences))
        ceiling = self._rarity(int(np.count_nonzero(weights)))
        for lemma, closeness in self._stand_ins(entry).items():
            sentences = self._having(lemma)
            if 0 < len(sentences) < _COMMON_SHARE * len(corpus) + 20:
                weight = closeness * min(self._rarity(len(sentences)), ceiling)
                weights[sentences] = np.maximum(weights[sentences], weight)
        return (sentences := np.flatnonzero(weights).astype(np.int32)), weights[sentences]

    def _having(self, lemma: str) -> Integers:
        """The sentences that have all of a lemma's words."""
        parts = [self._corpus.postings(word) for word in self._keys(lemma)]
        return np.unique(reduce(np.intersect1d, parts)) if parts and all(map(len, parts)) else NO_ROW[0]

    def _rarity(self, count: int) -> float:
        return log(1 + (len(self._corpus) - count + 0.5) / (count + 0.5))

    def _stand_ins(self, entry: int) -> dict[str, float]:
        if entry == NO_ENTRY:
            return {}
        wordnet = self._corpus.wordnet
        synsets, values = self._context.profiles([entry])[0]
        nearest, lemma = largest(values, _NEIGHBOURS)[0], wordnet.lexicon.lemma(entry)
        senses = [synset for pos in range(4) for synset in wordnet.lexicon.synsets_of(lemma, pos)]
        commonest = wordnet.lexicon.synsets_of(lemma, pos_of(entry))[:2]
        tiers = (_NEIGHBOUR, synsets[nearest].tolist()), (_RARE_SYNONYM, senses), (_SYNONYM, commonest)
        return {word: closeness for closeness, tier in tiers for synset in tier for word in wordnet.words(synset)}
