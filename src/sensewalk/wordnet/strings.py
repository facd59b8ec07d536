"""Many one-line strings in two arrays, so that they can be memory-mapped."""

from collections.abc import Iterable
from functools import cached_property

import numpy as np

from sensewalk.arrays import Array, Integers, NamedArrays


def pack_strings(name: str, strings: Iterable[str]) -> NamedArrays:
    content = np.frombuffer("".join(f"{string}\n" for string in strings).encode(), np.uint8)
    starts = np.concatenate([[0], np.flatnonzero(content == ord("\n")) + 1])
    return {name: content, f"{name}_starts": starts.astype(np.int32)}


class Strings:
    """What `pack_strings` stored. One string is decoded on demand; `all` decodes the lot once."""

    def __init__(self, arrays: NamedArrays, name: str) -> None:
        self._content = arrays[name].data
        self._starts = arrays[f"{name}_starts"].data

    def __len__(self) -> int:
        return len(self._starts) - 1

    def __getitem__(self, index: int) -> str:
        return str(self._content[self._starts[index] : self._starts[index + 1] - 1], "utf-8")

    @cached_property
    def all(self) -> list[str]:
        return str(self._content, "utf-8").split("\n")[:-1]

    def take(self, indices: Integers) -> list[str]:
        strings: list[str] = self._objects.take(indices).tolist()
        return strings

    @cached_property
    def _objects(self) -> Array:
        return np.array(self.all, object)
