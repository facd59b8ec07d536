"""What `-i` takes: one table, a dataset's parts, or a benchmark's XML."""

import glob
import logging
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain, count
from pathlib import Path

from sensewalk.core import FormatError
from sensewalk.formats.corpora.rte import read_pairs, read_search_task, tasks_in
from sensewalk.formats.tables.header import column_key
from sensewalk.formats.tables.reader import Row, Table, read_table
from sensewalk.formats.text import FilePath, ending

_NOTES = r"(read_?me|licen[cs]e|copying)([-_.].*)?|(notice|changelog|citation|authors)(\.txt)?|.*\.(md|rst|cff|bib)"
_ABOUT_THE_DATA = re.compile(rf"{_NOTES}|(dataset_\w+|state|datapackage)\.json", re.IGNORECASE)

log = logging.getLogger(__name__)


def read_input(
    path: FilePath,
    needed: Sequence[str],
    optional: Sequence[str] = (),
    *,
    columns: Sequence[str] = (),
    sheet: str | None = None,
    aliases: Sequence[str] = (),
    bare_list: bool = False,
    every_column: bool = False,
) -> Table:
    """A dataset has the columns of its first part or, with `every_column`, those of all its parts."""
    if ending(path) == ".xml":
        if len(needed) != 2:
            raise FormatError(path, None, "is XML, which this command does not read; give a table or a text file")
        pairs = (Row(id, 0, tuple(texts), (label, *texts)) for id, *texts, label in read_pairs(path))
        return Table(["label", *needed], [0, 1, 2], pairs)
    if len(needed) == 2 and tasks_in(path):
        found = read_search_task(path).pairs
        return Table(needed, [0, 1], (Row("/".join(pair.candidate or ()), 0, pair[:2], pair[:2]) for pair in found))
    first, *rest = input_files(path)
    read = partial(
        read_table, needed=needed, optional=optional, columns=columns, sheet=sheet, aliases=aliases, bare_list=bare_list
    )
    table = read(first)
    if not rest:
        return table
    header = dict(zip(_column_keys(table), table.header, strict=True))
    for other in map(read, rest) if every_column else ():
        keys = _column_keys(other)
        header.update({keys[at]: other.header[at] for at in other.others if keys[at] not in header})

    def rows() -> Iterator[Row]:
        numbers = map(str, count(1))
        for current in chain([table], map(read, rest)):
            order = list(map({key: at for at, key in enumerate(_column_keys(current))}.get, header))
            for row, number in zip(current.rows, numbers, strict=False):
                cells = ["" if at is None else row.cells[at] for at in order]
                yield row._replace(id=number if row.is_numbered else row.id, cells=cells)

    return Table(list(header.values()), [*table.others, *range(len(table.header), len(header))], rows(), table.chosen)


def _column_keys(table: Table) -> list[tuple[str, int]]:
    """Columns of one name are told apart by their order."""
    seen: dict[str, Iterator[int]] = defaultdict(count)
    return [(key, next(seen[key])) for key in map(column_key, table.header)]


def input_files(path: FilePath) -> list[FilePath]:
    """The files of a folder or a pattern, with numbers in their names in order."""
    given = Path(path).expanduser()
    if given.is_dir():
        files = [one for one in given.rglob("*") if not any(part[0] in "._" for part in one.relative_to(given).parts)]
    elif not given.exists() and "*" in str(path):
        files = list(map(Path, glob.glob(str(given))))  # noqa: PTH207
    else:
        return [path]
    if not (files := [file for file in files if file.is_file()]):
        raise FormatError(path, None, "holds no files")
    if 0 < len(notes := {file for file in files if _ABOUT_THE_DATA.fullmatch(file.name)}) < len(files):
        log.warning("%s: left out %s, as notes and not data.", path, ", ".join(sorted({file.name for file in notes})))
        files = [file for file in files if file not in notes]
    return sorted(files, key=lambda file: re.sub(r"\d+", lambda digits: digits[0].zfill(20), str(file)))
