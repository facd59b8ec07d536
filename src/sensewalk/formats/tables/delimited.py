"""Splitting lines of CSV or TSV into cells."""

import csv
import logging
import re
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import chain

from sensewalk.core import FormatError
from sensewalk.formats.text import MAX_LINE_BYTES

DELIMITERS = "\t,;|"

log = logging.getLogger(__name__)
csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE_BYTES))


def split_line(line: str, delimiter: str) -> list[str]:
    """One line's cells, leniently: for trying a delimiter on a header."""
    return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))


def split_records(
    lines: Iterable[str], delimiter: str, name: object, first: int = 1, one_column: bool = False
) -> Iterator[tuple[int, list[str]]]:
    """Each record's line number and cells.

    Spreadsheets quote cells, but much TSV has bare quotes instead. So in TSV and in one-column files a quote
    counts only where it is well formed; in CSV a stray one would shift cells, and is an error.
    """
    source = iter(lines)
    waiting: deque[str] = deque()
    taken: list[str] = []

    def from_here(first_line: str) -> Iterator[str]:
        # The lines that an unclosed quote ran over are not searched again, or each could run to the end.
        for line in chain([first_line], () if waiting else source):
            taken.append(line)
            yield line + "\n"

    number, width, has_warned = first, 0, False
    spaced_quote = re.compile(rf'(?:^|{re.escape(delimiter)}) +"').search
    while (line := waiting.popleft() if waiting else next(source, None)) is not None:
        taken.clear()
        cells = line.split(delimiter)
        if '"' in line:
            try:
                is_spaced = delimiter != "\t" and ' "' in line and bool(spaced_quote(line))  # As in: 1, "a, b"
                quoted = next(csv.reader(from_here(line), delimiter=delimiter, strict=True, skipinitialspace=is_spaced))
                if delimiter == "\t" and any("\n" in cell and "\t" in cell for cell in quoted):
                    raise csv.Error  # Two bare quotes, rows apart.
                # In "Yes<tab>No", two bare quotes in neighbouring cells leave the row a cell short.
                if not (delimiter == "\t" and len(taken) == 1 and len(quoted) < width <= len(cells)):
                    cells = quoted
            except csv.Error:
                if delimiter != "\t" and not one_column:
                    problem = 'has a stray quote. Put the cell in quotes, and double those inside it ("")'
                    raise FormatError(name, number, problem) from None
                waiting.extendleft(reversed(taken[1:]))
                taken.clear()
        if one_column and len(cells) > 1 and any(cells[1:]) and len(taken) < 2:
            cells = [line]
        if one_column and delimiter == "\t" and len(taken) > 1 and not has_warned:
            log.warning("%s: the quotes on lines %d and %d make those one text.", name, number, number + len(taken) - 1)
            has_warned = True
        width = width or len(cells) * any(cells)
        yield number, cells
        number += max(len(taken), 1)
