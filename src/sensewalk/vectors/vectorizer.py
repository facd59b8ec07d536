"""The personalised PageRank vector (PPV) of a text, as in the SINAI paper."""

from collections.abc import Callable, Iterable, Iterator
from copy import copy
from dataclasses import dataclass
from itertools import chain, islice
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from sensewalk.core.arrays import Floats, Integers
from sensewalk.core.errors import InputError
from sensewalk.core.streams import Ahead, batches, checked_items
from sensewalk.graphs.network import NetworkSource, open_network
from sensewalk.text.reader import Document, Reader, Status, TaggerName
from sensewalk.vectors.seeds import Terms
from sensewalk.vectors.term_walks import ALPHA, TOP, TermWalks, shared
from sensewalk.walk.inputs import checked_alpha, checked_count
from sensewalk.walk.rows import NO_ROW, Row, SparseRows, incidence
from sensewalk.walk.selection import highest_first
from sensewalk.walk.threads import Threads

if TYPE_CHECKING:
    from scipy.sparse import csr_array

COMPOSE_FROM = 1000  # Fewer texts are walked in a second or two.
_TOLERANCE = 5e-4  # As certified. The true error is about a tenth of it.
_TERMS_AT_ONCE = 20_000
_MOST_COMPOSED_TERMS = 30  # A text with more has a flat vector, whose cosines composing would move too far.


@dataclass(frozen=True, slots=True)
class TextVector:
    """Synsets and their scores, highest first. A text with no known word has None for both."""

    status: Status
    synsets: tuple[str, ...] | None
    weights: tuple[float, ...] | None

    def __str__(self) -> str:
        pairs = zip(self.synsets or (), self.weights or (), strict=True)
        return f"[{', '.join(f'{synset}:{weight:.4f}' for synset, weight in pairs)}]"


class _Text(NamedTuple):
    """All that is needed of a document: each sentence's terms."""

    status: Status
    sentences: list[list[int]]

    def size(self) -> int:
        return max(sum(map(len, self.sentences)), 10)


class Vectorizer:
    """A walk for each sentence, averaged over the text, with the `top` highest synsets kept.

    >>> Vectorizer(top=2)("The violinist played a sonata").synsets
    ('10754578-n', '07044088-n')

    Adding vectors up from their lemmas' own is several times faster. That is the default where it moves cosines by
    less than 0.01, with the default `top` and an alpha of at most 0.85, for COMPOSE_FROM texts or more. `exact` True or
    False forces one way or the other.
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
        if exact is False and top > TOP:
            raise InputError(f"Approximate vectors keep at most {TOP:,} synsets, not {top:,}.")
        self._exact = True if exact is None and (top != TOP or alpha > ALPHA) else exact
        self._terms = Terms(self.network.wordnet)
        self._term_walks = shared(TermWalks, self.network, self._alpha, threads)
        self.signature = self.network.signature(top=top, tagger=tagger, alpha=alpha)

    def __call__(self, text: str) -> TextVector:
        return next(self.pipe([text]))

    def pipe(self, texts: Iterable[str]) -> Iterator[TextVector]:
        ids = self.network.wordnet.ids
        return self._results(texts, lambda synsets, weights: (tuple(ids.take(synsets)), tuple(weights.tolist())))

    def pipe_arrays(self, texts: Iterable[str]) -> Iterator[TextVector]:
        """As `pipe`, with NumPy arrays for tuples and bytes for ids. Those are far quicker to write out."""
        ids = np.array(self.network.wordnet.ids.all, bytes)
        return self._results(texts, lambda synsets, weights: (ids.take(synsets), weights.astype(np.float64)))

    def _results(self, texts: Iterable[str], fields: Callable[[Integers, Floats], Any]) -> Iterator[TextVector]:
        for status, row in self._rows(texts):
            yield TextVector(status, *fields(*highest_first(*row)) if len(row[0]) else (None, None))

    def matrix(self, texts: Iterable[str]) -> "csr_array":
        """A row for each text and a column for each synset. A text with no known word has an empty row."""
        return SparseRows.stack([row for _, row in self._rows(texts)], len(self.network.wordnet)).to_scipy()

    def unit_vectors(self, documents: list[Document]) -> SparseRows:
        """Exact vectors of length 1, for cosines."""
        rows = [row for _, row in self._stream(documents, exact=True)]
        return SparseRows.stack(rows, len(self.network.wordnet)).of_unit_length()

    def settled(self, texts: Iterable[str]) -> tuple["Vectorizer", Iterable[str]]:
        """A copy that has chosen, from the number of texts, whether to walk or to compose; and the texts again."""
        remaining = checked_items(texts)
        head = list(islice(remaining, COMPOSE_FROM if self._exact is None else 0))
        settled = copy(self)
        settled._exact = len(head) < COMPOSE_FROM if self._exact is None else self._exact
        return settled, chain(head, remaining)

    def _rows(self, texts: Iterable[str]) -> Iterator[tuple[Status, Row]]:
        settled, texts = self.settled(texts)
        return self._stream(self.reader.pipe(texts), bool(settled._exact))

    def _stream(self, documents: Iterable[Document], exact: bool) -> Iterator[tuple[Status, Row]]:
        texts = Ahead(map(self._text, documents), _TERMS_AT_ONCE, _Text.size)
        for batch in batches(texts, _TERMS_AT_ONCE, _Text.size):
            rows = self._vectors([text.sentences for text in batch], exact, texts.advance)
            yield from zip([text.status for text in batch], rows, strict=True)

    def _text(self, document: Document) -> _Text:
        sentences = [terms for terms in map(self._terms.of_content, document.sentences) if terms]
        return _Text(document.status(known=bool(sentences)), sentences)

    def _vectors(self, texts: list[list[list[int]]], exact: bool, meanwhile: Callable[[], bool]) -> list[Row]:
        from sensewalk.walk.sparse_kernels import weighted_sums

        counts, terms = incidence([sentence for text in texts for sentence in text])
        priors = self._terms.priors(terms)
        retained = self._retained(priors)
        weights = _term_weights(texts, counts.sums(counts.data * retained[counts.indices]))
        is_walked = weights.sizes > (0 if exact else _MOST_COMPOSED_TERMS)
        rows: dict[int, Row] = {}
        if len(walked := np.flatnonzero(is_walked)):
            seeds = weights.take(walked) @ priors
            walk = self.network.combined.pagerank(seeds, self._alpha, _TOLERANCE, self._threads, top=self._top)
            rows.update(zip(walked.tolist(), walk.found, strict=True))
        if len(composed := np.flatnonzero(~is_walked & (weights.sizes > 0))):
            own = weights.take(composed)
            used, columns = np.unique(own.indices, return_inverse=True)
            shares = SparseRows(own.indptr, columns, own.data * retained[own.indices], len(used))
            walks, threads = self._term_walks.matrix(terms[used], meanwhile), Threads(self._threads, meanwhile)
            sums = weighted_sums(shares, walks, self._top, threads, self._term_walks.tail)
            rows.update(zip(composed.tolist(), sums, strict=True))
        return [rows.get(at, NO_ROW) for at in range(len(texts))]

    def _retained(self, priors: SparseRows) -> Floats:
        """A seed on a synset with no link restarts at once, and so counts for less of its sentence's walk."""
        return 1 - self._alpha * priors.sums(priors.data * (self.network.combined.degrees[priors.indices] == 0))


def _term_weights(texts: list[list[list[int]]], sentence_masses: Floats) -> SparseRows:
    """The walk is linear in its seeds, so the mean of the sentences' walks is one walk from these weights."""
    shares = 1 / (sentence_masses * [len(text) for text in texts for _ in text])
    lengths = np.fromiter((len(sentence) for text in texts for sentence in text), np.int64)
    return incidence([list(chain(*text)) for text in texts], np.repeat(shares, lengths))[0]
