"""`serve`."""

from dataclasses import replace
from typing import Any

import click

import sensewalk
from sensewalk.cli import commands
from sensewalk.cli.commands import flag, option
from sensewalk.jobs.table import GLOSS_LINKS, LANGUAGE, MODEL, THREADS, WORDNET


@commands.command("serve")
@option("--port", "N", "0 takes a free one.  [default: 8765]", type=click.IntRange(0, 65535), default=8765)
@flag("--no-browser", "Do not open the workbench.")
@option("--folder", "DIR", "Where dictionaries are saved.  [default: your data folder]")
@option("--corpus", "PATH", "The documents for requests that bring none.")
@option("--lexicon", "FILE", "The dictionary for requests that bring none; repeat it.", multiple=True)
@flag("--neural", "Let requests choose the neural methods, which download their models.")
@commands.combined(replace(LANGUAGE, help=f"A language that requests may choose. {LANGUAGE.help}"), *MODEL[:2])
@commands.combined(WORDNET, GLOSS_LINKS, THREADS, commands.EVERYWHERE)
def serve(port: int, no_browser: bool, folder: str | None, **options: Any) -> None:
    """Serve the workbench and the API, to this computer alone."""
    try:
        from sensewalk.server.app import run
    except ModuleNotFoundError:
        from sensewalk.core import needs_extra

        raise sensewalk.InputError(f"serve {needs_extra('server')}") from None
    run(port, folder, not no_browser, options)
