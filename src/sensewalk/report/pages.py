"""Rendering results into one page that works offline."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from sensewalk.claims.results import ClaimCheck, NewSentence
from sensewalk.formats.output import text_output
from sensewalk.formats.text import FilePath
from sensewalk.lexicons.paths import SeedPath

MAX_RANKED_ROWS = 1000
_COLUMN_WIDTH, _ROW_HEIGHT, _BOX_WIDTH = 265, 46, 165
_LABEL_CHARACTERS = 24


def _draw(paths: Sequence[SeedPath]) -> dict[str, Any]:
    """Paths as a tree that runs from the seeds on the left to the result on the right."""
    longest = max(len(path.names) for path in paths)
    boxes: dict[tuple[str, ...], dict[str, Any]] = {}
    lines = []
    for row, path in enumerate(paths):
        for at in reversed(range(len(path.names))):
            if (tail := path.names[at:]) not in boxes:
                name = tail[0] if len(tail[0]) <= _LABEL_CHARACTERS else f"{tail[0][: _LABEL_CHARACTERS - 1]}…"
                left, top = (longest - len(tail)) * _COLUMN_WIDTH + 2, row * _ROW_HEIGHT + 14
                box = boxes[tail] = {"x": left, "y": top, "name": name}
                if len(tail) > 1:
                    flips = path.links[at] in ("antonym", "negated gloss")
                    lines.append({"start": box, "end": boxes[tail[1:]], "label": path.links[at], "flips": flips})
        boxes[path.names]["is_seed"] = True
    width, height = (longest - 1) * _COLUMN_WIDTH + _BOX_WIDTH + 4, len(paths) * _ROW_HEIGHT + 4
    return {"width": width, "height": height, "boxes": list(boxes.values()), "lines": lines}


def _write(path: FilePath, template: str, **values: Any) -> None:
    loader = PackageLoader("sensewalk.report")
    environment = Environment(loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True)
    with text_output(path) as file:
        file.writelines(environment.get_template(template).generate(draw=_draw, box_width=_BOX_WIDTH, **values))


def write_ranking(
    path: FilePath, title: str, rows: Sequence[Any], scores: Sequence[str], total: int, signature: str
) -> None:
    """`rows` are senses with their paths and the fields `scores`, out of `total` results."""
    _write(path, "ranking.html", title=title, rows=rows, scores=scores, total=total, signature=signature)


def write_claims(path: FilePath, checks: Sequence[ClaimCheck], signature: str) -> None:
    _write(path, "claims.html", title="Claims and their evidence", checks=checks, signature=signature)


def write_novelty(path: FilePath, sentences: Sequence[NewSentence], signature: str) -> None:
    documents = [(name, list(own)) for name, own in groupby(sentences, key=lambda sentence: sentence.document)]
    _write(path, "novelty.html", title="What is new", documents=documents, sentences=sentences, signature=signature)
