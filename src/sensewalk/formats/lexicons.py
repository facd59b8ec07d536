"""Word-level lexicons: VADER's format, LIWC's .dic, tables and plain lists."""

import json
import logging
import operator
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from pathlib import Path
from statistics import fmean
from typing import NamedTuple, TextIO

from sensewalk.errors import FormatError
from sensewalk.formats.header import column_key
from sensewalk.formats.kinds import BINARY_TABLES
from sensewalk.formats.sentiwordnet import is_sentiwordnet, read_polarity
from sensewalk.formats.table_reader import parse_number, read_table
from sensewalk.formats.text import FilePath, ending, numbered_lines, rereadable

WORD_COLUMNS = ("word", "lemmas", "lemma", "term", "seed", "words", "synset")
_LABELS = ("category", "class", "label", "emotion", "sentiment", "polarity", "weight", "score", "value", "valence")
_POLARITY = ("positivity", "negativity")
_OUR_OTHERS = ("", "id", "name", "gloss", "pos", "paths", "count", "example", "status")
_NUMBER = re.compile(r"[-+−]?[\d.,]+([eE][-+]?\d+)?")
POLAR = 0.25  # A sense counts as positive, or negative, from this lead on.
VADER_SCALE = 4.0  # Its ratings run from minus this to this.

log = logging.getLogger(__name__)


class Listed(NamedTuple):
    """A word or phrase of a list, with its category and weight where the file gives them."""

    line: int
    word: str
    category: str | None
    weight: float | None


class WordLexicon(NamedTuple):
    """`lists_forms` says that inflections are spelled out, as in a .dic, and so are not to be added."""

    categories: list[str]
    entries: list[tuple[str, str]]
    lists_forms: bool


def read_word_list(path: FilePath, sheet: str | None = None, columns: Sequence[str] = WORD_COLUMNS) -> Iterator[Listed]:
    """A table with one of `columns`, or lines of a word and then, optionally, a weight or a category."""
    table = read_table(path, [columns[0]], sheet=sheet, aliases=columns[1:], bare_list=True)
    keys = list(map(column_key, table.header)) if table.chosen else []
    if ignored := [
        name
        for name, key in zip(table.header, keys, strict=False)
        if key not in (*WORD_COLUMNS, *columns, *_LABELS, *_POLARITY, *_OUR_OTHERS)
    ]:
        log.warning("%s: ignored the columns %s. Name one category or weight to use it.", path, ", ".join(ignored))
    for row in table.rows:
        word = row.values[0].strip()
        if not word or (not table.chosen and word.startswith(("#", ";"))):
            continue
        named = dict(zip(keys, map(str.strip, row.cells), strict=False))
        # A cell says by its content whether it is a weight or a category.
        cells = [cell for cell in (map(named.get, _LABELS) if table.chosen else map(str.strip, row.cells[1:3])) if cell]
        weights = [parse_number(cell, path, row.line) for cell in cells if _NUMBER.fullmatch(cell)]
        categories = [unicodedata.normalize("NFC", cell) for cell in cells if not _NUMBER.fullmatch(cell)]
        if not table.chosen and (len(categories) > 1 or re.fullmatch(r"\D+ -?\d*[.,]\d+", word)):
            raise FormatError(
                path, row.line, "should hold one word, then after a tab or a comma its weight or category"
            )
        if any(map(named.get, _POLARITY)):
            lead = operator.sub(*(parse_number(named.get(side) or "0", path, row.line) for side in _POLARITY))
            weights, categories = [lead * (abs(lead) >= POLAR)], categories or ["positive" if lead > 0 else "negative"]
        for one in _listed_words(word) if word.startswith("[") or table.chosen in ("lemmas", "words") else [word]:
            yield Listed(row.line, one, next(iter(categories), None), next(iter(weights), None))


def _listed_words(cell: str) -> list[str]:
    """A JSON list as we write it, or what is left of one after editing, or words with commas between."""
    try:
        words = json.loads(cell)
    except (ValueError, RecursionError):
        words = None
    words = words if isinstance(words, list) else re.split(r"[,;]", cell)
    return [word for one in words if (word := str(one).strip(' []"“”'))]


def read_lexicon(path: FilePath, sheet: str | None = None) -> WordLexicon:
    name, path = Path(path).name.partition(".")[0], rereadable(path)
    is_text = ending(path) not in BINARY_TABLES
    if is_text and (ending(path) == ".dic" or [line for _, line in islice(numbered_lines(path), 1)] == ["%"]):
        return _read_dic(path)
    if is_sentiwordnet(path):
        # A word takes its senses' mean, the earlier ones counting more, so that one rare sense does not label it.
        senses = defaultdict(list)
        for row in read_polarity(path):
            for word, rank in zip(row.lemmas, row.ranks, strict=True):
                senses[word].append((row.positivity - row.negativity, 1 / rank))
        leads = {word: fmean([lead for lead, _ in own], [weight for _, weight in own]) for word, own in senses.items()}
        listed = [Listed(0, word, None, lead) for word, lead in leads.items() if abs(lead) >= POLAR]
    else:
        listed = list(read_word_list(path, sheet))
    is_two_sided = any((one.weight or 0) < 0 for one in listed)
    entries = [
        (one.word, one.category or (("negative" if (one.weight or 0) < 0 else "positive") if is_two_sided else name))
        for one in listed
        if one.weight != 0
    ]
    if not entries:
        raise FormatError(path, None, "holds no words")
    return WordLexicon(list(dict.fromkeys(category for _, category in entries)), entries, False)


def _read_dic(path: FilePath) -> WordLexicon:
    names: dict[str, str] = {}
    entries, section = [], 0
    for number, line in numbered_lines(path):
        cells = [cell.strip(' "') for cell in line.split("\t") if cell.strip(' "')]
        if cells == ["%"]:
            section += 1
        elif section == 1 and (match := re.fullmatch(r"(\d{1,9})\s+(.+)", line)):
            names[match[1].lstrip("0")] = " ".join(match[2].split())
        elif section == 2 and cells:
            word, *codes = cells if len(cells) > 1 else _split_codes(cells[0])
            codes = [code.lstrip("0") for cell in codes for code in cell.split()]
            if not codes or any(code not in names for code in codes):
                raise FormatError(
                    path, number, "should hold a word, then category numbers from between the two % lines"
                )
            entries += [(word, names[code]) for code in codes]
        elif cells:
            raise FormatError(
                path, number, "does not fit a .dic: %, numbered categories, %, then words with their numbers"
            )
    if not entries:
        raise FormatError(path, None, "holds no words")
    return WordLexicon(list(dict.fromkeys(names.values())), entries, True)


def _split_codes(line: str) -> list[str]:
    """Where spaces stand for tabs, the numbers at the end are the categories."""
    parts = line.split()
    first = len(parts)
    while first > 1 and parts[first - 1].isdigit():
        first -= 1
    return [" ".join(parts[:first]), *parts[first:]]


def write_dic(file: TextIO, categories: Mapping[str, Iterable[str]]) -> None:
    codes: dict[str, dict[str, None]] = {}
    for number, words in enumerate(categories.values(), 1):
        for word in words:
            codes.setdefault(word.replace("_", " "), {})[str(number)] = None
    file.writelines(["%\n", *(f"{number}\t{name}\n" for number, name in enumerate(categories, 1)), "%\n"])
    file.writelines("\t".join([word, *codes[word]]) + "\n" for word in sorted(codes))


def write_vader(file: TextIO, valences: Mapping[str, float], signature: str) -> None:
    """The format has no comments, so the signature is a token rated 0. NLTK's copy of VADER rejects a final newline."""
    rows = [(f"#{signature}".replace(" ", "_"), 0.0), *sorted(valences.items())]
    file.write("\n".join(f"{word}\t{valence:.3f}\t0\t[]" for word, valence in rows))
