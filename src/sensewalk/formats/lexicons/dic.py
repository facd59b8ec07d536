"""LIWC's .dic format."""

import re
from collections.abc import Iterable, Mapping
from typing import TextIO

from sensewalk.core import FormatError
from sensewalk.formats.text import FilePath, ending, numbered_lines


def is_dic(path: FilePath) -> bool:
    return ending(path) == ".dic" or next(numbered_lines(path), (0, ""))[1] == "%"


def read_dic(path: FilePath) -> tuple[list[str], list[tuple[str, str]]]:
    """The categories, and each word with each of its own."""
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
                raise FormatError(path, number, "should hold a word, then category numbers from between the % lines")
            entries += [(word, names[code]) for code in codes]
        elif cells:
            raise FormatError(path, number, "does not fit a .dic: %, numbered categories, %, then words and numbers")
    if not entries:
        raise FormatError(path, None, "holds no words")
    return list(dict.fromkeys(names.values())), entries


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
