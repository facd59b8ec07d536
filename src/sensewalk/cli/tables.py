"""Running a job over arguments or an input table, and printing its results."""

import logging
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import Any

import click

from sensewalk.core import Results
from sensewalk.formats.tables.inputs import read_input
from sensewalk.formats.tables.reader import Row, Table
from sensewalk.formats.tables.records import Block, Columns, Rows, columns_of, values_of, with_text_columns
from sensewalk.formats.tables.writer import format_of, write_blocks, write_table
from sensewalk.jobs.rows import blocks_of
from sensewalk.jobs.table import JobSpec, Options, column_names


def is_terminal() -> bool:
    return sys.stdout is not None and sys.stdout.isatty()


def output_path(options: Options) -> str | None:
    return None if options["output"] == "-" else options["output"]


def output_format(options: Options) -> str:
    path = output_path(options)
    return str(options["format"] or (format_of(path) if path else "table" if is_terminal() else "tsv"))


def show(options: Options, columns: Columns, rows: Rows) -> None:
    write_table(columns, rows, output_path(options), output_format(options))


def show_fields(options: Options, fields: Columns, records: Iterable[Any]) -> None:
    show(options, fields, map(values_of(fields), records))


def fields_of(spec: JobSpec, options: Options) -> Columns:
    return spec.fields(options, output_format(options) == "table")


def show_records(
    options: Options, record: type, records: Iterable[Any], omit: Iterable[str] = (), technical: Iterable[str] = ()
) -> None:
    """Their fields, less `omit` and, on a terminal, less those that only programs need."""
    hidden = {*omit, *(technical if output_format(options) == "table" else ())}
    show_fields(options, {name: hint for name, hint in columns_of(record).items() if name not in hidden}, records)


def input_table(spec: JobSpec, options: Options, texts: Sequence[str]) -> Table:
    """The table that -i names, or one row from the arguments."""
    output_format(options)  # An unknown ending should stop the command before the work, not after it.
    if options["input"] is not None and not texts:
        reading = {"columns": column_names(options), "sheet": options["input_sheet"], "every_column": options["keep"]}
        return read_input(options["input"], spec.columns, spec.optional_columns, aliases=spec.aliases, **reading)
    if options["input"] is not None or len(texts) != len(spec.columns):
        raise click.UsageError(f"Give either {' and '.join(map(str.upper, spec.columns))}, in quotes, or -i FILE.")
    return Table(spec.columns, (), iter([Row("1", 1, (*texts, *("" for _ in spec.optional_columns)), texts)]))


def run_job(spec: JobSpec, options: Options, texts: Sequence[str]) -> None:
    """All that most commands do."""
    table, job = input_table(spec, options, texts), spec.create(options)
    job.check_ids(*texts)
    show_results(spec, options, table, job)


def show_blocks(options: Options, columns: Columns, blocks: Iterable[Block]) -> None:
    write_blocks(columns, blocks, output_path(options), output_format(options))


def show_results(spec: JobSpec, options: Options, table: Table, job: Any, **more: Any) -> None:
    show_blocks(options, *result_blocks(spec, options, table, job, **more))


def result_blocks(
    spec: JobSpec,
    options: Options,
    table: Table,
    job: Any,
    fields: Columns | None = None,
    reshape: Callable[[Results], Results] = lambda results: results,
) -> tuple[Columns, Iterator[Block]]:
    """`reshape` sees each batch's results, and may turn them into others with these `fields`."""
    fields, kept = fields or fields_of(spec, options), table.others if options["keep"] else ()
    columns = with_text_columns({"id": str, **fields}, (table.header[at] or f"column_{at + 1}" for at in kept))
    pipe, job.may_fork = job.pipe_columns, click.get_current_context().obj and not options.get("scheduler")
    if options.get("scheduler"):
        from sensewalk.integrations.dask import pipe_on_cluster

        pipe = partial(pipe_on_cluster, job, scheduler=options["scheduler"], as_columns=True)

    return columns, blocks_of(table.rows, lambda items: map(reshape, pipe(with_progress(items, options))), fields, kept)


def with_progress[ItemT](items: Iterable[ItemT], options: Options) -> Iterable[ItemT]:
    """A bar on a terminal, unless the results are going there too."""
    is_wanted = logging.getLogger("sensewalk").isEnabledFor(logging.INFO) and options.get("input") is not None
    return _shown(items) if is_wanted and sys.stderr.isatty() and (output_path(options) or not is_terminal()) else items


def _shown[ItemT](items: Iterable[ItemT]) -> Iterator[ItemT]:
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TimeElapsedColumn

    parts = BarColumn(), "{task.completed:,.0f} rows", TimeElapsedColumn()
    with Progress(*parts, console=Console(stderr=True), transient=True, redirect_stdout=False) as progress:
        yield from progress.track(items)
