"""Word-level lexicons: VADER's format, LIWC's .dic, tables and plain lists."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple, TextIO

from sensewalk.errors import FormatError
from sensewalk.formats.grids import WORKBOOK_ENDINGS
from sensewalk.formats.sentiwordnet import is_sentiwordnet, read_polarity
from sensewalk.formats.table_reader import parse_number, read_table
from sensewalk.formats.text import FilePath, ending, numbered_lines

WORD_COLUMNS = ("word", "lemmas", "lemma", "term", "seed", "words", "synset")
_OTHER_COLUMNS = ("category", "weight", "score", "positivity", "negativity")
_POLAR = 0.25  # A sense counts as positive, or negative, from this lead on.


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
    table = read_table(path, [columns[0]], _OTHER_COLUMNS, sheet=sheet, aliases=columns[1:], bare_list=True)
    for row in table.rows:
        word, category, weight, score, positivity, negativity = (value.strip() for value in row.values)
        if not table.chosen:
            if word.startswith(("#", ";")) or not word:
                continue
            is_number = re.fullmatch(r"[-+−]?[\d.,]+([eE][-+]?\d+)?", category)
            category, weight, score, positivity, negativity = (
                ("", category, "", "", "") if is_number else (category, "", "", "", "")
            )
        number = parse_number(weight or score, path, row.line) if weight or score else None
        if positivity or negativity:
            lead = parse_number(positivity or "0", path, row.line) - parse_number(negativity or "0", path, row.line)
            number = lead * (abs(lead) >= _POLAR)
            category = category or ("positive" if lead > 0 else "negative")
        for one in (
            _listed_words(word) if word.startswith("[") or table.chosen in ("lemmas", "words") else filter(None, [word])
        ):
            yield Listed(row.line, one, category or None, number)


def _listed_words(cell: str) -> list[str]:
    """A JSON list as we write it, or what is left of one after editing, or words with commas between."""
    try:
        words = json.loads(cell)
    except (ValueError, RecursionError):
        words = None
    words = words if isinstance(words, list) else re.split(r"[,;]", cell)
    return [word for one in words if (word := str(one).strip(' []"“”'))]


def read_lexicon(path: FilePath, sheet: str | None = None) -> WordLexicon:
    is_text = ending(path) not in (".parquet", *WORKBOOK_ENDINGS)
    if is_text and (ending(path) == ".dic" or [line for _, line in islice(numbered_lines(path), 1)] == ["%"]):
        return _read_dic(path)
    if is_sentiwordnet(path):
        leads = ((row.lemmas, row.positivity - row.negativity) for row in read_polarity(path))
        listed = [Listed(0, word, None, lead) for lemmas, lead in leads if abs(lead) >= _POLAR for word in lemmas]
    else:
        listed = list(read_word_list(path, sheet))
    is_two_sided = any((one.weight or 0) < 0 for one in listed)
    name = Path(path).name.partition(".")[0]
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
