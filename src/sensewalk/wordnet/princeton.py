"""Reading a Princeton-format database."""

import io
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TypeVar

from sensewalk.core.errors import FormatError
from sensewalk.formats.text import decode_lines
from sensewalk.lang.tags import POS_OF_LETTER
from sensewalk.wordnet.compiler import Record, Source
from sensewalk.wordnet.notation import POS_OF_KEY_DIGIT, comparable_key, without_marker
from sensewalk.wordnet.relations import POINTER_SYMBOLS, Relation
from sensewalk.wordnet.source import DATA_FILES, POS_FILES, read_files

_TITLE = re.compile(r"^ +\d+ (.*?word ?net.*?) copyright", re.IGNORECASE | re.MULTILINE)
_Parsed = TypeVar("_Parsed")


def read_princeton(path: Path) -> Source:
    files = read_files(path)

    def parse(name: str, parse_line: Callable[[str], _Parsed]) -> Iterator[_Parsed]:
        for number, line in enumerate(decode_lines(io.BytesIO(files.get(name, b"")), path / name), 1):
            if line and not line.startswith(" "):  # The licence's lines start with a space.
                try:
                    yield parse_line(line)
                except (ValueError, IndexError, KeyError):
                    problem = "is not in Princeton's format, or names a synset that the data files lack"
                    raise FormatError(path / name, number, problem) from None

    def parse_index(line: str) -> tuple[tuple[str, int], list[str]]:
        fields = line.split()
        pos, offsets = POS_OF_LETTER[fields[1]], dict.fromkeys(fields[-int(fields[2]) :])
        return (fields[0].lower(), pos), [source.records[pos, offset].offset for offset in offsets]

    title = _TITLE.search(
        "\n".join(files[name][:5000].decode(errors="replace") for name in sorted(DATA_FILES & set(files)))
    )
    source = Source(title[1] if title else path.name)
    for pos, name in enumerate(POS_FILES):
        source.records.update(((one.pos, one.offset), one) for one in parse(f"data.{name}", _parse_synset))
        source.exceptions += (f"{pos} {line}" for line in parse(f"{name}.exc", str.strip) if " " in line)
        if f"data.{name}" in files:
            if f"index.{name}" not in files:
                raise FormatError(path, None, f"has data.{name} but lacks index.{name}")
            source.entries.update(parse(f"index.{name}", parse_index))
    for sense, key, count in parse("index.sense", _parse_sense):
        source.keys[sense] = key
        if count:
            source.counts[comparable_key(key)] = count
    if not source.counts:  # Open English WordNet's index.sense has no counts, and old copies lack the file.
        source.counts.update(parse("cntlist.rev", _parse_count))
    return source


def _parse_synset(line: str) -> Record:
    head, _, gloss = line.partition(" | ")
    fields = head.split()
    count_at = 4 + 2 * int(fields[3], 16)
    pointer_starts = range(count_at + 1, count_at + 1 + 4 * int(fields[count_at]), 4)
    if count_at <= 4 or not re.fullmatch(r"[0-9]{1,15} [0-9]{1,6}", f"{fields[0]} {fields[1]}"):
        raise ValueError
    return Record(
        offset=fields[0],
        pos=POS_OF_LETTER[fields[2]],
        satellite=fields[2] == "s",
        lexfile=int(fields[1]),
        words=[without_marker(word) or word for word in fields[4:count_at:2]],
        lex_ids=[int(lex_id, 16) for lex_id in fields[5:count_at:2]],
        pointers=[
            (POINTER_SYMBOLS.get(fields[at], Relation.OTHER), POS_OF_LETTER[fields[at + 2]], fields[at + 1])
            for at in pointer_starts
        ],
        gloss=gloss.strip(),
    )


def _parse_sense(line: str) -> tuple[tuple[str, int, str], str, int]:
    key, offset, _, count = line.split()
    lemma, _, rest = key.rpartition("%")
    return (lemma.lower(), POS_OF_KEY_DIGIT[rest[0]], offset), key, min(abs(int(count)), 10**9)


def _parse_count(line: str) -> tuple[str, int]:
    key, _, count = line.split()
    return comparable_key(key), min(abs(int(count)), 10**9)
