"""`sentiment`, `score` and `concordance`."""

import heapq
import random
from collections.abc import Iterator
from dataclasses import replace
from itertools import tee
from typing import Any

import click

import sensewalk
from sensewalk.cli import lazy
from sensewalk.cli.commands import flag, job_command, option, require, rows_in_and_out
from sensewalk.jobs.table import CONCORDANCE, SCORE, SENTIMENT, Options

_MEASURES = {"hits": int, "per_100_words": float | None, "weight": float, "mean": float | None}


@job_command(SENTIMENT, rows_in_and_out())
def sentiment(texts: tuple[str, ...], options: Options) -> None:
    lazy.tables.run_job(SENTIMENT, options, texts)


@job_command(
    SCORE,
    flag("--wide", "Give each category a column."),
    option(
        "--measure", None, "What --wide shows.  [default: hits; mean for norms]", type=click.Choice(list(_MEASURES))
    ),
    option("--by", "COLUMN", "Give totals, with intervals, for each value of this column of the input."),
    flag("--terms", "List what was matched over all texts, and how often."),
    rows_in_and_out(),
)
def score(texts: tuple[str, ...], options: Options) -> None:
    by, is_total = options["by"], options["by"] or options["terms"]
    require(options, options["wide"], "measure", unless="without --wide")
    require(options, not options["terms"], "wide", unless="with --terms")
    require(options, not is_total, "keep", "scheduler", unless="to totals")
    require(options, options["input"] is not None, "by", unless="without -i")
    table = lazy.tables.input_table(replace(SCORE, optional_columns=(by,) if by else ()), options, texts)
    job = SCORE.create(options)
    measure = options["measure"] or ("mean" if job.has_scales else "hits")
    unweighted = () if job.has_weights else ("weight", "mean")
    if is_total:
        _show_totals(job, table, options, measure, unweighted)
    elif options["wide"]:
        fields, titles = _wide_columns({"n_words": int, "status": str}, job.categories, measure)
        reshape = lambda results: _widened(results, titles, measure)  # noqa: E731
        lazy.tables.show_results(SCORE, options, table, job, fields=fields, reshape=reshape)
    else:
        lazy.tables.show_results(replace(SCORE, technical=unweighted), options, table, job)


def _wide_columns(first: dict[str, Any], categories: tuple[str, ...], measure: str) -> tuple[dict[str, Any], list[str]]:
    """The columns, and the categories' among them. One that is named as another column gets `category_` before it."""
    titles = list(lazy.with_text_columns({"id": str, **first}, categories, "category"))[-len(categories) :]
    return {**first, **dict.fromkeys(titles, _MEASURES[measure])}, titles


def _widened(results: sensewalk.Results, titles: list[str], measure: str) -> sensewalk.Results:
    def part(field: str, category: int) -> Any:
        column: Any = results.columns[field]
        return replace(column, codes=column.codes[category :: len(titles)])

    columns = {name: part(name, 0) for name in ("n_words", "status")}
    return sensewalk.Results(columns | {title: part(measure, at) for at, title in enumerate(titles)})


def _show_totals(job: Any, table: lazy.Table, options: Options, measure: str, unweighted: tuple[str, ...]) -> None:
    by, (rows, others) = options["by"], tee(table.rows)
    if by and lazy.column_key(by) not in map(lazy.column_key, table.header):
        raise sensewalk.InputError(f"{options['input']} has no column {by!r} for --by, only {', '.join(table.header)}.")
    texts = lazy.tables.with_progress((row.values[0] for row in rows), options)
    groups = (row.values[1].strip() for row in others) if by else None
    del others
    record, totals = (sensewalk.TermTotal, job.terms) if options["terms"] else (sensewalk.GroupTotal, job.totals)
    found, width = totals(texts, groups), len(job.categories)
    if options["wide"]:
        columns, _ = _wide_columns({by: str, "n_texts": int, "n_words": int}, job.categories, measure)
        parts = (found[first : first + width] for first in range(0, len(found), width))
        wide = (
            (own[0].group, own[0].n_texts, own[0].n_words, *(getattr(one, measure) for one in own)) for own in parts
        )
        return lazy.tables.show(options, columns, wide)
    hidden = ("group", *(unweighted if lazy.tables.output_format(options) == "table" else ()))
    fields = {name: hint for name, hint in lazy.columns_of(record).items() if name not in hidden}
    named = {list(lazy.with_text_columns(fields, [by]))[-1]: str} if by else {}
    return lazy.tables.show(
        options, named | fields, map(lazy.values_of({"group": str} | fields if by else fields), found)
    )


@job_command(
    CONCORDANCE,
    option("--sample", "N", "Keep this many matches, drawn at random, to code by hand.", type=click.IntRange(1)),
    option("--seed", "N", "The same seed draws the same sample.  [default: 0]", type=int),
    rows_in_and_out(),
)
def concordance(texts: tuple[str, ...], options: Options) -> None:
    require(options, bool(options["sample"]), "seed", unless="without --sample")
    table, job = lazy.tables.input_table(CONCORDANCE, options, texts), CONCORDANCE.create(options)
    if not options["sample"]:
        return lazy.tables.show_results(CONCORDANCE, options, table, job)
    columns, blocks = lazy.tables.result_blocks(CONCORDANCE, options, table, job)
    rows: Iterator[Any] = (row for block in blocks for row in zip(*block, strict=True))
    draw = random.Random(options["seed"] or 0).random
    drawn = heapq.nsmallest(options["sample"], enumerate(rows), key=lambda _: draw())
    return lazy.tables.show(options, columns, (row for _, row in sorted(drawn, key=lambda one: one[0])))
