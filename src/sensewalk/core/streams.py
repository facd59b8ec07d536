"""Streams of items: cutting them into batches, and working on those in threads."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from typing import TypeVar

from sensewalk.core.errors import InputError

_Item = TypeVar("_Item")
_Done = TypeVar("_Done")


def checked_items(items: Iterable[_Item]) -> Iterator[_Item]:
    if isinstance(items, str | bytes) or not isinstance(items, Iterable):
        given = "one string" if isinstance(items, str) else type(items).__name__
        raise InputError(f"Give a list of items here, not {given}. For one item, call the object itself.")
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


def in_order(work: Callable[[_Item], _Done], tasks: Iterator[_Item], threads: int) -> Iterator[_Done]:
    """As `map`, with up to `threads` tasks under way. A lone task needs no thread."""
    first = [task for _, task in zip(range(min(threads, 2)), tasks, strict=False)]
    if len(first) < 2:
        yield from map(work, chain(first, tasks))
        return
    from concurrent.futures import Future, ThreadPoolExecutor

    pool = ThreadPoolExecutor(threads)
    waiting: deque[Future[_Done]] = deque()
    try:
        for task in chain(first, tasks):
            waiting.append(pool.submit(work, task))
            if len(waiting) > threads:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
