"""The personalised PageRank vector (PPV) of a text, as in the SINAI paper."""

from collections.abc import Iterable, Iterator
from copy import copy
from dataclasses import dataclass
from itertools import chain, islice
from typing import TYPE_CHECKING

import numpy as np

from sensewalk.arrays import Floats, Integers
from sensewalk.graphs.network import NetworkSource, open_network
from sensewalk.streams import batches
from sensewalk.text.reader import Document, Reader, Status, TaggerName
from sensewalk.vectors.seeds import Terms, incidence
from sensewalk.vectors.term_walks import ALPHA, TOP, TermWalks, shared
from sensewalk.walk.inputs import checked_alpha, checked_count
from sensewalk.walk.selection import largest, sparse_rows, stack_rows

if TYPE_CHECKING:
    from scipy.sparse import csr_array

COMPOSE_FROM = 8192  # From about this many texts on, they outnumber their distinct lemmas.
_TOLERANCE = 5e-4  # As certified. The true error is about a tenth of it.
_TEXTS_AT_ONCE = 1024
_MOST_COMPOSED_TERMS = 100  # One walk is quicker than adding up more vectors than this.
_Row = tuple[Integers, Floats]
_NO_VECTOR: _Row = (np.zeros(0, np.int32), np.zeros(0, np.float32))


@dataclass(frozen=True, slots=True)
class TextVector:
    """Synsets and their scores, highest first. A text with no known word has None for both."""

    status: Status
    synsets: tuple[str, ...] | None
    weights: tuple[float, ...] | None

    def __str__(self) -> str:
        pairs = zip(self.synsets or (), self.weights or (), strict=True)
        return f"[{', '.join(f'{synset}:{weight:.4f}' for synset, weight in pairs)}]"


class Vectorizer:
    """A walk for each sentence, averaged over the text, with the `top` highest synsets kept.

    >>> Vectorizer(top=2)("The violinist played a sonata").synsets
    ('10754578-n', '07044088-n')

    For COMPOSE_FROM texts or more, vectors are added up from their lemmas' own, which is several times faster
    and moves cosines by less than 0.01. `exact` True or False forces one way or the other.
    """

    def __init__(
        self,
        top: int = TOP,
        *,
        exact: bool | None = None,
        tagger: TaggerName = "default",
        wordnet: NetworkSource = None,
        alpha: float = ALPHA,
        threads: int | None = None,
    ) -> None:
        self.network = open_network(wordnet)
        self.reader = Reader(self.network.wordnet, tagger)
        self._top, self._alpha, self._threads = checked_count(top, "top"), checked_alpha(alpha), threads
        self._exact = exact if exact is not None or top <= TOP else True
        self._terms = Terms(self.network.wordnet)
        self._term_walks = shared(TermWalks, self.network, self._alpha, threads)
        self.signature = self.network.signature(top=top, tagger=tagger, alpha=alpha)

    def __call__(self, text: str) -> TextVector:
        return next(self.pipe([text]))

    def pipe(self, texts: Iterable[str]) -> Iterator[TextVector]:
        ids = self.network.wordnet.ids.all
        for document, (synsets, weights) in self._rows(texts):
            if not len(synsets):
                yield TextVector(document.status(known=False), None, None)
                continue
            order = np.argsort(-weights, kind="stable")
            names = tuple(map(ids.__getitem__, synsets[order].tolist()))
            yield TextVector(document.status(known=True), names, tuple(weights[order].tolist()))

    def matrix(self, texts: Iterable[str]) -> "csr_array":
        """A row for each text and a column for each synset. A text with no known word has an empty row."""
        return stack_rows([row for _, row in self._rows(texts)], len(self.network.wordnet))

    def of_documents(self, documents: list[Document]) -> "csr_array":
        rows = [row for batch in batches(documents, _TEXTS_AT_ONCE) for row in self._vectors(batch, exact=True)]
        return stack_rows(rows, len(self.network.wordnet))

    def settled(self, texts: Iterable[str]) -> tuple["Vectorizer", Iterable[str]]:
        """A copy that has chosen, from the number of texts, whether to walk or to compose; and the texts again."""
        remaining = chain.from_iterable(batches(texts, 1))
        head = list(islice(remaining, COMPOSE_FROM if self._exact is None else 0))
        settled = copy(self)
        settled._exact = len(head) < COMPOSE_FROM if self._exact is None else self._exact
        return settled, chain(head, remaining)

    def _rows(self, texts: Iterable[str]) -> Iterator[tuple[Document, _Row]]:
        settled, texts = self.settled(texts)
        documents, exact = self.reader.pipe(texts), bool(settled._exact)
        for batch in batches(documents, 20 * _TEXTS_AT_ONCE, lambda document: max(document.size(), 20)):
            yield from zip(batch, self._vectors(batch, exact), strict=True)

    def _vectors(self, documents: list[Document], exact: bool) -> list[_Row]:
        weights, terms = self._term_weights(documents)
        sizes = np.diff(weights.indptr)
        walked = np.flatnonzero(sizes > (0 if exact else _MOST_COMPOSED_TERMS))
        composed = np.setdiff1d(np.flatnonzero(sizes), walked)
        rows = [_NO_VECTOR] * len(documents)
        if len(walked):
            seeds = weights[walked] @ self._terms.priors(terms)
            walk = self.network.combined.pagerank(seeds, self._alpha, _TOLERANCE, self._threads, top=self._top)
            for at, row in zip(walked.tolist(), sparse_rows(walk.scores), strict=True):
                rows[at] = row
        if len(composed):
            used = np.unique(weights[composed].indices)
            shares = (weights[composed][:, used] * self._retained(terms[used])).astype(np.float32).tocsr()
            sums = shares @ self._term_walks.matrix(terms[used])
            for at, (synsets, scores) in zip(composed.tolist(), sparse_rows(sums), strict=True):
                kept, _ = largest(scores, self._top)
                kept = kept[np.argsort(synsets[kept])]
                rows[at] = synsets[kept], scores[kept]
        return rows

    def _term_weights(self, documents: list[Document]) -> tuple["csr_array", Integers]:
        """The walk is linear in its seeds, so the mean of the sentences' walks is one walk from these weights."""
        texts = [[terms for terms in map(self._terms.of_content, one.sentences) if terms] for one in documents]
        counts, terms = incidence([sentence for text in texts for sentence in text])
        shares = 1 / (counts @ self._retained(terms))
        sizes = [len(text) for text in texts]
        averaging, _ = incidence(
            np.split(np.arange(len(shares)), np.cumsum(sizes)[:-1]), shares / np.repeat(sizes, sizes)
        )
        weights = averaging @ counts
        weights.sort_indices()
        return weights, terms

    def _retained(self, terms: Integers) -> Floats:
        """A seed on a synset with no link restarts at once, and so counts for less of its sentence's walk."""
        retained: Floats = 1 - self._alpha * (self._terms.priors(terms) @ (self.network.combined.degrees == 0))
        return retained
