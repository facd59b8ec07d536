"""The rows that the jobs give, which the commands print and the server sends."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import islice, tee
from typing import Any

import numpy as np

import sensewalk
from sensewalk.core import Coded, Results, grouped
from sensewalk.formats.tables.reader import Row
from sensewalk.formats.tables.records import Block, Columns, Rows, columns_of, values_of
from sensewalk.jobs.table import CHECK, NOVELTY, RANK, Options

TOP_RANKED = 25


def blocks_of(
    rows: Iterable[Row], pipe: Callable[[Iterable[Any]], Iterable[Results]], fields: Columns, kept: Sequence[int] = ()
) -> Iterator[Block]:
    """Each has the rows' ids, the fields of the results, and the input's columns that are kept."""
    rows, inputs = tee(rows)
    for found, counts in pipe(row.values if len(row.values) > 1 else row.values[0] for row in inputs):
        own = list(islice(rows, len(next(iter(found.values())) if counts is None else counts)))
        given: list[Any] = [[row.id for row in own], *([row.cells[place] for row in own] for place in kept)]
        if counts is not None:
            given = [Coded(column, np.arange(len(own)).repeat(counts)) for column in given]
        yield [given[0], *(found[name] for name in fields), *given[1:]]


def without(columns: Columns, *names: str) -> Columns:
    return {name: hint for name, hint in columns.items() if name not in names}


def check_fields(options: Options, has_answers: bool, has_contexts: bool, is_for_people: bool = False) -> Columns:
    if options["per"] == "answer":
        return without(columns_of(sensewalk.AnswerCheck), "claims")
    unused = "words", *("start", "end") * (not has_answers), *("cited", "cited_supports") * (not has_contexts)
    return without(CHECK.fields(options, is_for_people), *unused)


def claims_of(results: Results) -> list[tuple[sensewalk.ClaimCheck, ...]]:
    """For each item of a batch."""
    checks = list(map(sensewalk.ClaimCheck, *results.columns.values()))
    return list(grouped(checks, [1] * len(checks) if results.counts is None else results.counts))


def by_answer(results: Results) -> Results:
    answers = list(map(sensewalk.AnswerCheck.of, claims_of(results)))
    return Results({name: [getattr(one, name) for one in answers] for name in columns_of(sensewalk.AnswerCheck)})


def novelty_rows(documents: Sequence[sensewalk.NewDocument], options: Options) -> tuple[Columns, Rows]:
    if options["per"] == "document":
        fields = without(columns_of(sensewalk.NewDocument), "sentences")
        return fields, map(values_of(fields), documents)
    fields = NOVELTY.fields(options)
    return fields, map(values_of(fields), (one for document in documents for one in document.sentences))


def ranked(ranking: sensewalk.Ranking, options: Options, top: int | None) -> Iterable[Any]:
    if options["corpus"]:
        return ranking.in_corpus(None, top, options["pos"])
    if options["words"]:
        return ranking.words(top, options["pos"], options["rare"])
    return ranking.senses(top, options["pos"], options["explain"])


def ranking_rows(
    rankings: Mapping[str, sensewalk.Ranking], options: Options, top: int | None, is_for_people: bool = False
) -> tuple[Columns, Rows]:
    """A lone ranking is under the empty name, and its rows have no category."""
    record = sensewalk.CorpusWord if options["corpus"] else sensewalk.RankedWord if options["words"] else None
    fields = columns_of(record) if record else RANK.fields(options, is_for_people)
    values = values_of(fields)
    if list(rankings) == [""]:
        return fields, map(values, ranked(rankings[""], options, top))
    rows = ((name, *values(one)) for name, ranking in rankings.items() for one in ranked(ranking, options, top))
    return {"category": str, **fields}, rows
