"""`POST /api/v1/COMMAND`, derived from the table of jobs."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Response
from pydantic import BaseModel, ConfigDict, Field, create_model

from sensewalk.claims.requests import request_of
from sensewalk.core import InputError
from sensewalk.formats.tables.names import ANSWER_COLUMNS, CONTEXT_COLUMNS
from sensewalk.formats.tables.reader import Row
from sensewalk.formats.tables.records import Columns, Rows
from sensewalk.formats.tables.writer import to_json
from sensewalk.jobs import rows
from sensewalk.jobs.table import CHECK, JOBS, NOVELTY, RANK, JobSpec, Option, Options
from sensewalk.lexicons.properties import Ranker
from sensewalk.server.warm import WarmJobs

MOST_ITEMS, _MOST_TOP = 10_000, 200_000
_Items = list[dict[str, Any]]
_LITERAL: Any = Literal
# What a request may give where the command takes a file or a model's name.
_IN_PLACE_OF_FILES = {
    "corpus": (dict[str, str], "Texts by their names."),
    "lexicon": (dict[str, list[str]], "Each category's words, phrases and patterns."),
    "model": (Literal["default", "sinai", "neural"], "The server's by default."),
    "seeds": (Literal["vader", "paradigm"], "The seeds of the walk."),
}
_NOT_FOR_REQUESTS = ("threads", "sheet")


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)


def _field(option: Option, languages: Iterable[str]) -> tuple[Any, Any] | None:
    kind: Any = _LITERAL[option.choices] if option.choices else option.kind
    if option.name == "language":
        return _LITERAL[tuple(languages)] | None, Field(None, description="One that the server was started with.")
    if option.is_local or option.name in _NOT_FOR_REQUESTS:
        is_senses = option.name == "lexicon" and not option.is_repeated
        kind, about = (None, "") if is_senses else _IN_PLACE_OF_FILES.get(option.name, (None, ""))
        return kind and (kind | None, Field(None, description=about))
    if option.is_repeated:
        return list[kind], Field([], description=option.help)
    least, most = option.bounds
    kind = Annotated[kind, Field(ge=least, le=most or _MOST_TOP)] if least is not None else kind
    return kind if option.default is not None else kind | None, Field(option.default, description=option.help)


def _request_model(spec: JobSpec, languages: Iterable[str]) -> type[BaseModel]:
    name, options = spec.name.title(), (*spec.options, *spec.shaping)
    columns: dict[str, Any] = {"id": (str | int | None, None)} | dict.fromkeys(spec.columns, (str, ...))
    if spec.aliases:
        columns |= dict.fromkeys((*spec.columns, *spec.aliases), (str | None, None))
    if spec is CHECK:
        columns |= {"document": (str | None, None)} | dict.fromkeys(CONTEXT_COLUMNS, (str | list[Any] | None, None))
    elif spec is RANK:
        columns |= {"weight": (float, 1.0), "category": (str, "")}
    settings: dict[str, Any] = {one.name: field for one in options if (field := _field(one, languages))}
    item: Any = create_model(f"{name}Item", __config__=ConfigDict(allow_inf_nan=False), **columns)
    own = create_model(f"{name}Options", __base__=_Strict, **settings)
    items = (list[item], Field(max_length=MOST_ITEMS))
    return create_model(f"{name}Request", __base__=_Strict, items=items, options=(own, Field(default_factory=own)))


def _input_rows(spec: JobSpec, items: _Items) -> list[Row]:
    found = []
    for at, item in enumerate(items):
        values = tuple(item[name] for name in (*spec.columns, *spec.aliases) if name in item)[: len(spec.columns)]
        if not values:
            raise InputError(f"items.{at}.{spec.columns[0]}: is required.")
        found.append(Row(str(item.get("id", at + 1)), at, values))
    return found


def _ranked(jobs: WarmJobs, items: _Items, options: Options) -> tuple[Columns, Rows]:
    seeds: dict[str, dict[str, float]] = defaultdict(dict)
    for item, row in zip(items, _input_rows(RANK, items), strict=True):
        seeds[item["category"]][row.values[0]] = item["weight"]
    ranker = jobs("rank", **options)
    if options["corpus"]:
        ranker = Ranker(corpus=options["corpus"].values(), wordnet=ranker.network, alpha=ranker.alpha)
    rankings = ranker.categories(seeds, options["against"], options["also"], options["exclude"])
    return rows.ranking_rows(rankings, options, options["top"] or rows.TOP_RANKED)


def _table(spec: JobSpec, jobs: WarmJobs, items: _Items, options: Options) -> tuple[Columns, Rows]:
    if spec is RANK:
        return _ranked(jobs, items, options)
    job, given = jobs(spec.name, **options), _input_rows(spec, items)
    fields: Columns = spec.fields(options)
    if spec is NOVELTY:
        if len(documents := {row.id: row.values[0] for row in given}) < len(given):
            raise InputError("items: each document needs an id of its own.")
        return rows.novelty_rows(list(job.novelty_by_document(documents)), options)
    pipe = job.pipe_columns
    if spec is CHECK:
        requests: list[Any] = list(map(request_of, items))
        if options["per"] == "answer":
            requests = [one._replace(is_answer=True) for one in requests]
            pipe = lambda batch: map(rows.by_answer, job.pipe_columns(batch))  # noqa: E731
        given = [row._replace(values=(request,)) for row, request in zip(given, requests, strict=True)]
        has_answers, has_contexts = (
            any(item.keys() & one for item in items) for one in (ANSWER_COLUMNS, CONTEXT_COLUMNS)
        )
        fields = rows.check_fields(options, has_answers, has_contexts)
    return {"id": str, **fields}, (
        row for block in rows.blocks_of(given, pipe, fields) for row in zip(*block, strict=True)
    )


def _endpoint(spec: JobSpec, jobs: WarmJobs) -> Callable[[Any], Response]:
    def answer(request: Any) -> Response:
        items = [item.model_dump(exclude_none=True) for item in request.items]
        columns, found = _table(spec, jobs, items, request.options.model_dump())
        results = ",".join(to_json(dict(zip(columns, row, strict=True))) for row in found)
        return Response(f'{{"results":[{results}]}}', media_type="application/json")

    answer.__annotations__["request"] = _request_model(spec, jobs.networks)
    return answer


class Answer(BaseModel):
    """The rows that the command writes as JSON Lines."""

    results: list[dict[str, Any]]


def api(jobs: WarmJobs) -> APIRouter:
    """Each request runs on a thread of its own, so a long one blocks no other."""
    router = APIRouter(prefix="/api/v1")
    for name, spec in JOBS.items():
        router.post(f"/{name}", summary=spec.help, operation_id=name, response_model=Answer)(_endpoint(spec, jobs))
    return router
