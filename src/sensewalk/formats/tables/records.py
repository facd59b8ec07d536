"""Between records, rows and cells."""

import json
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import fields, is_dataclass
from datetime import datetime, time
from operator import attrgetter
from typing import Any, get_type_hints

from sensewalk.core import Column

type Columns = Mapping[str, Any]  # Names and their Python types.
type Rows = Iterable[Sequence[Any]]
type Records = Iterator[tuple[int, list[str]]]  # Numbered from 1; 0 is a header that is not part of the data.
type Block = Sequence[Column]  # A long tuple in it may be a NumPy array instead, of floats or of ids as bytes.


def columns_of(record_type: type) -> Columns:
    hints = get_type_hints(record_type)
    return {field.name: hints[field.name] for field in fields(record_type)}


def values_of(columns: Columns) -> Callable[[Any], Sequence[Any]]:
    """A function from a record to its row."""
    getter = attrgetter(*columns)
    return getter if len(columns) > 1 else lambda record: (getter(record),)


def with_text_columns(columns: Columns, names: Iterable[str], prefix: str = "input") -> Columns:
    """A name that is taken already gets the prefix before it."""
    extended, taken = dict(columns), Counter(map(str.casefold, columns))
    for given in names:
        name, count = given, taken[given.casefold()]
        while name.casefold() in taken:  # Only the first few repeats pile the prefix up.
            name = f"{prefix}_{name}" if count < 3 else f"{prefix}_{name}_{count}"
        extended[name] = str
        taken.update({name.casefold(), given.casefold()})
    return extended


def plain(record: Any) -> dict[str, Any]:
    return {name: getattr(record, name) for name in record.__dataclass_fields__}


def mended(value: Any) -> Any:
    """With "?" for each half character, as in a tweet that was cut inside an emoji. No encoding can hold one."""
    if isinstance(value, str):
        return value.encode(errors="replace").decode()
    if isinstance(value, dict):
        return dict(mended(list(value.items())))
    if isinstance(value, list | tuple):
        return list(map(mended, value))
    return mended(plain(value)) if is_dataclass(value) else value


def cell_text(value: Any) -> str:
    if value is None or isinstance(value, str):
        return value or ""
    if isinstance(value, bytes):  # Some programs write texts to Parquet without saying that they are.
        return value.decode(errors="replace")
    if isinstance(value, bool | list | dict):
        return json.dumps(value, ensure_ascii=False, default=str)
    if isinstance(value, float):  # A spreadsheet holds the id 7 as 7.0, and pandas writes a missing text as NaN.
        return "" if value != value else str(int(value) if value.is_integer() else value)
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    return str(value)
