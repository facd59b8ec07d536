"""What `vector`, `similarity` and `wsd` do besides turning rows into results."""

from dataclasses import replace

import click

from sensewalk.cli.commands import job_command, rows_in_and_out
from sensewalk.cli.options import Options, require
from sensewalk.jobs.table import SIMILARITY, VECTOR, WSD


@job_command(VECTOR, rows_in_and_out())
def vector(texts: tuple[str, ...], options: Options) -> None:
    from sensewalk.cli.tables import output_format, output_path, run_job
    from sensewalk.formats.output import text_output

    if len(texts) != 1 or options["input"] is not None or output_format(options) != "table":
        return run_job(VECTOR, options, texts)
    result = VECTOR.create(options)(*texts)
    with text_output(output_path(options)) as file:
        return print(result if result.synsets else f"{result.status}: no word that WordNet knows", file=file)


@job_command(
    SIMILARITY,
    click.option("--all", is_flag=True, help="Compare every text with every other; -i then needs the column text."),
    rows_in_and_out(),
)
def similarity(texts: tuple[str, ...], options: Options) -> None:
    from sensewalk.cli.tables import input_table, run_job, show
    from sensewalk.text import worse_status

    if not options["all"]:
        return run_job(SIMILARITY, options, texts)
    require(options, False, "explain", "keep", "scheduler", unless="with --all, only pair by pair")
    compare = SIMILARITY.create(options)
    compare.check_ids(*texts)
    if texts and options["input"] is None:
        ids = texts
    else:
        rows = list(input_table(replace(SIMILARITY, columns=("text",)), options, texts).rows)
        ids, texts = tuple(row.id for row in rows), tuple(row.values[0] for row in rows)
    scores, statuses = compare.matrix_and_statuses(texts, None)
    pairs = (
        (ids[first], ids[second], worse_status(statuses[first], statuses[second]), score if score == score else None)
        for first in range(len(ids))
        for second, score in enumerate(scores[first, first + 1 :].tolist(), first + 1)
    )
    return show(options, {"id": str, "id2": str, "status": str, "similarity": float}, pairs)


@job_command(WSD, rows_in_and_out("keys"))
def wsd(texts: tuple[str, ...], options: Options) -> None:
    """An id in the text, such as bank.n.02, stays pinned. -i also takes the unified WSD XML, and then
    --format keys, or -o FILE.key, writes a key file.
    """
    from sensewalk.cli.tables import run_job
    from sensewalk.formats.text import ending

    is_key_file = str(options["output"]).removesuffix(".gz").endswith((".key", ".key.txt"))
    wants_keys = options["format"] == "keys" or (not options["format"] and is_key_file)
    if not texts and ending(options["input"] or "") == ".xml":
        require(options, False, "keep", "columns", "input_sheet", "scheduler", unless="to an XML corpus")
        _tag_corpus(options, wants_keys)
    elif wants_keys:
        raise click.UsageError("A key file needs instance ids, so it needs -i FILE.xml in the unified WSD format.")
    else:
        run_job(WSD, options, texts)


def _tag_corpus(options: Options, wants_keys: bool) -> None:
    from sensewalk.cli.tables import output_path, show, with_progress
    from sensewalk.formats.corpora.wsd import read_corpus
    from sensewalk.formats.output import text_output
    from sensewalk.formats.tables.records import values_of
    from sensewalk.senses.corpus import tag_corpus

    tagged = with_progress(tag_corpus(WSD.create(options), read_corpus(options["input"])), options)
    if wants_keys:
        with text_output(output_path(options)) as file:
            file.writelines(f"{instance} {sense.sense_key}\n" for instance, sense in tagged if sense.sense_key)
    else:
        values = values_of(columns := WSD.fields(options))
        show(options, {"id": str, **columns}, ((instance, *values(sense)) for instance, sense in tagged))
