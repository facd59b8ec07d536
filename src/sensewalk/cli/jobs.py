"""Making a job's command from its row in the table of jobs."""

from collections.abc import Callable
from inspect import cleandoc
from typing import Any

import click

from sensewalk.cli import options as shared
from sensewalk.cli.guard import Command
from sensewalk.cli.options import Decorator, Options
from sensewalk.jobs.table import JobSpec

Body = Callable[[tuple[str, ...], Options], None]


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
