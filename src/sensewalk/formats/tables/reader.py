"""The one table reader: any kind of table, or plain lines, as rows with the columns that a job needs."""

import logging
import re
import unicodedata
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, islice
from math import isfinite, nan
from operator import itemgetter
from pathlib import Path
from typing import NamedTuple

from sensewalk.core import FormatError, InputError
from sensewalk.formats.tables import grids
from sensewalk.formats.tables.delimited import DELIMITERS, split_line, split_records
from sensewalk.formats.tables.header import SEARCH_ROWS, Wanted, column_key, filled, headerless_delimiter, refuse_table
from sensewalk.formats.tables.records import Records
from sensewalk.formats.text import DELIMITED, JSON_LINES, STANDARD_INPUT, WORKBOOKS, FilePath, ending, read_lines

_SHORT_ROWS_NAMED = 3
_MINUS_SIGNS = str.maketrans("−–—‐", "----")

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
    records, is_typed = _records(path, sheet, wanted, is_named=bool(columns))
    head = list(islice(records, SEARCH_ROWS))
    rows, has_own_header = [cells for _, cells in head], bool(head) and head[0][0] == 0
    at = wanted.header_row(rows[:1] if has_own_header else rows)
    if at is None:
        names, header = choices[0], _missing_header(path, rows, has_own_header, wanted)
    else:
        names, header = wanted.choice_in(rows[at]) or [], [name.strip() for name in rows[at]]
        del header[max(place for cells in rows[at:] for place, cell in enumerate(cells, 1) if cell.strip()) :]
        if titles := sum(bool(filled(cells)) for cells in rows[:at]):
            log.warning("%s: took line %d as the header, and the %d above it as a title.", path, head[at][0], titles)
        del head[: at + 1]
    places = [_place(path, header, name) for name in (*names[: len(needed)], *optional, id_name)]
    others = [place for place in range(len(header)) if place != places[-1]]
    least = len(header) if at is not None else max(map(int, names)) if wanted.is_numbered else 0
    body = _rows(path, chain(head, records), len(header), least, places, at is None, is_typed)
    return Table(header, others, body, None if at is None else names[0])


def _missing_header(path: FilePath, rows: list[list[str]], has_own_header: bool, wanted: Wanted) -> list[str]:
    """Names for the columns of a file that may do without a header."""
    names, rows = wanted.choices[0], list(filter(filled, rows))
    if not rows or (wanted.bare_list and not has_own_header):
        return [*names, *wanted.extras[:-1]]  # The last of them is the id.
    if wanted.is_numbered and not has_own_header:
        width = max(map(len, rows))
        if not all(1 <= int(name) <= width for name in names):
            raise FormatError(path, None, f"has columns 1 to {width}, so --columns {','.join(names)} does not fit it")
        return [str(number) for number in range(1, width + 1)]
    first = ", ".join(repr(cell[:30]) for cell in (rows[0] if has_own_header else max(rows[:3], key=len))[:12])
    problem = f"needs a header with the column{'s' * (len(names) > 1)} {', '.join(names)}, but begins with {first}"
    advice = "Rename them or, for the main input, give --columns their names (numbers, if there is no header)"
    raise FormatError(path, None, f"{problem}. {advice}")


def _place(path: FilePath, header: Sequence[str], name: str) -> int | None:
    places = [at for at, other in enumerate(header) if column_key(other) == column_key(name)]
    if len(places) > 1:
        raise FormatError(path, None, f"has {len(places)} columns named {name!r}; rename all but one")
    return places[0] if places else None


def _records(path: FilePath, sheet: str | None, wanted: Wanted, is_named: bool) -> tuple[Records, bool]:
    """The records, and whether programs write the format. There a blank one is data, and not layout."""
    kind = ending(path)
    if kind in WORKBOOKS:
        return enumerate(grids.sheet_rows(path, sheet, wanted), 1), False
    if sheet is not None:
        raise FormatError(path, None, "is not a workbook, so --sheet does not apply")
    if kind == ".parquet":
        from sensewalk.formats.tables.parquet import parquet_rows

        return parquet_rows(path), True
    lines = read_lines(path)
    head = list(islice(lines, SEARCH_ROWS))
    lines, opening = chain(head, lines), "\n".join(head).strip()
    if kind in (*JSON_LINES, ".json") or grids.JSON_START.match(opening):
        return grids.json_rows(path, lines, opening.startswith("["), wanted), True
    if opening.startswith("<?xml"):
        raise FormatError(path, 1, "is XML, which is read only from a file whose name ends in .xml")
    if found := wanted.header_line(head, kind):
        at, delimiter = found
        titles = enumerate(([line] if line.strip(f' "{DELIMITERS}') else [] for line in head[:at]), 1)
        one_column = len(split_line(head[at], delimiter)) == 1
        return chain(titles, split_records(islice(lines, at, None), delimiter, path, at + 1, one_column)), False
    if kind in DELIMITED or is_named or wanted.bare_list:
        return split_records(lines, headerless_delimiter(head, kind), path), False
    refuse_table(path, head, names := wanted.choices[0])
    return chain([(0, names)], _plain_records(path, lines, names)), False


def _plain_records(path: FilePath, lines: Iterable[str], names: Sequence[str]) -> Records:
    for number, line in enumerate(lines, 1):
        cells = [line] if len(names) == 1 or not line.strip() else line.split("\t")
        if len(cells) != len(names) and line.strip():
            problem = f"should hold {', '.join(names)} with a tab between them. Add that header, or give --columns"
            raise FormatError(path, number, problem)
        yield number, cells


def _rows(
    path: FilePath, records: Records, width: int, least: int, places: list[int | None], ragged: bool, is_typed: bool
) -> Iterator[Row]:
    pick = itemgetter(*(-1 if at is None else at for at in places))
    count, n_short, blanks = 0, 0, deque[int]()
    for line, cells in records:
        if not (is_typed or any(map(str.strip, cells))):
            blanks += [line] * (width == 1)  # In one column, a blank row before the end is an empty text.
            continue
        if len(cells) != width:
            if not ragged and any(map(str.strip, cells[width:])):
                problem = f"has {len(cells)} cells but the header has {width}. Put quotes round a cell with a delimiter"
                raise FormatError(path, line, problem)
            if len(cells) < least and (n_short := n_short + 1) <= _SHORT_ROWS_NAMED:
                log.warning("%s, line %d: has %d of %d cells; the rest count as empty.", path, line, len(cells), least)
            cells += [""] * (width - len(cells))
        while blanks:
            yield Row(str(count := count + 1), blanks.popleft(), ("",) * (len(places) - 1), ("",), True)
        count += 1
        picked = pick([*cells, ""])
        given_id = picked[-1].strip()
        # Row's own constructor is a call in Python, which would double this loop's time.
        yield tuple.__new__(Row, (given_id or str(count), line, picked[:-1], cells, not given_id))
    if n_short > _SHORT_ROWS_NAMED:
        log.warning("%s: %d rows in all have too few cells.", path, n_short)


def parse_number(text: str, path: object, line: int) -> float:
    """A number with a decimal point or a decimal comma."""
    try:
        number = float(text)
    except ValueError:
        cleaned = unicodedata.normalize("NFKC", text).strip().translate(_MINUS_SIGNS)
        if re.fullmatch(r"[+-]?[1-9]\d{0,2},\d{3}", cleaned):
            problem = f"{text!r} could be a decimal or thousands; write it with a point or no comma"
            raise FormatError(path, line, problem) from None
        number = nan
        with suppress(ValueError):
            number = float(cleaned.replace(",", "."))
    if not isfinite(number):
        raise FormatError(path, line, f"{text[:40]!r} is not a number")
    return number
