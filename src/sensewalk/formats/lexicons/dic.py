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
            word, *codes = cells
            if not codes:  # Where spaces stand for tabs, the numbers at the end are the categories.
                parts = word.split()
                first = 1 + max((at for at, part in enumerate(parts) if not part.isdigit()), default=0)
                word, codes = " ".join(parts[:first]), parts[first:]
            codes = [code.lstrip("0") for cell in codes for code in cell.split()]
            if not codes or any(code not in names for code in codes):
                raise FormatError(path, number, "should hold a word, then category numbers from between the % lines")
            entries += [(word, names[code]) for code in codes]
        elif cells:
            raise FormatError(path, number, "does not fit a .dic: %, numbered categories, %, then words and numbers")
    if not entries:
        raise FormatError(path, None, "holds no words")
    return list(dict.fromkeys(names.values())), entries


def write_dic(file: TextIO, categories: Mapping[str, Iterable[str]]) -> None:
    codes: dict[str, dict[str, None]] = {}
    for number, words in enumerate(categories.values(), 1):
        for word in words:
            codes.setdefault(word.replace("_", " "), {})[str(number)] = None
    file.writelines(["%\n", *(f"{number}\t{name}\n" for number, name in enumerate(categories, 1)), "%\n"])
    file.writelines("\t".join([word, *codes[word]]) + "\n" for word in sorted(codes))
