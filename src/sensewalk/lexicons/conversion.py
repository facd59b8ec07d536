"""Rewriting a gold file or a lexicon for another version of WordNet."""

from collections.abc import Iterator, Sequence
from itertools import chain, groupby, islice

from sensewalk.core import FormatError, signature
from sensewalk.formats.corpora.gold import is_micrownop, read_micrownop
from sensewalk.formats.lexicons.sentiwordnet import is_sentiwordnet, read_polarity, write_sentiwordnet
from sensewalk.formats.output import text_output
from sensewalk.formats.tables.header import BINARY_TABLES, column_key
from sensewalk.formats.tables.reader import read_table
from sensewalk.formats.tables.records import with_text_columns
from sensewalk.formats.tables.writer import write_table
from sensewalk.formats.text import FilePath, ending, rereadable
from sensewalk.wordnet.mapping import VersionMap


def convert_file(path: FilePath, output: FilePath | None, mapping: VersionMap) -> None:
    """Micro-WNOp and SentiWordNet files keep their format. A table has its `synset` column, or its first, mapped."""
    wordnet, path = mapping.target, rereadable(path)
    made_by = signature(wordnet=wordnet.title)
    if is_sentiwordnet(path):
        known = ((row, number) for row in read_polarity(path) if (number := mapping(row.synset)) is not None)
        found = ((row, wordnet.synset(number)) for row, number in known)
        senses = ((one.id, row.positivity, row.negativity, one.sense_ids, one.gloss) for row, one in found)
        with text_output(output) as file:
            write_sentiwordnet(file, senses, made_by)
    elif ending(path) not in BINARY_TABLES and is_micrownop(path):
        with text_output(output) as file:
            file.write(f"# {made_by}\n# Each row holds the judges' mean.\n")
            for group, rows in groupby(read_micrownop(path), key=lambda row: row.group):
                file.write(f"# begin {group}\n")
                for row in rows:
                    if (number := mapping(row.ids[0])) is not None:
                        file.write(f"{row.positivity!r}\t{row.negativity!r}\t{wordnet.ids[number]}\n")
    else:
        _convert_table(path, output, mapping)


def _convert_table(path: FilePath, output: FilePath | None, mapping: VersionMap) -> None:
    wordnet, table = mapping.target, read_table(path, ["synset"], ["label"], bare_list=True)
    first = list(islice(table.rows, 1))
    width = len(table.header) if table.chosen or not first else len(first[0].cells)
    header = [*table.header, *[""] * width][:width]
    keys = list(map(column_key, header))

    def rows() -> Iterator[Sequence[str]]:
        for row in chain(first, table.rows):
            if (number := mapping(row.values[0].strip())) is not None:
                renamed = {"synset": wordnet.ids[number], "name": wordnet.names[number]}
                yield [renamed.get(key, cell) for key, cell in zip(keys, row.cells, strict=False)]
        if not mapping.mapped:
            raise FormatError(path, None, "has no synset id that could be mapped; is --from its wordnet?")

    write_table(with_text_columns({}, (name or f"column_{at}" for at, name in enumerate(header, 1))), rows(), output)
