"""What the jobs share: a stream of items is cut into batches, and each whole batch goes to a thread."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import fields
from itertools import accumulate, chain, pairwise
from operator import attrgetter
from typing import Any, ClassVar, NamedTuple, cast

from sensewalk.core.arrays import Column
from sensewalk.core.checks import checked_threads
from sensewalk.core.streams import batches, checked_items, in_order

_MOST_BATCHES = 4  # At once. Part of each needs the GIL, so more would only take memory. Walks use every thread.


class Results(NamedTuple):
    """A batch's results, by field. `counts` has each item's number of rows, unless that is always 1."""

    columns: dict[str, Column]
    counts: Sequence[int] | None = None


def grouped[DoneT](rows: Iterable[DoneT], counts: Sequence[int]) -> list[tuple[DoneT, ...]]:
    whole = tuple(rows)
    return [whole[start:stop] for start, stop in pairwise(accumulate(counts, initial=0))]


class Job[ItemT, ResultT]:
    """A job gives `_columns` or `_records`, whichever it works in. An item's result must not depend on its batch."""

    record: ClassVar[Any]  # The dataclass of a result, or of each of its rows.
    may_fork = False  # The program sets it.
    signature: str
    _holds_gil = False  # For most of its time, and without torch, which does not survive a fork.
    _threads: int | None = None
    _batch_size: int
    _size: ClassVar[Callable[[Any], int]]  # What an item counts for in a batch. It refuses one of the wrong type.

    def pipe(self, items: Iterable[ItemT]) -> Iterator[ResultT]:
        """Each item's result, lazily and in order. This is much faster than a call for each."""
        return chain.from_iterable(self._in_batches(self._records, items))

    def pipe_columns(self, items: Iterable[ItemT]) -> Iterator[Results]:
        """As `pipe`, but a batch at a time and without an object for each result. The commands use this."""
        return self._in_batches(self._columns, items)

    def check_ids(self, *texts: str) -> None:
        """Refuse a text that is just an id, but none of this wordnet's. In a stream, such a text gets a status."""
        if reader := getattr(self, "reader", None):
            reader.check_ids(*texts)

    def _in_batches[DoneT](self, work: Callable[[list[ItemT]], DoneT], items: Iterable[ItemT]) -> Iterator[DoneT]:
        threads = min(checked_threads(self._threads), _MOST_BATCHES)
        tasks = batches(checked_items(items), self._batch_size, type(self)._size)
        return in_order(work, tasks, threads, self.may_fork and self._holds_gil)

    def _one(self, item: ItemT) -> ResultT:
        type(self)._size(item)
        self.check_ids(*(item if isinstance(item, tuple) else (item,)))
        return self._records([item])[0]

    def _records(self, batch: list[ItemT]) -> list[ResultT]:
        return self._as_records(self._columns(batch))

    def _as_records(self, results: Results) -> list[ResultT]:
        columns, counts = results
        rows = map(self.record, *(columns[field.name] for field in fields(self.record)))
        return cast(list[ResultT], list(rows) if counts is None else grouped(rows, counts))

    def _columns(self, batch: list[ItemT]) -> Results:
        return self._as_columns(self._records(batch))

    def _as_columns(self, records: list[Any]) -> Results:
        counts = list(map(len, records)) if isinstance(records[0], tuple) else None
        rows = records if counts is None else list(chain.from_iterable(records))
        return Results({one.name: list(map(attrgetter(one.name), rows)) for one in fields(self.record)}, counts)
