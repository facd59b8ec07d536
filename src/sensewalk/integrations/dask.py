"""Running any job's `pipe` on a Dask cluster."""

import logging
import pickle
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import CancelledError
from contextlib import ExitStack
from functools import lru_cache
from typing import Any

from sensewalk.core import InputError, SensewalkError, batches, checked, needs_extra

ROWS_PER_TASK = 500
_TASKS_PER_THREAD = 3
_CONNECT_SECONDS = 15


@lru_cache(maxsize=1)
def _job(pickled: bytes) -> Any:
    """A worker opens the wordnet once, and keeps the walks that it has made."""
    return pickle.loads(pickled)


def _run(job: bytes, items: bytes, as_columns: bool) -> bytes:
    """Items and results travel as blobs, so that Dask does not search their texts for keys of its own."""
    pipe = _job(job).pipe_columns if as_columns else _job(job).pipe
    return pickle.dumps(list(pipe(pickle.loads(items))))


@checked
def pipe_on_cluster(
    job: Any, items: Iterable[Any], scheduler: Any = "local", as_columns: bool = False
) -> Iterator[Any]:
    """What `job.pipe(items)` gives, in order. `scheduler` is an address, a Client, or "local" for a process a core.

    Only a few tasks are out at a time, so memory stays bounded. Dask runs a lost worker's tasks again.
    With `as_columns` it is what `job.pipe_columns` gives.
    """
    if not hasattr(job, "pipe") or not (isinstance(scheduler, str) or hasattr(scheduler, "submit")):
        raise InputError("pipe_on_cluster takes a job, such as Sentiment(), its items, and an address or a Client.")
    try:
        from distributed import Client, KilledWorker
    except ImportError:
        raise InputError(f"--scheduler {needs_extra('dask')}") from None
    pickled, client = pickle.dumps(job), scheduler
    with ExitStack() as stack:
        try:
            if scheduler == "local":
                settings = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "silence_logs": logging.ERROR}
                client = stack.enter_context(Client(threads_per_worker=1, set_as_default=False, **settings))
            elif isinstance(scheduler, str):
                client = stack.enter_context(Client(scheduler, timeout=_CONNECT_SECONDS, set_as_default=False))
        except (OSError, ValueError) as error:
            raise InputError(f"Cannot reach a Dask scheduler at {scheduler} ({error}).") from None
        waiting: deque[Any] = deque()
        try:
            for batch in batches(items, ROWS_PER_TASK):
                waiting.append(client.submit(_run, pickled, pickle.dumps(batch), as_columns, pure=False))
                while len(waiting) > _TASKS_PER_THREAD * max(sum(client.nthreads().values()), 1):
                    yield from pickle.loads(waiting.popleft().result())
            while waiting:
                yield from pickle.loads(waiting.popleft().result())
        except (KilledWorker, CancelledError) as error:
            advice = "Check its workers' memory and logs."
            raise SensewalkError(f"The cluster lost a task for good ({error}). {advice}") from None
