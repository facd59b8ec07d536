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
    items: Iterable[Any] = [results] if is_dataclass(results) else results
    for item, result in enumerate(items):
        rows += (
            [{"item": item, **asdict(record)} for record in result] if isinstance(result, tuple) else [asdict(result)]
        )
    return pandas.DataFrame(rows)
