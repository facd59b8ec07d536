"""`entail`, `train`, `check` and `novelty`."""

import logging
from pathlib import Path
from typing import Any

import click

import sensewalk
from sensewalk.cli import commands, lazy
from sensewalk.cli.commands import command, flag, job_command, option, require, rows_in_and_out, walk_settings
from sensewalk.jobs.table import CHECK, ENCODER, ENTAIL, NOVELTY, TAGGER, Options, choice, column_names

TASK = commands.combined(choice("task", "Which task of an RTE-6 or RTE-7 folder.", "main", "novelty"))
POSITIVE_LABEL = option("--positive-label", "LABEL", "The label that means entailment, such as 1.")
_SUBMISSION = option("--submission", "FILE.xml", "With -i and an RTE-6 or RTE-7 folder, write a submission instead.")
_LABELLED_HELP = "RTE XML, an RTE-6 folder, or a table with text, hypothesis and label; repeat it."
FAILED_CHECK_STATUS = 3
_FAIL_ON_HELP = f"Exit with status {FAILED_CHECK_STATUS} on conflict, review, not-found, or unsupported for all three."
_FAIL_ON = option("--fail-on", "VERDICT", _FAIL_ON_HELP, multiple=True)

log = logging.getLogger(__name__)


@job_command(ENTAIL, _SUBMISSION, TASK, rows_in_and_out())
def entail(texts: tuple[str, ...], options: Options) -> None:
    submission, task = options["submission"], options["task"]
    if submission is None:
        require({"task": task != "main"}, False, "task", unless="without --submission")
        return lazy.tables.run_job(ENTAIL, options, texts)
    if options["input"] is None or texts:
        raise click.UsageError("--submission needs -i with an RTE-6 or RTE-7 folder.")
    others = ("output", "format", "explain", "keep", "columns", "scheduler")
    require(options, False, *others, unless="with --submission")
    search, entailment = lazy.read_search_task(options["input"], task), ENTAIL.create(options)
    threshold = entailment.model.settings.threshold_for(task)
    chosen = lazy.chosen_candidates(search, lazy.judged(entailment, search.pairs), threshold)
    return lazy.write_submission(submission, search, sorted(chosen))


@command("train", option("-i --input", "FILE", _LABELLED_HELP, required=True, multiple=True))
@option("-o --output", "MODEL", "Where to save the model.", required=True)
@option("--model", None, "Which to train.", type=click.Choice(["default", "sinai", "neural"]), default="default")
@option("--with add", "GROUP", "Add a feature group, such as roles.", multiple=True)
@option("--without", "GROUP", "Leave out a feature group.", multiple=True)
@flag("--generated", "Add pairs generated from WordNet, as the shipped default has.")
@commands.combined(POSITIVE_LABEL, ENCODER, commands.COLUMNS, commands.SHEET, TAGGER, commands.WALK)
def train(input: tuple[str, ...], output: str, **options: Any) -> None:
    """Fit an entailment model to your own labelled pairs."""
    reading = column_names(options), options["input_sheet"], options["positive_label"]
    pairs = [pair for path in input for pair in lazy.read_labelled(path, *reading)]
    tasks = (lazy.read_search_task(path, "novelty") for path in input if "novelty" in lazy.tasks_in(path))
    novelty = next((task for task in tasks if task.gold is not None), None)
    recipe = {name: options[name] for name in ("model", "add", "without", "generated", "encoder")}
    sensewalk.train_entailment(pairs, novelty=novelty, **recipe, **walk_settings(options)).save(output)
    log.info("Saved %s, trained on %s pairs.", output, f"{len(pairs):,}")


def _own_files(options: Options) -> set[Path]:
    return {Path(options[name]).expanduser().resolve() for name in ("input", "output", "report") if options.get(name)}


@job_command(CHECK, _FAIL_ON, commands.INPUT, commands.output(), commands.REPORT)
def check(texts: tuple[str, ...], options: Options) -> None:
    """-i takes one claim a line, or a table with the column claim (or text) and, to tie a claim to its
    source, document.
    """
    verdicts, names = {"conflict", "review", "not found"}, ",".join(options["fail_on"]).lower().split(",")
    failing = {name.strip().replace("-", " ").replace("_", " ") for name in names if options["fail_on"]}
    if unknown := failing - verdicts - {"unsupported"}:
        raise click.UsageError(f"--fail-on takes conflict, review, not-found or unsupported, not {unknown.pop()!r}.")
    failing = verdicts if "unsupported" in failing else failing
    table = lazy.tables.input_table(CHECK, options, texts)
    checker = CHECK.create(options, exclude=_own_files(options))
    checker.check_ids(*texts)
    checks: list[Any] = []
    failures = 0

    def watch(results: "sensewalk.Results") -> "sensewalk.Results":
        nonlocal failures
        failures += sum(verdict in failing for verdict in results.columns["verdict"])
        checks.extend(map(checker.record, *results.columns.values()) if options["report"] else ())
        return results

    lazy.tables.show_results(CHECK, options, table, checker, reshape=watch)
    if options["report"]:
        lazy.pages.write_claims(options["report"], checks, checker.signature)
    if failures:
        log.warning("%d claim%s failed the check.", failures, "s" * (failures > 1))
        raise click.exceptions.Exit(FAILED_CHECK_STATUS)


@job_command(NOVELTY, commands.output(), commands.REPORT, metavar="NEW_PATH")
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
    sentences: Any = lazy.tables.with_progress(checker.novelty(*paths), {**options, "input": paths[0]})
    sentences = list(sentences) if options["report"] else sentences
    lazy.tables.show_fields(options, fields, sentences)
    if options["report"]:
        lazy.pages.write_novelty(options["report"], sentences, checker.signature)
