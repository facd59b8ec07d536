"""Declaring commands and their options, from the table of jobs or for the command line alone."""

import logging
import os
from collections.abc import Callable
from inspect import cleandoc
from pathlib import Path
from typing import Any

import click

import sensewalk
from sensewalk.cli import lazy
from sensewalk.jobs import table
from sensewalk.jobs.table import JobSpec, Option, Options, settings_of

type Decorator[FunctionT] = Callable[[FunctionT], FunctionT]
Body = Callable[[tuple[str, ...], Options], None]

_WRITTEN = ("output", "report", "plot", "submission")
_NEVER_PRINTED = ("train", "precompute", "gloss-links", "compile")
_NOT_FILES = "texts seed_words against also exclude positive negative format method columns".split()
TABLE_FORMATS = ("table", "tsv", "csv", "jsonl", "parquet", "xlsx")


def combined(*parts: Decorator[Any] | Option) -> Decorator[Any]:
    def decorate[FunctionT](function: FunctionT) -> FunctionT:
        for part in reversed(parts):
            function = (_click_option(part) if isinstance(part, Option) else part)(function)
        return function

    return decorate


def option(flags: str, metavar: str | None, help: str, **more: Any) -> Decorator[Any]:
    """`flags` has click's names for the option, with spaces between."""
    return click.option(*flags.split(), metavar=metavar, help=help, **more)


def flag(flags: str, help: str, **more: Any) -> Decorator[Any]:
    return option(flags, None, help, is_flag=True, **more)


def _click_option(option: Option) -> Decorator[Any]:
    settings: dict[str, Any] = {"help": option.help, "metavar": option.metavar, "multiple": option.is_repeated}
    if option.kind is bool:
        settings |= {"is_flag": True, "default": option.default}
    elif any(bound is not None for bound in option.bounds):
        settings["type"] = (click.IntRange if option.kind is int else click.FloatRange)(*option.bounds)
    else:
        settings["type"] = click.Choice(option.choices) if option.choices else option.kind
    settings |= {} if option.default is None else {"default": option.default}
    typed = option.flag or f"--{option.name.replace('_', '-')}"
    return click.option(typed, option.name, required=option.is_required, **settings)


def options_of(spec: JobSpec, *left_out: str) -> Decorator[Any]:
    return combined(*(option for option in spec.options if option.name not in left_out), EVERYWHERE)


def _be_quiet(context: click.Context, parameter: click.Parameter, quiet: bool) -> None:
    if quiet:
        logging.getLogger("sensewalk").setLevel(logging.WARNING)


def _use_encoding(context: click.Context, parameter: click.Parameter, name: str | None) -> None:
    if name is not None:
        context.with_resource(sensewalk.text_encoding(name))


_ENCODING_HELP = "The encoding of text files that are not UTF-8.  [default: guessed]"
_ENCODING = option("--encoding", "NAME", _ENCODING_HELP, expose_value=False, callback=_use_encoding)
EVERYWHERE = combined(_ENCODING, flag("--quiet", "Show no progress.", expose_value=False, callback=_be_quiet))
WALK = combined(*table.WALK, EVERYWHERE)
SHEET = option("--sheet input_sheet", "NAME", "The sheet of a workbook.")
COLUMNS = option("--columns", "A,B", "The input's own names, or numbers, for the columns; then its id.")
_TABLE = option("-i --input", "FILE", "A table, a text file, a folder of parts, or - for standard input.")
INPUT = combined(_TABLE, COLUMNS, SHEET, flag("--keep", "Carry the input's other columns through."))
SCHEDULER = option("--scheduler", "ADDRESS", "Run on this Dask cluster, or on a local one.")
REPORT = option("--report", "FILE.html", "Also write a page that works offline.")


def output(*more_formats: str) -> Decorator[Any]:
    file = option("-o --output", "FILE", "Write a .tsv, .csv, .jsonl, .parquet or .xlsx file.")
    default = "[default: from -o; else table on a terminal, tsv in a pipe]"
    return combined(file, option("--format", None, default, type=click.Choice([*TABLE_FORMATS, *more_formats])))


def network(options: Options) -> sensewalk.Network:
    return lazy.open_network(options["wordnet"], options["gloss_links"])


def walk_settings(options: Options) -> Options:
    """The keyword arguments that every job takes."""
    return settings_of((*table.WALK, table.TAGGER), options)


def require(options: Options, allowed: bool, *names: str, unless: str) -> None:
    """Refuse options that would otherwise be ignored."""
    if not allowed and (given := [name for name in names if options.get(name)]):
        raise click.UsageError(f"--{given[0].removeprefix('input_').replace('_', '-')} does not apply {unless}.")


class Command(click.Command):
    """Before any work, refuses an output that would replace one of the command's inputs or other outputs."""

    def invoke(self, ctx: click.Context) -> Any:
        for name, values in ctx.params.items():
            for value in values if isinstance(values, tuple) else (values,):
                if name not in _NOT_FILES and isinstance(value, str):
                    refuse_overwriting({**ctx.params, name: None}, value, name in _WRITTEN)
        for name in _WRITTEN:
            if ctx.params.get(name) == "-" and (name != "output" or ctx.command.name in _NEVER_PRINTED):
                raise click.UsageError(f"--{name} needs a file here, and cannot go to standard output.")
            if ctx.params.get(name) not in (None, "-"):
                lazy.checked_target(ctx.params[name])
        return super().invoke(ctx)


def refuse_overwriting(options: Options, used: str, is_written: bool = False) -> None:
    for name in _WRITTEN:
        target: Any = options.get(name)
        if target not in (None, "-") and _covers(used, Path(target).expanduser().resolve(), is_written):
            problem = f"Writing {target} would replace a file that this command uses. Choose another name."
            raise sensewalk.InputError(problem)


def _covers(value: str, target: Path, is_written: bool) -> bool:
    try:
        path = Path(value).expanduser().resolve()
        if is_written or not value:
            return path == target
        if value == "-":
            return target.is_file() and os.path.samestat(os.fstat(0), target.stat())
        return target.is_file() and (target.match(str(path)) or path in target.parents or path.samefile(target))
    except OSError, ValueError, RuntimeError:  # Not a path at all.
        return False


def command(name: str | None, *parts: Decorator[Any] | Option, group: click.Group | None = None) -> Decorator[Any]:
    """A command that is no job's, with these arguments and options. Without a name, it has its function's."""
    return combined((group or click).command(name, cls=Command), *parts)


def job_command(spec: JobSpec, *more: Decorator[Any], metavar: str = "") -> Callable[[Body], click.Command]:
    """The command has the job's help and options, and `more`. Its body gets the arguments and all the options."""

    def make(body: Body) -> click.Command:
        def run(texts: tuple[str, ...], **options: Any) -> None:
            if options.get("scheduler") == "local":  # It has a process for each core already.
                options["threads"] = options["threads"] or 1
            body(texts, options)

        arguments = click.argument("texts", nargs=-1, metavar=metavar or f"[{' '.join(spec.columns).upper()}]")
        decorated = combined(arguments, *spec.shaping, *more, options_of(spec))(run)
        return click.command(spec.name, Command, help=f"{spec.help}\n\n{cleandoc(body.__doc__ or '')}")(decorated)

    return make


def rows_in_and_out(*more_formats: str) -> Decorator[Any]:
    return combined(INPUT, output(*more_formats), SCHEDULER)
