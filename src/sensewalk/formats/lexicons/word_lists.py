"""Lists and tables of words, as people type them and as `rank` writes them."""

import json
import logging
import operator
import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import isclose
from typing import NamedTuple

from sensewalk.core import FormatError
from sensewalk.formats.lexicons.entries import POLAR, Entry, WordLexicon
from sensewalk.formats.lexicons.wide import read_wide
from sensewalk.formats.tables.header import column_key
from sensewalk.formats.tables.reader import Table, parse_number, read_table
from sensewalk.formats.text import FilePath

WORD_COLUMNS = ("word", "lemmas", "lemma", "term", "seed", "words", "synset", "dicterm")
_CATEGORIES = ("category", "class", "emotion")
_LABELS = ("label", "sentiment", "polarity", "weight", "score", "value", "valence")
_POLARITY = ("positivity", "negativity")
_OUR_OTHERS = (
    "",
    "id",
    "name",
    "gloss",
    "pos",
    "paths",
    "count",
    "example",
    "status",
    "senses",
    "partsofspeech",
    "source",
)
_NUMBER = re.compile(r"[-+−–—(]?[\d.,]+([eE][-+]?\d+)?[-)%]?")  # So that "(2)" and "2-" are refused, and no category.
_SCALE = "valence"  # Alone it is a list's weight, and beside others a scale of norms.
_NAMING = {*_CATEGORIES, *_LABELS, *_POLARITY}
_KNOWN = {*WORD_COLUMNS, *_NAMING, *_OUR_OTHERS}
_is_comment = re.compile(r"[#;]+(\s|$)|#\w+ ").match  # "#metoo" and ";)" are entries.

log = logging.getLogger(__name__)


class Listed(NamedTuple):
    """A word or phrase of a list, with its category, weight and senses where the file gives them."""

    line: int
    word: str
    category: str | None
    weight: float | None
    senses: tuple[str, ...] = ()


def read_word_list(path: FilePath, sheet: str | None = None, columns: Sequence[str] = WORD_COLUMNS) -> list[Listed]:
    """A table with one of `columns`, or lines of a word and then, optionally, a weight or a category."""
    return _without_total(path, list(_listed(path, _opened(path, sheet, columns), columns)))


def _opened(path: FilePath, sheet: str | None, columns: Sequence[str]) -> Table:
    return read_table(path, [columns[0]], sheet=sheet, aliases=columns[1:], bare_list=True)


def _without_total(path: FilePath, listed: list[Listed]) -> list[Listed]:
    if len(listed) > 2 and listed[-1].word.casefold().rstrip(":") in ("total", "grand total", "sum"):
        *weights, last = (one.weight or 0 for one in listed)
        if last and isclose(last, sum(weights), abs_tol=0.005):
            log.warning("%s: left out line %d, which is the total of the others.", path, listed.pop().line)
    return listed


def _listed(path: FilePath, table: Table, columns: Sequence[str]) -> Iterator[Listed]:
    keys = list(map(column_key, table.header)) if table.chosen else []
    known = {*_KNOWN, *columns}
    if ignored := [name for name, key in zip(table.header, keys, strict=False) if key not in known]:
        log.warning("%s: ignored the columns %s. Name one category or weight to use it.", path, ", ".join(ignored))
    for row in table.rows:
        word = row.values[0].strip()
        if not word or (not table.chosen and _is_comment(word)):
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
        senses = tuple(_listed_words(named.get("senses") or named.get("synset") or ""))
        for one in _listed_words(word) if word.startswith('["') or table.chosen in ("lemmas", "words") else [word]:
            yield Listed(row.line, one, next(iter(categories), None), next(iter(weights), None), senses)


def _listed_words(cell: str) -> list[str]:
    """A JSON list as we write it, or what is left of one after editing, or words with commas between."""
    try:
        words = json.loads(cell)
    except ValueError, RecursionError:
        words = None
    words = words if isinstance(words, list) else re.split(r"[,;]", cell)
    return [word for one in words if (word := str(one).strip(' []"“”'))]


def read_listed_lexicon(path: FilePath, name: str, sheet: str | None) -> WordLexicon:
    """A list, a table with a row for each word and category, or one with a column for each category."""
    table = _opened(path, sheet, WORD_COLUMNS)
    rows, keys = list(table.rows), list(map(column_key, table.header)) if table.chosen else []
    others = {at: table.header[at] for at, key in enumerate(keys) if key not in _KNOWN or key == _SCALE}
    is_dicx, is_long = table.chosen == "dicterm", not _NAMING.difference([_SCALE]).isdisjoint(keys)
    if is_dicx or (not is_long and set(keys) - _KNOWN):
        wide = read_wide(path, name, others, rows, is_dicx)
        if wide.categories:
            return wide
    listed = _without_total(path, list(_listed(path, replace(table, rows=iter(rows)), WORD_COLUMNS)))
    unrated = [one for one in listed if one.category and one.weight is None]
    if unrated and 2 * sum(one.weight is not None and not one.category for one in listed) >= len(listed):
        raise FormatError(path, unrated[0].line, f"{unrated[0].category!r} is not a number, as the other ratings are")
    if any(one.category for one in listed) and (bare := [one.line for one in listed if not one.category]):
        log.warning("%s: %d of its words have no category, the first on line %d.", path, len(bare), bare[0])
    entries = [
        Entry(one.word, one.category, 1.0 if one.weight is None else one.weight, True, one.senses) for one in listed
    ]
    return WordLexicon.of_ratings(name, entries, "*", any(one.weight is not None for one in listed))
