"""The one table writer: rows of results to a file, a pipe or a terminal."""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import fields, is_dataclass
from operator import attrgetter
from types import NoneType, UnionType
from typing import Any, Literal, TextIO, TypeAlias, get_args, get_origin, get_type_hints

from sensewalk.errors import InputError
from sensewalk.formats.output import replacing, text_output
from sensewalk.formats.text import FilePath, ending

Columns: TypeAlias = Mapping[str, Any]  # Names and their Python types.
Rows: TypeAlias = Iterable[Sequence[Any]]

FILE_FORMATS = ("tsv", "csv", "jsonl", "parquet", "xlsx")
_SHEET_ROWS, _CELL_CHARACTERS = 1_048_576, 32_767
_SQL_TYPES = {str: "VARCHAR", int: "BIGINT", float: "DOUBLE", bool: "BOOLEAN"}
_TSV_NEEDS_QUOTES = re.compile(r'^"|[\t\r\n]').search
_CSV_NEEDS_QUOTES = re.compile(r'[",\r\n]').search
_FORMULA = re.compile(r"\s*(?:=|[-+@].*(?:\w\(|\|.*!)|[-+]\d+[+*/]\d)").match


def columns_of(record_type: type) -> Columns:
    hints = get_type_hints(record_type)
    return {field.name: hints[field.name] for field in fields(record_type)}


def values_of(columns: Columns) -> Callable[[Any], Sequence[Any]]:
    """A function from a record to its row."""
    getter = attrgetter(*columns)
    return getter if len(columns) > 1 else lambda record: (getter(record),)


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
            (_write_parquet if format == "parquet" else _write_workbook)(columns, rows, str(partial))


def plain(value: Any) -> Any:
    """A nested record as a dictionary, for JSON."""
    return {field.name: getattr(value, field.name) for field in fields(value)}


_to_json = json.JSONEncoder(ensure_ascii=False, default=plain).encode


def _cell(value: Any) -> str:
    if isinstance(value, str):
        return value
    return "" if value is None else repr(value) if type(value) in (float, int) else _to_json(value)


def _quoted(cell: str) -> str:
    return '"' + cell.replace('"', '""') + '"'


def _write_tsv(columns: Columns, rows: Rows, file: TextIO) -> None:
    # Quotes only where a reader would go wrong without them, so that `cut` and CSV readers both work.
    for row in _with_header(columns, rows):
        file.write("\t".join([_quoted(cell) if _TSV_NEEDS_QUOTES(cell) else cell for cell in map(_cell, row)]) + "\n")


def _write_csv(columns: Columns, rows: Rows, file: TextIO) -> None:
    for row in _with_header(columns, rows):
        # CSV is opened in spreadsheets, which would run a text that looks like a formula.
        cells = ["'" + value if isinstance(value, str) and _FORMULA(value) else _cell(value) for value in row]
        file.write(",".join([_quoted(cell) if _CSV_NEEDS_QUOTES(cell) else cell for cell in cells]) + "\n")


def _write_jsonl(columns: Columns, rows: Rows, file: TextIO) -> None:
    for row in rows:
        file.write(_to_json(dict(zip(columns, row, strict=True))) + "\n")


def _write_readable(columns: Columns, rows: Rows, file: TextIO) -> None:
    from sensewalk.formats.terminal import print_table

    print_table(columns, rows, file)


def _with_header(columns: Columns, rows: Rows) -> Iterator[Sequence[Any]]:
    """The header waits for the first row, so that a job that fails at once prints nothing."""
    remaining = iter(rows)
    first = next(remaining, None)
    yield list(columns)
    if first is not None:
        yield first
        yield from remaining


def _write_workbook(columns: Columns, rows: Rows, path: str) -> None:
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
                        sheet.write_string(number, place, text.encode(errors="replace").decode())
    except FileCreateError as error:
        raise error.args[0] from None


def _write_parquet(columns: Columns, rows: Rows, path: str) -> None:
    from pathlib import Path
    from tempfile import TemporaryDirectory

    import duckdb

    with TemporaryDirectory() as folder, duckdb.connect(config={"autoinstall_known_extensions": False}) as connection:
        staged = Path(folder, "rows.jsonl")
        with staged.open("w", encoding="utf-8", errors="replace") as file:
            _write_jsonl(columns, rows, file)
        types = {name: _sql_type(hint) for name, hint in columns.items()}
        try:
            table = connection.read_json(
                str(staged), columns=types, format="newline_delimited", maximum_object_size=1 << 27
            )
            table.write_parquet(path, compression="zstd", row_group_size=8192, use_tmp_file=False)
        except duckdb.IOException as error:
            raise OSError(str(error)) from None


def _sql_type(hint: Any) -> str:
    if get_origin(hint) is Literal:
        return _SQL_TYPES[str]
    if isinstance(hint, UnionType):
        return _sql_type(next(one for one in get_args(hint) if one is not NoneType))
    if get_origin(hint) is tuple:
        return _sql_type(get_args(hint)[0]) + "[]"
    if isinstance(hint, type) and is_dataclass(hint):
        return "STRUCT({})".format(", ".join(f'"{name}" {_sql_type(one)}' for name, one in columns_of(hint).items()))
    return _SQL_TYPES[hint]


_TEXT_WRITERS = {"tsv": _write_tsv, "csv": _write_csv, "jsonl": _write_jsonl, "table": _write_readable}
