"""Workbooks and JSON Lines as numbered rows of text cells."""

import json
import zipfile
from collections.abc import Iterable, Iterator
from pathlib import Path

from sensewalk.core.errors import FormatError
from sensewalk.formats.tables.records import cell_text
from sensewalk.formats.text import MAX_EXPANSION, MAX_LINE_BYTES, FilePath


def check_expansion(path: FilePath) -> None:
    """Refuse a zipped document that would unpack to far more than any real one."""
    if zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as archive:
            unpacked = sum(member.file_size for member in archive.infolist())
        if unpacked > MAX_LINE_BYTES + MAX_EXPANSION * Path(path).stat().st_size:
            raise FormatError(path, None, f"unpacks to over {MAX_EXPANSION} times its size")


def workbook_sheets(path: FilePath, sheet: str | None) -> dict[str, list[list[str]]]:
    """The rows of each sheet, or of the one that `sheet` names or numbers."""
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        check_expansion(path)
        with CalamineWorkbook.from_path(Path(path)) as workbook:
            names = workbook.sheet_names
            chosen = [name for name in names if sheet is None or name.casefold() == sheet.strip().casefold()]
            chosen = chosen or [name for number, name in enumerate(names, 1) if str(number) == sheet]
            if not chosen:
                raise FormatError(path, None, f"has no sheet {sheet!r}; its sheets are {', '.join(names)}")
            sheets = {name: workbook.get_sheet_by_name(name).to_python(skip_empty_area=False) for name in chosen}
    except (CalamineError, OSError, zipfile.BadZipFile) as error:
        raise FormatError(path, None, f"cannot be read as a workbook ({error})") from None
    return {name: [[cell_text(value) for value in row] for row in rows] for name, rows in sheets.items()}


def json_objects(lines: Iterable[str], name: object) -> Iterator[tuple[int, dict[str, str]]]:
    for number, line in enumerate(lines, 1):
        if line.strip():
            try:
                record = json.loads(line, strict=False, parse_float=str)
            except (ValueError, RecursionError):
                record = None
            if not isinstance(record, dict):
                raise FormatError(name, number, 'is not one JSON object, such as {"text": "..."}')
            yield number, {key: cell_text(value) for key, value in record.items()}
