"""Keeping a command from writing over what it reads."""

import os
from pathlib import Path
from typing import Any

import click

from sensewalk.cli.options import Options
from sensewalk.core.errors import InputError
from sensewalk.formats.output import checked_target

_WRITTEN = ("output", "report", "plot", "submission")
_NOT_FILES = "texts seed_words against also exclude positive negative format method columns".split()


class Command(click.Command):
    """Before any work, refuses an output that would replace one of the command's inputs or other outputs."""

    def invoke(self, ctx: click.Context) -> Any:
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
            raise InputError(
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
