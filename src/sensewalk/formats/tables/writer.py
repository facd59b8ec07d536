"""The one table writer: rows of results to a file, a pipe or a terminal."""

import io
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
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
_PAGE_ROWS, _LISTED, _SHORT = 200, 12, 24  # For people: rows to a page, items of a list, characters of a short cell.
_CONTROL = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")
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
    blocks = iter(blocks)
    rows = chain.from_iterable(zip(*block, strict=True) for block in blocks)
    if format in ("tsv", "csv", "jsonl", "table"):
        with text_output(path) as file:
            if format == "jsonl":
                file.writelines(to_json(dict(zip(columns, row, strict=True))) + "\n" for row in rows)
            elif format == "table":
                _write_readable(columns, rows, file)
            else:
                _write_delimited(columns, blocks, file, "\t" if format == "tsv" else ",")
    elif path is None:
        raise InputError(f"{format} cannot go to standard output. Give -o FILE.")
    elif format == "parquet":
        from sensewalk.formats.tables.parquet import write_parquet

        with replacing(path) as unfinished:
            write_parquet(columns, blocks, unfinished)
    else:
        with replacing(path) as unfinished:
            _write_workbook(columns, rows, unfinished)


def to_json(value: Any) -> str:
    try:
        return orjson.dumps(value, _id_list, option=orjson.OPT_SERIALIZE_NUMPY).decode()
    except orjson.JSONEncodeError:
        return orjson.dumps(mended(value), _id_list, option=orjson.OPT_SERIALIZE_NUMPY).decode()


def _id_list(ids: Array) -> orjson.Fragment:
    """Ids need no escaping, so their bytes go between the quotes as they are."""
    listed = np.empty(len(ids), [("opening", "S2"), ("id", ids.dtype), ("closing", "S1")])
    listed["opening"], listed["id"], listed["closing"] = b',"', ids, b'"'
    return orjson.Fragment(b"[" + listed.tobytes().replace(b"\0", b"")[1:] + b"]")


def _texts(values: Sequence[Any], hint: Any) -> tuple[Iterable[str], bool]:
    """A column's cells, and whether they are text."""
    kind = get_args(hint)[0] if get_origin(hint) is Union else hint
    if kind in (int, float, bool):
        return to_json(values)[1:-1].replace("null", "").split(",")[: len(values)], False
    if kind is str or get_origin(kind) is Literal:
        return ["" if value is None else value for value in values], True
    # One at a time, so that long lists are written while they are in the cache.
    return ("" if value is None else to_json(value) if len(value) else "[]" for value in values), False


def _escaped(cells: Iterable[str], is_text: bool, delimiter: str) -> Iterable[str]:
    """TSV has quotes only where a reader would go wrong without them, so that `cut` and CSV readers both work."""
    if not (is_csv := delimiter == ",") and not is_text:
        return cells
    cells = list(cells)
    # CSV is opened in spreadsheets, which would run a text that looks like a formula.
    if is_csv and is_text and (formulas := set(filter(_FORMULA, set(cells)))):
        cells = ["'" + cell if cell in formulas else cell for cell in cells]
    # Most columns have none of these marks, which is quick to see.
    if not any(map("".join(cells).__contains__, f'"{delimiter}\n\r')):
        return cells
    needs_quotes = re.compile(r'[",\n\r]' if is_csv else r'\A"|[\t\n\r]').search
    return ['"' + cell.replace('"', '""') + '"' if needs_quotes(cell) else cell for cell in cells]


def _write_delimited(columns: Columns, blocks: Iterator[Block], file: TextIO, delimiter: str) -> None:
    def cells(column: Column, hint: Any) -> Any:
        if isinstance(column, Coded):
            codes = (
                np.where(column.codes < 0, len(column.values), column.codes) if column.codes.min() < 0 else column.codes
            )
            return Coded([*cells(column.values, hint), ""], codes)
        return _escaped(*_texts(column, hint), delimiter)

    first = list(islice(blocks, 1))  # The header waits for it, so that a job that fails at once prints nothing.
    file.write(delimiter.join(cells(list(columns), str)) + "\n")
    for block in (block for block in chain(first, blocks) if len(block[0])):
        written = list(map(cells, block, columns.values()))
        if len(block[0]) > _MANY_ROWS and sum(isinstance(column, Coded) for column in block) > len(block) / 2:
            from sensewalk.formats.tables.joining import joined_lines

            lines = joined_lines([one if isinstance(one, Coded) else list(one) for one in written], delimiter)
            if isinstance(file, io.TextIOWrapper) and file.encoding == "utf-8":  # Spares decoding and encoding again.
                file.flush()
                file.buffer.write(lines)
            else:
                file.write(str(lines, "utf-8"))
        else:
            file.writelines(f"{line}\n" for line in map(delimiter.join, zip(*written, strict=True)))


def _write_readable(columns: Columns, rows: Iterator[Sequence[Any]], file: TextIO) -> None:
    from rich import box
    from rich.cells import cell_len
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    console = Console(file=file, width=None if file.isatty() else 110)
    width = console.width
    while page := [[_shown(value) for value in row] for row in islice(rows, _PAGE_ROWS)]:
        table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
        least = 0
        for place, name in enumerate(columns):
            longest = max(cell_len(row[place]) for row in page)
            table.add_column(Text(name), no_wrap=longest <= _SHORT, overflow="fold")
            least += 2 + (max(longest, cell_len(name)) if longest <= _SHORT else _SHORT // 2)
        console.width = max(width, least)  # A terminal wraps a long line, but rich would cut digits off.
        for row in page:
            table.add_row(*map(Text, row))
        with console.capture() as drawn:
            console.print(table)
        file.writelines(line.rstrip() + "\n" for line in drawn.get().splitlines())


def _shown(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return f"{value:.3f}" if value == 0 or abs(value) >= 0.0005 else f"{value:.0e}"
    if isinstance(value, bytes):
        return value.decode()
    if isinstance(value, tuple | np.ndarray):
        shown = [_shown(one) for one in value[:_LISTED]] + ["…"] * (len(value) > _LISTED)
        return ("\n" if max(map(len, shown), default=0) > 2 * _SHORT else ", ").join(shown)
    return "" if value is None else _CONTROL.sub(" ", str(value))


def _write_workbook(columns: Columns, rows: Rows, path: Path) -> None:
    from xlsxwriter import Workbook
    from xlsxwriter.exceptions import FileCreateError

    try:
        with Workbook(path, {"constant_memory": True, "use_zip64": True}) as workbook:
            sheet = workbook.add_worksheet()
            sheet.freeze_panes(1, 0)
            for number, row in enumerate(chain([list(columns)], rows)):
                for place, value in enumerate(row):
                    text = value if isinstance(value, str) else "" if value is None else to_json(value)
                    if number >= _SHEET_ROWS or len(text) > _CELL_CHARACTERS:
                        limits = f"which holds {_SHEET_ROWS:,} rows and {_CELL_CHARACTERS:,} characters a cell"
                        advice = "Write .parquet, .tsv or .jsonl"
                        raise InputError(f"Row {number:,} does not fit a workbook, {limits}. {advice}.")
                    if isinstance(value, int | float):
                        sheet.write(number, place, value)
                    elif text:
                        sheet.write_string(number, place, mended(text))
    except FileCreateError as error:
        raise error.args[0] from None
