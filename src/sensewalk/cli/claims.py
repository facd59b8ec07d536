"""`check` and `novelty`."""

import logging
from collections.abc import Iterator
from dataclasses import replace
from itertools import tee
from pathlib import Path
from typing import Any

import click

import sensewalk
from sensewalk.cli import commands, lazy
from sensewalk.cli.commands import job_command, option, require
from sensewalk.formats.tables.names import ANSWER_COLUMNS, CONTEXT_COLUMNS
from sensewalk.jobs.table import CHECK, NOVELTY, Options

FAILED_CHECK_STATUS = 3
_UNSUPPORTED = {"conflict", "review", "not found"}
_FAIL_ON_HELP = f"Exit with status {FAILED_CHECK_STATUS} on conflict, review, not-found, or unsupported for all three."
_FAIL_ON = option("--fail-on", "VERDICT", _FAIL_ON_HELP, multiple=True)
_FAIL_ON_NEW = option(
    "--fail-on", None, f"Exit with status {FAILED_CHECK_STATUS} on any.", type=click.Choice(["novel"])
)
_CONTEXT = option("--context", "TEXT", "The source of a claim that is typed; repeat it for passages.", multiple=True)

log = logging.getLogger(__name__)


def _failing(options: Options) -> set[str]:
    names = (name for given in options["fail_on"] for name in given.lower().split(","))
    failing = {name.strip().replace("-", " ").replace("_", " ") for name in names}
    if unknown := failing - _UNSUPPORTED - {"unsupported"}:
        raise click.UsageError(f"--fail-on takes conflict, review, not-found or unsupported, not {unknown.pop()!r}.")
    return _UNSUPPORTED if "unsupported" in failing else failing


def _fail(count: int, what: str) -> None:
    if count:
        log.warning("%d %s.", count, what.format("s" * (count > 1)))
        raise click.exceptions.Exit(FAILED_CHECK_STATUS)


def _as_requests(table: lazy.Table, options: Options) -> tuple[lazy.Table, Any]:
    """With one value a row, which the checker takes; and the fields of these rows' results."""
    header = set(map(lazy.column_key, table.header))
    is_answer = options["per"] == "answer" or table.chosen in ANSWER_COLUMNS
    names = ["answer" if is_answer else "claim", *CHECK.optional_columns]
    used = [(at, name) for at, name in enumerate(names) if not at or lazy.column_key(name) in header]
    typed = {"context": passages if len(passages) > 1 else passages[0]} if (passages := options["context"]) else {}
    has_context = bool(typed) or any(name in CONTEXT_COLUMNS for _, name in used)
    if not has_context and options["corpus"] is None:
        raise click.UsageError(
            "Give --corpus, --context, or -i with a column context (or contexts, retrieval_context)."
        )

    def rows() -> Iterator[Any]:
        for row in table.rows:
            try:
                request: Any = lazy.request_of({name: row.values[at] for at, name in used} | typed)
            except sensewalk.InputError as error:
                raise sensewalk.FormatError(options["input"], row.line, str(error)) from None
            yield row._replace(values=(request,))

    is_for_people = lazy.tables.output_format(options) == "table"
    return replace(table, rows=rows()), lazy.rows.check_fields(options, is_answer, has_context, is_for_people)


@job_command(CHECK, _CONTEXT, _FAIL_ON, commands.INPUT, commands.output(), commands.REPORT)
def check(texts: tuple[str, ...], options: Options) -> None:
    """-i takes one claim a line, or a table with the column claim, or answer. A column context, with a text or a
    list of passages, is a row's own source; a column document ties it to one of --corpus.
    """
    require(options, options["input"] is None, "context", unless="with -i, where it is a column")
    failing, (table, fields) = _failing(options), _as_requests(lazy.tables.input_table(CHECK, options, texts), options)
    checker = CHECK.create(options, exclude=list(filter(None, [options["input"]])))
    checker.check_ids(*texts)
    checks: list[tuple[str, Any]] = []
    failures, (rows, named) = 0, tee(table.rows)

    def watch(results: sensewalk.Results) -> sensewalk.Results:
        nonlocal failures
        own = [
            (row.id, one) for claims, row in zip(lazy.rows.claims_of(results), named, strict=False) for one in claims
        ]
        failures += sum(one.verdict in failing for _, one in own)
        checks.extend(own if options["report"] else ())
        return results if options["per"] == "claim" else lazy.rows.by_answer(results)

    columns, blocks = lazy.tables.result_blocks(CHECK, options, replace(table, rows=rows), checker, fields, watch)
    if options["report"]:  # Before the rows, since a reader may close the pipe.
        blocks = iter(list(blocks))
        lazy.pages.write_claims(options["report"], checks, checker.signature)
    lazy.tables.show_blocks(options, columns, blocks)
    _fail(failures, "claim{} failed the check")


@job_command(NOVELTY, _FAIL_ON_NEW, commands.output(), commands.REPORT, metavar="NEW_PATH")
def novelty(paths: tuple[str, ...], options: Options) -> None:
    if len(paths) != 1:
        raise click.UsageError("Give one NEW_PATH: a file, or a folder of documents.")
    commands.refuse_overwriting(options, paths[0])
    lazy.tables.output_format(options)  # An unknown ending should stop the command before the work.
    new, known = (set(map(Path.resolve, lazy.document_files(path).values())) for path in (*paths, options["corpus"]))
    if new and new == known:
        log.warning("NEW_PATH and --corpus hold the same files, so nothing can be new. Give the new ones apart.")
    # A new file in the corpus must not vouch for itself.
    checker = NOVELTY.create(options, exclude=new if new < known else ())
    checker.may_fork = click.get_current_context().obj
    documents = list(lazy.tables.with_progress(checker.novelty_by_document(*paths), {**options, "input": paths[0]}))
    sentences = [sentence for document in documents for sentence in document.sentences]
    if options["report"]:
        lazy.pages.write_novelty(options["report"], sentences, checker.signature)
    lazy.tables.show(options, *lazy.rows.novelty_rows(documents, options))
    _fail(sum(sentence.novel for sentence in sentences) if options["fail_on"] else 0, "new sentence{}")
