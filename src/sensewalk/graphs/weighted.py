"""Undirected graphs whose links are weighted for one job. Opposites are not linked in them."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from sensewalk.core.arrays import Floats, NamedArrays
from sensewalk.graphs.network import Network, link_matrix, relation_matrix
from sensewalk.walk.graph import Graph
from sensewalk.wordnet.relations import Relation

_HIERARCHY = (Relation.HYPERNYM, Relation.HYPONYM, Relation.INSTANCE_HYPERNYM, Relation.INSTANCE_HYPONYM)
_LABELS = (Relation.REGION, Relation.REGION_MEMBER, Relation.USAGE, Relation.USAGE_MEMBER)
_ALWAYS = {Relation.ANTONYM: 0.0, **dict.fromkeys(_LABELS, 0.1)}


class LiftedGraph(NamedTuple):
    """A score times its node's `lift` is 1 where the seeds make no difference."""

    graph: Graph
    lift: Floats


def plain_graph(network: Network) -> LiftedGraph:
    graph = network.combined
    return LiftedGraph(graph, graph.n_links / np.maximum(graph.degrees, 1.0))


def topical_graph(network: Network) -> LiftedGraph:
    """For a subject field. A kind of thing keeps its field far more surely than a word in its definition does."""
    return _weighted(network, "topical", dict.fromkeys((*_HIERARCHY, Relation.TOPIC, Relation.TOPIC_MEMBER), 3.0), 0.15)


def likeness_graph(network: Network) -> LiftedGraph:
    """For similarity, which is nearer to being of one kind than to being mentioned together."""
    return _weighted(network, "likeness", dict.fromkeys((*_HIERARCHY, Relation.SIMILAR, Relation.VERB_GROUP), 2.0), 0.5)


def _weighted(network: Network, name: str, weights: Mapping[Relation, float], gloss_weight: float) -> LiftedGraph:
    """Relations that `weights` does not list weigh 1."""

    def build() -> NamedArrays:
        wordnet, links = network.wordnet, network.gloss_links
        size = len(wordnet)
        relations = relation_matrix(wordnet, {**weights, **_ALWAYS}, 1.0)
        glosses = link_matrix(
            links.sources, links.targets, gloss_weight * links.specificity(size) * ~links.negated, size
        )
        adjacency = relations.maximum(relations.T) + (glosses + glosses.T)
        strengths = np.maximum(adjacency.sum(axis=1), gloss_weight)
        return {**Graph.from_scipy(adjacency).to_arrays(), "lift": strengths.sum() / strengths}

    arrays = network.cached(f"graph-{name}", build, f"Building the {name} graph")
    return LiftedGraph(Graph(arrays), arrays["lift"])
