"""UKB's relations, dictionary and context files."""

import re
from collections.abc import Callable, Iterable, Iterator
from math import isfinite
from typing import Any, NamedTuple

from sensewalk.core import FormatError
from sensewalk.formats.text import FilePath, read_lines

_BLANKS = re.compile(r"[ \t]+")
Skip = Callable[[FormatError], None] | None  # Told of each malformed item, which is then passed over.

CONTEXT_WORD, TARGET_WORD, CONCEPT, TARGET_GROUP, CONTEXT_GROUP = range(5)


class Link(NamedTuple):
    line: int
    source: str
    target: str
    directed: bool
    weight: float
    label: str | None


class ContextToken(NamedTuple):
    lemma: str
    pos: str
    id: str
    control: int
    weight: float


def _fields(path: FilePath) -> Iterator[tuple[int, list[str]]]:
    """Only spaces and tabs separate fields: a lemma may hold any other blank."""
    for number, line in enumerate(read_lines(path), 1):
        if line := line.strip(" \t"):
            yield number, _BLANKS.split(line)


def malformed(error: FormatError, skip: Skip) -> None:
    if skip is None:
        raise error from None
    skip(error)


def _weight(text: str) -> float:
    try:
        weight = float(text.replace(",", "."))
    except ValueError:
        weight = -1.0
    if weight < 0 or not isfinite(weight):
        raise ValueError(f"the weight {text!r} should be a number, 0 or more")
    return weight


def _parsed[ReadT](
    read: Callable[..., ReadT], rows: Iterable[tuple[int, Any]], path: FilePath, skip: Skip
) -> Iterator[ReadT]:
    for number, item in rows:
        try:
            yield read(number, item)
        except ValueError as problem:
            malformed(FormatError(path, number, str(problem)), skip)


def read_relations(path: FilePath, skip: Skip = None) -> Iterator[Link]:
    return _parsed(_link, ((line, fields) for line, fields in _fields(path) if fields[0][0] != "#"), path, skip)


def _link(line: int, fields: list[str]) -> Link:
    values = {}
    for field in fields:
        if len(field) < 3 or field[1] != ":" or field[0] not in "uvdwsti":
            raise ValueError(f"{field[:40]!r} is not a field of a relation; write u:SOURCE v:TARGET")
        values[field[0]] = field[2:]
    if "u" not in values or "v" not in values:
        raise ValueError("a relation needs both u:SOURCE and v:TARGET")
    if values.get("d", "0") not in ("0", "1"):
        raise ValueError("d: should be 1 (directed) or 0")
    weight = (_weight(values["w"]) if "w" in values else 0) or 1.0
    return Link(line, values["u"], values["v"], values.get("d") == "1", weight, values.get("s"))


def read_dictionary(path: FilePath, skip: Skip = None) -> Iterator[tuple[int, str, list[tuple[str, float]]]]:
    """Each line's number, headword, and concepts with their counts."""
    return _parsed(_entry, _fields(path), path, skip)


def _entry(line: int, fields: list[str]) -> tuple[int, str, list[tuple[str, float]]]:
    if len(fields) < 2:
        raise ValueError("a headword needs at least one concept after it")
    concepts = []
    for field in fields[1:]:
        name, _, count = field.rpartition(":")
        is_counted = name and re.fullmatch(r"[-+]?(\d+[.,]?\d*|\.\d+)([eE][-+]?\d+)?", count)
        concepts.append((name, _weight(count)) if is_counted else (field, 0.0))
    return line, fields[0], concepts


def read_contexts(path: FilePath, skip: Skip = None) -> Iterator[tuple[str, int, list[ContextToken]]]:
    """Each context's id, and the number and the tokens of the line after it."""
    lines = _fields(path)
    for id_line, (context_id, *_) in lines:
        number, fields = next(lines, (id_line, []))
        if not fields:
            raise FormatError(path, id_line, f"the context {context_id[:40]!r} has no line of tokens after it")
        yield context_id, number, list(_parsed(_token, ((number, field) for field in fields), path, skip))


def _token(_line: int, field: str) -> ContextToken:
    parts = field.split("#")
    if len(parts) not in (4, 5) or not parts[0] or parts[3] not in ("0", "1", "2", "3", "4"):
        raise ValueError(f"{field[:60]!r} should be lemma#pos#id#control, with control 0 to 4, then perhaps #weight")
    return ContextToken(parts[0], parts[1], parts[2], int(parts[3]), _weight(parts[4]) if len(parts) == 5 else 1.0)
