"""What `-i` takes: one table, a dataset's parts, or a benchmark's XML."""

import glob
import re
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain
from pathlib import Path

from sensewalk.core.errors import FormatError
from sensewalk.formats.corpora.rte import read_pairs
from sensewalk.formats.corpora.rte6 import read_search_task, tasks_in
from sensewalk.formats.tables.header import column_key
from sensewalk.formats.tables.reader import Row, Table, read_table
from sensewalk.formats.text import FilePath, ending


def read_input(
    path: FilePath,
    needed: Sequence[str],
    optional: Sequence[str] = (),
    *,
    columns: Sequence[str] = (),
    sheet: str | None = None,
    aliases: Sequence[str] = (),
    every_column: bool = False,
) -> Table:
    """A dataset has the columns of its first part or, with `every_column`, those of all its parts."""
    if ending(path) == ".xml":
        if len(needed) != 2:
            raise FormatError(path, None, "is XML, which this command does not read; give a table or a text file")
        pairs = (
            Row(pair.id, 0, (pair.text, pair.hypothesis), (pair.label, pair.text, pair.hypothesis))
            for pair in read_pairs(path)
        )
        return Table(["label", *needed], [0, 1, 2], pairs)
    if len(needed) == 2 and tasks_in(path):
        found = read_search_task(path).pairs
        return Table(needed, [0, 1], (Row("/".join(pair.candidate or ()), 0, pair[:2], pair[:2]) for pair in found))
    first, *rest = input_files(path)
    read = partial(read_table, needed=needed, optional=optional, columns=columns, sheet=sheet, aliases=aliases)
    table = read(first)
    if not rest:
        return table
    header = list(table.header)
    for part in rest if every_column else ():
        other, known = read(part), set(map(column_key, header))
        header += [other.header[at] for at in other.others if column_key(other.header[at]) not in known]

    def rows() -> Iterator[Row]:
        count = 0
        for current in chain([table], map(read, rest)):
            places = {column_key(name): at for at, name in enumerate(current.header)}
            order = [places.get(column_key(name)) for name in header]
            for row in current.rows:
                count += 1
                cells = ["" if at is None else row.cells[at] for at in order]
                yield row._replace(id=str(count) if row.is_numbered else row.id, cells=cells)

    return Table(header, [*table.others, *range(len(table.header), len(header))], rows())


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
    return sorted(files, key=lambda file: re.sub(r"\d+", lambda digits: digits[0].zfill(20), str(file)))
