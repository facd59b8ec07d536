"""The personalised PageRank vector (PPV) of a text, as in the SINAI paper."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain

import numpy as np

from sensewalk.core import Floats, InputError, Integers, Job, Results, checked, checked_count, shifted
from sensewalk.graphs.network import NetworkSource, open_network
from sensewalk.text import CHARACTERS_AT_ONCE, Reader, Status, TaggerName, TokenBatch, text_size
from sensewalk.vectors.seeds import Terms
from sensewalk.vectors.term_walks import ALPHA, TOP, TermWalks, shared
from sensewalk.walk.inputs import checked_alpha
from sensewalk.walk.rows import NO_ROW, Row, SciPyRows, SparseRows, highest_first, memberships
from sensewalk.wordnet.languages import LanguageSource

_TOLERANCE = 5e-4  # As certified. The true error is about a tenth of it.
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


@checked
class Vectorizer(Job[str, TextVector]):
    """A walk for each sentence, averaged over the text, with the `top` highest synsets kept.

    >>> Vectorizer(top=2)("The violinist played a sonata").synsets
    ('10754578-n', '07044088-n')

    Adding a short text's vector up from its lemmas' own is several times faster. That is the default where it moves
    cosines by less than 0.01: with the default `top` and an alpha of at most 0.85. `exact` forces either.
    """

    record, _size, _batch_size = TextVector, text_size, CHARACTERS_AT_ONCE // 2

    def __init__(
        self,
        top: int = TOP,
        *,
        exact: bool | None = None,
        tagger: TaggerName = "default",
        wordnet: NetworkSource = None,
        language: LanguageSource = None,
        alpha: float = ALPHA,
        threads: int | None = None,
    ) -> None:
        self.network = open_network(wordnet, None, language)
        self.reader = Reader(self.network.wordnet, tagger)
        self._top, self._alpha, self._threads = checked_count(top, "top"), checked_alpha(alpha), threads
        if exact is False and top > TOP:
            raise InputError(f"Approximate vectors keep at most {TOP:,} synsets, not {top:,}.")
        self._exact = (top != TOP or alpha > ALPHA) if exact is None else exact
        self._terms = Terms(self.network.wordnet)
        self.signature = self.network.signature(top=top, exact=self._exact, tagger=tagger, alpha=alpha)

    def __call__(self, text: str) -> TextVector:
        """One text's vector."""
        return self._one(text)

    def matrix(self, texts: Iterable[str]) -> SciPyRows:
        """A row for each text and a column for each synset. A text with no known word has an empty row."""
        rows = chain.from_iterable(self._in_batches(lambda batch: self._rows(self.reader.read(batch)), texts))
        return SparseRows.stack(list(rows), len(self.network.wordnet)).to_scipy()

    def unit_vectors(self, batch: TokenBatch) -> SparseRows:
        """Vectors of length 1, for cosines, for the texts of a batch that `reader` has read."""
        return SparseRows.stack(self._rows(batch), len(self.network.wordnet)).of_unit_length()

    def _records(self, batch: list[str]) -> list[TextVector]:
        ids = self.network.wordnet.ids
        return [
            TextVector(status, tuple(ids.take(synsets).tolist()) or None, tuple(weights.tolist()) or None)
            for status, (synsets, weights) in zip(*self._ranked(batch), strict=True)
        ]

    def _columns(self, batch: list[str]) -> Results:
        """With NumPy arrays for tuples and bytes for ids. Those are far quicker to write out."""
        ids, (statuses, rows) = self.network.wordnet.ids.encoded, self._ranked(batch)
        synsets = [ids.take(synsets) if len(synsets) else None for synsets, _ in rows]
        weights = [weights.astype(np.float64) if len(weights) else None for _, weights in rows]
        return Results({"status": statuses, "synsets": synsets, "weights": weights})

    def _ranked(self, texts: list[str]) -> tuple[list[Status], list[Row]]:
        batch = self.reader.read(texts)
        return batch.statuses(batch.is_content & batch.is_known), [highest_first(*row) for row in self._rows(batch)]

    def _rows(self, batch: TokenBatch) -> list[Row]:
        from sensewalk.walk.sparse_kernels import weighted_sums

        weights, terms = self._term_weights(batch)
        priors = self._terms.priors(terms)
        is_walked = weights.sizes > (0 if self._exact else _MOST_COMPOSED_TERMS)
        rows: dict[int, Row] = {}
        if len(walked := np.flatnonzero(is_walked)):
            seeds = weights.take(walked) @ priors
            walk = self.network.combined.pagerank(seeds, self._alpha, _TOLERANCE, self._threads, top=self._top)
            rows.update(zip(walked.tolist(), walk.found, strict=True))
        if len(composed := np.flatnonzero(~is_walked & (weights.sizes > 0))):
            own, walks = weights.take(composed), shared(TermWalks, self.network, self._alpha, self._threads)
            stored, slots = walks.stored(terms[own.indices])
            masses = own.data * self._retained(priors)[own.indices]
            shares = SparseRows(own.indptr, slots, masses, len(stored.sizes))
            sums = weighted_sums(shares, stored, self._top, self._threads, walks.tail)
            rows.update(zip(composed.tolist(), sums, strict=True))
        return [rows.get(at, NO_ROW) for at in range(len(batch.texts))]

    def _term_weights(self, batch: TokenBatch) -> tuple[SparseRows, Integers]:
        """The walk is linear in its seeds, so the mean of the sentences' walks is one walk from these weights."""
        tokens = np.flatnonzero(batch.is_content & batch.is_known)
        terms, sentences, owners = self._terms.of(batch)[tokens], batch.sentences[tokens], batch.owners[tokens]
        masses = np.bincount(sentences, self._retained(self._terms.priors(terms)))[sentences]
        counts = np.bincount(owners, sentences != shifted(sentences, -1, -1))[owners]
        return memberships(owners, terms, len(batch.texts), 1 / (masses * counts))

    def _retained(self, priors: SparseRows) -> Floats:
        """A seed on a synset with no link restarts at once, and so counts for less of its sentence's walk."""
        return 1 - self._alpha * priors.sums(priors.data * (self.network.combined.degrees[priors.indices] == 0))
