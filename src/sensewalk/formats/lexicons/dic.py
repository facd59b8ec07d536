"""LIWC's .dic format."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import TextIO

from sensewalk.core import FormatError
from sensewalk.formats.lexicons.entries import AFTER, BEFORE, Condition, Entry, WordLexicon
from sensewalk.formats.text import FilePath, read_lines

# 131, or <of>131/125 by the next word, or (02 134)125/464 by the categories of the word before.
_CODE = re.compile(r"\s*(?:<(?P<next>[^<>]+)>|\((?P<last>[\d\s]+)\))?\s*(?P<then>\d+)(?:\s*/\s*(?P<other>\d+))?\s*")
_IN_CONTEXT = re.compile(r"(?:\((?P<before>\w[^()]*)\)\s+)?(?P<word>[^()]*[^()\s])(?:\s+\((?P<after>\w[^()]*)\))?")
_LAYOUT = "does not fit a .dic: %, numbered categories, %, then words and numbers"


class _Categories:
    """By number. An indented one is a child of the one above it."""

    def __init__(self) -> None:
        self.lineages: dict[str, list[str]] = {}
        self._open: list[tuple[int, str]] = []

    def add(self, indent: str, number: str, name: str) -> None:
        depth = len(indent.expandtabs())
        self._open = [*(one for one in self._open if one[0] < depth), (depth, " ".join(name.split()))]
        self.lineages[number.lstrip("0")] = [name for _, name in reversed(self._open)]

    def __getitem__(self, number: str) -> list[str]:
        """A category and those above it."""
        return self.lineages[number.lstrip("0")]

    def condition(self, side: int, context: str) -> Condition:
        """What is in brackets is a phrase, or categories by number or by name."""
        if context.replace(" ", "").isdigit():
            return Condition(side, (), tuple(self[number][0] for number in context.split()))
        names = (lineage[0] for lineage in self.lineages.values())
        return Condition(side, (context,), tuple(name for name in names if name.split()[0] == context))


def read_dic(path: FilePath, name: str) -> WordLexicon:
    categories, section = _Categories(), 0
    entries: list[Entry] = []
    contexts: dict[str, list[Condition]] = defaultdict(list)
    for number, line in enumerate(read_lines(path), 1):
        cells = [cell.strip(' "') for cell in line.split("\t") if cell.strip(' "')]
        if cells == ["%"]:
            section += 1
        elif section == 1 and (match := re.fullmatch(r"(\s*)(\d{1,9})\s+(\S.*)", line)):
            categories.add(*match.groups())
        elif section == 2 and cells:
            try:
                entries += _entries(cells, categories, contexts)
            except KeyError:
                problem = "should hold a word, then category numbers from between the % lines"
                raise FormatError(path, number, problem) from None
        elif cells:
            raise FormatError(path, number, _LAYOUT)
    # "kind (of)" takes those uses away from plain "kind".
    others = {word: tuple(one._replace(is_wanted=False) for one in own) for word, own in contexts.items()}
    entries = [one if one.conditions else one._replace(conditions=others.get(one.word, ())) for one in entries]
    return WordLexicon(name, list(dict.fromkeys(lineage[0] for lineage in categories.lineages.values())), entries)


def _entries(cells: list[str], categories: _Categories, contexts: dict[str, list[Condition]]) -> Iterator[Entry]:
    word, codes = cells[0], " ".join(cells[1:])
    if not codes:  # Where spaces stand for tabs, the numbers at the end are the categories.
        parts = word.split()
        first = 1 + max((at for at, part in enumerate(parts) if not _CODE.fullmatch(part)), default=0)
        word, codes = " ".join(parts[:first]), " ".join(parts[first:])
    if not codes or _CODE.sub("", codes):
        raise KeyError(codes)
    given: list[Condition] = []
    if (match := _IN_CONTEXT.fullmatch(word)) and (match["before"] or match["after"]):
        word, sides = match["word"], ((BEFORE, match["before"]), (AFTER, match["after"]))
        given = [categories.condition(side, context) for side, context in sides if context]
        contexts[word] += given[: len(given) == 1]
    for code in _CODE.finditer(codes):
        tests = [Condition(AFTER, (code["next"],), ())] if code["next"] else []
        tests += [categories.condition(BEFORE, code["last"])] if code["last"] else []
        if code["other"] and not tests:
            raise KeyError(codes)
        for number, is_wanted in ((code["then"], True), (code["other"], False)):
            conditions = (*given, *(test._replace(is_wanted=is_wanted) for test in tests))
            yield from (Entry(word, name, conditions=conditions) for name in (categories[number] if number else ()))


def write_dic(file: TextIO, categories: Mapping[str, Iterable[str]]) -> None:
    codes: dict[str, dict[str, None]] = {}
    for number, words in enumerate(categories.values(), 1):
        for word in words:
            codes.setdefault(word.replace("_", " "), {})[str(number)] = None
    file.writelines(["%\n", *(f"{number}\t{name}\n" for number, name in enumerate(categories, 1)), "%\n"])
    file.writelines("\t".join([word, *codes[word]]) + "\n" for word in sorted(codes))
