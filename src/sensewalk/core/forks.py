"""Processes in place of threads, for work that mostly holds the GIL.

Only the program does this, and only on Linux. A library cannot know whether its caller's threads allow a fork.
"""

import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import Executor, ProcessPoolExecutor
from multiprocessing import get_context, parent_process
from typing import Any

_inherited: list[Callable[[Any], Any]] = []


def forked(work: Callable[[Any], Any], processes: int) -> tuple[Executor, Callable[[Any], Any]]:
    """A pool, and what to submit to it for `work`. A fork inherits the job, which so need not be pickled."""
    return ProcessPoolExecutor(processes, get_context("fork"), _begin, (work,)), _work


def _begin(work: Callable[[Any], Any]) -> None:
    _inherited.append(work)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := parent_process():
        parent.join()
        os._exit(1)


def _work(task: Any) -> Any:
    return _inherited[0](task)
