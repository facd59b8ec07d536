"""The one table reader: any kind of table, or plain lines, as rows with the columns that a job needs."""

import logging
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from math import isfinite
from pathlib import Path
from typing import NamedTuple

from sensewalk.core.errors import FormatError, InputError
from sensewalk.formats.tables import grids, kinds
from sensewalk.formats.tables.delimited import DELIMITERS, split_line, split_records
from sensewalk.formats.tables.header import SEARCH_ROWS, Wanted, column_key, filled, headerless_delimiter
from sensewalk.formats.text import STANDARD_INPUT, FilePath, ending, read_lines

_JSON_LINES_SURVEYED = 1000
_Records = Iterator[tuple[int, list[str]]]  # Numbered from 1; 0 is a header that is not part of the data.

log = logging.getLogger(__name__)


class Row(NamedTuple):
    """`values` are the needed columns' cells, then the optional ones' (empty if absent), all as typed."""

    id: str
    line: int
    values: tuple[str, ...]
    cells: Sequence[str] = ()
    is_numbered: bool = False  # The id is the row's number, as the input gave none.


@dataclass(frozen=True)
class Table:
    """`rows` can be read once. `others` are the places in `header` of the columns other than the id."""

    header: Sequence[str]
    others: Sequence[int]
    rows: Iterator[Row]
    chosen: str | None = None  # The header's name for the first needed column.


def read_table(
    path: FilePath,
    needed: Sequence[str],
    optional: Sequence[str] = (),
    *,
    columns: Sequence[str] = (),
    sheet: str | None = None,
    aliases: Sequence[str] = (),
    bare_list: bool = False,
) -> Table:
    """Open a table whose header has the `needed` names, or a text file with those fields, tab-separated.

    `columns` renames the needed fields, then the id; numbers there mean a file with no header. `aliases` are
    other names for the one needed column. A `bare_list` may lack a header, and is then read by position.
    """
    if columns and len(columns) - len(needed) not in (0, 1):
        raise InputError(f"--columns takes names for {', '.join(needed)} and, if you like, one more for the id.")
    id_name = columns[-1] if len(columns) > len(needed) else "id"
    choices = [list(columns)] if columns else [list(needed), *([name] for name in aliases)]
    wanted = Wanted(choices, [*optional, id_name], bare_list and not columns)
    path = path if path == STANDARD_INPUT else Path(path).expanduser()
    records = _records(path, sheet, wanted, is_named=bool(columns))
    head = list(islice(records, SEARCH_ROWS))
    rows = [cells for _, cells in head]
    at = wanted.header_row(rows[:1] if head and head[0][0] == 0 else rows)
    if at is None:
        names, header = choices[0], _missing_header(path, head, wanted, optional)
    else:
        names, header = wanted.choice_in(rows[at]) or [], [name.strip() for name in rows[at]]
        while not header[-1] and not any(filled(cells[len(header) - 1 :]) for cells in rows[at:]):
            header.pop()
        if titles := sum(bool(filled(cells)) for cells in rows[:at]):
            log.warning("%s: took line %d as the header, and the %d above it as a title.", path, head[at][0], titles)
        del head[: at + 1]
    places = [_place(path, header, name) for name in (*names[: len(needed)], *optional, id_name)]
    others = [place for place in range(len(header)) if place != places[-1]]
    body = _rows(path, chain(head, records), len(header), places, ragged=at is None)
    return Table(header, others, body, None if at is None else names[0])


def _missing_header(
    path: FilePath, head: list[tuple[int, list[str]]], wanted: Wanted, optional: Sequence[str]
) -> list[str]:
    """Names for the columns of a file that may do without a header."""
    names, rows = wanted.choices[0], [cells for _, cells in head if filled(cells)]
    has_own_header = bool(head) and head[0][0] == 0
    if not rows or (wanted.bare_list and not has_own_header):
        return [*names, *optional]
    if wanted.is_numbered and not has_own_header:
        width = max(map(len, rows))
        if not all(1 <= int(name) <= width for name in names):
            raise FormatError(path, None, f"has columns 1 to {width}, so --columns {','.join(names)} does not fit it")
        return [str(number) for number in range(1, width + 1)]
    first = ", ".join(repr(cell[:30]) for cell in (rows[0] if has_own_header else max(rows[:3], key=len))[:12])
    problem = f"needs a header with the column{'s' * (len(names) > 1)} {', '.join(names)}, but begins with {first}"
    raise FormatError(
        path, None, f"{problem}. Rename them or, for -i, give --columns their names (numbers, if there is no header)"
    )


def _place(path: FilePath, header: Sequence[str], name: str) -> int | None:
    places = [at for at, other in enumerate(header) if column_key(other) == column_key(name)]
    if len(places) > 1:
        raise FormatError(path, None, f"has {len(places)} columns named {name!r}; rename all but one")
    return places[0] if places else None


def _records(path: FilePath, sheet: str | None, wanted: Wanted, is_named: bool) -> _Records:
    kind = ending(path)
    if kind in kinds.WORKBOOKS:
        sheets = {name: rows for name, rows in grids.workbook_sheets(path, sheet).items() if rows}
        fitting = [name for name, rows in sheets.items() if wanted.header_row(rows) is not None]
        if len(candidates := fitting or list(sheets)) > 1:
            raise FormatError(
                path, None, f"has the sheets {', '.join(candidates)}; keep one or, for -i, pick one with --sheet"
            )
        return enumerate(sheets[candidates[0]] if candidates else [], 1)
    if sheet is not None:
        raise FormatError(path, None, "is not a workbook, so --sheet does not apply")
    if kind == ".parquet":
        from sensewalk.formats.tables.parquet import parquet_rows

        return parquet_rows(path)
    lines = read_lines(path)
    head = list(islice(lines, SEARCH_ROWS))
    lines, opening = chain(head, lines), next((line.lstrip() for line in head if line.strip()), "")
    if kind in (*kinds.JSON_LINES, ".json") or (not kind and re.match(r'\{\s*"', opening)):
        return _json_records(path, lines, wanted.extras)
    if opening.startswith("<?xml"):
        raise FormatError(path, 1, "is XML, which is read only from a file whose name ends in .xml")
    if found := wanted.header_line(head, kind):
        at, delimiter = found
        titles = enumerate(([line] if line.strip(f' "{DELIMITERS}') else [] for line in head[:at]), 1)
        one_column = len(split_line(head[at], delimiter)) == 1
        return chain(titles, split_records(islice(lines, at, None), delimiter, path, at + 1, one_column))
    if kind in kinds.DELIMITED or is_named or wanted.bare_list:
        return split_records(lines, headerless_delimiter(head, kind), path)
    return chain([(0, wanted.choices[0])], _plain_records(path, lines, wanted.choices[0]))


def _plain_records(path: FilePath, lines: Iterable[str], names: Sequence[str]) -> _Records:
    for number, line in enumerate(lines, 1):
        cells = [line] if len(names) == 1 or not line.strip() else line.split("\t")
        if len(cells) != len(names) and line.strip():
            problem = f"should hold {', '.join(names)} with a tab between them. Add that header, or give --columns"
            raise FormatError(path, number, problem)
        yield number, cells


def _json_records(path: FilePath, lines: Iterable[str], optional: list[str]) -> _Records:
    objects = grids.json_objects(lines, path)
    head = list(islice(objects, _JSON_LINES_SURVEYED))
    header = list(dict.fromkeys(key for _, record in head for key in record))
    if head:
        yield 0, header
    known = set(header)
    for number, record in chain(head, objects):
        for late in record.keys() - known:
            if column_key(late) in map(column_key, optional):
                raise FormatError(path, number, f"has {late!r}, which the first lines lack; give it to every line")
            log.warning("%s, line %d: %r is left out, as the first lines lack it.", path, number, late)
            known.add(late)
        yield number, [record.get(key, "") for key in header]


def _rows(path: FilePath, records: _Records, width: int, places: list[int | None], ragged: bool) -> Iterator[Row]:
    *value_places, id_place = places
    count, blanks = 0, []
    for line, cells in records:
        if not any(map(str.strip, cells)):
            blanks += [line] * (width == 1)  # In one column, a blank row before the end is an empty text.
            continue
        if not ragged and any(map(str.strip, cells[width:])):
            problem = f"has {len(cells)} cells but the header has {width}. Put quotes round a cell with a delimiter"
            raise FormatError(path, line, problem)
        for blank in blanks:
            count += 1
            yield Row(str(count), blank, ("",) * len(value_places), ("",), True)
        blanks.clear()
        count += 1
        cells += [""] * (width - len(cells))
        given_id = "" if id_place is None else cells[id_place].strip()
        values = tuple("" if at is None else cells[at] for at in value_places)
        yield Row(given_id or str(count), line, values, cells, not given_id)


def parse_number(text: str, path: object, line: int) -> float:
    """A number with a decimal point or a decimal comma."""
    cleaned = text.strip().replace("−", "-")
    if re.fullmatch(r"[+-]?[1-9]\d{0,2},\d{3}", cleaned):
        raise FormatError(path, line, f"{text!r} could be a decimal or thousands; write it with a point or no comma")
    try:
        number = float(cleaned.replace(",", "."))
    except ValueError:
        number = float("nan")
    if not isfinite(number):
        raise FormatError(path, line, f"{text[:40]!r} is not a number")
    return number
