"""Files that say which synsets each gloss mentions: ours, eXtended WordNet, Princeton's corpus, UKB's."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from sensewalk.core import FormatError
from sensewalk.formats import xml
from sensewalk.formats.output import text_output
from sensewalk.formats.text import FilePath, ending, numbered_lines, rereadable
from sensewalk.formats.ukb import read_relations

FORMAT = 1
NEGATION_MARK = "!"
_HEADER = re.compile(r"# sensewalk gloss links, format (\d+), synsets (\w+)")
_XWN_POS = {"NOUN": "n", "VERB": "v", "ADJ": "a", "ADV": "r"}
_PENN_POS = {"N": "n", "V": "v", "J": "a", "R": "r"}


class GlossRow(NamedTuple):
    """A defined synset and the ids that its gloss mentions. In our format, NEGATION_MARK marks the negated ones."""

    line: int | None
    synset: str
    mentions: list[str]


def link_files(path: FilePath) -> list[Path]:
    """Both corpora come as a folder with an XML file for each part of speech."""
    given = Path(rereadable(path)).expanduser()
    files = sorted(one for one in given.iterdir() if ending(one) == ".xml") if given.is_dir() else [given]
    if not files or not files[0].exists():
        raise FormatError(path, None, "is not a file of gloss links, or a folder of XML files")
    return files


def own_fingerprint(path: FilePath) -> str | None:
    """The wordnet that a file of our format was made for, or None for any other kind of file."""
    header = _HEADER.match(next(numbered_lines(path), (0, ""))[1])
    if header and int(header[1]) > FORMAT:
        raise FormatError(path, 1, f"has format {header[1]}, which needs a newer sensewalk")
    return header[2] if header else None


def read_gloss_links(path: FilePath) -> Iterator[GlossRow]:
    if own_fingerprint(path):
        for number, line in numbered_lines(path):
            if not line.startswith("#"):
                synset, *mentions = line.split()
                yield GlossRow(number, synset, mentions)
    elif ending(path) == ".xml":
        yield from _read_xml(path)
    else:
        yield from (GlossRow(link.line, link.source, [link.target]) for link in read_relations(path))


def _read_xml(path: FilePath) -> Iterator[GlossRow]:
    for element, ancestors in xml.elements(path, "synset", "gloss"):
        if element.get("desc") == "wsd" and ancestors:
            keys = [tag.get("sk", "") for part in element.iter("def") for tag in part.iter("id")]
            synset = f"{xml.attribute(ancestors[-1], 'ofs', path)}-{xml.attribute(ancestors[-1], 'pos', path)}"
            yield GlossRow(None, synset, [key for key in keys if not key.startswith("purposefully_ignored")])
        elif "synsetID" in element.attrib:
            words = [word for word in element.iter("wf") if word.get("wnsn") and word.get("pos", "")[:1] in _PENN_POS]
            senses = [f"{word.get('lemma')}#{_PENN_POS[word.attrib['pos'][0]]}#{word.get('wnsn')}" for word in words]
            pos = xml.attribute(element, "pos", path)
            yield GlossRow(None, f"{element.get('synsetID')}-{_XWN_POS.get(pos, pos)}", senses)


def write_gloss_links(path: FilePath | None, rows: Iterable[GlossRow], fingerprint: str, signature: str) -> None:
    with text_output(path) as file:
        file.write(f"# sensewalk gloss links, format {FORMAT}, synsets {fingerprint}\n# {signature}\n")
        file.writelines(f"{row.synset}\t{' '.join(row.mentions)}\n" for row in rows)
