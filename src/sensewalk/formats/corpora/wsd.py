"""The unified all-words WSD format of Raganato and others (2017): XML texts and key files."""

import json
from collections.abc import Iterator
from typing import NamedTuple
from xml.etree.ElementTree import Element

from sensewalk.core import FormatError
from sensewalk.formats import xml
from sensewalk.formats.tables.reader import read_table
from sensewalk.formats.text import FilePath, numbered_lines


class CorpusWord(NamedTuple):
    """`id` is given for the instances, the words that need an answer."""

    text: str
    lemma: str
    tag: str
    id: str | None


def read_corpus(path: FilePath) -> Iterator[list[list[CorpusWord]]]:
    """Each text, as its sentences."""
    found = False
    for text, _ in xml.elements(path, "text"):
        sentences = [[_word(word, path) for word in sentence] for sentence in text.iter("sentence")]
        found = found or bool(sentences)
        yield [sentence for sentence in sentences if sentence]
    if not found:
        raise FormatError(path, None, "has no <sentence> in a <text>, so it is not in the unified WSD format")


def _word(word: Element, path: FilePath) -> CorpusWord:
    if word.tag == "instance":
        return CorpusWord(xml.text_of(word) or "_", *(xml.attribute(word, key, path) for key in ("lemma", "pos", "id")))
    return CorpusWord(xml.text_of(word) or "_", word.get("lemma", ""), word.get("pos", ""), None)


def read_keys(path: FilePath) -> dict[str, list[str]]:
    """Each instance's sense keys."""
    keys = {}
    for number, line in numbered_lines(path):
        instance, *senses = line.split()
        if not senses or not all("%" in sense for sense in senses):
            raise FormatError(path, number, "should hold an instance's id, then its sense keys")
        keys[instance] = senses
    return keys


def read_spans(path: FilePath) -> Iterator[tuple[str, list[tuple[int, int, list[str]]]]]:
    """A table's texts, each with its `gold`: a JSON list of objects with start, end and synsets."""
    for row in read_table(path, ["text", "gold"]).rows:
        try:
            yield (
                row.values[0],
                [(int(one["start"]), int(one["end"]), list(one["synsets"])) for one in json.loads(row.values[1])],
            )
        except ValueError, TypeError, KeyError:
            raise FormatError(path, row.line, "should have as its gold a list of start, end and synsets") from None
