"""Telling which format a word-level lexicon has."""

from pathlib import Path

from sensewalk.core import FormatError
from sensewalk.formats.lexicons import ratings
from sensewalk.formats.lexicons.dic import read_dic
from sensewalk.formats.lexicons.entries import WordLexicon
from sensewalk.formats.lexicons.sentiwordnet import is_sentiwordnet
from sensewalk.formats.lexicons.trees import read_cat, read_yaml
from sensewalk.formats.lexicons.word_lists import read_listed_lexicon
from sensewalk.formats.tables.header import BINARY_TABLES
from sensewalk.formats.text import FilePath, ending, numbered_lines, rereadable

_BY_ENDING = {".dic": read_dic, ".cat": read_cat, ".yml": read_yaml, ".yaml": read_yaml}


def read_lexicon(path: FilePath, sheet: str | None = None, allows_zeros: bool = False) -> WordLexicon:
    name, path = Path(path).name.partition(".")[0], rereadable(path)
    lines = [] if ending(path) in BINARY_TABLES else [line for _, line in numbered_lines(path)]
    if ending(path) in _BY_ENDING:
        lexicon = _BY_ENDING[ending(path)](path, name)
    elif lines[:1] == ["%"]:
        lexicon = read_dic(path, name)
    elif lines and "word1=" in lines[0]:
        lexicon = ratings.read_mpqa(path, name)
    elif ratings.lists_its_forms(path, lines):
        lexicon = ratings.read_rated(path, name)
    elif is_sentiwordnet(path):
        lexicon = ratings.read_senses_by_word(path, name)
    else:
        lexicon = read_listed_lexicon(path, name, sheet)
    if not any(entry.category or allows_zeros for entry in lexicon.entries):
        raise FormatError(path, None, "holds no words")
    return lexicon
