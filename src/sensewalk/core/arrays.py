"""Names for the array types that pass between layers, and the steps that take the place of loops over them."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, count
from typing import Any, NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

# The names are for readers: NumPy's own inference widens and loses element types too often to hold code to them.
type Array = NDArray[Any]
type Floats = NDArray[Any]
type Integers = NDArray[Any]
type NamedArrays = dict[str, Array]


def ranges(starts: Integers, lengths: Integers) -> Integers:
    """`range(start, start + length)` for each pair, end to end."""
    ends = np.cumsum(lengths)
    return cast(Integers, np.arange(ends[-1] if len(ends) else 0) + np.repeat(starts - (ends - lengths), lengths))


def numbered[ItemT: Hashable](items: Iterable[ItemT]) -> tuple[list[ItemT], Integers]:
    """The distinct items, in order of first appearance, and where each item is among them."""
    numbers: dict[ItemT, int] = defaultdict(count().__next__)
    places = np.fromiter(map(numbers.__getitem__, items), np.intp)
    return list(numbers), places


@dataclass(frozen=True)
class Coded:
    """A column in which values repeat: `values[code]` for each of `codes`, or None for -1."""

    values: Sequence[Any]
    codes: Integers

    @classmethod
    def of(cls, numbers: Integers, find: Callable[[Integers], Iterable[Any]] = np.ndarray.tolist) -> Coded:
        """`find` gives the values of the distinct numbers, which it gets in order."""
        distinct, codes = np.unique(numbers, return_inverse=True)
        return cls(list(find(distinct)), codes)

    def __len__(self) -> int:
        return len(self.codes)

    def __iter__(self) -> Iterator[Any]:
        return iter(cast(list[Any], np.fromiter(chain(self.values, [None]), object)[self.codes].tolist()))

    def scattered(self, places: Integers, size: int) -> Coded:
        """A longer column, with None at all but these places."""
        codes = np.full(size, -1)
        codes[places] = self.codes
        return Coded(self.values, codes)


type Column = Sequence[Any] | Coded


def shifted(values: Array, steps: int, fill: Any = 0) -> Array:
    """At each place, the value `steps` places on or, if that is negative, back."""
    moved = np.full_like(values, fill)
    if steps > 0:
        moved[:-steps] = values[steps:]
    else:
        moved[-steps:] = values[:steps]
    return moved


def latest(marked: Array) -> Integers:
    """The last marked place up to each place, or 0."""
    return np.maximum.accumulate(np.arange(len(marked)) * marked)


def earliest(marked: Array) -> Integers:
    """The first marked place from each place on, or the last place."""
    return len(marked) - 1 - latest(marked[::-1])[::-1]


def count_since(counted: Array, restarts: Array) -> Integers:
    """How many places are counted from the last restart up to each place, both included."""
    totals = np.cumsum(counted)
    return cast(Integers, totals - (totals - counted)[latest(restarts)])


class Ragged(NamedTuple):
    """Groups of rows of whole numbers, end to end."""

    rows: Integers
    starts: Integers
    sizes: Integers

    @classmethod
    def of(cls, groups: Sequence[Sequence[int]], width: int) -> Ragged:
        """From each group's rows, end to end."""
        sizes = np.fromiter(map(len, groups), np.intp, len(groups)) // width
        rows = np.fromiter(chain.from_iterable(groups), np.int64).reshape(-1, width)
        return cls(rows, np.cumsum(sizes) - sizes, sizes)

    def updated(self, groups: Integers, given: Ragged) -> Ragged:
        """A copy in which these groups, in order, are `given`. One that was never given starts at -1."""
        room = max(groups[-1] + 1 - len(self.sizes), 0)
        starts, sizes = np.append(self.starts, np.full(room, -1)), np.append(self.sizes, np.zeros(room, np.intp))
        starts[groups], sizes[groups] = len(self.rows) + given.starts, given.sizes
        return Ragged(np.concatenate([self.rows, given.rows]), starts, sizes)

    def take(self, groups: Integers) -> Ragged:
        sizes = self.sizes[groups]
        return Ragged(self.rows.take(self.spread(groups)[0], axis=0), np.cumsum(sizes) - sizes, sizes)

    def spread(self, groups: Integers) -> tuple[Integers, Integers]:
        """The numbers of all these groups' rows and, for each, its group's place in `groups`."""
        sizes = self.sizes[groups]
        owners = np.repeat(np.arange(len(groups)), sizes)
        return np.arange(len(owners)) + (self.starts[groups] - np.cumsum(sizes) + sizes)[owners], owners
