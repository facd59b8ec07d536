"""Cutting a stream of items into batches."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from sensewalk.errors import InputError

_Item = TypeVar("_Item")


def batches(items: Iterable[_Item], limit: int, size: Callable[[_Item], int] = lambda item: 1) -> Iterator[list[_Item]]:
    """Lists whose sizes add up to about `limit`."""
    if isinstance(items, str):
        raise InputError("Give a list of items here, not one string. For one item, call the object itself.")
    batch, total = [], 0
    for item in items:
        batch.append(item)
        total += size(item)
        if total >= limit:
            yield batch
            batch, total = [], 0
    if batch:
        yield batch
