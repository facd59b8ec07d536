"""The workbench's routes. Each answers with a part of the page, in which every value is escaped."""

from typing import Annotated, Any, Literal

from fastapi import APIRouter, Depends, Query, Request, Response
from fastapi.responses import HTMLResponse
from pydantic import BaseModel

from sensewalk.core import InputError
from sensewalk.formats.tables.records import mended, values_of
from sensewalk.formats.tables.writer import write_table
from sensewalk.jobs.rows import check_fields
from sensewalk.report.pages import templates
from sensewalk.server import files
from sensewalk.server.dictionaries import Dictionaries, Place
from sensewalk.server.warm import WarmJobs
from sensewalk.wordnet import ids

_MOST_EXPLORED = 20_000  # Characters.
_Action = Literal[
    "show", "create", "delete", "add-category", "delete-category", "seed", "sense", "accept", "reject", "undo"
]


class Claims(BaseModel):
    answer: str
    source: str = ""
    documents: dict[str, str] = {}
    verdict: str = ""
    format: Literal["csv", "xlsx", "jsonl"] = "csv"


class Explored(BaseModel):
    text: str
    language: str = "en"
    sense: str = ""


def rendered(template: str, **values: Any) -> HTMLResponse:
    return HTMLResponse(mended(templates("sensewalk.server").get_template(template).render(**values)))


async def _content(request: Request) -> bytes:
    return await request.body()


_Upload = Annotated[bytes, Depends(_content)]


def _download(content: bytes) -> Response:
    return Response(content, media_type="application/octet-stream")


def dictionary_routes(dictionaries: Dictionaries) -> APIRouter:
    router = APIRouter(prefix="/work")

    @router.post("/dictionaries/{action}")
    def act(action: _Action, place: Place) -> Response:
        dictionaries.act(action, place)
        return rendered("dictionaries.html", notice="", **dictionaries.screen(place))

    @router.post("/upload/{kind}")
    def upload(kind: Literal["texts", "dictionary"], place: Annotated[Place, Query()], content: _Upload) -> Response:
        notice = dictionaries.upload(kind, place, content)
        return rendered("dictionaries.html", notice=notice, **dictionaries.screen(place))

    @router.post("/totals")
    def totals(place: Place) -> Response:
        return rendered("totals.html", **dictionaries.totals(place))

    @router.post("/paths")
    def paths(place: Place) -> Response:
        return rendered("paths.html", drawings={"": dictionaries.paths(place)["paths"]})

    @router.post("/export")
    def export(place: Place) -> Response:
        return _download(dictionaries.export(place))

    return router


def claim_routes(jobs: WarmJobs) -> APIRouter:
    router = APIRouter(prefix="/work")

    def checked(given: Claims) -> list[tuple[str, Any]]:
        corpus = given.documents | ({"pasted text": given.source} if given.source.strip() else {})
        if not corpus and not jobs.started["corpus"]:
            raise InputError("Add a document, or paste its text.")
        claims = jobs("check", corpus=corpus or None).answer(given.answer).claims
        return [(str(at), claim) for at, claim in enumerate(claims, 1)]

    @router.post("/documents")
    def documents(name: str, content: _Upload) -> dict[str, str]:
        return files.documents_in(name, content)

    @router.post("/claims")
    def claims(given: Claims) -> Response:
        return rendered("checked.html", checks=checked(given))

    @router.post("/claims/export")
    def export(given: Claims) -> Response:
        fields = check_fields({"per": "claim"}, has_answers=True, has_contexts=False)
        rows = [(at, *values_of(fields)(one)) for at, one in checked(given) if given.verdict in ("", one.verdict)]
        return _download(
            files.written(f"claims.{given.format}", lambda to: write_table({"id": str, **fields}, rows, to))
        )

    return router


def explore_routes(jobs: WarmJobs) -> APIRouter:
    router = APIRouter(prefix="/work")

    def senses_in(given: Explored) -> Any:
        if len(given.text) > _MOST_EXPLORED:
            raise InputError(f"This screen takes {_MOST_EXPLORED:,} characters. Use sensewalk wsd for more.")
        return jobs("wsd", language=given.language, top=1)(given.text)

    @router.post("/explore")
    def explore(given: Explored) -> Response:
        senses, sentiment = senses_in(given), jobs("sentiment", language=given.language)(given.text)
        words = {one.start: {"sense": one, "feeling": None} for one in senses}
        for one in sentiment.words:
            words.setdefault(one.start, {"sense": None})["feeling"] = one
        return rendered("explored.html", words=[words[at] for at in sorted(words)], sentiment=sentiment)

    @router.post("/explore/paths")
    def paths(given: Explored) -> Response:
        synset = ids.resolve(jobs.network(given.language).wordnet, given.sense)
        others = [one.synset for one in senses_in(given) if one.synset not in (None, given.sense)]
        ranked = jobs("rank", language=given.language)(others).describe([synset], True) if others else ()
        drawings = {"From the text's other words": next((one.paths for one in ranked), ())}
        drawings["From the seeds of polarity"] = jobs("polarity", language=given.language).paths(synset)
        return rendered("paths.html", drawings=drawings)

    return router
