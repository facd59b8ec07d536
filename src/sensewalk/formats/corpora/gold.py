"""Gold files for similarity and sentiment."""

from collections.abc import Sequence
from itertools import islice
from pathlib import Path
from typing import Literal

from sensewalk.core.errors import FormatError
from sensewalk.formats.tables.kinds import BINARY_TABLES
from sensewalk.formats.tables.reader import parse_number, read_table
from sensewalk.formats.text import FilePath, ending, numbered_lines, rereadable

_SIDES = {
    **dict.fromkeys(("pos", "positive", "1", "+1", "true"), True),
    **dict.fromkeys(("neg", "negative", "0", "-1", "false"), False),
}
_STS_FIELDS = 7


def read_rated_pairs(path: FilePath, columns: Sequence[str] = ()) -> tuple[list[Sequence[str]], list[float]]:
    """A table with text1, text2 and score; SimLex-999; the STS Benchmark; or two words and a rating on each line."""
    path = rereadable(path)
    if not columns and ending(path) not in BINARY_TABLES:
        first = next((line for _, line in islice(numbered_lines(path), 1)), "").split("\t")
        if "SimLex999" in first:
            columns = ["word1", "word2", "SimLex999"]
        elif len(first) >= _STS_FIELDS and first[4][:1].isdigit():
            columns = ["6", "7", "5"]
        elif len(first) == 3 and first[2][:1].isdigit():
            columns = ["1", "2", "3"]
    rows = list(read_table(path, ["text1", "text2", "score"], columns=columns).rows)
    if rows and not all(map(str.strip, rows[-1].values[:2])):
        raise FormatError(path, rows[-1].line, "lacks one of its two texts. If it is a total, take it out")
    return [row.values[:2] for row in rows], [parse_number(row.values[2], path, row.line) for row in rows]


def read_labelled_texts(paths: Sequence[FilePath], half: Literal["odd", "even"] | None) -> tuple[list[str], list[bool]]:
    """Tables with text and label, or files of lines named `.pos` and `.neg`. One of those brings its twin."""
    files = dict.fromkeys(map(Path, paths))
    if len(files) == 1 and ending(paths[0]) in (".pos", ".neg"):
        files = dict.fromkeys(Path(paths[0]).with_suffix(side) for side in (".pos", ".neg"))
    texts, labels = [], []
    for path in files:
        side = ending(path)[1:] if ending(path) in (".pos", ".neg") else None
        rows = read_table(path, ["text"] if side else ["text", "label"]).rows
        for row in islice(rows, int(half == "even"), None, 2 if half else 1):
            if (label := side or row.values[1].strip().lower()) not in _SIDES:
                raise FormatError(path, row.line, f"the label {label[:40]!r} should be positive or negative")
            texts.append(row.values[0])
            labels.append(_SIDES[label])
    return texts, labels
