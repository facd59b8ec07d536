"""The compiled loops that make sparse rows and keep their largest entries.

The columns that a row touches are marked in a bitmap, which gives them back in order without a sort.
"""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from sensewalk.core import Floats, Integers, share
from sensewalk.core.compiler import inlined, kernel, read_only, subroutine
from sensewalk.walk.rows import Row, Rows, SparseRows
from sensewalk.walk.simd import lowest_bit

_MOST_ROWS_PER_CALL = 256  # After each call a thread may wait 5 ms for the GIL.
_CALLS = 8
type _Padded = tuple[Integers, Floats, Integers]  # Columns and values, with a line for each row; and their sizes.


class Scratch(NamedTuple):
    """One thread's working space. `marks`, `sums` and `masses` are all zeros between rows."""

    marks: Integers
    sums: Floats
    columns: Integers
    values: Floats
    spare: Floats
    masses: Floats
    touched: Integers
    queue: Integers

    @classmethod
    def of(cls, width: int) -> Scratch:
        sums, values, spare, masses = np.zeros((4, width + 1), np.float32)
        columns, queue = np.zeros(width + 1, np.uint32), np.zeros(1 << width.bit_length(), np.uint32)
        return cls(np.zeros(width // 64 + 1, np.uint64), sums, columns, values, spare, masses, columns.copy(), queue)


def make_rows(
    fill: Callable[..., None],
    given: SparseRows,
    room: Integers,
    width: int,
    threads: int | None,
    idle: list[Scratch] | None = None,
) -> tuple[Integers, Floats, Integers]:
    """The columns, values and sizes that `fill(given, top, scratch, out)` makes. Zeros pad each row to its `room`.

    Working spaces are taken from `idle` and put back there.
    """
    ends, top = np.cumsum(room), int(room.max(initial=0))
    starts, step = ends - room, min(len(given) // _CALLS + _CALLS, _MOST_ROWS_PER_CALL)
    columns, values = np.zeros(room.sum(), np.int32), np.zeros(room.sum(), np.float32)
    indptr, *entries = _for_kernel(given)
    ends[:] = starts  # The kernel moves each on past its row.

    spaces = [] if idle is None else idle

    def work(firsts: Iterator[int]) -> None:
        try:
            scratch = spaces.pop()
        except IndexError:
            scratch = Scratch.of(width)
        for first in firsts:
            fill((indptr[first : first + step + 1], *entries), top, scratch, (ends[first:], columns, values))
        spaces.append(scratch)

    share(work, range(0, len(given), step), threads)
    return columns, values, ends - starts


def weighted_sums(weights: SparseRows, rows: _Padded, top: int, threads: int | None, absent: Floats) -> list[Row]:
    """The `top` largest entries in each row of `weights @ rows`, in float32. Neither has a negative value.

    In a column that some of a sum's rows have, the other rows count as that column's value in `absent`.
    """
    room = np.minimum(weights.sums(rows[2][weights.indices]), min(top, len(absent))).astype(np.int64)
    fill = partial(
        _sum_rows, (read_only(rows[0]), read_only(rows[1]), read_only(rows[2])), read_only(absent, np.float32)
    )
    columns, values, sizes = make_rows(fill, weights, room, len(absent), threads)
    spans = zip((np.cumsum(room) - room).tolist(), sizes.tolist(), strict=True)
    return [(columns[start : start + size], values[start : start + size]) for start, size in spans]


def _for_kernel(rows: SparseRows) -> Rows:
    return read_only(rows.indptr, np.int64), read_only(rows.indices, np.int32), read_only(rows.data, np.float32)


@inlined
def mark(marks: Integers, column: Any, wanted: bool = True) -> None:
    marks[np.uint64(column) >> np.uint64(6)] |= np.uint64(wanted) << (np.uint64(column) & np.uint64(63))


@subroutine
def take_marked(marks: Integers, columns: Integers) -> Any:
    count = np.uint64(0)
    for at in range(len(marks)):
        word = marks[at]
        marks[at] = 0
        while word:
            columns[count] = np.uint64(64 * at) + lowest_bit(word)
            count += np.uint64(1)
            word &= word - np.uint64(1)
    return np.int64(count)


@subroutine
def _nth_largest(values: Floats, count: Any, rank: int, spare: Floats) -> tuple[float, int]:
    """Quickselect without branches. Also returns how many of the `rank` largest are equal to the last."""
    source = values
    while True:
        pivot = source[2654435761 % count]  # Scores rise and fall with the node's number; this place does not.
        above = equal = 0
        for at in range(count):
            above += source[at] > pivot
            equal += source[at] == pivot
        if above < rank <= above + equal:
            return pivot, rank - above
        sign = np.float32(1 if rank <= above else -1)
        rank -= 0 if rank <= above else above + equal
        kept = np.uint64(0)
        for at in range(count):
            value = spare[kept] = source[at]
            kept += np.uint64(sign * value > sign * pivot)
        source, count = spare, np.int64(kept)


@subroutine
def keep_largest(scratch: Scratch, count: Any, top: int, out: Rows, row: int) -> None:
    """Copy the `top` largest of the first `count` entries to a row, in their order. Ties go to the earlier column."""
    cut, ties = _nth_largest(scratch.values, count, top, scratch.spare) if count > top else (np.float32(0), 0)
    kept = np.uint64(0)
    for at in range(count):
        value = scratch.values[at]
        scratch.columns[kept], scratch.values[kept] = scratch.columns[at], value
        kept += np.uint64(value > cut)
        if value == cut and ties > 0 and value > 0:
            kept += np.uint64(1)
            ties -= 1
    start = np.uint64(out[0][row])
    out[0][row] = start + kept
    for at in range(kept):
        out[1][start + at], out[2][start + at] = scratch.columns[at], scratch.values[at]


@kernel
def _sum_rows(rows: _Padded, absent: Floats, weights: Rows, top: int, scratch: Scratch, out: Rows) -> None:
    (columns, values, sizes), marks, sums = rows, scratch.marks, scratch.sums
    for one in range(len(weights[0]) - 1):
        total = np.float32(0)
        for member in range(weights[0][one], weights[0][one + 1]):
            row, weight = np.uint32(weights[1][member]), weights[2][member]
            total += weight
            for at in range(np.uint64(sizes[row])):
                column = np.uint32(columns[row, at])
                sums[column] += weight * (values[row, at] - absent[column])
                mark(marks, column)
        count = take_marked(marks, scratch.columns)
        for at in range(count):
            column = scratch.columns[at]
            scratch.values[at], sums[column] = sums[column] + total * absent[column], 0
        keep_largest(scratch, count, top, out, one)
