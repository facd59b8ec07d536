"""`evaluate` and `experiment`."""

from typing import TYPE_CHECKING, Any

import click

from sensewalk.cli import options as shared
from sensewalk.cli.entailment import MODEL, POSITIVE_LABEL, TASK, entailment_of
from sensewalk.cli.meaning import SIMILARITY_METHOD, WSD_METHOD
from sensewalk.cli.options import Command, Options, require, walk_settings
from sensewalk.cli.ranking import POLARITY_SETTINGS, polarity_of

if TYPE_CHECKING:
    from sensewalk.experiments.evaluation import Evaluation

_GOLD = click.option("--gold", required=True, metavar="FILE", help="The gold standard.")
_COMMON = shared.combined(shared.output(), shared.WALK)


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
    _GOLD,
    click.option("--lexicon", metavar="FILE", help="Score this file instead of a ranking of ours."),
    POLARITY_SETTINGS,
    _COMMON,
)
def polarity(gold: str, lexicon: str | None, **options: Any) -> None:
    """Kendall's tau_p on each group of Micro-WNOp. Lower is better."""
    from sensewalk.experiments.polarity import evaluate_polarity

    require(options, lexicon is None, "seeds", "positive", "negative", "flow", "alpha", unless="to a lexicon file")
    _show(options, evaluate_polarity(gold, lexicon or polarity_of(options), options["wordnet"]))


@evaluate.command(cls=Command)
@click.argument("seed_words", nargs=-1, metavar="[SEED...]")
@shared.combined(
    _GOLD, click.option("--domain", help="The gold label that the seeds stand for.  [default: the first seed]"), _COMMON
)
def rank(seed_words: tuple[str, ...], gold: str, domain: str | None, **options: Any) -> None:
    """Average precision against synsets with domain labels. Without seeds: medicine, music, law and military."""
    from sensewalk.experiments.lexical import DOMAIN_SEEDS, evaluate_rank
    from sensewalk.ranking.properties import Ranker

    domains = (
        {domain or seed_words[0]: seed_words or DOMAIN_SEEDS.get(domain or "", (domain or "",))}
        if domain or seed_words
        else DOMAIN_SEEDS
    )
    _show(options, evaluate_rank(gold, Ranker(**walk_settings(options)), domains))


@evaluate.command(cls=Command)
@click.option(
    "--gold",
    required=True,
    multiple=True,
    metavar="FILE",
    help="A table with text and label, or a .pos and a .neg file.",
)
@click.option("--half", type=click.Choice(["odd", "even"]), help="Use only these lines of each file.")
@click.option("--lexicon", metavar="FILE", help="A sense-level polarity file to use instead of ours.")
@shared.combined(shared.TAGGER, _COMMON)
def sentiment(gold: tuple[str, ...], half: Any, lexicon: str | None, **options: Any) -> None:
    """AUC and accuracy on positive and negative texts."""
    from sensewalk.experiments.lexical import evaluate_sentiment
    from sensewalk.ranking.sentiment import Sentiment

    _show(options, evaluate_sentiment(gold, Sentiment(lexicon, **walk_settings(options)), half))


@evaluate.command(cls=Command)
@shared.combined(_GOLD, SIMILARITY_METHOD, shared.COLUMNS, shared.TAGGER, _COMMON)
def similarity(gold: str, method: Any, **options: Any) -> None:
    """Correlation with people's ratings: word-pair lists, SimLex-999, the STS Benchmark, or text1, text2 and score."""
    from sensewalk.experiments.lexical import evaluate_similarity
    from sensewalk.similarity.comparer import Similarity

    _show(
        options, evaluate_similarity(gold, Similarity(method, **walk_settings(options)), shared.column_names(options))
    )


@evaluate.command(cls=Command)
@click.option("-i", "--input", "input", metavar="FILE.xml", help="The corpus.  [default: the one beside the key file]")
@click.option("--raw", is_flag=True, help="Ignore the given lemmas, tags and multiwords.")
@shared.combined(_GOLD, WSD_METHOD, shared.TAGGER, _COMMON)
def wsd(gold: str, input: str | None, raw: bool, method: Any, **options: Any) -> None:
    """F1 on a corpus in the unified WSD format; the gold is its key file."""
    from sensewalk.experiments.lexical import evaluate_wsd
    from sensewalk.senses.disambiguator import Disambiguator

    _show(options, evaluate_wsd(gold, Disambiguator(method, **walk_settings(options)), input, raw))


@evaluate.command(cls=Command)
@shared.combined(_GOLD, _COMMON)
def glosses(gold: str, **options: Any) -> None:
    """The share of a tagged gloss corpus's links that ours have."""
    from sensewalk.experiments.lexical import evaluate_glosses

    _show(options, evaluate_glosses(gold, shared.network(options)))


@evaluate.command(cls=Command)
@shared.combined(_GOLD, MODEL, TASK, POSITIVE_LABEL, shared.COLUMNS, _COMMON)
def entail(gold: str, task: Any, positive_label: str | None, **options: Any) -> None:
    """Accuracy on labelled pairs, or micro and macro scores on an RTE-6 or RTE-7 folder."""
    from sensewalk.experiments.entailment import evaluate_entailment

    _show(
        options, evaluate_entailment(gold, entailment_of(options), task, shared.column_names(options), positive_label)
    )


@click.group()
def experiment() -> None:
    """Print the two papers' tables."""


@experiment.command("polarity", cls=Command)
@click.option("--sentiwordnet", "--e5", metavar="FILE", help="A SentiWordNet file, as the seeds e5.")
@click.option("--plot", metavar="FILE.png", help="Also plot tau_p against alpha.")
@shared.combined(_GOLD, shared.output(), shared.WORDNET, shared.GLOSS_LINKS, shared.THREADS, shared.QUIET)
def polarity_table(gold: str, sentiwordnet: str | None, plot: str | None, **options: Any) -> None:
    """Esuli and Sebastiani's table on Micro-WNOp, with inverse flow and our default beside it."""
    from sensewalk.cli.tables import output_format, show_records
    from sensewalk.experiments.plot import check_plot, plot_alphas
    from sensewalk.experiments.polarity import PolarityResult, polarity_experiment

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
@shared.combined(shared.output(), shared.TAGGER, shared.ALPHA, shared.THREADS, shared.QUIET)
def sinai(devset: tuple[str, ...], testset: str, wordnet: tuple[str, ...], **options: Any) -> None:
    """The SINAI paper's tables: the stack, its ablations and baselines, on RTE-6 folders or files of pairs."""
    from sensewalk.cli.tables import output_format, show_records
    from sensewalk.experiments.entailment import SinaiResult, sinai_experiment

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
