"""`check` and `novelty`."""

import logging
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

import sensewalk
from sensewalk.cli import commands, lazy
from sensewalk.cli.commands import job_command, option, require
from sensewalk.formats.tables.names import ANSWER_COLUMNS, CONTEXT_COLUMNS
from sensewalk.jobs.table import CHECK, NOVELTY, Options, choice

FAILED_CHECK_STATUS = 3
_UNSUPPORTED = {"conflict", "review", "not found"}
_FAIL_ON_HELP = f"Exit with status {FAILED_CHECK_STATUS} on conflict, review, not-found, or unsupported for all three."
_FAIL_ON = option("--fail-on", "VERDICT", _FAIL_ON_HELP, multiple=True)
_FAIL_ON_NEW = option(
    "--fail-on", None, f"Exit with status {FAILED_CHECK_STATUS} on any.", type=click.Choice(["novel"])
)
_CONTEXT = option("--context", "TEXT", "The source of a claim that is typed; repeat it for passages.", multiple=True)
_PER_CLAIM = commands.combined(choice("per", "A row for each claim, or for each whole answer.", "claim", "answer"))
_PER_SENTENCE = commands.combined(choice("per", "A row for each sentence, or each document.", "sentence", "document"))

log = logging.getLogger(__name__)


def _own_files(options: Options) -> set[Path]:
    return {Path(options[name]).expanduser().resolve() for name in ("input", "output", "report") if options.get(name)}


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


def _as_requests(table: "lazy.Table", options: Options) -> tuple["lazy.Table", list[str]]:
    """With one value a row, which the checker takes; and the fields that do not apply to these rows."""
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

    unused = ["words", *("start", "end") * (not is_answer), *("cited", "cited_supports") * (not has_context)]
    return replace(table, rows=rows()), unused


@job_command(CHECK, _PER_CLAIM, _CONTEXT, _FAIL_ON, commands.INPUT, commands.output(), commands.REPORT)
def check(texts: tuple[str, ...], options: Options) -> None:
    """-i takes one claim a line, or a table with the column claim, or answer. A column context, with a text or a
    list of passages, is a row's own source; a column document ties it to one of --corpus.
    """
    require(options, options["input"] is None, "context", unless="with -i, where it is a column")
    failing, (table, unused) = _failing(options), _as_requests(lazy.tables.input_table(CHECK, options, texts), options)
    checker = CHECK.create(options, exclude=_own_files(options))
    checker.check_ids(*texts)
    fields = {name: hint for name, hint in lazy.tables.fields_of(CHECK, options).items() if name not in unused}
    if options["per"] == "answer":
        fields = {name: hint for name, hint in lazy.columns_of(sensewalk.AnswerCheck).items() if name != "claims"}
    checks: list[Any] = []
    failures = 0

    def watch(results: "sensewalk.Results") -> "sensewalk.Results":
        nonlocal failures
        own = list(map(checker.record, *results.columns.values()))
        failures += sum(one.verdict in failing for one in own)
        checks.extend(own if options["report"] else ())
        if options["per"] == "claim":
            return results
        answers = list(map(sensewalk.AnswerCheck.of, lazy.grouped(own, results.counts or ())))
        return sensewalk.Results({name: [getattr(answer, name) for answer in answers] for name in fields})

    lazy.tables.show_results(CHECK, options, table, checker, fields=fields, reshape=watch)
    if options["report"]:
        lazy.pages.write_claims(options["report"], checks, checker.signature)
    _fail(failures, "claim{} failed the check")


@job_command(NOVELTY, _PER_SENTENCE, _FAIL_ON_NEW, commands.output(), commands.REPORT, metavar="NEW_PATH")
def novelty(paths: tuple[str, ...], options: Options) -> None:
    if len(paths) != 1:
        raise click.UsageError("Give one NEW_PATH: a file, or a folder of documents.")
    commands.refuse_overwriting(options, paths[0])
    fields = lazy.tables.fields_of(NOVELTY, options)
    new, known = (set(map(Path.resolve, lazy.document_files(path).values())) for path in (*paths, options["corpus"]))
    if new and new == known:
        log.warning("NEW_PATH and --corpus hold the same files, so nothing can be new. Give the new ones apart.")
    # A new file in the corpus must not vouch for itself.
    checker = NOVELTY.create(options, exclude=_own_files(options) | (new if new < known else set()))
    checker.may_fork = click.get_current_context().obj
    documents = list(lazy.tables.with_progress(checker.novelty_by_document(*paths), {**options, "input": paths[0]}))
    sentences = [sentence for document in documents for sentence in document.sentences]
    if options["per"] == "document":
        lazy.tables.show_records(options, sensewalk.NewDocument, documents, omit=["sentences"])
    else:
        lazy.tables.show_fields(options, fields, sentences)
    if options["report"]:
        lazy.pages.write_novelty(options["report"], sentences, checker.signature)
    _fail(sum(sentence.novel for sentence in sentences) if options["fail_on"] else 0, "new sentence{}")
