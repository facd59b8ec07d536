"""Joining columns of repeated cells into lines, with no Python object for each cell. Other threads work meanwhile."""

from collections.abc import Sequence

import numpy as np

from sensewalk.core import Coded, Column, Integers
from sensewalk.core.compiler import kernel


def joined_lines(columns: Sequence[Column], delimiter: str) -> memoryview:
    """In UTF-8. Each cell is a string."""
    pools, lengths, codes, count = [], [], np.empty((len(columns), len(columns[0])), np.uint32), 0
    for at, column in enumerate(columns):
        coded = column if isinstance(column, Coded) else Coded(column, np.arange(len(column)))
        pools.append("".join(coded.values).encode(errors="replace"))
        lengths.append(np.fromiter(map(len, coded.values), np.intp, len(coded.values)))
        np.add(coded.codes, count, out=codes[at], casting="unsafe")
        count += len(coded.values)
    pool, ends = np.frombuffer(b"".join(pools), np.uint8), np.cumsum(np.concatenate(lengths))
    ends = np.append(np.flatnonzero(pool & 0xC0 != 0x80), len(pool))[ends]  # From characters to UTF-8's bytes.
    starts = np.append(0, ends)
    lines = np.empty(_size(starts, codes), np.uint8)
    _join(pool, starts, codes, ord(delimiter), lines)
    return lines.data


@kernel
def _size(starts: Integers, codes: Integers) -> int:
    size: int = codes.size
    for column in codes:
        for code in column:
            size += starts[code + np.uint32(1)] - starts[code]
    return size


@kernel
def _join(pool: Integers, starts: Integers, codes: Integers, delimiter: int, lines: Integers) -> None:
    end = np.uint64(0)
    for row in range(codes.shape[1]):
        for column in range(len(codes)):
            for at in range(
                np.uint64(starts[codes[column, row]]), np.uint64(starts[codes[column, row] + np.uint32(1)])
            ):
                lines[end] = pool[at]
                end += np.uint64(1)
            lines[end] = delimiter if column < len(codes) - 1 else 10
            end += np.uint64(1)
