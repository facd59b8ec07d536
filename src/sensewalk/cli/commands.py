"""Making a job's command from the table of jobs, and keeping any command from writing over what it reads."""

import os
from collections.abc import Callable
from inspect import cleandoc
from pathlib import Path
from typing import Any

import click

import sensewalk
from sensewalk.cli import options as shared
from sensewalk.cli.options import Decorator, Options
from sensewalk.jobs.table import JobSpec

_WRITTEN = ("output", "report", "plot", "submission")
_NOT_FILES = "texts seed_words against also exclude positive negative format method columns".split()
Body = Callable[[tuple[str, ...], Options], None]


class Command(click.Command):
    """Before any work, refuses an output that would replace one of the command's inputs or other outputs."""

    def invoke(self, ctx: click.Context) -> Any:
        from sensewalk.formats.output import checked_target

        for name, values in ctx.params.items():
            for value in values if isinstance(values, tuple) else (values,):
                if name not in _NOT_FILES and isinstance(value, str):
                    refuse_overwriting({**ctx.params, name: None}, value, name in _WRITTEN)
        for name in _WRITTEN:
            if ctx.params.get(name) not in (None, "-"):
                checked_target(ctx.params[name])
        return super().invoke(ctx)


def refuse_overwriting(options: Options, used: str, is_written: bool = False) -> None:
    for name in _WRITTEN:
        if options.get(name) not in (None, "-") and _covers(
            used, Path(options[name]).expanduser().resolve(), is_written
        ):
            raise sensewalk.InputError(
                f"Writing {options[name]} would replace a file that this command uses. Choose another name."
            )


def _covers(value: str, target: Path, is_written: bool) -> bool:
    try:
        path = Path(value).expanduser().resolve()
        if is_written or not value:
            return path == target
        if value == "-":
            return target.is_file() and os.path.samestat(os.fstat(0), target.stat())
        return target.is_file() and (target.match(str(path)) or path in target.parents or path.samefile(target))
    except (OSError, ValueError, RuntimeError):  # Not a path at all.
        return False


def job_command(spec: JobSpec, *more: Decorator[Any], metavar: str = "") -> Callable[[Body], click.Command]:
    """The command has the job's help and options, and `more`. Its body gets the arguments and all the options."""

    def make(body: Body) -> click.Command:
        def run(texts: tuple[str, ...], **options: Any) -> None:
            if options.get("scheduler") == "local":  # It has a process for each core already.
                options["threads"] = options["threads"] or 1
            body(texts, options)

        arguments = click.argument("texts", nargs=-1, metavar=metavar or f"[{' '.join(spec.columns).upper()}]")
        decorated = shared.combined(arguments, *more, shared.options_of(spec))(run)
        return click.command(spec.name, Command, help=f"{spec.help}\n\n{cleandoc(body.__doc__ or '')}")(decorated)

    return make


def rows_in_and_out(*more_formats: str) -> Decorator[Any]:
    return shared.combined(shared.INPUT, shared.output(*more_formats), shared.SCHEDULER)


def plain_command(spec: JobSpec) -> click.Command:
    """For a job whose command does nothing but turn rows into results."""

    def body(texts: tuple[str, ...], options: Options) -> None:
        from sensewalk.cli.tables import run_job

        run_job(spec, options, texts)

    return job_command(spec, rows_in_and_out())(body)
