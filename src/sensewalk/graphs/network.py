"""A wordnet with its gloss links, and the graphs that they make."""

from collections.abc import Callable, Mapping
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any, Literal

import numpy as np

from sensewalk.core import Integers, NamedArrays, cached, checked, digest, signature
from sensewalk.formats.gloss_links import link_files, own_fingerprint
from sensewalk.formats.text import FilePath
from sensewalk.graphs.gloss_links import SHIPPED_LINKS, GlossLinks, first_sense_links, load_links, with_negation
from sensewalk.walk.graph import Graph
from sensewalk.walk.rows import SciPyRows, link_matrix
from sensewalk.wordnet import Relation, WordNet, WordNetSource, open_wordnet
from sensewalk.wordnet.languages import LanguageSource, in_language

FIRST_SENSE = "first-sense"
Flow = Literal["direct", "inverse", "both"]
_LAYERS = ("walk", "formats", "lang", "wordnet", "text", "graphs")


@checked
class Network:
    """The graphs of a wordnet. Node i is synset i, and every synset is a node of every graph.

    `gloss_links` is a file or folder of links, or "first-sense". By default WordNet 3.0 has the disambiguated
    links that ship with sensewalk, and any other wordnet has first-sense ones. With `language`, `wordnet` has that
    language's words, and the graphs are those of `english`.
    """

    def __init__(
        self, wordnet: WordNetSource = None, gloss_links: FilePath | None = None, language: LanguageSource = None
    ) -> None:
        self.wordnet: WordNet = in_language(open_wordnet(wordnet), language)
        english = self.wordnet.english
        self.english: Network = self if english is self.wordnet else open_network(english, gloss_links)
        self._given = gloss_links if gloss_links in (None, FIRST_SENSE) else Path(gloss_links or "").absolute()
        if gloss_links is None:
            is_shipped = SHIPPED_LINKS.exists() and own_fingerprint(SHIPPED_LINKS) == self.wordnet.fingerprint
            self._files = [SHIPPED_LINKS] if is_shipped else []
        else:
            self._files = [] if gloss_links == FIRST_SENSE else link_files(gloss_links)
        self.digest = digest([english.digest.encode(), *(file.read_bytes() for file in self._files)])

    def __reduce__(self) -> tuple[Any, ...]:
        return open_network, (self.wordnet, self._given)

    def signature(self, **settings: object) -> str:
        """The line that names this network and these settings."""
        language = None if self.english is self else self.wordnet.digest[:12]
        return signature(wordnet=self.wordnet.title, graph=self.digest[:12], language=language, **settings)

    def cached(
        self, name: str, build: Callable[[], NamedArrays], notice: str, *layers: str, settings: object = None
    ) -> NamedArrays:
        """Arrays derived from this network by the code of `layers` and of those below."""
        return cached(name, [self.digest, settings], [*_LAYERS, *layers], build, notice)

    @cached_property
    def gloss_links(self) -> GlossLinks:
        """From each synset to the senses in its definition."""
        wordnet = self.wordnet.english

        def build() -> NamedArrays:
            if not self._files:
                return first_sense_links(wordnet)._asdict()
            links, marks_negation = load_links(wordnet, self._files)
            return (links if marks_negation else with_negation(wordnet, links))._asdict()

        return GlossLinks(**self.cached("gloss-links", build, "Linking the glosses"))

    @cached_property
    def relations(self) -> Graph:
        """Undirected: every pointer, with those between words lifted to their synsets."""
        return self._graph("relations", lambda: (self.wordnet.relation_sources, self.wordnet.relation_targets), "both")

    @cached_property
    def combined(self) -> Graph:
        """Undirected: the relations and the gloss links. UKB walks the same kind of graph."""

        def arcs() -> tuple[Integers, Integers]:
            sources = np.concatenate([self.wordnet.relation_sources, self.gloss_links.sources])
            return sources, np.concatenate([self.wordnet.relation_targets, self.gloss_links.targets])

        return self._graph("combined", arcs, "both")

    def glosses(self, flow: Flow = "direct") -> Graph:
        """Directed, as in Esuli and Sebastiani: from a synset to those in its gloss, or the reverse, or both."""
        return self._graph(f"gloss-{flow}", lambda: self.gloss_links[:2], flow)

    def _graph(self, name: str, arcs: Callable[[], tuple[Integers, Integers]], flow: Flow) -> Graph:
        def build() -> NamedArrays:
            sources, targets = arcs()
            matrix = link_matrix(sources, targets, np.ones(len(sources)), len(self.wordnet))
            return Graph.from_scipy(directed(matrix, flow) > 0).to_arrays()

        return Graph(self.cached(f"graph-{name}", build, f"Building the {name} graph"))


type NetworkSource = Network | WordNetSource


def relation_matrix(wordnet: WordNet, weights: Mapping[Relation, float], otherwise: float) -> SciPyRows:
    """The wordnet's pointers, each weighted by its kind."""
    by_link = np.array([weights.get(kind, otherwise) for kind in Relation])[wordnet.relation_kinds]
    return link_matrix(wordnet.relation_sources, wordnet.relation_targets, by_link, len(wordnet))


def directed(matrix: SciPyRows, flow: Flow) -> SciPyRows:
    return matrix if flow == "direct" else matrix.T.tocsr() if flow == "inverse" else (matrix + matrix.T).tocsr()


_shared = lru_cache(maxsize=4)(Network)


def open_network(
    source: NetworkSource = None, gloss_links: FilePath | None = None, language: LanguageSource = None
) -> Network:
    """A network from whatever a job's arguments `wordnet` and `language` hold."""
    if isinstance(source, Network):
        if (wordnet := in_language(source.wordnet, language)) is source.wordnet:
            return source
        gloss_links = source._given
    else:
        wordnet = in_language(open_wordnet(source), language)
    return _shared(wordnet) if gloss_links is None else Network(wordnet, gloss_links)
