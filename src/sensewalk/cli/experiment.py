"""`experiment`."""

from typing import Any

import click

from sensewalk.cli import options as shared
from sensewalk.cli.evaluate import GOLD
from sensewalk.cli.guard import Command
from sensewalk.jobs.options import ALPHA, GLOSS_LINKS, TAGGER, THREADS, WORDNET


@click.group()
def experiment() -> None:
    """Print the two papers' tables."""


@experiment.command("polarity", cls=Command)
@click.option("--sentiwordnet", "--e5", metavar="FILE", help="A SentiWordNet file, as the seeds e5.")
@click.option("--plot", metavar="FILE.png", help="Also plot tau_p against alpha.")
@shared.combined(GOLD, shared.output(), WORDNET, GLOSS_LINKS, THREADS, shared.EVERYWHERE)
def polarity_table(gold: str, sentiwordnet: str | None, plot: str | None, **options: Any) -> None:
    """Esuli and Sebastiani's table on Micro-WNOp, with inverse flow and our default beside it."""
    from sensewalk.cli.tables import output_format, show_records
    from sensewalk.evaluation.esuli import PolarityResult, polarity_experiment
    from sensewalk.evaluation.plot import check_plot, plot_alphas

    is_readable = output_format(options) == "table"
    if plot:
        check_plot(plot)
    results = list(polarity_experiment(gold, sentiwordnet, shared.network(options), options["threads"]))
    show_records(options, PolarityResult, results, ["curve"], ["signature", "substitutes"])
    if is_readable:
        notes = {result.seeds: result.substitutes for result in results if result.substitutes}
        click.echo(
            "\n".join([*(f"{seeds} uses substitutes: {note}" for seeds, note in notes.items()), results[0].signature])
        )
    if plot:
        plot_alphas(results, plot)


@experiment.command(cls=Command)
@click.argument("devset", nargs=-1, required=True)
@click.argument("testset")
@click.option(
    "--wordnet",
    multiple=True,
    metavar="PATH",
    help="Retrain with each of these; 3.0 is the bundled one.  [default: 3.0]",
)
@shared.combined(shared.output(), TAGGER, ALPHA, THREADS, shared.EVERYWHERE)
def sinai(devset: tuple[str, ...], testset: str, wordnet: tuple[str, ...], **options: Any) -> None:
    """The SINAI paper's tables: the stack, its ablations and baselines, on RTE-6 folders or files of pairs."""
    from sensewalk.cli.tables import output_format, show_records
    from sensewalk.evaluation.sinai import SinaiResult, sinai_experiment

    is_readable = output_format(options) == "table" and not options["output"]
    settings = {name: options[name] for name in ("tagger", "alpha", "threads") if options[name] is not None}
    results = list(sinai_experiment(devset, testset, wordnet or (None,), **settings))
    if not is_readable:
        show_records(options, SinaiResult, results)
        return
    for task, title in (("main", "Table 1: Main task"), ("novelty", "Table 3: Novelty task")):
        if rows := [result for result in results if result.task == task]:
            click.echo(f"\n{title}")
            unused = [name for name in SinaiResult.__slots__ if all(getattr(row, name) is None for row in rows)]
            show_records(options, SinaiResult, rows, ["task", "terms", "relations", "signature", *unused])
    click.echo("\nTable 2: the wordnets")
    for result in {result.wordnet: result for result in results}.values():
        click.echo(f"{result.wordnet}: {result.terms:,} terms, {result.relations:,} relations ({result.signature})")
