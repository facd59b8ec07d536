"""Workbooks as rows of text cells."""

import zipfile
from pathlib import Path

from sensewalk.core.errors import FormatError
from sensewalk.formats.tables.header import Wanted, filled
from sensewalk.formats.tables.records import cell_text
from sensewalk.formats.text import MAX_EXPANSION, MAX_LINE_BYTES, FilePath, ending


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
    if not sheets:
        return []
    [(one, rows)] = sheets
    header, is_record = wanted.header_row(rows), list(map(filled, rows))
    # A merged cell holds for each record beside it. Spreading a title or a header would make data of it.
    for (top, left), (bottom, _) in one.merged_cell_ranges if tells_merges else ():
        for at in range(top + 1, min(bottom + 1, len(rows))) if header is None or top > header else ():
            if is_record[at] and left < len(rows[at]):
                rows[at][left] = rows[top][left]
    return rows
