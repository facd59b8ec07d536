"""A graph's edges, and the seeds of its walks, from tables or plain lists."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice

from sensewalk.core import FormatError
from sensewalk.formats.tables.grids import JSON_START
from sensewalk.formats.tables.header import SEARCH_ROWS, TABLES, Wanted
from sensewalk.formats.tables.reader import parse_number, read_table
from sensewalk.formats.text import STANDARD_INPUT, FilePath, ending, numbered_lines

_ENDS = ["source", "target"]
_NETWORKX_WEIGHT = re.compile(r"'weight': (?:np\.\w+\()?([^,})]+)")


def node_label(text: str) -> str:
    """An accent is one label however it was typed."""
    return text.strip() if text.isascii() else unicodedata.normalize("NFC", text.strip())


def _weight(text: str, path: FilePath, line: int) -> float:
    if (weight := parse_number(text, path, line) if text.strip() else 1.0) < 0:
        raise FormatError(path, line, "has a negative weight")
    return weight


def read_edges(path: FilePath, columns: Sequence[str], sheet: str | None) -> tuple[list[str], list[str], list[float]]:
    """`columns` rename the source, the target and, if there are three, the weight."""
    if columns or sheet or _is_table(path):
        needed, optional = ((*_ENDS, "weight"), ()) if len(columns) > 2 else (_ENDS, ("weight",))
        rows = read_table(path, needed, optional, columns=columns, sheet=sheet).rows
        edges: Iterator[tuple[int, Sequence[str]]] = ((row.line, row.values) for row in rows)
    else:
        edges = _plain_edges(path)
    sources, targets, weights = [], [], []
    for line, (source, target, weight) in edges:
        sources.append(node_label(source))
        targets.append(node_label(target))
        weights.append(_weight(weight, path, line))
        if not (sources[-1] and targets[-1]):
            raise FormatError(path, line, "lacks a source or a target")
    if not sources:
        raise FormatError(path, None, "holds no edges")
    return sources, targets, weights


def _is_table(path: FilePath) -> bool:
    if path == STANDARD_INPUT or ending(path) in (*TABLES, ".json"):  # A pipe cannot be read twice.
        return True
    head = [line for _, line in islice(numbered_lines(path), SEARCH_ROWS)]
    return bool(JSON_START.match("\n".join(head)) or Wanted([_ENDS], ["weight"], False).header_line(head, ".csv"))


def _plain_edges(path: FilePath) -> Iterator[tuple[int, Sequence[str]]]:
    """As SNAP, igraph and networkx write them. The last puts a weight into a dictionary of attributes."""
    for number, line in numbered_lines(path):
        cells = line.split("\t" if "\t" in line else None, 2)
        if line.startswith("#") or cells[:2] == _ENDS:
            continue
        if len(cells) < 2:
            raise FormatError(path, number, "should hold a source, a target and perhaps a weight, with spaces between")
        weight = cells[2] if len(cells) > 2 else ""
        if weight.startswith("{"):
            weight = found[1] if (found := _NETWORKX_WEIGHT.search(weight)) else ""
        yield number, (cells[0], cells[1], weight)


def read_queries(path: FilePath) -> dict[str, dict[str, float]]:
    """Each query's seeds, with their weights. A seed without a query is one of its own."""
    queries: dict[str, dict[str, float]] = defaultdict(dict)
    for row in read_table(path, ["seed"], ["query", "weight"], aliases=["node"], bare_list=True).rows:
        if seed := node_label(row.values[0]):
            own = queries[row.values[1].strip() or seed]
            own[seed] = own.get(seed, 0) + _weight(row.values[2], path, row.line)
    if not queries:
        raise FormatError(path, None, "holds no seeds")
    return queries
