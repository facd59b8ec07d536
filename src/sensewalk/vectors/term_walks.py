"""Each term's walk, made once and kept within a memory budget."""

import threading
from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple, cast

import numpy as np

from sensewalk.core import Floats, Integers
from sensewalk.graphs.network import Network
from sensewalk.graphs.weighted import LiftedGraph, likeness_graph, plain_graph
from sensewalk.vectors.seeds import Terms
from sensewalk.walk.graph import Graph
from sensewalk.walk.rows import Row

if TYPE_CHECKING:
    from sensewalk.walk.local import LocalWalks

ALPHA = 0.85
TOP = 1000
MEMORY_BUDGET = 256 << 20
_WALKS_AT_ONCE = 1024
_LAST_KEPT = 0.06  # On WordNet, the score at rank r is about this over r.


class Stored(NamedTuple):
    """A row for each walk, with its columns in order. A row that has been written never changes."""

    columns: Integers
    values: Floats
    sizes: Integers


class TermWalks:
    """The `top` largest entries of each term's PPV, by a local walk. The least used are forgotten first."""

    top = TOP
    breadth = 1.6

    def __init__(
        self, network: Network, alpha: float = ALPHA, threads: int | None = None, budget: int = MEMORY_BUDGET
    ) -> None:
        self.network, self.alpha, self._threads, self._budget = network, alpha, threads, budget
        self.terms = Terms(network.wordnet)
        self._slots = np.full(len(self.terms), -1, np.int32)
        self._uses = np.zeros(len(self.terms), np.int64)
        self._stored, self._filled = self._empty(0), 0
        self._lock = threading.Lock()  # Held while walking, which uses every thread, so that no walk is made twice.

    def __reduce__(self) -> tuple[Any, ...]:
        return shared, (type(self), self.network, self.alpha, self._threads)

    def __call__(self, terms: Sequence[int] | Integers) -> list[Row]:
        """A row for each term."""
        (columns, values, sizes), slots = self.stored(np.asarray(terms, np.int64))
        places = zip(slots.tolist(), sizes[slots].tolist(), strict=True)
        return [(columns[slot, :size], values[slot, :size]) for slot, size in places]

    def stored(self, terms: Integers) -> tuple[Stored, Integers]:
        """The walks where they lie, and each term's row there."""
        with self._lock:
            self._uses[terms] += 1
            missing = np.unique(terms[self._slots[terms] < 0])
            if self._filled + len(missing) > len(self._stored.sizes):
                self._make_room(np.unique(terms), len(missing))
            columns, values, sizes = self._stored
            for first in range(0, len(missing), _WALKS_AT_ONCE):
                part = missing[first : first + _WALKS_AT_ONCE]
                slots = slice(self._filled, self._filled + len(part))
                synsets, scores, sizes[slots] = self._walks(self.terms.priors(part), self._threads)
                place = slots, slice(synsets.shape[1])
                columns[place], values[place] = synsets, self._finished(synsets, scores)
                self._slots[part] = np.arange(self._filled, self._filled + len(part))
                self._filled += len(part)
            return self._stored, self._slots[terms]

    def _make_room(self, wanted: Integers, missing: int) -> None:
        """Other threads may still be reading the old rows, so those that stay are copied to new arrays."""
        room, known = max(self._budget // (8 * self.top), len(wanted)), np.flatnonzero(self._slots >= 0)
        order = np.lexsort((-self._uses[known], ~np.isin(known, wanted)))
        kept = known[order[: max(3 * room // 4, len(wanted)) - missing]]
        old, self._stored, self._filled = self._stored, self._empty(room), len(kept)
        for source, target in zip(old, self._stored, strict=True):
            source.take(self._slots[kept], axis=0, out=target[: len(kept)], mode="clip")
        self._slots[known] = -1
        self._slots[kept] = np.arange(len(kept))

    def _empty(self, rows: int) -> Stored:
        columns, values = (np.empty((rows, self.top), kind) for kind in (np.int32, np.float32))
        return Stored(columns, values, np.zeros(rows, np.int32))

    @cached_property
    def tail(self) -> Floats:
        """What a synset that is not among a term's `top` usually scores: its share of the mass that has gone far."""
        graph = self.network.combined
        return np.minimum(self.alpha**4 * graph.degrees / max(graph.n_links, 1), _LAST_KEPT / self.top)

    @cached_property
    def _walks(self) -> LocalWalks:
        from sensewalk.walk.local import LocalWalks

        graph, lift = self._graph
        return LocalWalks(graph, self.alpha, self.top, self.breadth, lift, self._threads)

    @cached_property
    def _graph(self) -> tuple[Graph, Floats | None]:
        return self.network.combined, None

    def _finished(self, synsets: Integers, scores: Floats) -> Floats:
        return scores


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


class SenseProfiles(Profiles):
    """The logs of short profiles, over just the synsets that some word has a choice about."""

    top, breadth = 512, 0.5  # Walks that take seven times as long gain a third of a point of accuracy.

    @cached_property
    def log_degrees(self) -> Floats:
        return np.log1p(self.network.combined.degrees, dtype=np.float32)

    @cached_property
    def _graph(self) -> LiftedGraph:
        graph, lift = plain_graph(self.network)
        return LiftedGraph(graph, lift * self.network.wordnet.contested())

    def _finished(self, synsets: Integers, scores: Floats) -> Floats:
        return np.log(np.maximum(scores, 1)) / 2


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
        return cast(Floats, values / np.sqrt(np.square(values).sum(axis=1, keepdims=True)).clip(1e-30))


@lru_cache(maxsize=4)
def _shared(kind: Any, network: Network, alpha: float, threads: int | None) -> Any:
    return kind(network, alpha, threads)


def shared[WalksT: TermWalks](kind: type[WalksT], network: Network, alpha: float, threads: int | None) -> WalksT:
    """The jobs of one process share their walks."""
    return cast(WalksT, _shared(cast(Any, kind), network, alpha, threads))
