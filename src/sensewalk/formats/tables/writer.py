"""The one table writer: rows of results to a file, a pipe or a terminal."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, TextIO

import numpy as np
import orjson

from sensewalk.core.arrays import Array
from sensewalk.core.errors import InputError
from sensewalk.formats.output import replacing, text_output
from sensewalk.formats.tables.records import Columns, Rows, mended
from sensewalk.formats.text import FilePath, ending

FILE_FORMATS = ("tsv", "csv", "jsonl", "parquet", "xlsx")
_SHEET_ROWS, _CELL_CHARACTERS = 1_048_576, 32_767
_FORMULA = re.compile(r"\s*(?:=|[-+@].*(?:\w\(|\|.*!)|[-+]\d+[+*/]\d)").match


def format_of(path: FilePath) -> str:
    name = ending(path).removeprefix(".")
    if name not in FILE_FORMATS or (name in ("parquet", "xlsx") and str(path).lower().endswith(".gz")):
        endings = ", ".join(f".{one}" for one in FILE_FORMATS)
        raise InputError(f"Cannot tell the format of {path}. End its name in one of {endings}, or give --format.")
    return name


def write_table(columns: Columns, rows: Rows, path: FilePath | None, format: str | None = None) -> None:
    """Stream `rows` to `path`, or to standard output. The format comes from the ending unless it is given."""
    format = format or ("tsv" if path is None else format_of(path))
    if format in _TEXT_WRITERS:
        with text_output(path) as file:
            _TEXT_WRITERS[format](columns, rows, file)
    elif path is None:
        raise InputError(f"{format} cannot go to standard output. Give -o FILE.")
    else:
        with replacing(path) as partial:
            (_write_parquet if format == "parquet" else _write_workbook)(columns, rows, partial)


def _to_json(value: Any) -> str:
    try:
        return orjson.dumps(value, _id_list, option=orjson.OPT_SERIALIZE_NUMPY).decode()
    except orjson.JSONEncodeError:
        return orjson.dumps(mended(value), _id_list, option=orjson.OPT_SERIALIZE_NUMPY).decode()


def _id_list(ids: Array) -> orjson.Fragment:
    """Ids need no escaping, so their bytes go between the quotes as they are."""
    listed = np.empty(len(ids), [("opening", "S2"), ("id", ids.dtype), ("closing", "S1")])
    listed["opening"], listed["id"], listed["closing"] = b',"', ids, b'"'
    return orjson.Fragment(b"[" + listed.tobytes().replace(b"\0", b"")[1:] + b"]")


def _cell(value: Any) -> str:
    if isinstance(value, str):
        return value
    return "" if value is None else repr(value) if type(value) in (float, int) else _to_json(value)


def _quoted(cell: str) -> str:
    return '"' + cell.replace('"', '""') + '"'


def _write_tsv(columns: Columns, rows: Rows, file: TextIO) -> None:
    # Quotes only where a reader would go wrong without them, so that `cut` and CSV readers both work.
    for row in _with_header(columns, rows):
        cells = [
            _quoted(cell) if cell[:1] == '"' or "\t" in cell or "\n" in cell or "\r" in cell else cell
            for cell in map(_cell, row)
        ]
        file.write("\t".join(cells) + "\n")


def _write_csv(columns: Columns, rows: Rows, file: TextIO) -> None:
    for row in _with_header(columns, rows):
        # CSV is opened in spreadsheets, which would run a text that looks like a formula.
        cells = ["'" + value if isinstance(value, str) and _FORMULA(value) else _cell(value) for value in row]
        cells = [
            _quoted(cell) if '"' in cell or "," in cell or "\n" in cell or "\r" in cell else cell for cell in cells
        ]
        file.write(",".join(cells) + "\n")


def _write_jsonl(columns: Columns, rows: Rows, file: TextIO) -> None:
    for row in rows:
        file.write(_to_json(dict(zip(columns, row, strict=True))) + "\n")


def _write_readable(columns: Columns, rows: Rows, file: TextIO) -> None:
    from sensewalk.formats.tables.terminal import print_table

    print_table(columns, rows, file)


def _with_header(columns: Columns, rows: Rows) -> Iterator[Sequence[Any]]:
    """The header waits for the first row, so that a job that fails at once prints nothing."""
    remaining = iter(rows)
    first = next(remaining, None)
    yield list(columns)
    if first is not None:
        yield first
        yield from remaining


def _write_workbook(columns: Columns, rows: Rows, path: Path) -> None:
    from xlsxwriter import Workbook
    from xlsxwriter.exceptions import FileCreateError

    try:
        with Workbook(path, {"constant_memory": True, "use_zip64": True}) as workbook:
            sheet = workbook.add_worksheet()
            sheet.freeze_panes(1, 0)
            for number, row in enumerate(_with_header(columns, rows)):
                for place, value in enumerate(row):
                    if number >= _SHEET_ROWS or len(text := _cell(value)) > _CELL_CHARACTERS:
                        raise InputError(
                            f"Row {number:,} does not fit a workbook, which holds {_SHEET_ROWS:,} rows and "
                            f"{_CELL_CHARACTERS:,} characters a cell. Write .parquet, .tsv or .jsonl."
                        )
                    if isinstance(value, int | float):
                        sheet.write(number, place, value)
                    elif text:
                        sheet.write_string(number, place, mended(text))
    except FileCreateError as error:
        raise error.args[0] from None


def _write_parquet(columns: Columns, rows: Rows, path: Path) -> None:
    from sensewalk.formats.tables.parquet_writer import write_parquet

    write_parquet(columns, rows, path)


_TEXT_WRITERS = {"tsv": _write_tsv, "csv": _write_csv, "jsonl": _write_jsonl, "table": _write_readable}
