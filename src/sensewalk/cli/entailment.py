"""`entail` and `train`."""

import logging
from typing import Any

import click

from sensewalk.cli import options as shared
from sensewalk.cli.guard import Command
from sensewalk.cli.jobs import job_command, rows_in_and_out
from sensewalk.cli.options import Options, require, walk_settings
from sensewalk.jobs.options import ENCODER, TAGGER
from sensewalk.jobs.table import ENTAIL

TASK = click.option(
    "--task", type=click.Choice(["main", "novelty"]), default="main", help="Which task of an RTE-6 or RTE-7 folder."
)
POSITIVE_LABEL = click.option("--positive-label", metavar="LABEL", help="The label that means entailment, such as 1.")
_SUBMISSION_HELP = "With -i and an RTE-6 or RTE-7 folder, write a submission instead."

log = logging.getLogger(__name__)


@job_command(ENTAIL, click.option("--submission", metavar="FILE.xml", help=_SUBMISSION_HELP), TASK, rows_in_and_out())
def entail(texts: tuple[str, ...], options: Options) -> None:
    from sensewalk.cli.tables import run_job

    submission, task = options["submission"], options["task"]
    if submission is None:
        require({"task": task != "main"}, False, "task", unless="without --submission")
        run_job(ENTAIL, options, texts)
        return
    from sensewalk.entailment.search_task import chosen_candidates, judged
    from sensewalk.formats.corpora.rte6 import read_search_task, write_submission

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
    from sensewalk.formats.corpora.labelled import read_labelled
    from sensewalk.formats.corpora.rte6 import read_search_task, tasks_in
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
