"""Streams of items: checking them, cutting them into batches, and reading them ahead."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypeVar

from sensewalk.core.errors import InputError

_Item = TypeVar("_Item")


def checked_items(items: Iterable[_Item]) -> Iterator[_Item]:
    if isinstance(items, str):
        raise InputError("Give a list of items here, not one string. For one item, call the object itself.")
    return iter(items)


def batches(items: Iterable[_Item], limit: int, size: Callable[[_Item], int] = lambda item: 1) -> Iterator[list[_Item]]:
    """Lists whose sizes add up to about `limit`."""
    batch, total = [], 0
    for item in checked_items(items):
        batch.append(item)
        total += size(item)
        if total >= limit:
            yield batch
            batch, total = [], 0
    if batch:
        yield batch


def pair_size(pair: Sequence[str]) -> int:
    """About how many characters a pair has, once it is known to be one."""
    if isinstance(pair, str) or len(pair) != 2 or not all(isinstance(text, str) for text in pair):
        raise InputError(f"Each item must be a pair of strings, not {str(pair)[:60]}.")
    return len(pair[0]) + len(pair[1]) + 50


class Ahead(Iterator[_Item]):
    """The same items, but `advance` makes the next one early, while its caller would otherwise wait."""

    def __init__(self, items: Iterable[_Item], limit: int, size: Callable[[_Item], int]) -> None:
        self._items, self._room, self._size = iter(items), limit, size
        self._ready: deque[_Item] = deque()
        self._ending: Exception | None = None

    def __next__(self) -> _Item:
        if self._ready:
            self._room += self._size(self._ready[0])
            return self._ready.popleft()
        if self._ending:
            raise self._ending
        return next(self._items)

    def advance(self) -> bool:
        """False once items of about `limit` in size are ready. An error waits for its turn."""
        if self._room <= 0 or self._ending:
            return False
        try:
            self._ready.append(next(self._items))
        except Exception as ending:
            self._ending = ending
            return False
        self._room -= self._size(self._ready[-1])
        return True
