"""A wordnet's graph and dictionary in UKB's text formats."""

from collections.abc import Iterator
from typing import Literal

import numpy as np

from sensewalk.graphs.network import Network
from sensewalk.wordnet.database import WordNet
from sensewalk.wordnet.relations import Relation


def graph_lines(network: Network, links: Literal["all", "relations", "gloss"] = "all") -> Iterator[str]:
    """Relations are undirected, one line a pair. Gloss links are directed, from the defined synset."""
    wordnet = network.wordnet
    ids = wordnet.ids.all
    if links != "gloss":
        sources, targets = (wordnet.relation_sources.astype(np.int64), wordnet.relation_targets.astype(np.int64))
        _, first = np.unique(np.minimum(sources, targets) << 32 | np.maximum(sources, targets), return_index=True)
        first = np.sort(first[sources[first] != targets[first]])
        kinds = [kind.name.lower() for kind in Relation]
        for source, target, kind in np.column_stack([sources, targets, wordnet.relation_kinds])[first].tolist():
            yield f"u:{ids[source]} v:{ids[target]} s:wordnet t:{kinds[kind]} d:0\n"
    if links != "relations":
        for source, target in zip(
            network.gloss_links.sources.tolist(), network.gloss_links.targets.tolist(), strict=True
        ):
            yield f"u:{ids[source]} v:{ids[target]} s:gloss t:gloss d:1\n"


def dictionary_lines(wordnet: WordNet) -> Iterator[str]:
    ids, starts = wordnet.ids.all, wordnet.lexicon.entry_starts[::4].tolist()
    senses = [
        f"{ids[synset]}:{count}"
        for synset, count in zip(
            wordnet.lexicon.sense_synsets.tolist(), wordnet.lexicon.sense_counts.tolist(), strict=True
        )
    ]
    for number, lemma in enumerate(wordnet.lexicon.lemmas.all):
        yield f"{lemma} {' '.join(senses[starts[number] : starts[number + 1]])}\n"
