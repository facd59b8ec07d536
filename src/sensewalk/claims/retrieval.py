"""Finding the few sentences worth judging. A word matches itself and, in part, the words whose vectors are near."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from sensewalk.claims.corpus import Corpus, stems_of
from sensewalk.core import Floats, Integers, Ragged, ranges
from sensewalk.encoders.layers import layer
from sensewalk.encoders.quantised import of_unit_length
from sensewalk.encoders.words import word_vectors
from sensewalk.walk.rows import largest

_NEAR = 0.4  # The cosine from which a word stands in for another.
_LIKENESS = 0.8  # What the nearest other word counts for.
_STANDS_IN = 0.65  # The strength from which a word counts as there.
_LENGTH_WEIGHT = 0.004  # For each word. Far below BM25's: a long sentence is no less able to entail.
_READ_WHOLE = 6000  # Words. A larger source is searched by its index first.
_SHORTLIST = 40
_WORDS_AT_ONCE = 256
_MOST_JOINED, _WORTH_JOINING = 4, 0.03  # Sentences; and a share of the claim.
_MOST_OTHERS, _CLOSE_SECOND, _NEARLY_ALL = 6, 0.6, 0.55


class Matches(NamedTuple):
    """How well each of a claim's words, which have `weights` that sum to 1, is matched in each of some sentences."""

    sentences: Integers
    documents: Integers
    sizes: Integers
    strengths: Floats
    weights: Floats
    scores: Floats

    def best(self, top: int, is_matched: bool = True) -> list[int]:
        order = np.argsort(-self.scores, kind="stable")[:top]
        return list(self.sentences[order[self.scores[order] > 0 if is_matched else slice(None)]].tolist())

    def passages(self) -> list[tuple[int, ...]]:
        """The sentences that together cover most of the claim, wherever they lie; then those that nearly do alone."""
        if not self.scores.any():
            return []
        chosen = [int(self.scores.argmax())]
        while len(chosen) < _MOST_JOINED:
            covered = self.strengths[:, chosen].max(axis=1, keepdims=True)
            # Some document has any name or date. Another one must bring two words, or one with two of the rest.
            matched = ((self.strengths > _STANDS_IN) * (1 + (covered <= _STANDS_IN))).sum(axis=0)
            is_linked = np.isin(self.documents, self.documents[chosen]) | (matched >= np.minimum(self.sizes, 4))
            gains = self.weights @ (self.strengths - covered).clip(0) * is_linked
            if gains.max() < _WORTH_JOINING:
                break
            is_beside = abs(self.sentences[:, None] - self.sentences[chosen]).min(axis=1) == 1
            chosen.append(int((gains * (1 + 0.3 * is_beside + self.scores)).argmax()))
        close = np.argsort(-self.scores, kind="stable")[:_MOST_OTHERS]
        close = close[self.scores[close] >= max(_CLOSE_SECOND * self.scores.max(), _NEARLY_ALL)]
        found = [sorted(self.sentences[chosen].tolist()), *self.sentences[close, None].tolist()]
        return list(dict.fromkeys(map(tuple, found)))


def _strengths(cosines: Floats) -> Floats:
    return np.where(cosines > 0.999, 1, _LIKENESS * ((cosines - _NEAR) / (1 - _NEAR)).clip(0) ** 0.5).astype(np.float32)


class Retriever:
    def __init__(self, corpus: Corpus) -> None:
        self.corpus, self._vectors = corpus, of_unit_length(word_vectors(corpus.stems))
        self._numbers = {stem: number for number, stem in enumerate(corpus.stems)}

    def __call__(
        self, claims: Sequence[str], within: Sequence[Sequence[int] | None], top: int = 0
    ) -> Iterator[Matches]:
        """For each claim, in all documents or in those given."""
        corpus, (stems, queries) = self.corpus, stems_of(claims, self.corpus.wordnet.lexicon)
        vectors, firsts = word_vectors(stems), corpus.first_sentences
        weights, units = np.sqrt(np.linalg.norm(vectors, axis=1)) + 1e-3, of_unit_length(vectors)
        own, hits = np.array([self._numbers.get(stem, -1) for stem in stems]), None
        for start, size, documents in zip(queries.starts, queries.sizes, within, strict=True):
            # In the order of the alphabet, since their numbers depend on the batch.
            words = np.array(sorted(queries.rows[start : start + size, 0].tolist(), key=stems.__getitem__), np.intp)
            ordered = np.unique(documents or ()).astype(np.intp)
            sentences = (
                np.arange(firsts[-1]) if documents is None else ranges(firsts[ordered], np.diff(firsts)[ordered])
            )
            if corpus.index.sizes[sentences].sum() > _READ_WHOLE:
                hits = hits or self._hits(units, own)
                scores = np.zeros(firsts[-1], np.float32)
                for word in words.tolist():
                    places, strengths = hits[word]
                    count = np.count_nonzero(
                        np.isin(places[strengths == 1], sentences) if documents else strengths == 1
                    )
                    scores[places] += strengths * (weights[word] * np.log(len(sentences) / (count + 1) + 1))
                sentences = sentences[largest(scores[sentences], max(top, _SHORTLIST))[0]]
            yield self._matches(sentences[corpus.index.sizes[sentences] > 0], units[words], own[words], weights[words])

    def _matches(self, sentences: Integers, vectors: Floats, numbers: Integers, weights: Floats) -> Matches:
        index = self.corpus.index.take(sentences)
        if not len(sentences) or not len(vectors):
            return Matches(sentences[:0], sentences[:0], sentences[:0], np.zeros((0, 0)), weights, np.zeros(0))
        stems, places = np.unique(index.rows[:, 0], return_inverse=True)
        cosines = np.maximum(
            layer(self._vectors[stems], _columns(vectors), 0).T[: len(vectors)], numbers[:, None] == stems
        )
        strengths = np.maximum.reduceat(_strengths(cosines)[:, places], index.starts, axis=1)
        weights = weights * np.log(2 + len(sentences) / (1 + (strengths == 1).sum(axis=1)))
        weights /= weights.sum()
        documents = np.searchsorted(self.corpus.first_sentences, sentences, side="right")
        scores = weights @ strengths / (1 + _LENGTH_WEIGHT * index.sizes)
        return Matches(sentences, documents, index.sizes, strengths, weights, scores)

    @cached_property
    def _postings(self) -> Ragged:
        """For each stem, the sentences that have it."""
        index = self.corpus.index
        order, sizes = np.argsort(index.rows[:, 0], kind="stable"), np.bincount(index.rows[:, 0])
        return Ragged(np.repeat(np.arange(len(index.sizes)), index.sizes)[order, None], np.cumsum(sizes) - sizes, sizes)

    def _hits(self, vectors: Floats, numbers: Integers) -> list[tuple[Integers, Floats]]:
        """For each word, the sentences that have it or a stand-in, with the best match last where there are several."""
        found = []
        for first in range(0, len(vectors), _WORDS_AT_ONCE):
            part = vectors[first : first + _WORDS_AT_ONCE]
            cosines = layer(self._vectors, _columns(part), 0)
            known = np.flatnonzero(numbers[first : first + len(part)] >= 0)
            cosines[numbers[first + known], known] = 1
            stems, words = np.nonzero(cosines > _NEAR + 0.1)
            order = np.lexsort((strengths := _strengths(cosines[stems, words]), words))
            for own in np.split(order, np.searchsorted(words[order], np.arange(1, len(part)))):
                rows, owners = self._postings.spread(stems[own])
                found.append((self._postings.rows[rows, 0], strengths[own][owners]))
        return found


def _columns(vectors: Floats) -> Floats:
    """As `layer` takes them."""
    return np.pad(vectors, ((0, -len(vectors) % 32), (0, 0))).T
