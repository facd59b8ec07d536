"""Rendering results into one page that works offline. The workbench uses the same parts."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import groupby
from typing import TYPE_CHECKING, Any, NamedTuple

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined

from sensewalk.formats.output import text_output
from sensewalk.formats.text import FilePath

if TYPE_CHECKING:
    from sensewalk import ClaimCheck, NewSentence, SeedPath

MAX_RANKED_ROWS = 1000


class RankedRow(NamedTuple):
    """A sense or a word, as a page shows it. `note` stands beside its name."""

    name: str
    note: str
    scores: dict[str, float]
    words: str
    gloss: str
    paths: Sequence[SeedPath]


def _marked(text: str, words: Iterable[str]) -> Iterator[tuple[str, bool]]:
    """A text's parts, and whether each is one of `words`."""
    pattern = "|".join(map(re.escape, sorted(filter(None, words), key=len, reverse=True))) or "(?!)"
    parts = re.split(rf"(?<!\w)(?<!\d[.,])({pattern})(?!\w|[.,]\d)", text, flags=re.IGNORECASE)
    return ((part, bool(at % 2)) for at, part in enumerate(parts))


@cache
def templates(*packages: str) -> Environment:
    """Ours, and those of `packages`. Every value is escaped."""
    loader = ChoiceLoader([PackageLoader(name) for name in (*packages, "sensewalk.report")])
    environment = Environment(loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True)
    environment.filters["marked"] = _marked
    return environment


def _write(path: FilePath, template: str, **values: Any) -> None:
    with text_output(path) as file:
        file.writelines(templates().get_template(template).generate(**values))


def write_ranking(path: FilePath, title: str, rows: Sequence[RankedRow], total: int, kind: str, signature: str) -> None:
    """`rows` are out of `total` results, which are of a `kind` such as "senses"."""
    _write(path, "ranking.html", title=title, rows=rows, total=total, kind=kind, signature=signature)


def write_claims(path: FilePath, checks: Sequence[tuple[str, ClaimCheck]], signature: str) -> None:
    """Each check comes with its row's id."""
    _write(path, "claims.html", title="Claims and their evidence", checks=checks, signature=signature)


def write_novelty(path: FilePath, sentences: Sequence[NewSentence], signature: str) -> None:
    documents = [(name, list(own)) for name, own in groupby(sentences, key=lambda sentence: sentence.document)]
    _write(path, "novelty.html", title="What is new", documents=documents, sentences=sentences, signature=signature)
