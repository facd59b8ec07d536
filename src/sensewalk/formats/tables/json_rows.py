"""JSON Lines, and JSON arrays, as numbered rows of text cells."""

import json
import logging
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any

from sensewalk.core.errors import FormatError
from sensewalk.formats.tables.header import Wanted, column_key
from sensewalk.formats.tables.records import cell_text

_STRING = r'"(?:[^"\\\n]|\\.)*+"'
_OBJECT = rf"\{{\s*({_STRING}\s*:|\}}\s*([,\]{{]|$))"
# Prose such as '[1] Smith', '{sighs}' or '["Yes"] he said' does not match.
JSON_START = re.compile(rf'{_OBJECT}|\[\s*({_OBJECT}|\[?\s*{_STRING}\s*(,\s*(["\d]|null)|\]$)|\]$)')
_SURVEYED = 1000
_decode = json.JSONDecoder(strict=False, parse_float=str).decode

log = logging.getLogger(__name__)


def json_rows(path: object, lines: Iterable[str], is_array: bool, wanted: Wanted) -> Iterator[tuple[int, list[str]]]:
    """The header, numbered 0, then the rows. An array's items are numbered as if each were a line."""
    names = wanted.choices[0]
    objects = _items(path, lines, names[0]) if is_array else _lines(path, lines)
    head = list(islice(objects, _SURVEYED))
    header = list(dict.fromkeys(key for _, record in head for key in record)) or names
    yield 0, header
    known = set(header)
    for number, record in chain(head, objects):
        for late in () if known.issuperset(record) else record.keys() - known:
            if column_key(late) in map(column_key, wanted.extras):
                raise FormatError(path, number, f"has {late!r}, which the first lines lack; give it to every line")
            log.warning("%s, line %d: %r is left out, as the first lines lack it.", path, number, late)
            known.add(late)
        yield number, [cell if type(cell) is str else cell_text(cell) for cell in map(record.get, header)]


def _parsed(text: str) -> Any:
    try:
        return _decode(text)
    except (ValueError, RecursionError):
        return None


def _lines(path: object, lines: Iterable[str]) -> Iterator[tuple[int, dict[str, Any]]]:
    for number, line in enumerate(lines, 1):
        if isinstance(record := _parsed(line), dict):
            yield number, record
        elif line.strip():
            raise FormatError(path, number, 'is not one JSON object on one line, such as {"text": "..."}')


def _items(path: object, lines: Iterable[str], name: str) -> Iterator[tuple[int, dict[str, Any]]]:
    items = _parsed("\n".join(lines))
    if items is None or not all(isinstance(item, dict | str | None) for item in items):
        raise FormatError(path, None, f'is not one whole JSON array of objects, such as [{{"{name}": "..."}}]')
    return enumerate((item if isinstance(item, dict) else {name: item} for item in items), 1)
