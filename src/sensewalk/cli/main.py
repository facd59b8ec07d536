"""The `sensewalk` program: its commands, and how it ends."""

import gc
import io
import logging
import os
import signal
import sys
from concurrent.futures import BrokenExecutor
from typing import NoReturn

import click

import sensewalk
from sensewalk.cli import claims, data, entailment, evaluate, graphs, meaning, ranking, scoring, serve, ukb

_INTERRUPTED, _TERMINATED, _CLOSED_PIPE = 130, 143, 141


@click.group(context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(sensewalk.__version__, prog_name="sensewalk")
def cli() -> None:
    """Answer questions about meaning by personalised PageRank over WordNet."""


_COMMANDS = [ranking.polarity, ranking.rank, ranking.translate, meaning.vector, meaning.similarity, meaning.wsd]
_COMMANDS += [scoring.sentiment, ukb.ukb]
_COMMANDS += [scoring.score, scoring.concordance, entailment.entail, entailment.train, claims.check, claims.novelty]
_COMMANDS += [evaluate.evaluate, evaluate.experiment, data.export, data.gloss_links, data.precompute, data.map_file]
_COMMANDS += [graphs.pagerank, serve.serve]
cli.commands = {str(command.name): command for command in _COMMANDS}


def run(arguments: list[str], may_fork: bool = False) -> int:
    """Run a command line, and return its exit status. Every failure that users can cause is one message."""
    logger, handler = logging.getLogger("sensewalk"), logging.StreamHandler()
    logger.addHandler(handler)
    logger.setLevel(logging.INFO)
    try:
        with cli.make_context("sensewalk", arguments, obj=may_fork) as context:
            cli.invoke(context)
        sys.stdout.flush()
    except click.exceptions.Exit as done:
        return done.exit_code
    except click.ClickException as error:
        error.show()
        return error.exit_code
    except BrokenPipeError:
        return _CLOSED_PIPE
    except KeyboardInterrupt:
        return _failed("interrupted.", _INTERRUPTED)
    except sensewalk.SensewalkError as error:  # Looked up only now, so that --help needs no NumPy.
        return _failed(str(error))
    except MemoryError, BrokenExecutor:  # The system kills a process that takes too much.
        return _failed("there is not enough memory. Split the input, or lower --top or --threads.")
    except OSError as error:
        return _failed(f"{error.filename or 'cannot write the output'}: {error.strerror or error}.")
    finally:
        logger.removeHandler(handler)
    return 0


def _failed(message: str, status: int = 1) -> int:
    click.echo(f"Error: {message}", err=True)
    return status


def main() -> NoReturn:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # Its idle threads would spin against the walks'.
    gc.set_threshold(200_000, 50, 100)  # Tokens come by the million and form no cycles.
    sys.setswitchinterval(0.0005)  # A thread that comes back from a kernel waits this long for the GIL.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(_TERMINATED))  # So that unfinished files are removed.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace", newline="\n")
    status = run(sys.argv[1:], may_fork=sys.platform == "linux")
    if status:
        try:
            sys.stdout.flush()
        except OSError:  # Or Python would try again as it exits, and complain.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    if "torch" not in sys.modules:  # Its bindings would list all that was left as leaks.
        gc.freeze()  # Spares the last collection, which takes a tenth of a second with Numba loaded.
    sys.exit(status)
