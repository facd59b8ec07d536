"""The signed graph, along which a two-sided property spreads."""

from typing import TYPE_CHECKING, cast

import numpy as np

from sensewalk.graphs.network import Flow, Network, checked_flow, directed, link_matrix, relation_matrix
from sensewalk.wordnet.relations import Relation

if TYPE_CHECKING:
    from scipy.sparse import csr_array

# How much a synset takes from the synsets that it points to, by each kind of pointer.
RELATION_WEIGHTS = {
    Relation.ANTONYM: -1.0,
    Relation.SIMILAR: 1.0,
    Relation.ALSO_SEE: 1.0,
    Relation.DERIVATION: 1.5,
    Relation.PERTAINYM: 1.0,
    Relation.PARTICIPLE: 1.0,
    Relation.VERB_GROUP: 0.5,
    Relation.HYPERNYM: 1.0,
    Relation.INSTANCE_HYPERNYM: 1.0,
    Relation.HYPONYM: 0.5,
    Relation.ATTRIBUTE: 0.2,
    Relation.ENTAILMENT: 0.3,
    Relation.CAUSE: 0.5,
    Relation.USAGE: 0.5,
}
_GLOSS_WEIGHT = 1.5


def signed_adjacency(network: Network, flow: Flow = "inverse") -> "csr_array":
    """Row i weighs the synsets that i takes its value from. Antonyms and negated gloss words flip the sign.

    With inverse flow a synset takes from the words of its gloss; with direct flow, from the glosses that use it.
    """
    wordnet, links = network.wordnet, network.gloss_links
    size = len(wordnet)
    relations = relation_matrix(wordnet, RELATION_WEIGHTS, 0.0)
    weights = _GLOSS_WEIGHT * np.where(links.negated, -1, 1) * links.specificity(size) ** 3
    # `directed` speaks of where the value goes, and a row here lists where it comes from.
    glosses = directed(link_matrix(links.targets, links.sources, weights, size), checked_flow(flow))
    return cast("csr_array", relations + glosses)
