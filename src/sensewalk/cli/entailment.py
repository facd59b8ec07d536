"""`entail`, `check`, `novelty` and `train`."""

import logging
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from sensewalk.cli import options as shared
from sensewalk.cli.guard import Command
from sensewalk.cli.options import Options, require, walk_settings

if TYPE_CHECKING:
    from sensewalk.claims.checker import Checker
    from sensewalk.entailment.entailer import Entailment

FAILED_CHECK_STATUS = 3
_ENCODER = click.option("--encoder", metavar="NAME|FOLDER", help="The neural model's NLI cross-encoder.")
MODEL = shared.combined(
    click.option(
        "--model", default="default", metavar="NAME|FILE", help="default, sinai, neural, or a file that train wrote."
    ),
    _ENCODER,
    click.option("--tagger", type=click.Choice(shared.TAGGERS), help="Who tags the text.  [default: the model's]"),
)
TASK = click.option(
    "--task", type=click.Choice(["main", "novelty"]), default="main", help="Which task of an RTE-6 or RTE-7 folder."
)
POSITIVE_LABEL = click.option("--positive-label", metavar="LABEL", help="The label that means entailment, such as 1.")
_CORPUS = shared.combined(
    click.option("--corpus", required=True, metavar="PATH", help="The documents: a folder or a file."),
    click.option(
        "--threshold",
        type=click.FloatRange(0, 1),
        help="The probability from which a claim is supported.  [default: 0.75]",
    ),
    MODEL,
    shared.output(),
    shared.REPORT,
    shared.WALK,
)

log = logging.getLogger(__name__)


def entailment_of(options: Options, explain: bool = False) -> "Entailment":
    from sensewalk.entailment.entailer import Entailment

    return Entailment(options["model"], explain=explain, encoder=options["encoder"], **walk_settings(options))


def _checker(options: Options, own_files: set[Path]) -> "Checker":
    from sensewalk.claims.checker import THRESHOLD, Checker

    own_files |= {
        Path(options[name]).expanduser().resolve() for name in ("input", "output", "report") if options.get(name)
    }
    threshold = THRESHOLD if options["threshold"] is None else options["threshold"]
    return Checker(
        options["corpus"],
        options["model"],
        threshold=threshold,
        exclude=own_files,
        encoder=options["encoder"],
        **walk_settings(options),
    )


@click.command(cls=Command)
@click.argument("texts", nargs=-1, metavar="[TEXT HYPOTHESIS]")
@MODEL
@click.option("--explain", is_flag=True, help="Show which words are covered by what, and which are not.")
@click.option(
    "--submission", metavar="FILE.xml", help="With -i and an RTE-6 or RTE-7 folder, write a submission instead."
)
@shared.combined(TASK, shared.INPUT, shared.output(), shared.WALK, shared.SCHEDULER)
def entail(texts: tuple[str, ...], explain: bool, submission: str | None, task: Any, **options: Any) -> None:
    """Say whether a text entails a hypothesis."""
    from sensewalk.cli.tables import input_table, run_job
    from sensewalk.entailment.entailer import Judgement

    if submission is None:
        require({"task": task != "main"}, False, "task", unless="without --submission")
        table = input_table(options, ["text", "hypothesis"], texts)
        run_job(options, table, entailment_of(options, explain), Judgement, () if explain else ["words", "reasons"])
        return
    from sensewalk.entailment.search_task import chosen_candidates, judged
    from sensewalk.formats.corpora.rte6 import read_search_task, write_submission

    if options["input"] is None or texts:
        raise click.UsageError("--submission needs -i with an RTE-6 or RTE-7 folder.")
    others = ("output", "format", "explain", "keep", "columns", "scheduler")
    require({**options, "explain": explain}, False, *others, unless="with --submission")
    search, entailment = read_search_task(options["input"], task), entailment_of(options)
    chosen = chosen_candidates(search, judged(entailment, search.pairs), entailment.model.settings.threshold_for(task))
    write_submission(submission, search, sorted(chosen))


@click.command(cls=Command)
@click.argument("claim", required=False)
@click.option(
    "--fail-on",
    multiple=True,
    metavar="VERDICT",
    help=f"Exit with status {FAILED_CHECK_STATUS} on conflict, review, not-found, or unsupported for all three.",
)
@shared.combined(shared.INPUT, _CORPUS)
def check(claim: str | None, fail_on: tuple[str, ...], **options: Any) -> None:
    """Check claims against documents.

    -i takes one claim a line, or a table with the column claim (or text) and, to tie a claim to its
    source, document.
    """
    from sensewalk.claims.checker import ClaimCheck
    from sensewalk.cli.tables import input_table, run_job

    verdicts = {"conflict", "review", "not found"}
    failing = {
        name.strip().replace("-", " ").replace("_", " ") for given in fail_on for name in given.lower().split(",")
    }
    if unknown := failing - verdicts - {"unsupported"}:
        raise click.UsageError(f"--fail-on takes conflict, review, not-found or unsupported, not {unknown.pop()!r}.")
    failing = verdicts if "unsupported" in failing else failing
    table = input_table(options, ["claim"], [claim], ["document"], aliases=["text"])
    checker = _checker(options, set())
    checks: list[ClaimCheck] = []
    failures = 0

    def watch(result: ClaimCheck) -> None:
        nonlocal failures
        failures += result.verdict in failing
        checks.extend([result] if options["report"] else [])

    run_job(options, table, checker, ClaimCheck, unreadable=["supported", "status"], watch=watch)
    if options["report"]:
        from sensewalk.report.pages import write_claims

        write_claims(options["report"], checks, checker.signature)
    if failures:
        log.warning("%d claim%s failed the check.", failures, "s" * (failures > 1))
        raise click.exceptions.Exit(FAILED_CHECK_STATUS)


@click.command(cls=Command)
@click.argument("new_path")
@_CORPUS
def novelty(new_path: str, **options: Any) -> None:
    """Tell which sentences of new documents the corpus does not already say."""
    from sensewalk.claims.checker import NewSentence
    from sensewalk.cli.tables import output_format, show_records, with_progress
    from sensewalk.formats.corpora.documents import document_files

    output_format(options)
    new, known = ({file.resolve() for file in document_files(path).values()} for path in (new_path, options["corpus"]))
    if new and new == known:
        log.warning("NEW_PATH and --corpus hold the same files, so nothing can be new. Give the new ones apart.")
    checker = _checker(options, new if new < known else set())  # A new file in the corpus must not vouch for itself.
    sentences: Any = with_progress(checker.novelty(new_path), {**options, "input": new_path})
    sentences = list(sentences) if options["report"] else sentences
    show_records(options, NewSentence, sentences)
    if options["report"]:
        from sensewalk.report.pages import write_novelty

        write_novelty(options["report"], sentences, checker.signature)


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
@shared.combined(POSITIVE_LABEL, _ENCODER, shared.COLUMNS, shared.SHEET, shared.TAGGER, shared.WALK)
def train(
    input: tuple[str, ...],
    output: str,
    model: str,
    add: tuple[str, ...],
    without: tuple[str, ...],
    generated: bool,
    **options: Any,
) -> None:
    """Fit an entailment model to your own labelled pairs."""
    from sensewalk.formats.corpora.labelled import read_labelled
    from sensewalk.formats.corpora.rte6 import read_search_task, tasks_in
    from sensewalk.training.entailment import train_entailment

    pairs = [
        pair
        for path in input
        for pair in read_labelled(path, shared.column_names(options), options["sheet"], options["positive_label"])
    ]
    tasks = (read_search_task(path, "novelty") for path in input if "novelty" in tasks_in(path))
    novelty = next((task for task in tasks if task.gold is not None), None)
    trained = train_entailment(
        pairs,
        model,
        add=add,
        without=without,
        generated=generated,
        novelty=novelty,
        encoder=options["encoder"],
        **walk_settings(options),
    )
    trained.save(output)
    log.info("Saved %s, trained on %s pairs.", output, f"{len(pairs):,}")
