"""`evaluate` and `experiment`."""

from typing import TYPE_CHECKING, Any

import click

from sensewalk.cli import options as shared
from sensewalk.cli.commands import Command
from sensewalk.cli.entailment import POSITIVE_LABEL, TASK
from sensewalk.cli.options import Options, options_of, require
from sensewalk.jobs.options import ALPHA, GLOSS_LINKS, TAGGER, THREADS, WORDNET
from sensewalk.jobs.table import ENTAIL, POLARITY, RANK, SENTIMENT, SIMILARITY, WSD

if TYPE_CHECKING:
    from sensewalk.evaluation.measures import Evaluation

GOLD = click.option("--gold", required=True, metavar="FILE", help="The gold standard.")


def _show(options: Options, evaluation: "Evaluation") -> None:
    from sensewalk.cli.tables import output_format, show

    if output_format(options) == "table":
        show(options, {"metric": str, "value": float}, (row[:2] for row in evaluation.rows()))
        click.echo(evaluation.signature, err=True)
    else:
        show(options, {"metric": str, "value": float, "signature": str}, evaluation.rows())


@click.group()
def evaluate() -> None:
    """Score a job against gold data."""


@evaluate.command(cls=Command)
@shared.combined(
    GOLD,
    click.option("--lexicon", metavar="FILE", help="Score this file instead of a ranking of ours."),
    shared.output(),
    options_of(POLARITY, "explain"),
)
def polarity(gold: str, lexicon: str | None, **options: Any) -> None:
    """Kendall's tau_p on each group of Micro-WNOp. Lower is better."""
    from sensewalk.evaluation.polarity import evaluate_polarity

    given = {**options, "method": options["method"] != "signed"}
    require(given, not lexicon, "method", "seeds", "positive", "negative", "flow", "alpha", unless="to a lexicon file")
    _show(options, evaluate_polarity(gold, lexicon or POLARITY.create(options), options["wordnet"]))


@evaluate.command(cls=Command)
@click.argument("seed_words", nargs=-1, metavar="[SEED...]")
@shared.combined(
    GOLD,
    click.option("--domain", help="The gold label that the seeds stand for.  [default: the first seed]"),
    shared.output(),
    options_of(RANK),
)
def rank(seed_words: tuple[str, ...], gold: str, domain: str | None, **options: Any) -> None:
    """Average precision against synsets with domain labels. Without seeds: medicine, music, law and military."""
    from sensewalk.evaluation.lexical import DOMAIN_SEEDS, evaluate_rank

    domains = (
        {domain or seed_words[0]: seed_words or DOMAIN_SEEDS.get(domain or "", (domain or "",))}
        if domain or seed_words
        else DOMAIN_SEEDS
    )
    _show(options, evaluate_rank(gold, RANK.create(options), domains))


@evaluate.command(cls=Command)
@click.option(
    "--gold",
    required=True,
    multiple=True,
    metavar="FILE",
    help="A table with text and label, or a .pos and a .neg file.",
)
@click.option("--half", type=click.Choice(["odd", "even"]), help="Use only these lines of each file.")
@shared.combined(shared.output(), options_of(SENTIMENT))
def sentiment(gold: tuple[str, ...], half: Any, **options: Any) -> None:
    """AUC and accuracy on positive and negative texts."""
    from sensewalk.evaluation.lexical import evaluate_sentiment

    _show(options, evaluate_sentiment(gold, SENTIMENT.create(options), half))


@evaluate.command(cls=Command)
@shared.combined(GOLD, shared.COLUMNS, shared.output(), options_of(SIMILARITY, "explain"))
def similarity(gold: str, **options: Any) -> None:
    """Correlation with people's ratings: word-pair lists, SimLex-999, the STS Benchmark, or text1, text2 and score."""
    from sensewalk.evaluation.lexical import evaluate_similarity

    _show(options, evaluate_similarity(gold, SIMILARITY.create(options), shared.column_names(options)))


@evaluate.command(cls=Command)
@click.option("-i", "--input", "input", metavar="FILE.xml", help="The corpus.  [default: the one beside the key file]")
@click.option("--raw", is_flag=True, help="Ignore the given lemmas, tags and multiwords.")
@shared.combined(GOLD, shared.output(), options_of(WSD, "top"))
def wsd(gold: str, input: str | None, raw: bool, **options: Any) -> None:
    """F1 on a corpus in the unified WSD format; the gold is its key file."""
    from sensewalk.evaluation.lexical import evaluate_wsd

    _show(options, evaluate_wsd(gold, WSD.create(options), input, raw))


@evaluate.command(cls=Command)
@shared.combined(GOLD, shared.output(), shared.WALK)
def glosses(gold: str, **options: Any) -> None:
    """The share of a tagged gloss corpus's links that ours have."""
    from sensewalk.evaluation.lexical import evaluate_glosses

    _show(options, evaluate_glosses(gold, shared.network(options)))


@evaluate.command(cls=Command)
@shared.combined(GOLD, TASK, POSITIVE_LABEL, shared.COLUMNS, shared.output(), options_of(ENTAIL, "explain"))
def entail(gold: str, task: Any, positive_label: str | None, **options: Any) -> None:
    """Accuracy on labelled pairs, or micro and macro scores on an RTE-6 or RTE-7 folder."""
    from sensewalk.evaluation.entailment import evaluate_entailment

    _show(
        options, evaluate_entailment(gold, ENTAIL.create(options), task, shared.column_names(options), positive_label)
    )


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
    from sensewalk.evaluation.esuli import PolarityResult, check_plot, plot_alphas, polarity_experiment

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
