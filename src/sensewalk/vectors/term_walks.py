"""Each term's walk, made once and kept within a memory budget."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any, TypeVar, cast

import numpy as np

from sensewalk.core.arrays import Floats, Integers
from sensewalk.graphs.network import Network
from sensewalk.graphs.weighted import LiftedGraph, likeness_graph, plain_graph
from sensewalk.vectors.seeds import Terms
from sensewalk.walk.graph import Graph
from sensewalk.walk.rows import Row, SparseRows
from sensewalk.walk.threads import Threads

if TYPE_CHECKING:
    from sensewalk.walk.local import LocalWalks

ALPHA = 0.85
TOP = 1000
MEMORY_BUDGET = 256 << 20
_WALKS_AT_ONCE = 4096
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
        self._known: OrderedDict[int, Row] = OrderedDict()
        self._lock = threading.Lock()

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.network, self.alpha, self._threads, self._budget)

    def __call__(self, terms: Sequence[int] | Integers, meanwhile: Callable[[], bool] = lambda: False) -> list[Row]:
        """A row for each term, with its columns in order. `meanwhile` is as in Threads."""
        wanted: list[int] = np.asarray(terms, np.int64).tolist()
        with self._lock:
            found = {term: self._known[term] for term in wanted if term in self._known}
        missing = [term for term in dict.fromkeys(wanted) if term not in found]
        for first in range(0, len(missing), _WALKS_AT_ONCE):
            part = missing[first : first + _WALKS_AT_ONCE]
            walks = self._walks(self.terms.priors(part), Threads(self._threads, meanwhile))
            # Copies, so that forgetting a row frees its memory.
            found.update(zip(part, [(row[0].copy(), self._finished(*row)) for row in walks], strict=True))
        with self._lock:
            for term, row in found.items():
                self._known[term] = row
                self._known.move_to_end(term)
            while len(self._known) * self.top * 8 > self._budget:
                self._known.popitem(last=False)
        return [found[term] for term in wanted]

    def matrix(self, terms: Sequence[int] | Integers, meanwhile: Callable[[], bool] = lambda: False) -> SparseRows:
        return SparseRows.stack(self(terms, meanwhile), len(self.network.wordnet))

    @cached_property
    def tail(self) -> Floats:
        """What a synset that is not among a term's `top` usually scores: its share of the mass that has gone far."""
        graph = self.network.combined
        return np.minimum(self.alpha**4 * graph.degrees / max(graph.n_links, 1), _LAST_KEPT / self.top)

    @cached_property
    def _walks(self) -> "LocalWalks":
        from sensewalk.walk.local import LocalWalks

        graph, lift = self._graph
        return LocalWalks(graph, self.alpha, self.top, self.breadth, lift, self._threads)

    @cached_property
    def _graph(self) -> tuple[Graph, Floats | None]:
        return self.network.combined, None

    def _finished(self, synsets: Integers, scores: Floats) -> Floats:
        return scores.copy()


class Profiles(TermWalks):
    """What the default methods are composed from: the square root of a term's PPV divided by degree.

    Dividing by degree removes the pull of hubs: 1 is then the score of a synset that the term does not favour.
    """

    breadth = 3.2

    @cached_property
    def _graph(self) -> LiftedGraph:
        return plain_graph(self.network)

    def _finished(self, synsets: Integers, scores: Floats) -> Floats:
        return np.sqrt(scores)


class WordVectors(Profiles):
    """Longer profiles of unit length, for cosines. A well-connected synset is a better witness than a leaf."""

    top = 3000

    @cached_property
    def _graph(self) -> LiftedGraph:
        return likeness_graph(self.network)

    @cached_property
    def _credence(self) -> Floats:
        return (self._graph.lift**-0.25).astype(np.float32)

    def _finished(self, synsets: Integers, scores: Floats) -> Floats:
        values = np.sqrt(scores) * self._credence[synsets]
        return cast(Floats, values / np.sqrt(np.square(values).sum()))


_Walks = TypeVar("_Walks", bound=TermWalks)


@lru_cache(maxsize=4)
def _shared(kind: Any, network: Network, alpha: float, threads: int | None) -> Any:
    return kind(network, alpha, threads)


def shared(kind: type[_Walks], network: Network, alpha: float, threads: int | None) -> _Walks:
    """The jobs of one process share their walks."""
    return cast(_Walks, _shared(cast(Any, kind), network, alpha, threads))
