"""Parquet files, read and written a group of rows at a time."""

import re
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import is_dataclass
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, Literal, get_args, get_origin

import numpy as np
import pyarrow as pa
from pyarrow import parquet

from sensewalk.core import Coded, Column, FormatError
from sensewalk.formats.tables.records import Block, Columns, Records, cell_text, columns_of, mended, plain
from sensewalk.formats.text import FilePath

_ROWS_AT_ONCE = 2048
_EMPTY_END = re.compile(r" 00:00:00(\.0+)?$|\.0+(?!\d)")
_TYPES = {str: pa.string(), int: pa.int64(), float: pa.float64(), bool: pa.bool_()}


def parquet_rows(path: FilePath) -> Records:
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


def write_parquet(columns: Columns, blocks: Iterable[Block], path: Path) -> None:
    schema = pa.schema((mended(name), _arrow_type(hint)) for name, hint in columns.items())
    # Dictionaries are slower here, and no smaller. Statistics of a list's items take time and serve no query.
    summarised = [one.name for one in schema if not pa.types.is_list(one.type)]
    settings = {"compression": "zstd", "use_dictionary": False, "write_statistics": summarised}
    background = ThreadPoolExecutor(1)  # Compressing needs no GIL, so the next group is made meanwhile.
    with path.open("wb") as file, parquet.ParquetWriter(file, schema, **settings) as writer, background:
        written = background.submit(lambda: None)
        for block in blocks:
            batch = pa.record_batch(list(map(_array, block, schema.types)), schema)
            written.result()
            written = background.submit(writer.write_batch, batch)
        written.result()


def _array(values: Column, kind: Any) -> Any:
    if isinstance(values, Coded):
        return _array(values.values, kind).take(pa.array(values.codes, mask=values.codes < 0))
    if arrays := pa.types.is_list(kind) and [value for value in values if isinstance(value, np.ndarray)]:
        starts = np.cumsum([0, *(0 if value is None else len(value) for value in values)], dtype=np.int32)
        items = pa.array(np.concatenate(arrays)).cast(kind.value_type)
        items = items.combine_chunks() if isinstance(items, pa.ChunkedArray) else items  # Arrow cuts it at 16 MB.
        return pa.ListArray.from_arrays(starts, items, kind, mask=pa.array([value is None for value in values]))
    if pa.types.is_list(kind) and pa.types.is_struct(kind.value_type):
        values = [records and list(map(plain, records)) for records in values]
    try:
        return pa.array(values, kind)
    except UnicodeEncodeError:
        return pa.array(mended(values), kind)


def _arrow_type(hint: Any) -> Any:
    if isinstance(hint, UnionType):
        return _arrow_type(next(one for one in get_args(hint) if one is not NoneType))
    if get_origin(hint) is tuple:
        return pa.list_(_arrow_type(get_args(hint)[0]))
    if isinstance(hint, type) and is_dataclass(hint):
        return pa.struct((name, _arrow_type(one)) for name, one in columns_of(hint).items())
    return _TYPES[str if get_origin(hint) is Literal else hint]
