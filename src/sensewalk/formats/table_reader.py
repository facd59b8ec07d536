"""The one table reader: any kind of table, or plain lines, as rows with the columns that a job needs."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from math import isfinite
from pathlib import Path
from typing import NamedTuple

from sensewalk.errors import FormatError, InputError
from sensewalk.formats import grids
from sensewalk.formats.delimited import DELIMITERS, split_line, split_records
from sensewalk.formats.text import FilePath, ending, read_lines

_HEADER_SEARCH_LINES = 30
_Records = Iterator[tuple[int, list[str]]]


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


def column_key(name: str) -> str:
    """A column's name without case, spaces or underscores."""
    return re.sub(r"[\s_]+", "", name).casefold()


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
    names = list(columns[: len(needed)] or needed)
    id_name = columns[-1] if len(columns) > len(needed) else "id"
    required = list(columns or needed)
    path = path if path == "-" else Path(path).expanduser()
    kind = ending(path)
    if sheet is not None and kind not in grids.WORKBOOK_ENDINGS:
        raise FormatError(path, None, "is not a workbook, so --sheet does not apply")
    choices = [required, *([name] for name in aliases if not columns)]
    bare_list = bare_list and not columns
    if kind == ".parquet":
        records = grids.parquet_rows(path)
    elif kind in grids.WORKBOOK_ENDINGS:
        records = _sheet_records(path, sheet, choices)
    else:
        records = _text_records(path, kind, choices, [*optional, id_name], bare_list)
    head = list(islice(records, _HEADER_SEARCH_LINES))
    filled = [cells for _, cells in head if any(map(str.strip, cells))]
    # In a bare list of words, "term" or "seed" further down is one of the words.
    could_head = (
        at
        for at, (_, cells) in enumerate(head)
        if not bare_list or cells is filled[0] or any(map(str.strip, cells[1:]))
    )
    at, found = (
        next(((at, one) for at in could_head for one in choices if _has(head[at][1], one)), (None, None))
        if filled
        else (None, None)
    )
    if at is not None and found:
        header, head = (
            _trimmed(head[at][1], keep_unnamed=any(cells[-1:] != [""] for _, cells in head)),
            head[at + 1 :],
        )
        names = found[: len(needed)]
    elif all(map(str.isdigit, required)):
        header = [str(number) for number in range(1, max(*map(len, filled), *map(int, required), 0) + 1)]
    elif not filled or bare_list:
        header = [*required, *optional]
    else:
        first = ", ".join(repr(cell[:30]) for cell in max(filled[:3], key=len)[:12])
        raise FormatError(
            path,
            None,
            f"needs a header with the column{'s' * (len(required) > 1)} {', '.join(required)}, but begins with "
            f"{first}. Rename them, or give --columns their names (their numbers, if there is no header)",
        )
    places = [_place(path, header, name) for name in (*names, *optional, id_name)]
    others = [at for at in range(len(header)) if at != places[-1]]
    ragged = at is None and (bare_list or all(map(str.isdigit, required)))
    return Table(
        header, others, _rows(path, chain(head, records), len(header), places, ragged), found[0] if found else None
    )


def _has(cells: Iterable[str], names: Iterable[str]) -> bool:
    return set(map(column_key, cells)).issuperset(map(column_key, names))


def _trimmed(header: list[str], keep_unnamed: bool) -> list[str]:
    header = [name.strip() for name in header]
    while not keep_unnamed and not header[-1]:
        header.pop()
    return header


def _place(path: FilePath, header: Sequence[str], name: str) -> int | None:
    places = [at for at, other in enumerate(header) if column_key(other) == column_key(name)]
    if len(places) > 1:
        raise FormatError(path, None, f"has {len(places)} columns named {name!r}; rename all but one")
    return places[0] if places else None


def _sheet_records(path: FilePath, sheet: str | None, choices: list[list[str]]) -> _Records:
    sheets = {name: rows for name, rows in grids.workbook_sheets(path, sheet).items() if rows}
    fitting = [
        name
        for name, rows in sheets.items()
        if any(_has(row, names) for row in rows[:_HEADER_SEARCH_LINES] for names in choices)
    ]
    if len(candidates := fitting or list(sheets)) > 1:
        raise FormatError(path, None, f"has the sheets {', '.join(candidates)}; pick one with --sheet")
    return enumerate(sheets[candidates[0]] if candidates else [], 1)


def _text_records(
    path: FilePath, kind: str, choices: list[list[str]], optional: list[str], bare_list: bool
) -> _Records:
    names = choices[0]
    lines = read_lines(path)
    head = list(islice(lines, _HEADER_SEARCH_LINES))
    filled = [line for line in head if line.strip()]
    lines = chain(head, lines)
    if kind in (".jsonl", ".ndjson", ".json") or (not kind and filled and re.match(r'\s*\{\s*"', filled[0])):
        return _json_records(path, lines, optional)
    is_table = kind in (".csv", ".tsv", ".tab")
    # In prose, a line such as "Well, text, then" must not pass for a header.
    for at, line in enumerate(
        head if is_table or len(names) > 1 else head[: head.index(filled[0]) + 1] if filled else []
    ):
        for delimiter in _delimiters(kind, line):
            cells = split_line(line, delimiter)
            is_listed = bare_list and len(cells) == 1 and line != filled[0]
            if (
                any(_has(cells, one) for one in choices)
                and not is_listed
                and (is_table or delimiter == "\t" or f"{delimiter} " not in line or "id" in cells or bare_list)
            ):
                return split_records(islice(lines, at, None), delimiter, path, at + 1, one_column=len(cells) == 1)
    numbered = all(map(str.isdigit, names))
    if is_table or numbered or bare_list:
        # A comma comes last, since it may be a decimal one.
        sample = [line for line in filled if not line.startswith(("#", ";"))]
        delimiter = next((one for one in "\t;|," if 2 * sum(one in line for line in sample) > len(sample)), "\t")
        return split_records(lines, delimiter, path)
    return chain([(0, names)], _plain_records(path, lines, names))


def _delimiters(kind: str, header: str) -> list[str]:
    return sorted(DELIMITERS, key=lambda one: (-header.count(one), one != ("," if kind == ".csv" else "\t")))


def _plain_records(path: FilePath, lines: Iterable[str], names: Sequence[str]) -> _Records:
    for number, line in enumerate(lines, 1):
        cells = [line] if len(names) == 1 or not line.strip() else line.split("\t")
        if len(cells) != len(names) and line.strip():
            problem = f"should hold {', '.join(names)} with tabs between them, or the file should have that header"
            raise FormatError(path, number, problem)
        yield number, cells


def _json_records(path: FilePath, lines: Iterable[str], optional: list[str]) -> _Records:
    objects = grids.json_objects(lines, path)
    head = list(islice(objects, 1000))
    header = {column_key(key): key for _, record in head for key in record}
    if head:
        yield 0, list(header.values())
    for number, record in chain(head, objects):
        cells = {column_key(key): value for key, value in record.items()}
        if late := [name for name in optional if column_key(name) in cells and column_key(name) not in header]:
            raise FormatError(path, number, f"has {late[0]!r}, which the first lines lack; give it to every line")
        yield number, [cells.get(key, "") for key in header]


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
        yield Row(
            given_id or str(count),
            line,
            tuple("" if at is None else cells[at] for at in value_places),
            cells,
            not given_id,
        )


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
