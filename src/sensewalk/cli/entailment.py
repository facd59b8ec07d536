"""`entail`, `train`, `check` and `novelty`."""

import logging
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from sensewalk.cli import options as shared
from sensewalk.cli.commands import Command, job_command, rows_in_and_out
from sensewalk.cli.options import Options, require, walk_settings
from sensewalk.jobs.options import ENCODER, TAGGER
from sensewalk.jobs.table import CHECK, ENTAIL, NOVELTY

if TYPE_CHECKING:
    from sensewalk.core import Results

TASK = click.option(
    "--task", type=click.Choice(["main", "novelty"]), default="main", help="Which task of an RTE-6 or RTE-7 folder."
)
POSITIVE_LABEL = click.option("--positive-label", metavar="LABEL", help="The label that means entailment, such as 1.")
_SUBMISSION_HELP = "With -i and an RTE-6 or RTE-7 folder, write a submission instead."
FAILED_CHECK_STATUS = 3
_FAIL_ON_HELP = f"Exit with status {FAILED_CHECK_STATUS} on conflict, review, not-found, or unsupported for all three."

log = logging.getLogger(__name__)


@job_command(ENTAIL, click.option("--submission", metavar="FILE.xml", help=_SUBMISSION_HELP), TASK, rows_in_and_out())
def entail(texts: tuple[str, ...], options: Options) -> None:
    from sensewalk.cli.tables import run_job

    submission, task = options["submission"], options["task"]
    if submission is None:
        require({"task": task != "main"}, False, "task", unless="without --submission")
        run_job(ENTAIL, options, texts)
        return
    from sensewalk.entailment.entailer import chosen_candidates, judged
    from sensewalk.formats.corpora.rte import read_search_task, write_submission

    if options["input"] is None or texts:
        raise click.UsageError("--submission needs -i with an RTE-6 or RTE-7 folder.")
    others = ("output", "format", "explain", "keep", "columns", "scheduler")
    require(options, False, *others, unless="with --submission")
    search, entailment = read_search_task(options["input"], task), ENTAIL.create(options)
    chosen = chosen_candidates(search, judged(entailment, search.pairs), entailment.model.settings.threshold_for(task))
    write_submission(submission, search, sorted(chosen))


@click.command(cls=Command)
@click.option(
    "-i",
    "--input",
    "input",
    required=True,
    multiple=True,
    metavar="FILE",
    help="RTE XML, an RTE-6 folder, or a table with text, hypothesis and label; repeat it.",
)
@click.option("-o", "--output", required=True, metavar="MODEL", help="Where to save the model.")
@click.option("--model", type=click.Choice(["default", "sinai", "neural"]), default="default", help="Which to train.")
@click.option("--with", "add", multiple=True, metavar="GROUP", help="Add a feature group, such as roles.")
@click.option("--without", multiple=True, metavar="GROUP", help="Leave out a feature group.")
@click.option("--generated", is_flag=True, help="Add pairs generated from WordNet, as the shipped default has.")
@shared.combined(POSITIVE_LABEL, ENCODER, shared.COLUMNS, shared.SHEET, TAGGER, shared.WALK)
def train(input: tuple[str, ...], output: str, **options: Any) -> None:
    """Fit an entailment model to your own labelled pairs."""
    from sensewalk.formats.corpora.gold import read_labelled
    from sensewalk.formats.corpora.rte import read_search_task, tasks_in
    from sensewalk.training.entailment import train_entailment

    pairs = [
        pair
        for path in input
        for pair in read_labelled(path, shared.column_names(options), options["input_sheet"], options["positive_label"])
    ]
    tasks = (read_search_task(path, "novelty") for path in input if "novelty" in tasks_in(path))
    novelty = next((task for task in tasks if task.gold is not None), None)
    recipe = {name: options[name] for name in ("model", "add", "without", "generated", "encoder")}
    train_entailment(pairs, novelty=novelty, **recipe, **walk_settings(options)).save(output)
    log.info("Saved %s, trained on %s pairs.", output, f"{len(pairs):,}")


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
    from sensewalk.cli.commands import refuse_overwriting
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
