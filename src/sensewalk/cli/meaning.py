"""`vector`, `similarity` and `wsd`."""

from collections.abc import Iterator
from types import SimpleNamespace
from typing import Any

import click

from sensewalk.cli import options as shared
from sensewalk.cli.guard import Command
from sensewalk.cli.options import Options, walk_settings

_TEXT_JOB = shared.combined(shared.INPUT, shared.output(), shared.TAGGER, shared.WALK, shared.SCHEDULER)
WSD_METHOD = click.option(
    "--method",
    type=click.Choice(["default", "w2w", "ppr", "static", "first"]),
    default="default",
    help="Ours; UKB's word-to-word, ppr or static; or the first sense.",
)
SIMILARITY_METHOD = click.option(
    "--method", type=click.Choice(["default", "ppv"]), default="default", help="Ours, or the paper's cosine of PPVs."
)


@click.command(cls=Command)
@click.argument("text", required=False)
@click.option("--top", type=click.IntRange(1), default=1000, show_default=True, help="How many synsets to keep.")
@click.option(
    "--exact/--approximate",
    default=None,
    help="Walk for every text, or add up its lemmas' vectors, which is several times faster.  "
    "[default: approximate for 1,000 texts or more, if --top is 1000]",
)
@_TEXT_JOB
def vector(text: str | None, top: int, exact: bool | None, **options: Any) -> None:
    """Give a text's personalised PageRank vector."""
    from sensewalk.cli.tables import input_table, output_format, output_path, run_job
    from sensewalk.formats.output import text_output
    from sensewalk.vectors.vectorizer import TextVector, Vectorizer

    table = input_table(options, ["text"], [text])
    vectorizer = Vectorizer(top, exact=exact, **walk_settings(options))
    if text is None or output_format(options) != "table":
        is_bulk = text is None and output_format(options) != "table" and not options["scheduler"]
        run_job(options, table, SimpleNamespace(pipe=vectorizer.pipe_arrays) if is_bulk else vectorizer, TextVector)
        return
    result = vectorizer(text)
    with text_output(output_path(options)) as file:
        print(result if result.synsets else f"{result.status}: no word that WordNet knows", file=file)


@click.command(cls=Command)
@click.argument("texts", nargs=-1, metavar="[TEXT1 TEXT2]")
@SIMILARITY_METHOD
@click.option("--explain", is_flag=True, help="List the shared synsets that carry the score.")
@click.option(
    "--all", "all_pairs", is_flag=True, help="Compare every text with every other; -i then needs the column text."
)
@_TEXT_JOB
def similarity(texts: tuple[str, ...], method: Any, explain: bool, all_pairs: bool, **options: Any) -> None:
    """Compare two synsets, words or texts."""
    from sensewalk.cli.tables import input_table, run_job, show
    from sensewalk.similarity.comparer import Comparison, Similarity
    from sensewalk.text.reader import worse_status

    if not all_pairs:
        table = input_table(options, ["text1", "text2"], texts)
        compare = Similarity(method, explain=explain, **walk_settings(options))
        run_job(options, table, compare, Comparison, omit=() if explain else ["shared"])
        return
    if explain or options["keep"] or options["scheduler"]:
        raise click.UsageError("--explain, --keep and --scheduler work pair by pair, not with --all.")
    if texts and options["input"] is None:
        ids = list(texts)
    else:
        rows = list(input_table(options, ["text"], texts).rows)
        ids, texts = [row.id for row in rows], tuple(row.values[0] for row in rows)
    scores, statuses = Similarity(method, **walk_settings(options)).matrix_and_statuses(texts, None)
    pairs = (
        (ids[first], ids[second], worse_status(statuses[first], statuses[second]), score if score == score else None)
        for first in range(len(ids))
        for second, score in enumerate(scores[first, first + 1 :].tolist(), first + 1)
    )
    show(options, {"id": str, "id2": str, "status": str, "similarity": float}, pairs)


@click.command(cls=Command)
@click.argument("text", required=False)
@WSD_METHOD
@click.option("--top", type=click.IntRange(1), help="Also list this many ranked senses, with their glosses.")
@shared.combined(shared.INPUT, shared.output("keys"), shared.TAGGER, shared.WALK, shared.SCHEDULER)
def wsd(text: str | None, method: Any, top: int | None, **options: Any) -> None:
    """Tag each word with its sense.

    An id in the text, such as bank.n.02, stays pinned. -i also takes the unified WSD XML, and then
    --format keys, or -o FILE.key, writes a key file.
    """
    from sensewalk.cli.tables import input_table, run_job
    from sensewalk.formats.text import ending
    from sensewalk.senses.disambiguator import Disambiguator, WordSense

    omit = () if top else ["senses"]
    wants_keys = options["format"] == "keys" or (
        not options["format"] and str(options["output"]).removesuffix(".gz").endswith((".key", ".key.txt"))
    )
    if text is None and ending(options["input"] or "") == ".xml":
        shared.require(options, False, "keep", "columns", "sheet", "scheduler", unless="to an XML corpus")
        _tag_corpus(options, Disambiguator(method, top=top, **walk_settings(options)), omit, wants_keys)
    elif wants_keys:
        raise click.UsageError("A key file needs instance ids, so it needs -i FILE.xml in the unified WSD format.")
    else:
        table = input_table(options, ["text"], [text])
        disambiguator = Disambiguator(method, top=top, **walk_settings(options))
        run_job(options, table, disambiguator, WordSense, omit, ["start", "end", "sense_key", "lemma", "pos"])


def _tag_corpus(options: Options, disambiguator: Any, omit: Any, wants_keys: bool) -> None:
    from sensewalk.cli.tables import chosen_columns, output_path, show, with_progress
    from sensewalk.formats.corpora.wsd import read_corpus
    from sensewalk.formats.output import text_output
    from sensewalk.formats.tables.records import values_of
    from sensewalk.senses.corpus import tag_corpus
    from sensewalk.senses.disambiguator import WordSense

    tagged: Iterator[tuple[str, WordSense]] = with_progress(
        tag_corpus(disambiguator, read_corpus(options["input"])), options
    )
    if wants_keys:
        with text_output(output_path(options)) as file:
            file.writelines(f"{instance} {sense.sense_key}\n" for instance, sense in tagged if sense.sense_key)
    else:
        columns = chosen_columns(options, WordSense, omit, ())
        values = values_of(columns)
        show(options, {"id": str, **columns}, ((instance, *values(sense)) for instance, sense in tagged))
