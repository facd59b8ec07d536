"""UKB's dictionary over a graph's nodes, as arrays. Parsing it takes longer than hundreds of walks, so it is cached."""

import logging
from collections import defaultdict
from collections.abc import Iterator, Mapping

import numpy as np

from sensewalk.core import FormatError, NamedArrays, cached, digest
from sensewalk.formats import ukb
from sensewalk.formats.text import FilePath, open_bytes, read_lines, rereadable
from sensewalk.ukb.knowledge_base import KEPT, WORTH_CACHING, KnowledgeBase
from sensewalk.walk.rows import SparseRows
from sensewalk.wordnet.strings import Strings, pack_strings

_LAYERS = ("formats", "ukb")

log = logging.getLogger(__name__)


class Dictionary(Mapping[str, dict[int, float]]):
    """Each headword's nodes, with their weights: a count and `smoothing` or, without that, 1."""

    def __init__(self, path: FilePath, base: KnowledgeBase, smoothing: float | None, is_strict: bool) -> None:
        path = rereadable(path)
        with open_bytes(path) as file:
            content = file.read()

        def build() -> NamedArrays:
            return _compiled(path, base, smoothing, is_strict)

        # Other text than ASCII depends on the encoding that is asked for.
        text = content if content.isascii() else "\n".join(read_lines(path)).encode()
        inputs = [base.digest, digest([text]), smoothing, is_strict]
        is_large = len(base.sources) >= WORTH_CACHING
        arrays = cached("ukb-words", inputs, _LAYERS, build, "Reading the dictionary", KEPT) if is_large else build()
        for problem in Strings(arrays, "skipped").all:
            log.warning("Skipped: %s", problem)
        self._numbers = Strings(arrays, "words").numbers
        self._rows = SparseRows.of_sizes(arrays["sizes"], arrays["nodes"], arrays["weights"], len(base.names))

    def __getitem__(self, word: str) -> dict[int, float]:
        nodes, weights = self._rows[self._numbers[word]]
        return dict(zip(nodes.tolist(), weights.tolist(), strict=True))

    def __iter__(self) -> Iterator[str]:
        return iter(self._numbers)

    def __len__(self) -> int:
        return len(self._numbers)


def _compiled(path: FilePath, base: KnowledgeBase, smoothing: float | None, is_strict: bool) -> NamedArrays:
    entries: dict[str, dict[int, float]] = defaultdict(dict)
    skipped: list[FormatError] = []
    for line, headword, concepts in ukb.read_dictionary(path, None if is_strict else skipped.append):
        for name, count in concepts:
            weight = 1.0 if smoothing is None else count + smoothing
            if name not in base.numbers and is_strict:
                raise FormatError(path, line, f"the concept {name} is not in the graph")
            if name in base.numbers and weight > 0:
                entries[headword].setdefault(base.numbers[name], weight)
    if not entries:
        raise FormatError(path, None, "names no concept of the graph; are both for the same wordnet?")
    return {
        "sizes": np.array(list(map(len, entries.values()))),
        "nodes": np.array([node for own in entries.values() for node in own]),
        "weights": np.array([weight for own in entries.values() for weight in own.values()]),
        **pack_strings("words", entries),
        **pack_strings("skipped", map(str, skipped)),
    }
