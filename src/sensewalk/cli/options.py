"""Options that commands share."""

import logging
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar

import click

if TYPE_CHECKING:
    from sensewalk.graphs.network import Network

_Function = TypeVar("_Function", bound=Callable[..., Any])
Decorator = Callable[[_Function], _Function]
Options = dict[str, Any]

TABLE_FORMATS = ("table", "tsv", "csv", "jsonl", "parquet", "xlsx")
TAGGERS = ("default", "spacy", "tagged")


def combined(*decorators: Decorator[Any]) -> Decorator[Any]:
    def decorate(function: _Function) -> _Function:
        for decorator in reversed(decorators):
            function = decorator(function)
        return function

    return decorate


def _be_quiet(context: click.Context, parameter: click.Parameter, quiet: bool) -> None:
    if quiet:
        logging.getLogger("sensewalk").setLevel(logging.WARNING)


QUIET = click.option("--quiet", is_flag=True, expose_value=False, callback=_be_quiet, help="Show no progress.")
THREADS = click.option("--threads", type=click.IntRange(1), help="Threads for the walks.  [default: all cores]")
WORDNET = click.option(
    "--wordnet", metavar="PATH", help="A wordnet's folder, archive or WN-LMF file.  [default: WordNet 3.0]"
)
GLOSS_LINKS = click.option("--gloss-links", metavar="PATH", help="A file or folder of gloss links, or first-sense.")
ALPHA = click.option("--alpha", type=float, help="The chance of following a link, from 0 to below 1.")
WALK = combined(WORDNET, GLOSS_LINKS, ALPHA, THREADS, QUIET)
TAGGER = click.option(
    "--tagger", type=click.Choice(TAGGERS), default="default", help="Who tags the text; tagged is for word/TAG."
)
SHEET = click.option("--sheet", metavar="NAME", help="The sheet of a workbook.")
COLUMNS = click.option(
    "--columns", metavar="A,B", help="The input's own names, or numbers, for the columns; then its id."
)
INPUT = combined(
    click.option(
        "-i",
        "--input",
        "input",
        metavar="FILE",
        help="A table, a text file, a folder of parts, or - for standard input.",
    ),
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
    given = {name: options[name] for name in ("alpha", "threads", "tagger") if options.get(name) is not None}
    if options.get("scheduler") == "local":  # It has a process for each core already.
        given.setdefault("threads", 1)
    return {"wordnet": network(options), **given}


def require(options: Options, allowed: bool, *names: str, unless: str) -> None:
    """Refuse options that would otherwise be ignored."""
    if not allowed and (given := [name for name in names if options.get(name)]):
        raise click.UsageError(f"--{given[0].replace('_', '-')} does not apply {unless}.")


def column_names(options: Options) -> list[str]:
    return [name.strip() for name in options["columns"].split(",")] if options.get("columns") else []
