"""Gold files for polarity, similarity, sentiment and entailment."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from statistics import fmean
from typing import Literal, NamedTuple

from sensewalk.core import FormatError
from sensewalk.formats.corpora.rte import LabelledPair, read_pairs, read_search_task, tasks_in
from sensewalk.formats.tables.header import BINARY_TABLES, column_key
from sensewalk.formats.tables.inputs import read_input
from sensewalk.formats.tables.names import CONTEXT_COLUMNS
from sensewalk.formats.tables.reader import parse_number, read_table
from sensewalk.formats.text import FilePath, ending, numbered_lines, rereadable

_SECTION = re.compile(r'"?#\s*begin\s+(\w+)', re.IGNORECASE)
_SIDE = re.compile(r"\.(pos|neg)(?=(\.gz)?$)", re.IGNORECASE)
_NUMBER = re.compile(r"[\d.,]+")
_SIGNS = {"pos": 1.0, "positive": 1.0, "true": 1.0, "neutral": 0.0, "neg": -1.0, "negative": -1.0, "false": -1.0}
_RATING_COLUMNS = ("label", "score", "rating")
_YES = "true yes entailment entails entailed supported".split()
_NO = "false no not_entailment non_entailment no_entailment unknown neutral contradiction contradicts".split()
_NO += "unsupported not_supported refuted conflict".split()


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


def read_rated_pairs(path: FilePath, columns: Sequence[str] = ()) -> tuple[list[Sequence[str]], list[float]]:
    """A table with text1, text2 and score; SimLex-999; the STS Benchmark; or two words and a rating on each line."""
    path = rereadable(path)
    if not columns and ending(path) not in BINARY_TABLES:
        first = next(numbered_lines(path), (0, ""))[1].split("\t")
        if "SimLex999" in first:
            columns = ["word1", "word2", "SimLex999"]
        elif len(first) >= 7 and first[4][:1].isdigit():  # The STS Benchmark.
            columns = ["6", "7", "5"]
        elif len(first) == 3 and first[2][:1].isdigit():
            columns = ["1", "2", "3"]
    rows = list(read_table(path, ["text1", "text2", "score"], columns=columns).rows)
    if rows and not all(map(str.strip, rows[-1].values[:2])):
        raise FormatError(path, rows[-1].line, "lacks one of its two texts. If it is a total, take it out")
    return [row.values[:2] for row in rows], [parse_number(row.values[2], path, row.line) for row in rows]


def read_rated_texts(paths: Sequence[FilePath], half: Literal["odd", "even"] | None) -> tuple[list[str], list[float]]:
    """Tables with text and a label or score, or files of lines named `.pos` and `.neg`, which come in twos."""
    files = dict.fromkeys(map(Path, paths))
    if len(files) == 1 and ending(paths[0]) in (".pos", ".neg"):
        files = dict.fromkeys(Path(_SIDE.sub(side, str(paths[0]))) for side in (".pos", ".neg"))
    texts, ratings = [], []
    for path in files:
        side = ending(path)[1:] if ending(path) in (".pos", ".neg") else None
        rows = read_table(path, ["text"], () if side else _RATING_COLUMNS, aliases=["word"]).rows
        for row in islice(rows, int(half == "even"), None, 2 if half else 1):
            label = side or next((cell.strip().lower() for cell in row.values[1:] if cell.strip()), "")
            if label not in _SIGNS and not _NUMBER.search(label):
                problem = f"the label {label[:40]!r} should be positive, negative, neutral or a number"
                raise FormatError(path, row.line, f"{problem}, in a column {' or '.join(_RATING_COLUMNS)}")
            texts.append(row.values[0])
            ratings.append(_SIGNS[label] if label in _SIGNS else parse_number(label, path, row.line))
    return texts, ratings


def read_labelled(
    path: FilePath, columns: Sequence[str] = (), sheet: str | None = None, positive: str | None = None
) -> list[LabelledPair]:
    """`positive` names the label that means entailment, where the labels do not say."""
    if tasks_in(path):
        if (task := read_search_task(path)).gold is None:
            raise FormatError(path, None, "has no gold file, such as RTE6_Main_DEVSET_GS.xml")
        return task.pairs
    rows: list[tuple[int | None, Sequence[str]]]
    if ending(path) == ".xml":
        rows = [(None, pair[1:]) for pair in read_pairs(path)]
    else:
        table = read_input(path, ["text", "hypothesis", "label"], columns=columns, sheet=sheet)
        rows = [(row.line, row.values) for row in table.rows]
    if positive is not None and not any(_entails(values[2], positive, path, line) for line, values in rows):
        raise FormatError(path, None, f"has no pair with the label {positive!r}")
    return [LabelledPair(values[0], values[1], _entails(values[2], positive, path, line)) for line, values in rows]


def read_labelled_claims(
    path: FilePath, columns: Sequence[str] = (), positive: str | None = None
) -> tuple[list[dict[str, str]], list[bool]]:
    """Each row as an item for a checker, and whether its claim is supported. Among claims, a label of 1 means that."""
    sources = ("document", *CONTEXT_COLUMNS)
    table = read_input(path, ["claim", "label"], sources, columns=columns)
    rows, given = list(table.rows), set(map(column_key, table.header))
    names = [(at, name) for at, name in enumerate(("claim", "", *sources)) if not at or column_key(name) in given]
    is_binary = {row.values[1].strip() for row in rows} <= {"0", "1"}
    labels = [_entails(row.values[1], positive or ("1" if is_binary else None), path, row.line) for row in rows]
    return [{name: row.values[at] for at, name in names if name} for row in rows], labels


def _entails(label: str, positive: str | None, path: FilePath, line: int | None) -> bool:
    name = "_".join(label.casefold().replace("-", " ").split())
    if positive is not None and name:
        return label.strip().casefold() == positive.strip().casefold()
    if name not in (*_YES, *_NO):
        cause = "is ambiguous: 0 means entailment in GLUE, and 1 does elsewhere" if name.isdigit() else "is unknown"
        advice = "Use yes and no, or name the entailing label with --positive-label"
        raise FormatError(path, line, f"the label {label[:40]!r} {cause}. {advice}")
    return name in _YES
