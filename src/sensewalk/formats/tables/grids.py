"""Workbooks and JSON as rows of text cells."""

import json
import logging
import re
import zipfile
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path

from sensewalk.core import FormatError
from sensewalk.formats.tables.header import Wanted, column_key, filled
from sensewalk.formats.tables.records import Records, cell_text
from sensewalk.formats.text import MAX_EXPANSION, MAX_LINE_BYTES, FilePath, ending

_STRING = r'"(?:[^"\\\n]|\\.)*+"'
_OBJECT = rf"\{{\s*({_STRING}\s*:|\}}\s*([,\]{{]|$))"
# Prose such as '[1] Smith', '{sighs}' or '["Yes"] he said' does not match.
JSON_START = re.compile(rf'{_OBJECT}|\[\s*({_OBJECT}|\[?\s*{_STRING}\s*(,\s*(["\d]|null)|\]$)|\]$)')
_SURVEYED = 1000
_decode = json.JSONDecoder(strict=False, parse_float=str).decode

log = logging.getLogger(__name__)


def check_expansion(path: FilePath) -> None:
    """Refuse a zipped document that would unpack to far more than any real one."""
    if zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as archive:
            unpacked = sum(member.file_size for member in archive.infolist())
        if unpacked > MAX_LINE_BYTES + MAX_EXPANSION * Path(path).stat().st_size:
            raise FormatError(path, None, f"unpacks to over {MAX_EXPANSION} times its size")


def sheet_rows(path: FilePath, sheet: str | None, wanted: Wanted) -> list[list[str]]:
    """The rows of the sheet that `sheet` names or numbers, or of the only one that fits."""
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        check_expansion(path)
        with CalamineWorkbook.from_path(Path(path)) as workbook:
            names = workbook.sheet_names
            chosen = [name for name in names if sheet is None or name.casefold() == sheet.strip().casefold()]
            chosen = chosen or [name for number, name in enumerate(names, 1) if str(number) == sheet]
            if not chosen:
                raise FormatError(path, None, f"has no sheet {sheet!r}; its sheets are {', '.join(names)}")
            tells_merges = ending(path) != ".ods"
            loaded = [workbook.get_sheet_by_name(name, load_merged_cells=tells_merges) for name in chosen]
    except (CalamineError, OSError, zipfile.BadZipFile) as error:
        raise FormatError(path, None, f"cannot be read as a workbook ({error})") from None
    grids = ((one, one.to_python(skip_empty_area=False)) for one in loaded)
    sheets = [(one, [list(map(cell_text, row)) for row in grid]) for one, grid in grids if grid]
    if len(sheets := [pair for pair in sheets if wanted.header_row(pair[1]) is not None] or sheets) > 1:
        listed = ", ".join(one.name for one, _ in sheets)
        raise FormatError(path, None, f"has the sheets {listed}; keep one or, for -i, pick one with --sheet")
    for one, rows in sheets:
        header, is_record = wanted.header_row(rows), list(map(filled, rows))
        # A merged cell holds for each record beside it. Spreading a title or a header would make data of it.
        for (top, left), (bottom, _) in one.merged_cell_ranges if tells_merges else ():
            for at in range(top + 1, min(bottom + 1, len(rows))) if header is None or top > header else ():
                if is_record[at] and left < len(rows[at]):
                    rows[at][left] = rows[top][left]
    return sheets[0][1] if sheets else []


def json_rows(path: FilePath, lines: Iterable[str], is_array: bool, wanted: Wanted) -> Records:
    """The header, numbered 0, then the rows. An array's items are numbered as if each were a line."""
    objects = _objects(path, ["\n".join(lines)] if is_array else lines, is_array, wanted.choices[0][0])
    head = list(islice(objects, _SURVEYED))
    yield 0, (header := list(dict.fromkeys(key for _, record in head for key in record)) or wanted.choices[0])
    known = set(header)
    for number, record in chain(head, objects):
        for late in () if known.issuperset(record) else record.keys() - known:
            if column_key(late) in map(column_key, wanted.extras):
                raise FormatError(path, number, f"has {late!r}, which the first lines lack; give it to every line")
            log.warning("%s, line %d: %r is left out, as the first lines lack it.", path, number, late)
            known.add(late)
        yield number, [cell if type(cell) is str else cell_text(cell) for cell in map(record.get, header)]


def _objects(path: object, texts: Iterable[str], is_array: bool, key: str) -> Iterator[tuple[int, dict[str, object]]]:
    for number, text in enumerate(texts, 1):
        try:
            value = _decode(text)
        except ValueError, RecursionError:
            value = None
        if isinstance(value, dict):
            yield number, value
        elif is_array and isinstance(value, list) and all(isinstance(item, dict | str | None) for item in value):
            yield from enumerate((item if isinstance(item, dict) else {key: item} for item in value), 1)
        elif text.strip():
            expected = "whole JSON array of objects" if is_array else "JSON object on one line"
            raise FormatError(path, number, f'is not one {expected}, such as {{"{key}": "..."}}')
