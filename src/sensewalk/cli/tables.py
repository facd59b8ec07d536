"""Running a job over arguments or an input table, and printing its results."""

import logging
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import tee
from typing import Any, TypeVar

import click

from sensewalk.cli.options import Options, column_names
from sensewalk.core.errors import FormatError, NotInWordNetError
from sensewalk.formats.tables.inputs import read_input
from sensewalk.formats.tables.reader import Row, Table
from sensewalk.formats.tables.records import Columns, Rows, columns_of, values_of, with_text_columns
from sensewalk.formats.tables.writer import format_of, write_table

_Item = TypeVar("_Item")


def is_terminal() -> bool:
    return sys.stdout is not None and sys.stdout.isatty()


def output_path(options: Options) -> str | None:
    return None if options["output"] == "-" else options["output"]


def output_format(options: Options) -> str:
    path = output_path(options)
    return str(options["format"] or (format_of(path) if path else "table" if is_terminal() else "tsv"))


def show(options: Options, columns: Columns, rows: Rows) -> None:
    write_table(columns, rows, output_path(options), output_format(options))


def chosen_columns(options: Options, record_type: type, omit: Iterable[str], unreadable: Iterable[str]) -> Columns:
    """A record's fields, less `omit` and, on a terminal, less those that only programs need."""
    hidden = {*omit, *(unreadable if output_format(options) == "table" else ())}
    return {name: hint for name, hint in columns_of(record_type).items() if name not in hidden}


def show_records(
    options: Options,
    record_type: type,
    records: Iterable[Any],
    omit: Iterable[str] = (),
    unreadable: Iterable[str] = (),
) -> None:
    columns = chosen_columns(options, record_type, omit, unreadable)
    show(options, columns, map(values_of(columns), records))


def input_table(
    options: Options,
    fields: Sequence[str],
    given: Sequence[str | None],
    optional: Sequence[str] = (),
    aliases: Sequence[str] = (),
) -> Table:
    """The table that -i names, or one row from the arguments."""
    output_format(options)  # An unknown ending should stop the command before the work, not after it.
    texts = [text for text in given if text is not None]
    if options["input"] is not None and not texts:
        reading = {"columns": column_names(options), "sheet": options["sheet"], "every_column": options["keep"]}
        return read_input(options["input"], fields, optional, aliases=aliases, **reading)
    if options["input"] is not None or len(texts) != len(fields):
        raise click.UsageError(f"Give either {' and '.join(field.upper() for field in fields)}, in quotes, or -i FILE.")
    return Table(fields, (), iter([Row("1", 1, (*texts, *("" for _ in optional)), texts)]))


def run_job(
    options: Options,
    table: Table,
    job: Any,
    record_type: type,
    omit: Iterable[str] = (),
    unreadable: Iterable[str] = (),
    watch: Callable[[Any], None] = lambda result: None,
) -> None:
    """Pass each row through `job.pipe`. A result is one record, or a tuple of them."""
    own = chosen_columns(options, record_type, omit, unreadable)
    kept = table.others if options["keep"] else ()
    columns = with_text_columns({"id": str, **own}, (table.header[place] or f"column_{place + 1}" for place in kept))
    rows, inputs = tee(table.rows)
    items = (row.values if len(row.values) > 1 else row.values[0] for row in inputs)
    if options.get("scheduler"):
        from sensewalk.integrations.dask import pipe_on_cluster

        results = pipe_on_cluster(job, items, options["scheduler"])
    else:
        results = job.pipe(items)
    values = values_of(own)

    def output_rows() -> Iterator[Sequence[Any]]:
        for result, row in zip(with_progress(results, options), rows, strict=True):
            watch(result)
            others = [row.cells[place] for place in kept]
            for record in result if isinstance(result, tuple) else (result,):
                yield row.id, *values(record), *others

    try:
        show(options, columns, output_rows())
    except NotInWordNetError as error:
        # Jobs read ahead in batches, so the row with the bad id is among those not yet written.
        for row in rows if options["input"] else ():
            if any(str(error).startswith(f"{value.strip()} ") for value in row.values if value.strip()):
                raise FormatError(options["input"], row.line, str(error)) from None
        raise


def with_progress(items: Iterable[_Item], options: Options) -> Iterator[_Item]:
    """A bar on a terminal, unless the results are going there too."""
    is_wanted = logging.getLogger("sensewalk").isEnabledFor(logging.INFO) and options.get("input") is not None
    if not is_wanted or not sys.stderr.isatty() or (is_terminal() and not output_path(options)):
        yield from items
        return
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TimeElapsedColumn

    parts = BarColumn(), "{task.completed:,.0f} rows", TimeElapsedColumn()
    with Progress(*parts, console=Console(stderr=True), transient=True, redirect_stdout=False) as progress:
        task = progress.add_task("", total=None)
        for item in items:
            yield item
            progress.advance(task)
