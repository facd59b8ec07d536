"""Parsing a Princeton-format database into arrays.

Synsets are numbered in the order noun, verb, adjective, adverb, then by offset. An entry is a lemma with
one part of speech, numbered `4 * lemma + pos`. Senses are numbered by entry, then in WordNet's order.
"""

import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple, TypeVar

import numpy as np

from sensewalk.arrays import NamedArrays
from sensewalk.errors import FormatError
from sensewalk.formats.text import decode
from sensewalk.wordnet.notation import POS_LETTERS, POS_OF_KEY_DIGIT, POS_OF_LETTER, comparable_key, without_marker
from sensewalk.wordnet.relations import POINTER_SYMBOLS, Relation
from sensewalk.wordnet.source import POS_FILES, read_files
from sensewalk.wordnet.strings import pack_strings

_TITLE = re.compile(r"^ +\d+ (.*?word ?net.*?) copyright", re.IGNORECASE | re.MULTILINE)
_SATELLITE_KEY_DIGIT = 5
_Parsed = TypeVar("_Parsed")


class _Record(NamedTuple):
    """One line of a data file. Offsets stay text: they are names here, never positions."""

    offset: str
    pos: int
    satellite: bool
    lexfile: int
    words: list[str]
    lex_ids: list[int]
    pointers: list[tuple[Relation, int, str]]
    gloss: str


class _Files:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.texts = {name: decode(content, path / name) for name, content in read_files(path).items()}

    def parse(self, name: str, parse_line: Callable[[str], _Parsed]) -> Iterator[_Parsed]:
        for number, line in enumerate(self.texts.get(name, "").split("\n"), 1):
            if line and not line.startswith(" "):  # The licence's lines start with a space.
                try:
                    yield parse_line(line)
                except (ValueError, IndexError, KeyError):
                    problem = "is not in Princeton's format, or names a synset that the data files lack"
                    raise FormatError(self.path / name, number, problem) from None


def compile_database(path: Path) -> NamedArrays:
    files = _Files(path)
    records = [record for pos in POS_FILES for record in files.parse(f"data.{pos}", _parse_synset)]
    if not records:
        raise FormatError(path, None, "holds no synsets")
    records.sort(key=lambda record: (record.pos, int(record.offset)))
    numbers = {(record.pos, record.offset): number for number, record in enumerate(records)}
    # Pointers into a part of speech whose file is absent have nothing to point at.
    pointers = [
        (source, target, relation)
        for source, record in enumerate(records)
        for relation, pos, offset in record.pointers
        if (target := numbers.get((pos, offset))) is not None
    ]
    sources, targets, kinds = np.array(pointers, np.int32).reshape(-1, 3).T
    title = _TITLE.search(files.texts[f"data.{POS_FILES[records[0].pos]}"][:5000])
    exceptions = (
        f"{pos} {line}" for pos, name in enumerate(POS_FILES) for line in files.parse(f"{name}.exc", str.strip)
    )
    return {
        "offsets": np.array([int(record.offset) for record in records], np.int64),
        "pos": np.array([record.pos for record in records], np.uint8),
        "satellites": np.array([record.satellite for record in records]),
        "lexfiles": np.array([record.lexfile for record in records], np.int32),
        "relation_sources": sources.copy(),
        "relation_targets": targets.copy(),
        "relation_kinds": kinds.astype(np.uint8),
        **pack_strings("title", [title[1] if title else path.name]),
        **pack_strings("ids", (f"{record.offset}-{POS_LETTERS[record.pos]}" for record in records)),
        **pack_strings("words", (" ".join(record.words) for record in records)),
        **pack_strings("glosses", (record.gloss for record in records)),
        **pack_strings("exceptions", exceptions),
        **_compile_senses(files, records, numbers),
    }


def _parse_synset(line: str) -> _Record:
    head, _, gloss = line.partition(" | ")
    fields = head.split()
    count_at = 4 + 2 * int(fields[3], 16)
    pointer_starts = range(count_at + 1, count_at + 1 + 4 * int(fields[count_at]), 4)
    if count_at == 4 or not (fields[0].isascii() and fields[0].isdigit() and len(fields[0]) < 16):
        raise ValueError
    return _Record(
        offset=fields[0],
        pos=POS_OF_LETTER[fields[2]],
        satellite=fields[2] == "s",
        lexfile=int(fields[1]),
        words=[without_marker(word) for word in fields[4:count_at:2]],
        lex_ids=[int(lex_id, 16) for lex_id in fields[5:count_at:2]],
        pointers=[
            (POINTER_SYMBOLS.get(fields[at], Relation.OTHER), POS_OF_LETTER[fields[at + 2]], fields[at + 1])
            for at in pointer_starts
        ],
        gloss=gloss.strip(),
    )


def _compile_senses(files: _Files, records: list[_Record], numbers: dict[tuple[int, str], int]) -> NamedArrays:
    entries = _read_entries(files, records, numbers)
    lemmas = sorted({lemma for lemma, _ in entries})
    ordered = [entries.get((lemma, pos), ()) for lemma in lemmas for pos in range(4)]
    senses = [(lemmas[entry // 4], synset) for entry, synsets in enumerate(ordered) for synset in synsets]

    def parse_listed(line: str) -> tuple[tuple[str, int | None], tuple[str, int]]:
        key, offset, _, count = line.split()
        lemma, _, rest = key.rpartition("%")
        return (lemma.lower(), numbers.get((POS_OF_KEY_DIGIT[rest[0]], offset))), (key, int(count))

    def parse_count(line: str) -> tuple[str, int]:
        key, _, count = line.split()
        return comparable_key(key), int(count)

    listed = dict(files.parse("index.sense", parse_listed))
    keyed = [listed.get(sense) or (_sense_key(sense[0], records[sense[1]], records, numbers), 0) for sense in senses]
    counts = [count for _, count in keyed]
    if not any(counts):  # Open English WordNet's index.sense has no counts, and old copies lack the file.
        tagged = dict(files.parse("cntlist.rev", parse_count))
        counts = [tagged.get(comparable_key(key), 0) for key, _ in keyed]
    return {
        "entry_starts": np.cumsum([0, *map(len, ordered)], dtype=np.int32),
        "sense_synsets": np.array([synset for _, synset in senses], np.int32),
        "sense_capitals": np.array([lemma not in records[synset].words for lemma, synset in senses]),
        "sense_counts": np.array(counts, np.int32),
        **pack_strings("lemmas", lemmas),
        **pack_strings("sense_keys", (key for key, _ in keyed)),
    }


def _read_entries(
    files: _Files, records: list[_Record], numbers: dict[tuple[int, str], int]
) -> dict[tuple[str, int], list[int]]:
    """The synsets of each lemma and part of speech, in the index's order."""

    def parse_index(line: str) -> tuple[tuple[str, int], list[int]]:
        fields = line.split()
        pos = POS_OF_LETTER[fields[1]]
        offsets = dict.fromkeys(fields[-int(fields[2]) :])
        return (fields[0].lower(), pos), [numbers[pos, offset] for offset in offsets]

    entries: dict[tuple[str, int], list[int]] = {}
    for name in POS_FILES:
        if f"data.{name}" in files.texts:
            if f"index.{name}" not in files.texts:
                raise FormatError(files.path, None, f"has data.{name} but lacks index.{name}")
            entries.update(files.parse(f"index.{name}", parse_index))
    for number, record in enumerate(records):
        for word in record.words:
            synsets = entries.setdefault((word.lower(), record.pos), [])
            if number not in synsets:
                synsets.append(number)
    return entries


def _sense_key(lemma: str, record: _Record, records: list[_Record], numbers: dict[tuple[int, str], int]) -> str:
    lex_ids = (lex_id for word, lex_id in zip(record.words, record.lex_ids, strict=True) if word.lower() == lemma)
    digit, head = record.pos + 1, ":"
    if record.satellite:
        digit = _SATELLITE_KEY_DIGIT
        for relation, pos, offset in record.pointers:
            if relation == Relation.SIMILAR and (pos, offset) in numbers:
                head_record = records[numbers[pos, offset]]
                head = f"{head_record.words[0].lower()}:{head_record.lex_ids[0]:02d}"
                break
    return f"{lemma}%{digit}:{record.lexfile:02d}:{next(lex_ids, 0):02d}:{head}"
