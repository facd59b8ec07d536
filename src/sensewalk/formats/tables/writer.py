"""The one table writer: rows of results to a file, a pipe or a terminal."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, islice
from pathlib import Path
from types import UnionType
from typing import Any, Literal, TextIO, Union, get_args, get_origin

import numpy as np
import orjson

from sensewalk.core import Array, Coded, Column, InputError, batches
from sensewalk.formats.output import replacing, text_output
from sensewalk.formats.tables.records import Block, Columns, Rows, mended
from sensewalk.formats.text import FilePath, ending

FILE_FORMATS = ("tsv", "csv", "jsonl", "parquet", "xlsx")
_SHEET_ROWS, _CELL_CHARACTERS = 1_048_576, 32_767
_ROWS_AT_ONCE, _MANY_ROWS = 4096, 20_000
# What a spreadsheet would evaluate: all that opens with one of its four signs, but for a plain number or a lone sign.
_FORMULA = re.compile(r"\s*+(?![-+][\d.,]*+(?:[eE][-+]?\d++)?%?\s*+$)[-+=@]").match


def format_of(path: FilePath) -> str:
    name = ending(path).removeprefix(".")
    if name not in FILE_FORMATS or (name in ("parquet", "xlsx") and str(path).lower().endswith(".gz")):
        endings = ", ".join(f".{one}" for one in FILE_FORMATS)
        raise InputError(f"Cannot tell the format of {path}. End its name in one of {endings}, or give --format.")
    return name


def write_table(columns: Columns, rows: Rows, path: FilePath | None, format: str | None = None) -> None:
    write_blocks(columns, (list(zip(*batch, strict=True)) for batch in batches(rows, _ROWS_AT_ONCE)), path, format)


def write_blocks(columns: Columns, blocks: Iterable[Block], path: FilePath | None, format: str | None = None) -> None:
    """Stream `blocks` to `path`, or to standard output. The format comes from the ending unless it is given."""
    format = format or ("tsv" if path is None else format_of(path))
    if format in _TEXT_WRITERS:
        with text_output(path) as file:
            _TEXT_WRITERS[format](columns, blocks, file)
    elif path is None:
        raise InputError(f"{format} cannot go to standard output. Give -o FILE.")
    else:
        with replacing(path) as unfinished:
            (_write_parquet if format == "parquet" else _write_workbook)(columns, blocks, unfinished)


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


def _texts(values: Sequence[Any], hint: Any) -> tuple[Sequence[str], bool]:
    """A column's cells, and whether they are text."""
    kind = get_args(hint)[0] if get_origin(hint) in (Union, UnionType) else hint
    if kind in (int, float, bool):
        return _to_json(values)[1:-1].replace("null", "").split(",")[: len(values)], False
    if kind is str or get_origin(kind) is Literal:
        return ["" if value is None else value for value in values], True
    return ["" if value is None else _to_json(value) if len(value) else "[]" for value in values], False


def _quoted(cells: Sequence[str], marks: str, needs_quotes: Callable[[str], object]) -> Sequence[str]:
    """Most columns have none of the `marks`, which is quick to see."""
    if not any(map("".join(cells).__contains__, marks)):
        return cells
    return ['"' + cell.replace('"', '""') + '"' if needs_quotes(cell) else cell for cell in cells]


def _tsv_cells(cells: Sequence[str], is_text: bool) -> Sequence[str]:
    """Quotes only where a reader would go wrong without them, so that `cut` and CSV readers both work."""
    return _quoted(cells, '"\t\n\r', re.compile(r'\A"|[\t\n\r]').search) if is_text else cells


def _csv_cells(cells: Sequence[str], is_text: bool) -> Sequence[str]:
    """CSV is opened in spreadsheets, which would run a text that looks like a formula."""
    if is_text and (formulas := set(filter(_FORMULA, set(cells)))):
        cells = ["'" + cell if cell in formulas else cell for cell in cells]
    return _quoted(cells, '",\n\r', re.compile(r'[",\n\r]').search)


def _write_delimited(
    delimiter: str, escaped: Callable[..., Sequence[str]], columns: Columns, blocks: Iterable[Block], file: TextIO
) -> None:
    blocks = _begun(blocks)
    file.write(delimiter.join(escaped(list(columns), True)) + "\n")

    def cells(column: Column, hint: Any) -> Column:
        if isinstance(column, Coded):
            return Coded([*escaped(*_texts(column.values, hint)), ""], column.codes % (len(column.values) + 1))
        return escaped(*_texts(column, hint))

    for block in (block for block in blocks if len(block[0])):
        written = list(map(cells, block, columns.values()))
        if len(block[0]) > _MANY_ROWS and sum(isinstance(column, Coded) for column in block) > len(block) / 2:
            from sensewalk.formats.tables.joining import joined_lines

            file.write(joined_lines(written, delimiter))
        else:
            print("\n".join(map(delimiter.join, zip(*written, strict=True))), file=file)


def _write_jsonl(columns: Columns, blocks: Iterable[Block], file: TextIO) -> None:
    file.writelines(_to_json(dict(zip(columns, row, strict=True))) + "\n" for row in _rows(blocks))


def _write_readable(columns: Columns, blocks: Iterable[Block], file: TextIO) -> None:
    from sensewalk.formats.tables.terminal import print_table

    print_table(columns, _rows(blocks), file)


def _rows(blocks: Iterable[Block]) -> Iterator[Sequence[Any]]:
    return chain.from_iterable(zip(*block, strict=True) for block in blocks)


def _begun(blocks: Iterable[Block]) -> Iterator[Block]:
    """The header waits for the first block, so that a job that fails at once prints nothing."""
    remaining = iter(blocks)
    return chain(list(islice(remaining, 1)), remaining)


def _write_workbook(columns: Columns, blocks: Iterable[Block], path: Path) -> None:
    from xlsxwriter import Workbook
    from xlsxwriter.exceptions import FileCreateError

    try:
        with Workbook(path, {"constant_memory": True, "use_zip64": True}) as workbook:
            sheet = workbook.add_worksheet()
            sheet.freeze_panes(1, 0)
            for number, row in enumerate(chain([list(columns)], _rows(blocks))):
                for place, value in enumerate(row):
                    text = value if isinstance(value, str) else "" if value is None else _to_json(value)
                    if number >= _SHEET_ROWS or len(text) > _CELL_CHARACTERS:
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


def _write_parquet(columns: Columns, blocks: Iterable[Block], path: Path) -> None:
    from sensewalk.formats.tables.parquet import write_parquet

    write_parquet(columns, blocks, path)


_TEXT_WRITERS: dict[str, Callable[[Columns, Iterable[Block], TextIO], None]] = {
    "tsv": partial(_write_delimited, "\t", _tsv_cells),
    "csv": partial(_write_delimited, ",", _csv_cells),
    "jsonl": _write_jsonl,
    "table": _write_readable,
}
