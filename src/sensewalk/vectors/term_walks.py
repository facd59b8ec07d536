"""Each term's walk, made once and kept within a memory budget."""

import threading
from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any, TypeVar, cast

import numpy as np

from sensewalk.arrays import Floats, Integers
from sensewalk.graphs.network import Network
from sensewalk.graphs.weighted import LiftedGraph, likeness_graph, plain_graph
from sensewalk.vectors.seeds import Terms
from sensewalk.walk.graph import Graph
from sensewalk.walk.rows import SparseRows

if TYPE_CHECKING:
    from sensewalk.walk.local import LocalWalks

ALPHA = 0.85
TOP = 1000
MEMORY_BUDGET = 256 << 20
_WALKS_AT_ONCE = 2048
_LAST_KEPT = 0.06  # On WordNet, the score at rank r is about this over r.


class TermWalks:
    """The `top` largest entries of each term's PPV, by a local walk. The least recently used are forgotten first."""

    top = TOP
    breadth = 1.6

    def __init__(
        self, network: Network, alpha: float = ALPHA, threads: int | None = None, budget: int = MEMORY_BUDGET
    ) -> None:
        self.network, self.alpha, self._threads, self._budget = network, alpha, threads, budget
        self.terms = Terms(network.wordnet)
        # A slot is a row of these arrays, padded with zeros. Memory is taken only as slots fill; slot 0 means none.
        slots = 1 + min(max(budget // (8 * self.top), _WALKS_AT_ONCE), self.terms.count)
        self._synsets, self._scores = np.zeros((slots, self.top), np.int32), np.zeros((slots, self.top), np.float32)
        self._slot_of_term, self._term_of_slot = np.zeros(self.terms.count + 1, np.int32), np.full(slots, -1)
        self._last_used = np.append(np.inf, np.arange(-slots, -1))
        self._clock = 0
        self._lock = threading.Lock()

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.network, self.alpha, self._threads, self._budget)

    def __call__(self, terms: Sequence[int] | Integers) -> SparseRows:
        """A row for each term, with its columns in order."""
        terms = np.asarray(terms, np.int64)
        synsets, scores = np.empty((len(terms), self.top), np.int32), np.empty((len(terms), self.top), np.float32)
        for first in range(0, len(terms), _WALKS_AT_ONCE):
            part = slice(first, first + _WALKS_AT_ONCE)
            with self._lock:
                slots = self._slots(terms[part])
                self._synsets.take(slots, 0, synsets[part], "clip")  # The default mode copies twice.
                self._scores.take(slots, 0, scores[part], "clip")
        starts = self.top * np.arange(len(terms) + 1)
        return SparseRows(starts, synsets.ravel(), scores.ravel(), len(self.network.wordnet)).without_zeros()

    @cached_property
    def tail(self) -> Floats:
        """What a synset that is not among a term's `top` usually scores: its share of the mass that has gone far."""
        graph = self.network.combined
        return np.minimum(self.alpha**4 * graph.degrees / max(graph.n_links, 1), _LAST_KEPT / self.top)

    def _slots(self, terms: Integers) -> Integers:
        self._clock += 1
        known = self._slot_of_term[terms]
        self._last_used[known[known > 0]] = self._clock
        if len(missing := np.unique(terms[known == 0])):
            walks = self._finished(self._walks(self.terms.priors(missing), self._threads))
            slots = np.sort(np.argpartition(self._last_used, len(missing) - 1)[: len(missing)])
            self._slot_of_term[self._term_of_slot[slots]] = 0
            self._term_of_slot[slots], self._last_used[slots] = missing, self._clock
            for slot, (synsets, scores) in zip(slots.tolist(), walks, strict=True):
                self._synsets[slot, : len(scores)], self._scores[slot, : len(scores)] = synsets, scores
                self._scores[slot, len(scores) :] = 0
            self._slot_of_term[missing] = slots
        return self._slot_of_term[terms]

    @cached_property
    def _walks(self) -> "LocalWalks":
        from sensewalk.walk.local import LocalWalks

        graph, lift = self._graph
        return LocalWalks(graph, self.alpha, self.top, self.breadth, lift)

    @cached_property
    def _graph(self) -> tuple[Graph, Floats | None]:
        return self.network.combined, None

    def _finished(self, walks: SparseRows) -> SparseRows:
        return walks


class Profiles(TermWalks):
    """What the default methods are composed from: the square root of a term's PPV divided by degree.

    Dividing by degree removes the pull of hubs: 1 is then the score of a synset that the term does not favour.
    """

    breadth = 3.2

    @cached_property
    def _graph(self) -> LiftedGraph:
        return plain_graph(self.network)

    def _finished(self, walks: SparseRows) -> SparseRows:
        return walks.with_data(np.sqrt(walks.data))


class WordVectors(Profiles):
    """Longer profiles of unit length, for cosines. A well-connected synset is a better witness than a leaf."""

    top = 3000
    breadth = 2.0

    @cached_property
    def _graph(self) -> LiftedGraph:
        return likeness_graph(self.network)

    @cached_property
    def _credence(self) -> Floats:
        return (self._graph.lift**-0.25).astype(np.float32)

    def _finished(self, walks: SparseRows) -> SparseRows:
        return walks.with_data(np.sqrt(walks.data) * self._credence[walks.indices]).of_unit_length()


_Walks = TypeVar("_Walks", bound=TermWalks)


@lru_cache(maxsize=4)
def _shared(kind: Any, network: Network, alpha: float, threads: int | None) -> Any:
    return kind(network, alpha, threads)


def shared(kind: type[_Walks], network: Network, alpha: float, threads: int | None) -> _Walks:
    """The jobs of one process share their walks."""
    return cast(_Walks, _shared(cast(Any, kind), network, alpha, threads))
