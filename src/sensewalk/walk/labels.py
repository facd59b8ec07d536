"""Nodes by their labels: numbering them, and reading the seeds that name them."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from functools import cached_property
from itertools import chain, count
from typing import Any

import numpy as np

from sensewalk.core import InputError, Integers
from sensewalk.walk.inputs import checked_numbers
from sensewalk.walk.rows import SciPyRows, SparseRows

_GROUPS = (list, tuple, set, frozenset, Mapping)


def _listed(labels: Iterable[Any]) -> list[Any]:
    if isinstance(labels, str) or not isinstance(labels, Iterable):
        raise InputError(f"Give the edges' ends as lists of labels, not as {type(labels).__name__}.")
    return list(labels.tolist() if hasattr(labels, "tolist") else labels)


def labelled_matrix(
    nodes: Iterable[Any], sources: Iterable[Any], targets: Iterable[Any], weights: Any, directed: bool
) -> tuple[list[Any], SciPyRows]:
    """The labels, `nodes` first and the rest as they come; and the adjacency matrix."""
    from scipy.sparse import csr_array

    ends = _listed(sources), _listed(targets)
    weights = np.ones(len(ends[0])) if weights is None else checked_numbers(weights, "weights").astype(float)
    if len(ends[0]) != len(ends[1]) or weights.shape != (len(ends[0]),):
        raise InputError("sources, targets and weights need one value for each edge.")
    known = {label: at for at, label in enumerate(nodes)}
    numbers = defaultdict(count(len(known)).__next__, known)
    try:
        pairs = map(numbers.__getitem__, chain.from_iterable(zip(*ends, strict=True)))
        rows, columns = np.fromiter(pairs, np.int32, 2 * len(weights)).reshape(-1, 2).T
        is_missing = any(label is None or label != label for label in numbers)
    except TypeError as error:
        raise InputError(f"A node's label must be hashable, and not missing: {error}.") from None
    if is_missing or not numbers:
        raise InputError("An edge lacks an end: it is None or NaN." if numbers else "A graph needs at least one node.")
    if not directed:
        back = rows != columns
        rows, columns, weights = np.r_[rows, columns[back]], np.r_[columns, rows[back]], np.r_[weights, weights[back]]
    return list(numbers), csr_array((weights, (rows, columns)), (len(numbers), len(numbers)))


class Labels:
    """In a graph without any, a list of numbers is a vector, and only a number, a set or a mapping names nodes."""

    def __init__(self, labels: Sequence[Any] | None, size: int) -> None:
        self.all, self._are_given = range(size) if labels is None else labels, labels is not None
        if len(self.all) != size:
            raise InputError(f"The graph has {size} nodes, but {len(self.all)} labels.")

    @cached_property
    def _numbers(self) -> dict[Any, int]:
        return {label: at for at, label in enumerate(self.all)}

    def _number(self, label: Any) -> int | None:
        if not self._are_given:
            return int(label) if isinstance(label, int | np.integer) and 0 <= label < len(self.all) else None
        try:
            return self._numbers.get(label)
        except TypeError:
            return None

    def _known(self, label: Any) -> int:
        if (number := self._number(label)) is None:
            raise InputError(f"The graph has no node {label!r}.")
        return number

    def numbers(self, nodes: Any) -> Any:
        return list(map(self._known, _listed(nodes))) if self._are_given and nodes is not None else nodes

    def at(self, nodes: Integers | slice) -> Sequence[Any]:
        return self.all if isinstance(nodes, slice) else [self.all[node] for node in nodes.tolist()]

    def _is_group(self, value: Any) -> bool:
        """A tuple that is a node's label is no group."""
        return isinstance(value, _GROUPS) and self._number(value) is None

    def vectors(self, seeds: Any) -> tuple[Any, bool]:
        """The seeds as numbers, and whether labels gave one vector."""
        if isinstance(seeds, SparseRows) or getattr(seeds, "shape", None):
            if not self._are_given or isinstance(seeds, SparseRows) or seeds.dtype.kind not in "OUT":
                return seeds, False
            seeds = seeds.tolist()
        is_list = isinstance(seeds, list | tuple) and self._is_group(seeds)
        is_many = is_list and bool(seeds) and all(map(self._is_group, seeds))
        if not self._are_given and not isinstance(seeds[0] if is_many else seeds, int | np.integer | set | Mapping):
            return seeds, False
        queries = [self._weighted(one) for one in (seeds if is_many else [seeds])]
        nodes = np.array([self._known(label) for query in queries for label in query], np.int64)
        values = checked_numbers([value for query in queries for value in query.values()], "The seeds' weights")
        return SparseRows.of_sizes(list(map(len, queries)), nodes, values.astype(float), len(self.all)), not is_many

    def _weighted(self, query: Any) -> Mapping[Hashable, Any]:
        if isinstance(query, Mapping):
            return query
        return {self.all[self._known(label)]: 1 for label in (query if self._is_group(query) else [query])}
