"""Micro-WNOp, the gold standard for the polarity of synsets (Cerini and others, 2007)."""

import re
from collections.abc import Iterator
from itertools import islice
from statistics import fmean
from typing import NamedTuple

from sensewalk.core.errors import FormatError
from sensewalk.formats.tables.reader import parse_number
from sensewalk.formats.text import FilePath, numbered_lines

_SECTION = re.compile(r'"?#\s*begin\s+(\w+)', re.IGNORECASE)
_NUMBER = re.compile(r"[\d.,]+")


class Judgement(NamedTuple):
    """The judges' mean scores. `ids` is one offset or, in the original file, the synset's `lemma#pos#sense`s."""

    line: int
    group: str
    ids: tuple[str, ...]
    positivity: float
    negativity: float


def read_micrownop(path: FilePath) -> Iterator[Judgement]:
    group = "all"
    for number, line in numbered_lines(path):
        if section := _SECTION.match(line):
            group = section[1]
        elif not line.startswith(("#", '"#')):
            cells = line.replace('"', " ").split()
            scores = [parse_number(cell, path, number) for cell in cells if _NUMBER.fullmatch(cell)]
            ids = tuple(cells[len(scores) :])
            if not scores or len(scores) % 2 or not ids:
                problem = "should hold each judge's positive and negative score, then a synset, as Micro-WNOp does"
                raise FormatError(path, number, problem)
            yield Judgement(number, group, ids, fmean(scores[::2]), fmean(scores[1::2]))


def is_micrownop(path: FilePath) -> bool:
    return any(_SECTION.match(line) for _, line in islice(numbered_lines(path), 100))
