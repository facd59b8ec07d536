"""Dictionaries whose categories make a tree: WordStat's .cat and quanteda's YAML. A category's name is its path."""

import logging
import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

from sensewalk.core import FormatError
from sensewalk.formats.lexicons.entries import Entry, WordLexicon
from sensewalk.formats.tables.reader import parse_number
from sensewalk.formats.text import FilePath, read_lines, read_text

MAX_ENTRIES = 2_000_000  # YAML's aliases let a short file stand for any number.
_GLOB = "*?"
_WEIGHTED = re.compile(r"(.*\S)\s*\(([-+\d.,]+)\)")

log = logging.getLogger(__name__)


def read_cat(path: FilePath, name: str) -> WordLexicon:
    headings: list[tuple[int, str]] = []
    entries, rules = [], []
    for number, line in enumerate(read_lines(path), 1):
        if not (text := line.strip()):
            continue
        depth = len(line[: line.index(text)].expandtabs())
        if text.startswith("@"):
            rules.append(text)
        elif match := _WEIGHTED.fullmatch(text):
            above = [heading for level, heading in headings if level < depth] or [one for _, one in headings[:1]]
            entries.append(Entry(match[1], ".".join(above) or name, parse_number(match[2], path, number)))
        else:
            headings = [*(one for one in headings if one[0] < depth), (depth, text)]
    if rules:
        problem = "proximity rules, which are not supported"
        log.warning("%s: left out %d %s, such as %s.", path, len(rules), problem, rules[0][:60])
    return WordLexicon.of(name, entries, _GLOB)


def read_yaml(path: FilePath, name: str) -> WordLexicon:
    import yaml

    def leaves(node: Any, above: tuple[str, ...]) -> Iterator[Entry]:
        if isinstance(node, yaml.ScalarNode):  # As it is typed, so that "no" and "null" stay words.
            yield Entry(node.value.strip(), ".".join(above) or name)
        elif isinstance(node, yaml.SequenceNode):
            yield from (entry for item in node.value for entry in leaves(item, above))
        elif node is not None:
            yield from (entry for key, item in node.value for entry in leaves(item, (*above, str(key.value))))

    try:
        entries = list(islice(leaves(yaml.compose(read_text(path), yaml.BaseLoader), ()), MAX_ENTRIES + 1))
    except (yaml.YAMLError, RecursionError) as error:
        mark, advice = getattr(error, "problem_mark", None), "Put quotes round a pattern that begins with *"
        raise FormatError(
            path, mark and mark.line + 1, f"is not YAML ({getattr(error, 'problem', error)}). {advice}"
        ) from None
    if len(entries) > MAX_ENTRIES:
        raise FormatError(path, None, f"has more than {MAX_ENTRIES:,} entries")
    return WordLexicon.of(name, (entry for entry in entries if entry.word), _GLOB)
