"""Uploads and downloads. They pass through a folder of their own, since the formats read and write files."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from sensewalk.core import InputError, SensewalkError
from sensewalk.formats.corpora.documents import read_documents
from sensewalk.formats.lexicons.reading import read_lexicon
from sensewalk.formats.tables.header import TABLES
from sensewalk.formats.tables.reader import read_table
from sensewalk.formats.tables.records import mended
from sensewalk.formats.tables.writer import FILE_FORMATS, write_table
from sensewalk.formats.text import ending
from sensewalk.lang.language import plain
from sensewalk.lexicons.export import form_scores, write_forms, write_senses
from sensewalk.lexicons.seeds import Sides
from sensewalk.server.store import Decision
from sensewalk.wordnet import WordNet, ids

EXPORTS = ("csv", "dic", *(one for one in FILE_FORMATS if one != "csv"), "vader", "swn")
Dictionary = Mapping[str, list[Decision]]


@contextmanager
def as_file(name: str, content: bytes | None = None) -> Iterator[Path]:
    """The name gives the format, and never the place."""
    with TemporaryDirectory() as folder:
        path = Path(folder, re.sub(r"[^\w .-]", "_", name).strip(" .")[-60:] or "upload")
        if content is not None:
            path.write_bytes(content)
        try:
            yield path
        except SensewalkError as error:
            raise InputError(str(error).replace(str(path), name)) from None


def written(name: str, write: Callable[[Path], None]) -> bytes:
    with as_file(name) as path:
        write(path)
        return path.read_bytes()


def documents_in(name: str, content: bytes) -> dict[str, str]:
    with as_file(name, content) as path:
        return {found: mended(text) for found, text in read_documents(path)}


def texts_in(name: str, content: bytes) -> list[tuple[str, dict[str, str]]]:
    """A table's rows with their other columns, a text file's lines, or a document."""
    if ending(name) not in (*TABLES, ".txt"):
        return [(text, {}) for text in documents_in(name, content).values()]
    with as_file(name, content) as path:
        table = read_table(path, ["text"])
        others = [at for at in table.others if table.header[at] not in (table.chosen, "text")]
        return [(mended(row.values[0]), {table.header[at]: row.cells[at] for at in others}) for row in table.rows]


def dictionary_in(name: str, content: bytes) -> tuple[dict[str, list[Decision]], int]:
    """And how many entries were left out, since they depend on their neighbours."""
    with as_file(name, content) as path:
        lexicon = read_lexicon(path)
    found: dict[str, list[Decision]] = {category: [] for category in lexicon.categories}
    for one in lexicon.entries:
        if one.category is not None and not one.conditions:
            sense = next(iter(one.senses), "")
            found[one.category].append(Decision(one.word, "imported", sense, one.weight, one.inflects))
    return found, sum(bool(one.conditions) for one in lexicon.entries)


def _forms(wordnet: WordNet, decisions: list[Decision]) -> dict[str, float]:
    lexicon, forms = wordnet.lexicon, dict[str, float]()
    for weight in {one.weight for one in decisions if one.inflects}:
        words = {plain(one.word).replace(" ", "_") for one in decisions if one.inflects and one.weight == weight}
        entries = [entry for word in words for entry in lexicon.phrase_entries(word) if lexicon.lemma(entry) == word]
        inflected = form_scores(lexicon, np.array(entries, int), np.ones(len(lexicon)))
        forms |= {form.replace("_", " "): weight for form in inflected}
    return forms | {one.word: one.weight for one in decisions}


def export(path: Path, dictionary: Dictionary, wordnet: WordNet) -> None:
    """In the format that the ending names. Those that match words as written get each word's forms."""
    if (kind := ending(path)) in (".dic", ".vader"):
        forms = {name: _forms(wordnet, own) for name, own in dictionary.items()}
        return write_forms(path, "dic" if kind == ".dic" else "vader", forms, "workbench")
    listed = [(name, one) for name, own in dictionary.items() for one in own]
    if kind == ".swn":
        scores = np.zeros(len(wordnet))
        for _, one in listed:
            scores[ids.lookup_or_warn(wordnet, one.sense or one.word)[:1]] = np.clip(one.weight, -1, 1)
        return write_senses(path, wordnet, Sides.of_signed(scores), np.flatnonzero(scores), "workbench")
    rows = ((one.word, name, one.weight) for name, one in listed)
    return write_table({"word": str, "category": str, "weight": float}, rows, path)
