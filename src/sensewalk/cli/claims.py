"""`check` and `novelty`."""

import logging
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from sensewalk.cli import options as shared
from sensewalk.cli.jobs import job_command
from sensewalk.cli.options import Options
from sensewalk.jobs.table import CHECK, NOVELTY

if TYPE_CHECKING:
    from sensewalk.core.job import Results

FAILED_CHECK_STATUS = 3
_FAIL_ON_HELP = f"Exit with status {FAILED_CHECK_STATUS} on conflict, review, not-found, or unsupported for all three."

log = logging.getLogger(__name__)


def _own_files(options: Options) -> set[Path]:
    return {Path(options[name]).expanduser().resolve() for name in ("input", "output", "report") if options.get(name)}


@job_command(
    CHECK,
    click.option("--fail-on", multiple=True, metavar="VERDICT", help=_FAIL_ON_HELP),
    shared.combined(shared.INPUT, shared.output(), shared.REPORT),
)
def check(texts: tuple[str, ...], options: Options) -> None:
    """-i takes one claim a line, or a table with the column claim (or text) and, to tie a claim to its
    source, document.
    """
    from sensewalk.cli.tables import input_table, show_results

    verdicts, names = {"conflict", "review", "not found"}, ",".join(options["fail_on"]).lower().split(",")
    failing = {name.strip().replace("-", " ").replace("_", " ") for name in names if options["fail_on"]}
    if unknown := failing - verdicts - {"unsupported"}:
        raise click.UsageError(f"--fail-on takes conflict, review, not-found or unsupported, not {unknown.pop()!r}.")
    failing = verdicts if "unsupported" in failing else failing
    table, checker = input_table(CHECK, options, texts), CHECK.create(options, exclude=_own_files(options))
    checker.check_ids(*texts)
    checks: list[Any] = []
    failures = 0

    def watch(results: "Results") -> None:
        nonlocal failures
        failures += sum(verdict in failing for verdict in results.columns["verdict"])
        checks.extend(map(checker.record, *results.columns.values()) if options["report"] else ())

    show_results(CHECK, options, table, checker, watch)
    if options["report"]:
        from sensewalk.report.pages import write_claims

        write_claims(options["report"], checks, checker.signature)
    if failures:
        log.warning("%d claim%s failed the check.", failures, "s" * (failures > 1))
        raise click.exceptions.Exit(FAILED_CHECK_STATUS)


@job_command(NOVELTY, shared.output(), shared.REPORT, metavar="NEW_PATH")
def novelty(paths: tuple[str, ...], options: Options) -> None:
    from sensewalk.cli.guard import refuse_overwriting
    from sensewalk.cli.tables import fields_of, show, with_progress
    from sensewalk.formats.corpora.documents import document_files
    from sensewalk.formats.tables.records import values_of

    if len(paths) != 1:
        raise click.UsageError("Give one NEW_PATH: a file, or a folder of documents.")
    refuse_overwriting(options, paths[0])
    fields = fields_of(NOVELTY, options)
    new, known = ({file.resolve() for file in document_files(path).values()} for path in (*paths, options["corpus"]))
    if new and new == known:
        log.warning("NEW_PATH and --corpus hold the same files, so nothing can be new. Give the new ones apart.")
    # A new file in the corpus must not vouch for itself.
    checker = NOVELTY.create(options, exclude=_own_files(options) | (new if new < known else set()))
    sentences: Any = with_progress(checker.novelty(*paths), {**options, "input": paths[0]})
    sentences = list(sentences) if options["report"] else sentences
    show(options, fields, map(values_of(fields), sentences))
    if options["report"]:
        from sensewalk.report.pages import write_novelty

        write_novelty(options["report"], sentences, checker.signature)
