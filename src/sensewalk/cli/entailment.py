"""`entail` and `train`."""

import logging
from typing import Any

import click

import sensewalk
from sensewalk.cli import commands, lazy
from sensewalk.cli.commands import command, flag, job_command, option, require, rows_in_and_out, walk_settings
from sensewalk.jobs.table import ENCODER, ENTAIL, TAGGER, Options, choice, column_names

TASK = commands.combined(choice("task", "Which task of an RTE-6 or RTE-7 folder.", "main", "novelty"))
POSITIVE_LABEL = option("--positive-label", "LABEL", "The label that means entailment, such as 1.")
_SUBMISSION = option("--submission", "FILE.xml", "With -i and an RTE-6 or RTE-7 folder, write a submission instead.")
_LABELLED_HELP = "RTE XML, an RTE-6 folder, or a table with text, hypothesis and label; repeat it."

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
