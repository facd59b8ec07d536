"""A graph with named nodes, from UKB's relations file or from our compiled one."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from sensewalk.core.arrays import Floats, Integers
from sensewalk.core.errors import FormatError
from sensewalk.core.signature import signature
from sensewalk.formats.archive import load_archive, save_archive
from sensewalk.formats.text import FilePath, open_bytes, rereadable
from sensewalk.formats.ukb import Skip, read_relations
from sensewalk.graphs.network import link_matrix
from sensewalk.walk.graph import Graph

KIND, FORMAT = "compiled graph", 1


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
    ) -> "KnowledgeBase":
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
    def open(cls, path: FilePath) -> "KnowledgeBase":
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
        arrays = {
            "sources": self.sources.astype(np.int32),
            "targets": self.targets.astype(np.int32),
            "weights": self.weights,
        }
        save_archive(path, KIND, FORMAT, {"signature": signature(), "names": self.names}, arrays)

    @cached_property
    def numbers(self) -> dict[str, int]:
        return {name: number for number, name in enumerate(self.names)}

    def graph(self, weighted: bool) -> Graph:
        weights = self.weights if weighted else np.ones(len(self.weights))
        return Graph.from_scipy(link_matrix(self.sources, self.targets, weights, len(self.names)))
