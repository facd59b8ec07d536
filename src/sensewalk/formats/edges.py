"""A graph's edges, and the seeds of its walks, from tables."""

from collections import defaultdict
from collections.abc import Sequence

from sensewalk.core import FormatError
from sensewalk.formats.tables.reader import Row, parse_number, read_table
from sensewalk.formats.text import FilePath


def _weight(path: FilePath, row: Row) -> float:
    if (weight := parse_number(row.values[-1], path, row.line) if row.values[-1].strip() else 1.0) < 0:
        raise FormatError(path, row.line, "has a negative weight")
    return weight


def read_edges(path: FilePath, columns: Sequence[str], sheet: str | None) -> tuple[list[str], list[str], list[float]]:
    """`columns` rename the source, the target and, if there are three, the weight."""
    needed, optional = (("source", "target", "weight"), ()) if len(columns) > 2 else (("source", "target"), ("weight",))
    sources, targets, weights = [], [], []
    for row in read_table(path, needed, optional, columns=columns, sheet=sheet).rows:
        if not (source := row.values[0].strip()) or not (target := row.values[1].strip()):
            raise FormatError(path, row.line, "lacks a source or a target")
        sources.append(source)
        targets.append(target)
        weights.append(_weight(path, row))
    if not sources:
        raise FormatError(path, None, "holds no edges")
    return sources, targets, weights


def read_queries(path: FilePath) -> dict[str, dict[str, float]]:
    """Each query's seeds, with their weights. A seed without a query is one of its own."""
    queries: dict[str, dict[str, float]] = defaultdict(dict)
    for row in read_table(path, ["seed"], ["query", "weight"], aliases=["node"], bare_list=True).rows:
        if seed := row.values[0].strip():
            own = queries[row.values[1].strip() or seed]
            own[seed] = own.get(seed, 0) + _weight(path, row)
    if not queries:
        raise FormatError(path, None, "holds no seeds")
    return queries
