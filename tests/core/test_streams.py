import threading
from itertools import count, islice

import pytest

from sensewalk.core.streams import in_order


def test_tasks_run_together_and_come_back_in_order():
    both = threading.Barrier(2, timeout=20)
    assert list(in_order(lambda task: (both.wait(), task)[1], iter(range(6)), 2)) == list(range(6))


@pytest.mark.parametrize("threads", [1, 3])
def test_only_a_few_tasks_are_taken_ahead(threads):
    tasks = count()
    assert list(islice(in_order(str, tasks, threads), 2)) == ["0", "1"]
    assert next(tasks) <= 2 + threads


def test_an_error_waits_for_its_turn():
    results = in_order(lambda task: 1 / task, iter([2, 1, 0, 4]), 2)
    assert [next(results), next(results)] == [0.5, 1]
    with pytest.raises(ZeroDivisionError):
        next(results)
