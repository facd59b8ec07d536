"""Results as a pandas DataFrame."""

from collections.abc import Iterable
from dataclasses import asdict, is_dataclass
from typing import Any

from sensewalk.core import InputError


def to_pandas(results: Iterable[Any] | Any) -> Any:
    """A row for each record. Where an item gives several, the column `item` numbers the items from 0."""
    try:
        import pandas
    except ImportError:
        raise InputError("to_pandas needs pandas: pip install pandas") from None
    rows = []
    items = results if isinstance(results, Iterable) and not is_dataclass(results) else [results]
    for item, result in enumerate(items):
        records: Any = result if isinstance(result, tuple) else [result]
        if not all(is_dataclass(type(record)) for record in records):
            raise InputError(f"to_pandas takes a job's results, not {repr(result)[:60]}.")
        rows += [({"item": item} if records is result else {}) | asdict(record) for record in records]
    return pandas.DataFrame(rows)
