"""A graph in UKB's terms: compiled from a relations file, or exported from a wordnet with its dictionary."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from sensewalk.core import Floats, FormatError, Integers, NamedArrays, cached, digest, signature
from sensewalk.formats.archive import load_archive, save_archive
from sensewalk.formats.text import FilePath, open_bytes, rereadable
from sensewalk.formats.ukb import Skip, read_relations
from sensewalk.walk.graph import Graph
from sensewalk.walk.rows import link_matrix

KIND, FORMAT = "compiled graph", 1
WORTH_CACHING, KEPT = 100_000, 4  # The arcs from which a graph and its dictionary are cached, and how many stay.


@dataclass(frozen=True)
class KnowledgeBase:
    """Nodes are in order of first appearance. There is one arc for each ordered pair, with the last weight read."""

    names: list[str]
    sources: Integers
    targets: Integers
    weights: Floats

    @classmethod
    def compile(
        cls, path: FilePath, labels: Collection[str] = (), undirected: bool = False, skip: Skip = None
    ) -> KnowledgeBase:
        numbers: dict[str, int] = {}
        arcs: dict[int, float] = {}
        for link in read_relations(path, skip):
            if link.source != link.target and (not labels or link.label in labels):
                source, target = (numbers.setdefault(name, len(numbers)) for name in (link.source, link.target))
                arcs[source << 32 | target] = link.weight
                if undirected or not link.directed:
                    arcs[target << 32 | source] = link.weight
        if not arcs:
            raise FormatError(path, None, "holds no relations" + " from the sources asked for" * bool(labels))
        pairs = np.fromiter(arcs, np.int64)
        return cls(list(numbers), pairs >> 32, pairs & 0xFFFFFFFF, np.fromiter(arcs.values(), np.float64))

    @classmethod
    def open(cls, path: FilePath) -> KnowledgeBase:
        """A compiled graph, or a relations file."""
        path = rereadable(path)
        with open_bytes(path) as file:
            start = file.read(256)
        if start.startswith(b"PK"):
            header, arrays = load_archive(path, KIND, FORMAT)
            return cls(header["names"], arrays["sources"], arrays["targets"], arrays["weights"])
        if b"\0\0" in start:
            problem = "is one of UKB's binary graphs. Give the relations file instead; `compile_kb -t` prints it"
            raise FormatError(path, None, problem)
        return cls.compile(path)

    def save(self, path: FilePath) -> None:
        sources, targets = self.sources.astype(np.int32), self.targets.astype(np.int32)
        arrays = {"sources": sources, "targets": targets, "weights": self.weights}
        save_archive(path, KIND, FORMAT, {"signature": signature(), "names": self.names}, arrays)

    @cached_property
    def numbers(self) -> dict[str, int]:
        return {name: number for number, name in enumerate(self.names)}

    @cached_property
    def digest(self) -> str:
        return digest(["\n".join(self.names).encode(), self.sources.tobytes(), self.targets.tobytes()])

    def graph(self, weighted: bool) -> Graph:
        def build() -> NamedArrays:
            weights = self.weights if weighted else np.ones(len(self.weights))
            return Graph.from_scipy(link_matrix(self.sources, self.targets, weights, len(self.names))).to_arrays()

        if len(self.sources) < WORTH_CACHING:
            return Graph(build())
        inputs = [self.digest, weighted and digest([self.weights.tobytes()])]
        return Graph(cached("ukb-graph", inputs, ["walk", "ukb"], build, "Preparing the graph", KEPT))
