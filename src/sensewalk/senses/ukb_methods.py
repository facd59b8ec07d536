"""UKB's three ways to score senses, for any graph."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from sensewalk.core import Floats, Integers, ranges
from sensewalk.walk.graph import Graph
from sensewalk.walk.result import Walk
from sensewalk.walk.rows import SparseRows

_WALKS_AT_ONCE = 256


def static_pagerank(graph: Graph, alpha: float, tol: float) -> Floats:
    """Plain PageRank, with no context."""
    scores: Floats = graph.pagerank(np.ones(len(graph)), alpha, tol).scores
    return scores


class Questions(NamedTuple):
    """Parallel arrays, in order of context: how well does this node fit this item in this context?"""

    contexts: Integers
    items: Integers
    nodes: Integers


@dataclass(frozen=True)
class UkbMethods:
    """`priors` spreads each item over nodes, and `weights` says how much of each item a context holds."""

    graph: Graph
    priors: SparseRows
    weights: SparseRows
    alpha: float = 0.85
    tol: float = 1e-4
    threads: int | None = None

    def _walk(self, seeds: SparseRows, nodes: Integers) -> Walk:
        return self.graph.pagerank(seeds, self.alpha, self.tol, self.threads, nodes=nodes)

    def static(self, questions: Questions) -> Floats:
        return static_pagerank(self.graph, self.alpha, self.tol)[questions.nodes]

    def ppr(self, questions: Questions) -> Floats:
        """One walk for each context, seeded by all its items."""
        scores = np.zeros(len(questions.nodes))
        asked = np.unique(questions.contexts)
        for first in range(0, len(asked), _WALKS_AT_ONCE):
            contexts = asked[first : first + _WALKS_AT_ONCE]
            span = slice(*np.searchsorted(questions.contexts, [contexts[0], contexts[-1] + 1]))
            nodes, columns = np.unique(questions.nodes[span], return_inverse=True)
            seeds = self.weights.take(contexts) @ self.priors
            walk = self._walk(seeds, nodes)
            scores[span] = walk.scores[np.searchsorted(contexts, questions.contexts[span]), columns]
        return scores

    def word_to_word(self, questions: Questions) -> Floats:
        """The walk from the rest of the context. UKB walks once a target; by linearity this walks once an item."""
        scores = np.zeros(len(questions.nodes))
        starts = np.searchsorted(questions.contexts, np.arange(len(self.weights) + 1))
        sizes = np.diff(starts)
        shares = self.weights.divided(np.where(sizes > 0, self.weights.sums(), np.inf))
        by_item = shares.without_zeros().transposed()
        needed = np.flatnonzero(by_item.sizes)
        nodes, columns = np.unique(questions.nodes, return_inverse=True)
        for first in range(0, len(needed), _WALKS_AT_ONCE):
            items = needed[first : first + _WALKS_AT_ONCE]
            walk = self._walk(self.priors.take(items), nodes)
            for item, vector, retained in zip(items, walk.scores, walk.retained, strict=True):
                contexts, parts = by_item[item]
                asked = ranges(starts[contexts], sizes[contexts])
                share = np.repeat(parts * retained, sizes[contexts]) * (questions.items[asked] != item)
                scores[asked] += share * vector[columns[asked]]
        return scores
