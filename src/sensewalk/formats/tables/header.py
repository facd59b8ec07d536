"""Recognising a table: its kind, its header, which may stand under a title, and how its cells are parted."""

import logging
import re
from collections.abc import Sequence
from dataclasses import dataclass

from sensewalk.core import FormatError
from sensewalk.formats.tables.delimited import DELIMITERS, split_line
from sensewalk.formats.text import DELIMITED, JSON_LINES, WORKBOOKS

BINARY_TABLES = (".parquet", *WORKBOOKS)
TABLES = (*DELIMITED, *JSON_LINES, *BINARY_TABLES)
SEARCH_ROWS = 30
_LONGEST_NAME = 1000  # A longer cell is a text, and may be a whole book.
_MOST_TITLES_OVER_ONE_COLUMN = 2
_COLUMN_NAME = re.compile(r"([^\W\d][\w.:()/#-]*( [\w()/#-]+){0,2})?")
_PAIR_HEADER = re.compile(r"(\w+ ?)[1a]\t\1[2b]|(premise|text)\thypothesis", re.IGNORECASE)

log = logging.getLogger(__name__)


def column_key(name: str) -> str:
    """A column's name without case, spaces or underscores."""
    return re.sub(r"[\s_]+", "", name).casefold() if len(name) < _LONGEST_NAME else name


def filled(cells: Sequence[str]) -> int:
    return sum(bool(cell.strip()) for cell in cells)


@dataclass(frozen=True)
class Wanted:
    """A header has all the names of one of `choices`, and perhaps some of `extras`. A bare list may have none."""

    choices: list[list[str]]
    extras: list[str]
    bare_list: bool

    @property
    def is_numbered(self) -> bool:
        return all(re.fullmatch("[0-9]{1,6}", name) for name in self.choices[0])

    def choice_in(self, cells: Sequence[str]) -> list[str] | None:
        keys = set(map(column_key, cells))
        return next((names for names in self.choices if keys.issuperset(map(column_key, names))), None)

    def is_unmistakable(self, cells: Sequence[str]) -> bool:
        """One cell that says "text" may be data. Two names together are not."""
        known = {column_key(name) for name in (*self.extras, *(self.choice_in(cells) or ()))}
        return len(known.intersection(map(column_key, cells))) > 1

    def header_row(self, rows: Sequence[Sequence[str]]) -> int | None:
        """Where the header is, if all that stands above it can be titles."""
        for at, cells in enumerate(() if self.is_numbered else rows[:SEARCH_ROWS]):
            if self.choice_in(cells):
                above, width = list(filter(None, map(filled, rows[:at]))), filled(cells)
                is_set_apart = at > 0 and not filled(rows[at - 1])
                if width == 1:
                    is_title = is_set_apart or len(above) <= _MOST_TITLES_OVER_ONE_COLUMN
                    if not above or (is_title and not self.bare_list):
                        return at
                elif max(above, default=0) < width or is_set_apart or self.is_unmistakable(cells):
                    return at
        return None

    def header_line(self, lines: Sequence[str], kind: str) -> tuple[int, str] | None:
        """The header's place among a text file's first lines, and its delimiter. `kind` is the file's ending."""
        found = []
        for delimiter in DELIMITERS:
            rows = [split_line(line, delimiter) for line in lines]
            at = self.header_row(rows)
            if at is not None and (kind in DELIMITED or self._is_no_prose(lines, rows, at, delimiter)):
                found.append((at, -len(rows[at]), delimiter != ("," if kind == ".csv" else "\t"), delimiter))
        return (min(found)[0], min(found)[3]) if found else None

    def _is_no_prose(self, lines: Sequence[str], rows: Sequence[Sequence[str]], at: int, delimiter: str) -> bool:
        """In a pipe or a .txt, a line such as "Well, text, then" must not pass for a header."""
        if self.is_unmistakable(rows[at]):
            return True
        if any(map(filled, rows[:at])):
            return False
        below = next((cells for cells in rows[at + 1 :] if filled(cells)), rows[at])
        is_unspaced = self.bare_list or f"{delimiter} " not in lines[at]
        return len(rows[at]) == 1 or (len(below) == len(rows[at]) and is_unspaced)


def headerless_delimiter(lines: Sequence[str], kind: str) -> str:
    """The first that most lines have outside quotes. A comma comes last, since it may be a decimal one."""
    sample = [re.sub(r'"[^"]*"', "", line) for line in lines if line.strip() and not line.startswith(("#", ";"))]
    least = len(sample) / 2 if kind == ".csv" else len(sample) - 1  # Some lines of prose have a comma, too.
    return next((one for one in "\t;|," if sum(one in line for line in sample) > (0 if one == "\t" else least)), "\t")


def refuse_table(path: object, lines: Sequence[str], names: Sequence[str]) -> None:
    """Stop at plain lines that are a table under other column names, and warn of those that may be one."""
    unquoted = re.sub(r'"[^"]*"', lambda quoted: " ".join(re.findall(r"\w+", quoted[0])), "\n".join(lines))
    sample = [line for line in unquoted.split("\n") if line.strip()]
    advice = f"Give --columns the name or number of {' and '.join(names)} or, if it is no table, add that header"
    if len(names) > 1 and sample and _PAIR_HEADER.fullmatch(sample[0]):
        raise FormatError(path, None, f"has the header {sample[0][:80]!r}, without {', '.join(names)}. {advice}")
    for mark in map(re.escape, DELIMITERS) if len(names) == 1 and len(sample) > 1 else ():
        rows = [(line, re.split(f"{mark}(?! )", line.lstrip())) for line in sample]  # Prose has a space after a comma.
        width = max(widths := [len(cells) for _, cells in reversed(rows)], key=widths.count)
        (first, cells), *alike = (row for row in rows if len(row[1]) == width)
        if width > 1 and 1 + len(alike) > 0.6 * len(rows) and re.search(rf"{mark}[^\W\d]|[^\W\d]{mark}\d", first):
            if all(map(_COLUMN_NAME.fullmatch, cells)):
                raise FormatError(path, None, f"has the header {first[:80]!r}, without {names[0]}. {advice}")
            log.warning("%s looks like a table, but each line is read as one text. %s.", path, advice)
