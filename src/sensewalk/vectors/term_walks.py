"""Each term's walk, made once and kept within a memory budget."""

import threading
from collections import OrderedDict
from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any, TypeVar, cast

import numpy as np

from sensewalk.arrays import Floats, Integers
from sensewalk.graphs.network import Network
from sensewalk.graphs.weighted import LiftedGraph, likeness_graph, plain_graph
from sensewalk.vectors.seeds import Terms
from sensewalk.walk.selection import sparse_rows, stack_rows

if TYPE_CHECKING:
    from scipy.sparse import csr_array

ALPHA = 0.85
TOP = 1000
MEMORY_BUDGET = 256 << 20
_WALKS_AT_ONCE = 2048


class TermWalks:
    """The `top` largest entries of each term's PPV. The least recently used are forgotten first."""

    top = TOP
    tolerance = 1e-2  # The largest entries settle long before the tail, which is cut off anyway.

    def __init__(
        self, network: Network, alpha: float = ALPHA, threads: int | None = None, budget: int = MEMORY_BUDGET
    ) -> None:
        self.network, self.alpha, self._threads, self._budget = network, alpha, threads, budget
        self.terms = Terms(network.wordnet)
        self._known: OrderedDict[int, tuple[Integers, Floats]] = OrderedDict()
        self._lock = threading.Lock()

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.network, self.alpha, self._threads, self._budget)

    def matrix(self, terms: Sequence[int] | Integers) -> "csr_array":
        """A row for each term, with its columns in order."""
        return stack_rows(self.rows(terms), len(self.network.wordnet))

    def rows(self, terms: Sequence[int] | Integers) -> list[tuple[Integers, Floats]]:
        wanted: list[int] = np.asarray(terms, np.int64).tolist()
        with self._lock:
            found = {term: self._known[term] for term in wanted if term in self._known}
        missing = [term for term in dict.fromkeys(wanted) if term not in found]
        for first in range(0, len(missing), _WALKS_AT_ONCE):
            part = missing[first : first + _WALKS_AT_ONCE]
            scores = self._walk(self.terms.priors(part))
            rows = [(synsets.copy(), values.astype(np.float32)) for synsets, values in sparse_rows(scores)]
            found.update(zip(part, rows, strict=True))
        with self._lock:
            for term, row in found.items():
                self._known[term] = row
                self._known.move_to_end(term)
            while len(self._known) * self.top * 8 > self._budget:
                self._known.popitem(last=False)
        return [found[term] for term in wanted]

    def _walk(self, seeds: "csr_array") -> "csr_array":
        return self.network.combined.pagerank(seeds, self.alpha, self.tolerance, self._threads, top=self.top).scores


class Profiles(TermWalks):
    """What the default methods are composed from: the square root of a term's PPV divided by degree.

    Dividing by degree removes the pull of hubs: 1 is then the score of a synset that the term does not favour.
    """

    @cached_property
    def _graph(self) -> LiftedGraph:
        return plain_graph(self.network)

    def _walk(self, seeds: "csr_array") -> "csr_array":
        graph, lift = self._graph
        return graph.pagerank(seeds, self.alpha, self.tolerance, self._threads, top=self.top, scale=lift).scores.sqrt()


class WordVectors(Profiles):
    """Longer profiles of unit length, for cosines. A well-connected synset is a better witness than a leaf."""

    top = 3000

    @cached_property
    def _graph(self) -> LiftedGraph:
        return likeness_graph(self.network)

    def _walk(self, seeds: "csr_array") -> "csr_array":
        profiles = super()._walk(seeds)
        profiles.data = profiles.data * self._graph.lift[profiles.indices] ** -0.25
        lengths = np.sqrt(np.add.reduceat(profiles.data**2, profiles.indptr[:-1]))
        profiles.data /= np.repeat(lengths, np.diff(profiles.indptr))
        return profiles


_Walks = TypeVar("_Walks", bound=TermWalks)


@lru_cache(maxsize=4)
def _shared(kind: Any, network: Network, alpha: float, threads: int | None) -> Any:
    return kind(network, alpha, threads)


def shared(kind: type[_Walks], network: Network, alpha: float, threads: int | None) -> _Walks:
    """The jobs of one process share their walks."""
    return cast(_Walks, _shared(cast(Any, kind), network, alpha, threads))
