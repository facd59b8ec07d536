"""Parquet files, written a group of rows at a time."""

from collections.abc import Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import is_dataclass
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, Literal, get_args, get_origin

import numpy as np
import pyarrow as pa
from pyarrow import parquet

from sensewalk.core.arrays import Coded, Column
from sensewalk.formats.tables.records import Block, columns_of, mended, plain

_TYPES = {str: pa.string(), int: pa.int64(), float: pa.float64(), bool: pa.bool_()}


def write_parquet(columns: Mapping[str, Any], blocks: Iterable[Block], path: Path) -> None:
    schema = pa.schema((mended(name), _arrow_type(hint)) for name, hint in columns.items())
    settings = {"compression": "zstd", "use_dictionary": False}  # Dictionaries are slower here, and no smaller.
    with (
        path.open("wb") as file,
        parquet.ParquetWriter(file, schema, **settings) as writer,
        ThreadPoolExecutor(1) as background,  # Compressing needs no GIL, so the next group is made meanwhile.
    ):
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
        return pa.ListArray.from_arrays(starts, items, kind, mask=pa.array([value is None for value in values]))
    if pa.types.is_list(kind) and pa.types.is_struct(kind.value_type):
        values = [records and list(map(plain, records)) for records in values]
    try:
        return pa.array(values, kind)
    except UnicodeEncodeError:
        return pa.array(mended(values), kind)


def _arrow_type(hint: Any) -> Any:
    if get_origin(hint) is Literal:
        return _TYPES[str]
    if isinstance(hint, UnionType):
        return _arrow_type(next(one for one in get_args(hint) if one is not NoneType))
    if get_origin(hint) is tuple:
        return pa.list_(_arrow_type(get_args(hint)[0]))
    if isinstance(hint, type) and is_dataclass(hint):
        return pa.struct((name, _arrow_type(one)) for name, one in columns_of(hint).items())
    return _TYPES[hint]
