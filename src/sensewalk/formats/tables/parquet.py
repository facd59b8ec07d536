"""Parquet files, read a group of rows at a time."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import pyarrow as pa
from pyarrow import parquet

from sensewalk.core.errors import FormatError
from sensewalk.formats.tables.records import cell_text
from sensewalk.formats.text import FilePath

_ROWS_AT_ONCE = 2048
_EMPTY_END = re.compile(r" 00:00:00(\.0+)?$|\.0+(?!\d)")


def parquet_rows(path: FilePath) -> Iterator[tuple[int, list[str]]]:
    """The header, numbered 0, then the rows."""
    try:
        with Path(path).open("rb") as file:  # Given a name, Arrow would also take it for an address.
            source = parquet.ParquetFile(file)
            yield 0, source.schema_arrow.names
            groups = source.iter_batches(_ROWS_AT_ONCE, use_threads=False)
            rows = (row for group in groups for row in zip(*map(_cells, group.columns), strict=True))
            yield from enumerate(map(list, rows), 1)
    except (pa.ArrowException, OSError, OverflowError, ValueError) as error:
        problem = getattr(error, "strerror", None) or str(error).splitlines()[0]
        raise FormatError(path, None, f"cannot be read as Parquet ({problem})") from None


def _cells(column: Any) -> Iterable[str]:
    """Times go through Arrow, as Python's hold no nanoseconds and no year past 9999."""
    if pa.types.is_timestamp(column.type) or pa.types.is_date(column.type):
        return (_EMPTY_END.sub("", time or "") for time in column.cast(pa.string()).to_pylist())
    return map(cell_text, column.to_pylist(maps_as_pydicts="lossy"))
