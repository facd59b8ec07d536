"""Options for click: those of the table of jobs, and those that only a command line has."""

import logging
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar

import click

from sensewalk.jobs import options as described
from sensewalk.jobs.options import Option
from sensewalk.jobs.table import JobSpec, settings_of

if TYPE_CHECKING:
    from sensewalk.graphs.network import Network

_Function = TypeVar("_Function", bound=Callable[..., Any])
Decorator = Callable[[_Function], _Function]
Options = dict[str, Any]

TABLE_FORMATS = ("table", "tsv", "csv", "jsonl", "parquet", "xlsx")


def combined(*parts: Decorator[Any] | Option) -> Decorator[Any]:
    def decorate(function: _Function) -> _Function:
        for part in reversed(parts):
            function = (_click_option(part) if isinstance(part, Option) else part)(function)
        return function

    return decorate


def _click_option(option: Option) -> Decorator[Any]:
    settings: dict[str, Any] = {"help": option.help, "metavar": option.metavar, "multiple": option.is_repeated}
    if option.kind is bool:
        settings |= {"is_flag": True, "default": option.default}
    elif any(bound is not None for bound in option.bounds):
        settings["type"] = (click.IntRange if option.kind is int else click.FloatRange)(*option.bounds)
    else:
        settings["type"] = click.Choice(option.choices) if option.choices else option.kind
    settings |= {} if option.default is None else {"default": option.default}
    flag = option.flag or f"--{option.name.replace('_', '-')}"
    return click.option(flag, option.name, required=option.is_required, **settings)


def options_of(spec: JobSpec, *left_out: str) -> Decorator[Any]:
    return combined(*(option for option in spec.options if option.name not in left_out), EVERYWHERE)


def _be_quiet(context: click.Context, parameter: click.Parameter, quiet: bool) -> None:
    if quiet:
        logging.getLogger("sensewalk").setLevel(logging.WARNING)


def _use_encoding(context: click.Context, parameter: click.Parameter, name: str | None) -> None:
    if name is not None:
        from sensewalk.formats.text import text_encoding

        context.with_resource(text_encoding(name))


EVERYWHERE = combined(
    click.option(
        "--encoding",
        metavar="NAME",
        expose_value=False,
        callback=_use_encoding,
        help="The encoding of text files that are not UTF-8.  [default: guessed]",
    ),
    click.option("--quiet", is_flag=True, expose_value=False, callback=_be_quiet, help="Show no progress."),
)
WALK = combined(*described.WALK, EVERYWHERE)
SHEET = click.option("--sheet", "input_sheet", metavar="NAME", help="The sheet of a workbook.")
COLUMNS = click.option(
    "--columns", metavar="A,B", help="The input's own names, or numbers, for the columns; then its id."
)
_INPUT_HELP = "A table, a text file, a folder of parts, or - for standard input."
INPUT = combined(
    click.option("-i", "--input", "input", metavar="FILE", help=_INPUT_HELP),
    COLUMNS,
    SHEET,
    click.option("--keep", is_flag=True, help="Carry the input's other columns through."),
)
SCHEDULER = click.option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster, or on a local one.")
REPORT = click.option("--report", metavar="FILE.html", help="Also write a page that works offline.")
OUTPUT_FILE = click.option("-o", "--output", metavar="FILE", help="Write here instead of to standard output.")


def output(*more_formats: str) -> Decorator[Any]:
    choices = click.Choice([*TABLE_FORMATS, *more_formats])
    return combined(
        click.option("-o", "--output", metavar="FILE", help="Write a .tsv, .csv, .jsonl, .parquet or .xlsx file."),
        click.option("--format", type=choices, help="[default: from -o; else table on a terminal, tsv in a pipe]"),
    )


def network(options: Options) -> "Network":
    from sensewalk.graphs.network import open_network

    return open_network(options["wordnet"], options["gloss_links"])


def walk_settings(options: Options) -> Options:
    """The keyword arguments that every job takes."""
    return settings_of((*described.WALK, described.TAGGER), options)


def require(options: Options, allowed: bool, *names: str, unless: str) -> None:
    """Refuse options that would otherwise be ignored."""
    if not allowed and (given := [name for name in names if options.get(name)]):
        raise click.UsageError(f"--{given[0].removeprefix('input_').replace('_', '-')} does not apply {unless}.")


def column_names(options: Options) -> list[str]:
    return [name.strip() for name in options["columns"].split(",")] if options.get("columns") else []
