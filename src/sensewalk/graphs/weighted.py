"""Graphs whose links are weighted for one job: for a two-sided property, a subject field, or likeness."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from sensewalk.core import Floats, NamedArrays, checked
from sensewalk.graphs.network import Flow, Network, directed, relation_matrix
from sensewalk.walk.graph import Graph
from sensewalk.walk.rows import SciPyRows, link_matrix
from sensewalk.wordnet import Relation

# How much a synset takes from the synsets that it points to, by each kind of pointer.
RELATION_WEIGHTS = {
    Relation.ANTONYM: -1.0,
    Relation.DERIVATION: 1.5,
    **dict.fromkeys((Relation.SIMILAR, Relation.ALSO_SEE, Relation.PERTAINYM, Relation.PARTICIPLE), 1.0),
    **dict.fromkeys((Relation.HYPERNYM, Relation.INSTANCE_HYPERNYM), 1.0),
    **dict.fromkeys((Relation.VERB_GROUP, Relation.HYPONYM, Relation.CAUSE, Relation.USAGE), 0.5),
    Relation.ENTAILMENT: 0.3,
    Relation.ATTRIBUTE: 0.2,
}
_GLOSS_WEIGHT = 1.5
_HIERARCHY = (Relation.HYPERNYM, Relation.HYPONYM, Relation.INSTANCE_HYPERNYM, Relation.INSTANCE_HYPONYM)
_LABELS = (Relation.REGION, Relation.REGION_MEMBER, Relation.USAGE, Relation.USAGE_MEMBER)
_ALWAYS = {Relation.ANTONYM: 0.0, **dict.fromkeys(_LABELS, 0.1)}


@checked
def signed_adjacency(network: Network, flow: Flow = "inverse") -> SciPyRows:
    """Row i weighs the synsets that i takes its value from. Antonyms and negated gloss words flip the sign.

    With inverse flow a synset takes from the words of its gloss; with direct flow, from the glosses that use it.
    """
    wordnet, links, size = network.wordnet, network.gloss_links, len(network.wordnet)
    relations = relation_matrix(wordnet, RELATION_WEIGHTS, 0.0)
    weights = _GLOSS_WEIGHT * np.where(links.negated, -1, 1) * links.specificity(size) ** 3
    # `directed` speaks of where the value goes, and a row here lists where it comes from.
    glosses = directed(link_matrix(links.targets, links.sources, weights, size), flow)
    return relations + glosses


class LiftedGraph(NamedTuple):
    """A score times its node's `lift` is 1 where the seeds make no difference."""

    graph: Graph
    lift: Floats


def plain_graph(network: Network) -> LiftedGraph:
    graph = network.combined
    return LiftedGraph(graph, graph.n_links / np.maximum(graph.degrees, 1.0))


@lru_cache(maxsize=2)
def topical_graph(network: Network) -> LiftedGraph:
    """For a subject field. A kind of thing keeps its field far more surely than a word in its definition does."""
    return _weighted(network, "topical", dict.fromkeys((*_HIERARCHY, Relation.TOPIC, Relation.TOPIC_MEMBER), 3.0), 0.15)


def likeness_graph(network: Network) -> LiftedGraph:
    """For similarity, which is nearer to being of one kind than to being mentioned together."""
    return _weighted(network, "likeness", dict.fromkeys((*_HIERARCHY, Relation.SIMILAR, Relation.VERB_GROUP), 2.0), 0.5)


def _weighted(network: Network, name: str, weights: Mapping[Relation, float], gloss_weight: float) -> LiftedGraph:
    """Relations that `weights` does not list weigh 1."""

    def build() -> NamedArrays:
        wordnet, links, size = network.wordnet, network.gloss_links, len(network.wordnet)
        relations = relation_matrix(wordnet, {**weights, **_ALWAYS}, 1.0)
        link_weights = gloss_weight * links.specificity(size) * ~links.negated
        glosses = link_matrix(links.sources, links.targets, link_weights, size)
        adjacency = relations.maximum(relations.T) + (glosses + glosses.T)
        strengths = np.maximum(adjacency.sum(axis=1), gloss_weight)
        return {**Graph.from_scipy(adjacency).to_arrays(), "lift": strengths.sum() / strengths}

    arrays = network.cached(f"graph-{name}", build, f"Building the {name} graph")
    return LiftedGraph(Graph(arrays), arrays["lift"])
