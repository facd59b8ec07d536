"""Sharing work among threads."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from sensewalk.core.checks import checked_threads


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
