"""Sharing work among threads."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import NamedTuple

from sensewalk.walk.inputs import checked_threads


class Threads(NamedTuple):
    """How many threads may work, or None for all cores.

    Kernels need no GIL, so the caller's thread is better spent on Python, if it has any: it calls `meanwhile` until
    that returns False, and only then joins in.
    """

    most: int | None
    meanwhile: Callable[[], bool] = lambda: False


def share(work: Callable[[Iterator[int]], None], tasks: Iterable[int], threads: Threads) -> None:
    """Call `work` once in each thread, so that it can reuse its buffers, with the tasks that fall to that thread."""
    waiting = deque(tasks)

    def taken() -> Iterator[int]:
        with suppress(IndexError):
            while True:
                yield waiting.popleft()

    def run(meanwhile: Callable[[], bool] | None = None) -> None:
        try:
            while meanwhile and waiting and meanwhile():
                pass
            work(taken())
        finally:
            waiting.clear()  # After an error or Ctrl-C the other threads stop at their next task.

    helpers = min(checked_threads(threads.most), len(waiting)) - 1
    with ThreadPoolExecutor(max(helpers, 1)) as pool:
        started = [pool.submit(run) for _ in range(helpers)]
        run(threads.meanwhile if started else None)
        for helper in started:
            helper.result()
