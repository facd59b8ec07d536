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
    if pa.types.is_temporal(column.type) and not pa.types.is_duration(column.type):
        try:
            times = column.cast(pa.string())
        except pa.ArrowInvalid:  # A time zone that this machine does not know.
            return (time and f"{time}Z" for time in _cells(column.cast(pa.timestamp(column.type.unit))))
        return (_EMPTY_END.sub("", time or "") for time in times.to_pylist())
    is_plain = not re.search(r"(time|date|duration)\w*\[|map<|extension<", str(column.type))
    return map(cell_text, column.to_pylist() if is_plain else map(_value, column))


def _value(scalar: Any) -> Any:
    if not scalar.is_valid:
        return None
    if isinstance(scalar, pa.DurationScalar):
        return f"{scalar.value} ns" if scalar.type.unit == "ns" else scalar.as_py()
    if pa.types.is_temporal(scalar.type):
        return "".join(_cells(pa.repeat(scalar, 1)))
    if isinstance(scalar, pa.MapScalar):
        return {cell_text(_value(pair[0])): _value(pair[1]) for pair in scalar.values}
    if isinstance(scalar, pa.StructScalar):
        return {name: _value(field) for name, field in scalar.items()}
    if isinstance(scalar, pa.DictionaryScalar | pa.ExtensionScalar):
        return _value(scalar.value)
    return list(map(_value, scalar.values)) if isinstance(scalar, pa.ListScalar) else scalar.as_py()
