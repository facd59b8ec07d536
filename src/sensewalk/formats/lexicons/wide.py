"""Tables with a column for each category or scale: LIWC-22's .dicx, Loughran and McDonald's list, and norms."""

import logging
import re
from collections.abc import Sequence

from sensewalk.formats.lexicons.entries import Entry, WordLexicon
from sensewalk.formats.tables.header import column_key
from sensewalk.formats.tables.reader import Row, parse_number
from sensewalk.formats.text import FilePath

_FIRST_YEAR = 1900
_SAMPLE = 100  # If most of these cells are numbers, any other cell in the column is an error.
_MASTER_LIST = {"wordcount", "wordproportion", "doccount"}
_STATISTICS = {*_MASTER_LIST, "seqnum", "sequencenumber", "averageproportion", "stddev", "syllables", "source"}
_MISSING = ("", "na", "n/a", "#n/a", "nan")
_is_cell = re.compile(r"x|[-+−–]?[\d.,]*\d(e[-+]?\d+)?").fullmatch

log = logging.getLogger(__name__)


def read_wide(path: FilePath, name: str, columns: dict[int, str], rows: Sequence[Row], is_dicx: bool) -> WordLexicon:
    """`columns` are those that may be categories, by place. One with other numbers than 0 and 1 is a scale."""
    is_master_list = len(_MASTER_LIST.intersection(map(column_key, columns.values()))) > 1
    categories, entries, unused, has_scale = [], [], [], False
    for place, title in columns.items():
        if is_master_list and column_key(title) in _STATISTICS:
            continue
        cells = [(row, cell) for row in rows if (cell := row.cells[place].strip().lower()) not in _MISSING]
        if not is_dicx and 2 * sum(bool(_is_cell(cell)) for _, cell in cells[:_SAMPLE]) < len(cells[:_SAMPLE]):
            unused.append(title)
            continue
        firsts = {cell: row.line for row, cell in reversed(cells)}
        values = {cell: 1.0 if cell == "x" else parse_number(cell, path, line) for cell, line in firsts.items()}
        if is_master_list:  # A member has the year that it was added, and a removed word minus the year.
            if any(0 < value < _FIRST_YEAR for value in values.values()):
                unused.append(title)
                continue
            values = {cell: float(value > 0) for cell, value in values.items()}
        is_scale = not is_dicx and not {0, 1}.issuperset(values.values())
        inflects, has_scale = not (is_dicx or is_master_list), has_scale or is_scale
        categories.append(title)
        entries += [
            Entry(row.values[0].strip(), title, values[cell], inflects)
            for row, cell in cells
            if is_scale or values[cell]
        ]
    if unused and categories:
        log.warning("%s: ignored the columns %s, which are neither categories nor scales.", path, ", ".join(unused))
    return WordLexicon(name, categories, [entry for entry in entries if entry.word], is_norms=has_scale)
