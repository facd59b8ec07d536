"""Streams of items: cutting them into batches, and sharing those among threads."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from itertools import chain

from sensewalk.core.checks import checked_threads
from sensewalk.core.errors import InputError


def checked_items[ItemT](items: Iterable[ItemT]) -> Iterator[ItemT]:
    if isinstance(items, str | bytes) or not isinstance(items, Iterable):
        given = "one string" if isinstance(items, str) else type(items).__name__
        raise InputError(f"Give a list of items here, not {given}. For one item, call the object itself.")
    return iter(items)


def batches[ItemT](
    items: Iterable[ItemT], limit: int, size: Callable[[ItemT], int] = lambda item: 1
) -> Iterator[list[ItemT]]:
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


def in_order[ItemT, DoneT](
    work: Callable[[list[ItemT]], DoneT], tasks: Iterator[list[ItemT]], threads: int, is_forked: bool = False
) -> Iterator[DoneT]:
    """As `map`, with up to `threads` batches under way, in threads or forked processes. A lone one needs neither."""
    first = [task for _, task in zip(range(min(threads, 2)), tasks, strict=False)]
    if len(first) < 2:
        yield from map(work, chain(first, tasks))
        return
    if is_forked:
        from sensewalk.core.forks import forked

        work(first[0][:1])  # What this loads, the processes share.
    pool, work = forked(work, threads) if is_forked else (ThreadPoolExecutor(threads), work)
    waiting: deque[Future[DoneT]] = deque()
    try:
        for task in chain(first, tasks):
            waiting.append(pool.submit(work, task))
            if len(waiting) > threads:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def share(work: Callable[[Iterator[int]], None], tasks: Iterable[int], threads: int | None) -> None:
    """Call `work` once in each thread, so that it can reuse its buffers, with the tasks that fall to that thread."""
    waiting = deque(tasks)

    def taken() -> Iterator[int]:
        with suppress(IndexError):
            while True:
                yield waiting.popleft()

    def run() -> None:
        try:
            work(taken())
        finally:
            waiting.clear()  # After an error or Ctrl-C the other threads stop at their next task.

    helpers = min(checked_threads(threads), len(waiting)) - 1
    with ThreadPoolExecutor(max(helpers, 1)) as pool:
        started = [pool.submit(run) for _ in range(helpers)]
        run()
        for helper in started:
            helper.result()
