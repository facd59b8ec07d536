"""`evaluate` and `experiment`."""

from functools import partial
from pathlib import Path
from typing import Any

import click

from sensewalk.cli import commands, lazy
from sensewalk.cli.commands import EVERYWHERE, combined, command, flag, option, options_of, require
from sensewalk.cli.entailment import POSITIVE_LABEL, TASK
from sensewalk.cli.ranking import seeds_by_category
from sensewalk.jobs import table
from sensewalk.jobs.table import CHECK, ENTAIL, POLARITY, RANK, SENTIMENT, SIMILARITY, WSD, Options, column_names

GOLD = option("--gold", "FILE", "The gold standard.", required=True)
OUTPUT = commands.output()
_LEXICON = option("--lexicon", "FILE", "Score this file instead of a ranking of ours.")
_SEEDS = click.argument("seed_words", nargs=-1, metavar="[SEED...]")
_DOMAIN = option("--domain", None, "The gold label that the seeds stand for.  [default: the first seed]")
_TEXTS_HELP = "A table with text and label or score, or a .pos and a .neg file."
_HALF = option("--half", None, "Use only these lines of each file.", type=click.Choice(["odd", "even"]))
_CORPUS = option("-i --input", "FILE.xml", "The corpus.  [default: the one beside the key file]")
_RAW = flag("--raw", "Ignore the given lemmas, tags and multiwords.")


def _show(options: Options, evaluation: lazy.Evaluation) -> None:
    if lazy.tables.output_format(options) == "table":
        lazy.tables.show(options, {"metric": str, "value": float}, (row[:2] for row in evaluation.rows()))
        click.echo(evaluation.signature, err=True)
    else:
        lazy.tables.show(options, {"metric": str, "value": float, "signature": str}, evaluation.rows())


@click.group()
def evaluate() -> None:
    """Score a job against gold data."""


_evaluation = partial(command, None, group=evaluate)


@_evaluation(GOLD, _LEXICON, OUTPUT, options_of(POLARITY, "explain"))
def polarity(gold: str, lexicon: str | None, **options: Any) -> None:
    """Kendall's tau_p on each group of Micro-WNOp. Lower is better."""
    given = {**options, "method": options["method"] != "signed"}
    require(given, not lexicon, "method", "seeds", "positive", "negative", "flow", "alpha", unless="to a lexicon file")
    _show(options, lazy.evaluate_polarity(gold, lexicon or POLARITY.create(options), options["wordnet"]))


@_evaluation(
    _SEEDS,
    option("-i --input", "FILE", "Seeds for word lists, with a column category."),
    GOLD,
    _DOMAIN,
    OUTPUT,
    options_of(RANK),
)
def rank(seed_words: tuple[str, ...], gold: str, domain: str | None, **options: Any) -> None:
    """Precision against word lists, with the columns word and category, or against synsets with domain labels.

    Without seeds, word lists take those in NAME-seeds beside the gold file, or else their first five words. The domains
    are then medicine, music, law and military.
    """
    if {"word", "category"} <= set(map(lazy.column_key, lazy.read_table(gold, ["word"], bare_list=True).header)):
        name, dot, endings = Path(gold).name.partition(".")
        beside = Path(gold).with_name(f"{name}-seeds{dot}{endings}")
        given = [*seed_words, *filter(None, [options["input"]])] or [str(beside)] * beside.exists()
        seeds = {category or domain or given[0]: own for category, own in seeds_by_category(given, options).items()}
        return _show(options, lazy.evaluate_word_lists(gold, RANK.create(options), seeds))
    require(options, False, "input", unless="to synsets with domain labels")
    chosen = seed_words or lazy.DOMAIN_SEEDS.get(domain or "", (domain or "",))
    domains = {domain or seed_words[0]: chosen} if domain or seed_words else lazy.DOMAIN_SEEDS
    return _show(options, lazy.evaluate_rank(gold, RANK.create(options), domains))


@_evaluation(option("--gold", "FILE", _TEXTS_HELP, required=True, multiple=True))
@combined(_HALF, OUTPUT, options_of(SENTIMENT))
def sentiment(gold: tuple[str, ...], half: Any, **options: Any) -> None:
    """AUC and accuracy on positive and negative texts and, for graded labels, correlations."""
    _show(options, lazy.evaluate_sentiment(gold, SENTIMENT.create(options), half))


@_evaluation(GOLD, commands.COLUMNS, OUTPUT, options_of(SIMILARITY, "explain"))
def similarity(gold: str, **options: Any) -> None:
    """Correlation with people's ratings: word-pair lists, SimLex-999, the STS Benchmark, or text1, text2 and score."""
    _show(options, lazy.evaluate_similarity(gold, SIMILARITY.create(options), column_names(options)))


@_evaluation(_CORPUS, _RAW, GOLD, OUTPUT, options_of(WSD, "top"))
def wsd(gold: str, input: str | None, raw: bool, **options: Any) -> None:
    """F1 on a corpus in the unified WSD format, whose gold is its key file; or on a table with text and gold spans."""
    _show(options, lazy.evaluate_wsd(gold, WSD.create(options), input, raw))


@_evaluation(GOLD, OUTPUT, commands.WALK)
def glosses(gold: str, **options: Any) -> None:
    """The share of a tagged gloss corpus's links that ours have."""
    _show(options, lazy.evaluate_glosses(gold, commands.network(options)))


@_evaluation(GOLD, TASK, POSITIVE_LABEL, commands.COLUMNS, OUTPUT, options_of(ENTAIL, "explain"))
def entail(gold: str, task: Any, positive_label: str | None, **options: Any) -> None:
    """Accuracy on labelled pairs, or micro and macro scores on an RTE-6 or RTE-7 folder."""
    columns = column_names(options)
    _show(options, lazy.evaluate_entailment(gold, ENTAIL.create(options), task, columns, positive_label))


@_evaluation(GOLD, POSITIVE_LABEL, commands.COLUMNS, OUTPUT, options_of(CHECK))
def check(gold: str, positive_label: str | None, **options: Any) -> None:
    """AUC, and the verdicts of true and false claims. The gold has claim, label and, without --corpus, context."""
    _show(
        options, lazy.evaluate_check(gold, CHECK.create(options, exclude=[gold]), column_names(options), positive_label)
    )


@click.group()
def experiment() -> None:
    """Print the two papers' tables."""


@command("polarity", option("--sentiwordnet --e5", "FILE", "A SentiWordNet file, as the seeds e5."), group=experiment)
@option("--plot", "FILE.png", "Also plot tau_p against alpha.")
@combined(GOLD, OUTPUT, table.WORDNET, table.GLOSS_LINKS, table.THREADS, EVERYWHERE)
def polarity_table(gold: str, sentiwordnet: str | None, plot: str | None, **options: Any) -> None:
    """Esuli and Sebastiani's table on Micro-WNOp, with inverse flow and our default beside it."""
    is_readable = lazy.tables.output_format(options) == "table"
    if plot:
        lazy.check_plot(plot)
    results = list(lazy.polarity_experiment(gold, sentiwordnet, commands.network(options), options["threads"]))
    lazy.tables.show_records(options, lazy.PolarityResult, results, ["curve"], ["signature", "substitutes"])
    if is_readable:
        notes = {result.seeds: result.substitutes for result in results if result.substitutes}
        for seeds, note in notes.items():
            click.echo(f"{seeds} uses substitutes: {note}")
        click.echo(results[0].signature)
    if plot:
        lazy.plot_alphas(results, plot)


@command("sinai", click.argument("devset", nargs=-1, required=True), click.argument("testset"), group=experiment)
@option("--wordnet", "PATH", "Retrain with each of these; 3.0 is the bundled one.  [default: 3.0]", multiple=True)
@combined(OUTPUT, table.TAGGER, table.ALPHA, table.THREADS, EVERYWHERE)
def sinai(devset: tuple[str, ...], testset: str, wordnet: tuple[str, ...], **options: Any) -> None:
    """The SINAI paper's tables: the stack, its ablations and baselines, on RTE-6 folders or files of pairs."""
    is_readable = lazy.tables.output_format(options) == "table" and not options["output"]
    settings = {name: options[name] for name in ("tagger", "alpha", "threads") if options[name] is not None}
    results = list(lazy.sinai_experiment(devset, testset, wordnet or (None,), **settings))
    if not is_readable:
        lazy.tables.show_records(options, lazy.SinaiResult, results)
        return
    for task, title in (("main", "Table 1: Main task"), ("novelty", "Table 3: Novelty task")):
        if rows := [result for result in results if result.task == task]:
            click.echo(f"\n{title}")
            unused = [name for name in lazy.SinaiResult.__slots__ if all(getattr(row, name) is None for row in rows)]
            hidden = ["task", "terms", "relations", "signature", *unused]
            lazy.tables.show_records(options, lazy.SinaiResult, rows, hidden)
    click.echo("\nTable 2: the wordnets")
    for result in {result.wordnet: result for result in results}.values():
        click.echo(f"{result.wordnet}: {result.terms:,} terms, {result.relations:,} relations ({result.signature})")
