"""Many one-line strings in two arrays, so that they can be memory-mapped."""

from bisect import bisect_left
from collections.abc import Iterable
from functools import cached_property

import numpy as np

from sensewalk.core import Array, Integers, NamedArrays

_FEW_SEARCHES = 2000  # Together they take a third as long as indexing all of WordNet's lemmas.


def pack_strings(name: str, strings: Iterable[str]) -> NamedArrays:
    content = np.frombuffer("".join(f"{string}\n" for string in strings).encode(), np.uint8)
    starts = np.concatenate([[0], np.flatnonzero(content == ord("\n")) + 1])
    return {name: content, f"{name}_starts": starts.astype(np.int32)}


class Strings:
    """What `pack_strings` stored. One string is decoded on demand; `all` decodes the lot once."""

    def __init__(self, arrays: NamedArrays, name: str) -> None:
        self._content = arrays[name].data
        self._starts, self._taken = arrays[f"{name}_starts"].data, 0

    def __len__(self) -> int:
        return len(self._starts) - 1

    def __getitem__(self, index: int) -> str:
        return str(self._content[self._starts[index] : self._starts[index + 1] - 1], "utf-8")

    @cached_property
    def all(self) -> list[str]:
        return str(self._content, "utf-8").split("\n")[:-1]

    @cached_property
    def numbers(self) -> dict[str, int]:
        return dict(zip(self.all, range(len(self)), strict=True))

    def take(self, indices: Integers) -> Array:
        """An array of these strings."""
        self._taken += len(indices)
        if self._taken < len(self) // 4 and "all" not in vars(self):  # After that many, decoding all is quicker.
            return np.array(list(map(self.__getitem__, indices.tolist())), object)
        return self._objects.take(indices)

    @cached_property
    def encoded(self) -> Array:
        return np.array(bytes(self._content).split(b"\n")[:-1])

    @cached_property
    def _objects(self) -> Array:
        return np.array(self.all, object)


class SortedStrings(Strings):
    """A short command searches them where they lie, and a long one decodes them all."""

    _searches = 0

    def starting_with(self, prefix: str) -> range:
        return range(bisect_left(self, prefix), bisect_left(self, prefix + "\U0010ffff"))

    def number(self, string: str) -> int | None:
        if self._searches > _FEW_SEARCHES:
            return self.numbers.get(string)
        self._searches += 1
        at = bisect_left(self, string)
        return at if at < len(self) and self[at] == string else None
