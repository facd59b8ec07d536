"""The Open Multilingual Wordnet's `.tab` files: a language's words for WordNet 3.0's synsets."""

import re
from typing import NamedTuple

from sensewalk.core import FormatError
from sensewalk.formats.text import FilePath, numbered_lines

_OFFSET = re.compile(r"(\d{8})-([nvasr])")


class WordList(NamedTuple):
    """`words` are pairs of a synset's id, such as 00001740-n, and a word."""

    title: str
    language: str
    words: list[tuple[str, str]]


def read_tab(path: FilePath) -> WordList:
    title, language, words = "", "", []
    for number, line in numbered_lines(path):
        cells = [cell.strip().strip('"') for cell in line.split("\t")]
        if cells[0].startswith("#"):
            if not title and len(cells) > 1:
                title, language = cells[0].lstrip("# "), cells[1]
        elif len(cells) < 3 or not (match := _OFFSET.fullmatch(cells[0])):
            raise FormatError(
                path, number, "should hold an offset, a kind and a word, as in 00001740-n, fra:lemma, entité"
            )
        elif cells[1].rpartition(":")[2] == "lemma" and cells[2]:
            language = language or cells[1].rpartition(":")[0]
            words.append((f"{match[1]}-{match[2].replace('s', 'a')}", cells[2]))
    if not language:
        raise FormatError(path, None, "does not name its language. Begin it with a line such as: # name<TAB>fra")
    return WordList(title or str(language), language, words)
