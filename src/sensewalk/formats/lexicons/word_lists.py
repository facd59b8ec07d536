"""Word-level lexicons: tables, plain lists and VADER's format, and any other as one of those."""

import json
import logging
import operator
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from math import isclose
from pathlib import Path
from statistics import fmean
from typing import NamedTuple, TextIO

from sensewalk.core import FormatError
from sensewalk.formats.lexicons.dic import is_dic, read_dic
from sensewalk.formats.lexicons.sentiwordnet import is_sentiwordnet, read_polarity
from sensewalk.formats.tables.header import BINARY_TABLES, column_key
from sensewalk.formats.tables.reader import parse_number, read_table
from sensewalk.formats.text import FilePath, ending, rereadable

WORD_COLUMNS = ("word", "lemmas", "lemma", "term", "seed", "words", "synset")
_CATEGORIES = ("category", "class", "emotion")
_LABELS = ("label", "sentiment", "polarity", "weight", "score", "value", "valence")
_POLARITY = ("positivity", "negativity")
_OUR_OTHERS = ("", "id", "name", "gloss", "pos", "paths", "count", "example", "status")
_NUMBER = re.compile(r"[-+−(]?[\d.,]+([eE][-+]?\d+)?[-)%]?")  # So that "(2)" and "2-" are refused, and no category.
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


def read_word_list(path: FilePath, sheet: str | None = None, columns: Sequence[str] = WORD_COLUMNS) -> list[Listed]:
    """A table with one of `columns`, or lines of a word and then, optionally, a weight or a category."""
    listed = list(_listed(path, sheet, columns))
    if len(listed) > 2 and listed[-1].word.casefold().rstrip(":") in ("total", "grand total", "sum"):
        *weights, last = (one.weight or 0 for one in listed)
        if last and isclose(last, sum(weights), abs_tol=0.005):
            log.warning("%s: left out line %d, which is the total of the others.", path, listed.pop().line)
    return listed


def _listed(path: FilePath, sheet: str | None, columns: Sequence[str]) -> Iterator[Listed]:
    table = read_table(path, [columns[0]], sheet=sheet, aliases=columns[1:], bare_list=True)
    keys = list(map(column_key, table.header)) if table.chosen else []
    known = {*WORD_COLUMNS, *columns, *_CATEGORIES, *_LABELS, *_POLARITY, *_OUR_OTHERS}
    if ignored := [name for name, key in zip(table.header, keys, strict=False) if key not in known]:
        log.warning("%s: ignored the columns %s. Name one category or weight to use it.", path, ", ".join(ignored))
    for row in table.rows:
        word = row.values[0].strip()
        if not word or (not table.chosen and word.startswith(("#", ";"))):
            continue
        named = dict(zip(keys, map(str.strip, row.cells), strict=False))
        # Any other cell says by its content whether it is a weight or a category.
        cells = [cell for cell in (map(named.get, _LABELS) if table.chosen else map(str.strip, row.cells[1:3])) if cell]
        numbers = [cell for cell in cells if _NUMBER.fullmatch(cell) or cell == named.get("weight")]
        weights = [parse_number(cell, path, row.line) for cell in numbers]
        labels = (*map(named.get, _CATEGORIES), *(cell for cell in cells if cell not in numbers))
        categories = [unicodedata.normalize("NFC", label) for label in labels if label]
        if not table.chosen and (len(categories) > 1 or re.fullmatch(r"\D+ -?\d*[.,]\d+", word)):
            raise FormatError(path, row.line, "should hold one word, then a tab or a comma and its weight or category")
        if not table.chosen and cells and row.id == "1" and cells[0].lower() in ("category", "weight"):
            raise FormatError(path, row.line, f"is a header without the column {columns[0]}; rename or add it")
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
    if ending(path) not in BINARY_TABLES and is_dic(path):
        return WordLexicon(*read_dic(path), True)
    if is_sentiwordnet(path):
        # A word takes its senses' mean, the earlier ones counting more, so that one rare sense does not label it.
        senses = defaultdict(list)
        for row in read_polarity(path):
            for word, rank in zip(row.lemmas, row.ranks, strict=True):
                senses[word].append((row.positivity - row.negativity, 1 / rank))
        leads = {word: fmean([lead for lead, _ in own], [weight for _, weight in own]) for word, own in senses.items()}
        listed = [Listed(0, word, None, lead) for word, lead in leads.items() if abs(lead) >= POLAR]
    else:
        listed = read_word_list(path, sheet)
    if any(one.category for one in listed) and (bare := [one.line for one in listed if not one.category]):
        log.warning("%s: %d of its words have no category, the first on line %d.", path, len(bare), bare[0])
    unsigned = "positive" if any((one.weight or 0) < 0 for one in listed) else name
    rated = [(one, "negative" if (one.weight or 0) < 0 else unsigned) for one in listed if one.weight != 0]
    entries = [(one.word, one.category or side) for one, side in rated]
    if not entries:
        raise FormatError(path, None, "holds no words")
    return WordLexicon(list(dict.fromkeys(category for _, category in entries)), entries, False)


def write_vader(file: TextIO, valences: Mapping[str, float], signature: str) -> None:
    """The format has no comments, so the signature is a token rated 0. NLTK's copy of VADER rejects a final newline."""
    rows = [(f"#{signature}".replace(" ", "_"), 0.0), *sorted(valences.items())]
    file.write("\n".join(f"{word}\t{valence:.3f}\t0\t[]" for word, valence in rows))
