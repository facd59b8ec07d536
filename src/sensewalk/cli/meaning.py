"""What `vector`, `similarity` and `wsd` do besides turning rows into results."""

from dataclasses import replace

import click

from sensewalk.cli import lazy
from sensewalk.cli.commands import flag, job_command, require, rows_in_and_out
from sensewalk.jobs.table import SIMILARITY, VECTOR, WSD, Options

_ALL = flag("--all", "Compare every text with every other; -i then needs the column text.")


@job_command(VECTOR, rows_in_and_out())
def vector(texts: tuple[str, ...], options: Options) -> None:
    if len(texts) != 1 or options["input"] is not None or lazy.tables.output_format(options) != "table":
        return lazy.tables.run_job(VECTOR, options, texts)
    result = VECTOR.create(options)(*texts)
    with lazy.text_output(lazy.tables.output_path(options)) as file:
        return print(result if result.synsets else f"{result.status}: no word that WordNet knows", file=file)


@job_command(SIMILARITY, _ALL, rows_in_and_out())
def similarity(texts: tuple[str, ...], options: Options) -> None:
    if not options["all"]:
        return lazy.tables.run_job(SIMILARITY, options, texts)
    require(options, False, "explain", "keep", "scheduler", unless="with --all, only pair by pair")
    compare = SIMILARITY.create(options)
    compare.check_ids(*texts)
    if texts and options["input"] is None:
        ids = texts
    else:
        rows = list(lazy.tables.input_table(replace(SIMILARITY, columns=("text",)), options, texts).rows)
        ids, texts = tuple(row.id for row in rows), tuple(row.values[0] for row in rows)
    scores, statuses = compare.matrix_and_statuses(texts, None)
    pairs = (
        (ids[one], ids[other], lazy.worse_status(statuses[one], statuses[other]), score if score == score else None)
        for one in range(len(ids))
        for other, score in enumerate(scores[one, one + 1 :].tolist(), one + 1)
    )
    return lazy.tables.show(options, {"id": str, "id2": str, "status": str, "similarity": float}, pairs)


@job_command(WSD, rows_in_and_out("keys"))
def wsd(texts: tuple[str, ...], options: Options) -> None:
    """An id in the text, such as bank.n.02, stays pinned. -i also takes the unified WSD XML, and then
    --format keys, or -o FILE.key, writes a key file.
    """
    is_key_file = str(options["output"]).removesuffix(".gz").endswith((".key", ".key.txt"))
    wants_keys = options["format"] == "keys" or (not options["format"] and is_key_file)
    if not texts and lazy.ending(options["input"] or "") == ".xml":
        require(options, False, "keep", "columns", "input_sheet", "scheduler", unless="to an XML corpus")
        _tag_corpus(options, wants_keys)
    elif wants_keys:
        raise click.UsageError("A key file needs instance ids, so it needs -i FILE.xml in the unified WSD format.")
    else:
        lazy.tables.run_job(WSD, options, texts)


def _tag_corpus(options: Options, wants_keys: bool) -> None:
    job, corpus = WSD.create(options), lazy.read_corpus(options["input"])
    tagged = lazy.tables.with_progress(lazy.tag_corpus(job, corpus), options)
    if wants_keys:
        with lazy.text_output(lazy.tables.output_path(options)) as file:
            file.writelines(f"{instance} {sense.sense_key}\n" for instance, sense in tagged if sense.sense_key)
    else:
        values = lazy.values_of(columns := WSD.fields(options))
        lazy.tables.show(options, {"id": str, **columns}, ((instance, *values(sense)) for instance, sense in tagged))
