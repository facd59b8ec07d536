"""A wordnet's graph and dictionary in UKB's formats."""

from collections.abc import Iterator
from typing import Literal

import numpy as np

from sensewalk.graphs.network import Network
from sensewalk.wordnet import Relation, WordNet


def graph_lines(network: Network, links: Literal["all", "relations", "gloss"]) -> Iterator[str]:
    """Relations are undirected, one line a pair. Gloss links are directed, from the defined synset."""
    wordnet, ids = network.wordnet, network.wordnet.ids.all
    if links != "gloss":
        sources, targets = (wordnet.relation_sources.astype(np.int64), wordnet.relation_targets.astype(np.int64))
        _, first = np.unique(np.minimum(sources, targets) << 32 | np.maximum(sources, targets), return_index=True)
        first = np.sort(first[sources[first] != targets[first]])
        kinds = [kind.name.lower() for kind in Relation]
        for source, target, kind in np.column_stack([sources, targets, wordnet.relation_kinds])[first].tolist():
            yield f"u:{ids[source]} v:{ids[target]} s:wordnet t:{kinds[kind]} d:0\n"
    if links != "relations":
        mentions = network.gloss_links
        for source, target in zip(mentions.sources.tolist(), mentions.targets.tolist(), strict=True):
            yield f"u:{ids[source]} v:{ids[target]} s:gloss t:gloss d:1\n"


def dictionary_lines(wordnet: WordNet) -> Iterator[str]:
    ids, starts = wordnet.ids.all, wordnet.lexicon.entry_starts[::4].tolist()
    synsets, counts = wordnet.lexicon.sense_synsets.tolist(), wordnet.lexicon.sense_counts.tolist()
    senses = [f"{ids[synset]}:{count}" for synset, count in zip(synsets, counts, strict=True)]
    for number, lemma in enumerate(wordnet.lexicon.lemmas.all):
        yield f"{lemma} {' '.join(senses[starts[number] : starts[number + 1]])}\n"
