"""Running a job over a table: from its rows to blocks of output columns."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice, tee
from typing import Any

import numpy as np

from sensewalk.core import Coded, Results
from sensewalk.formats.tables.reader import Table
from sensewalk.formats.tables.records import Block


def result_blocks(
    table: Table, pipe: Callable[[Iterable[Any]], Iterable[Results]], fields: Iterable[str], kept: Sequence[int]
) -> Iterator[Block]:
    """Each block has the rows' ids, these fields of the results, and the input's columns `kept`."""
    rows, inputs = tee(table.rows)
    for columns, counts in pipe(row.values if len(row.values) > 1 else row.values[0] for row in inputs):
        own = list(islice(rows, len(next(iter(columns.values())) if counts is None else counts)))
        given: list[Any] = [[row.id for row in own], *([row.cells[place] for row in own] for place in kept)]
        if counts is not None:
            given = [Coded(column, np.arange(len(own)).repeat(counts)) for column in given]
        yield [given[0], *(columns[name] for name in fields), *given[1:]]
