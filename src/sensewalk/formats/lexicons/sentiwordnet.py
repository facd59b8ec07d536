"""Sense-level polarity files: SentiWordNet's format, or a table with synset, positivity and negativity."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple, TextIO

from sensewalk.core import FormatError
from sensewalk.formats.tables.delimited import split_records
from sensewalk.formats.tables.header import BINARY_TABLES
from sensewalk.formats.tables.reader import parse_number, read_table
from sensewalk.formats.text import FilePath, ending, read_lines, rereadable

_FIRST_CELLS = re.compile(r'\s*"?[nvasr]"?\s*([\t,;])\s*"?\d+"?\s*\1')
_HEADER_LINES = 200
_Scored = tuple[str, float, float, Sequence[str], str]  # Id, positivity, negativity, `lemma#pos#sense` ids and gloss.


class PolarityRow(NamedTuple):
    """`synset` is any id. `lemmas`, where the file lists them, show whether it is for this wordnet."""

    line: int
    synset: str
    positivity: float
    negativity: float
    lemmas: tuple[str, ...]
    ranks: tuple[int, ...] = ()  # The sense's number for each lemma.


def _delimiter(path: FilePath) -> str | None:
    """What parts the cells, if the file is in SentiWordNet's format."""
    lines = () if ending(path) in BINARY_TABLES else islice(read_lines(path), _HEADER_LINES)
    return next((match[1] for line in lines if (match := _FIRST_CELLS.match(line))), None)


def is_sentiwordnet(path: FilePath) -> bool:
    return _delimiter(path) is not None


def write_sentiwordnet(file: TextIO, rows: Iterable[_Scored], signature: str) -> None:
    file.write(f"# {signature}\n# POS\tID\tPosScore\tNegScore\tSynsetTerms\tGloss\n")
    for synset, positivity, negativity, senses, gloss in rows:
        terms = " ".join("{0}#{2}".format(*sense.rsplit("#", 2)) for sense in senses)
        file.write(f"{synset[-1]}\t{synset[:-2]}\t{positivity!r}\t{negativity!r}\t{terms}\t{gloss or '-'}\n")


def read_polarity(path: FilePath) -> Iterator[PolarityRow]:
    path = rereadable(path)
    if (delimiter := _delimiter(path)) is None:
        for row in read_table(path, ["synset", "positivity", "negativity"], ["lemmas"]).rows:
            synset, positivity, negativity, lemmas = row.values
            if synset.strip() or positivity.strip() or negativity.strip():
                yield _row(path, row.line, synset, positivity, negativity, re.findall(r'"([^"]+)"', lemmas))
        return
    lines = ("" if line.lstrip(' \t,;"').startswith("#") else line for line in read_lines(path))
    for line, cells in split_records(lines, delimiter, path):
        cells = [cell.strip() for cell in cells]
        if not any(cells) or cells[0].upper() == "POS":
            continue
        if len(cells) < 4 or not cells[1].isdigit():
            raise FormatError(path, line, "should hold POS, ID, PosScore and NegScore, as SentiWordNet does")
        terms = re.findall(r"(\S+?)(?:#([1-9][0-9]{0,3}))?(?:\s|$)", "".join(cells[4:5]))
        found = _row(path, line, f"{cells[1]:0>8}-{cells[0]}", cells[2], cells[3], [word for word, _ in terms])
        yield found._replace(ranks=tuple(int(rank or 1) for _, rank in terms))


def _row(path: FilePath, line: int, synset: str, positivity: str, negativity: str, lemmas: list[str]) -> PolarityRow:
    scores = [parse_number(score, path, line) if score.strip() else 0.0 for score in (positivity, negativity)]
    if min(scores) < 0:
        raise FormatError(path, line, "has a score below 0; positivity and negativity each start at 0")
    return PolarityRow(line, synset.strip(), scores[0], scores[1], tuple(lemmas))
