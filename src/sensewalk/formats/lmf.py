"""WN-LMF, the Global WordNet Association's XML, as plain records."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple
from xml.etree.ElementTree import Element

from sensewalk.formats import xml
from sensewalk.formats.text import FilePath

Relations = list[tuple[str, str]]  # Each one's kind and target.
_KEY_IN_ID = re.compile(r".+__([1-5])\.(\d\d)\.(\d\d)\.(.*)\.(\d*)")
_ELEMENTS = ("Requires", "Extends", "LexicalEntry", "ExternalLexicalEntry", "Synset", "ExternalSynset")


class Entry(NamedTuple):
    word: str
    pos: str
    forms: list[str]


class Sense(NamedTuple):
    """`rank` is the attribute n, if it has one."""

    id: str
    entry: str
    synset: str
    rank: int | None
    key: str
    uses: int


class Synset(NamedTuple):
    attributes: dict[str, str]
    gloss: str


@dataclass
class LmfLexicon:
    """`relations` are by the id of a synset or a sense. `requires` and `extends` name other lexicons as id:version."""

    name: str
    title: str
    language: str
    requires: list[str] = field(default_factory=list)
    extends: str | None = None
    entries: dict[str, Entry] = field(default_factory=dict)
    senses: list[Sense] = field(default_factory=list)
    synsets: dict[str, Synset] = field(default_factory=dict)
    relations: dict[str, Relations] = field(default_factory=dict)

    def extended(self, extension: LmfLexicon) -> LmfLexicon:
        """With an extension's words, forms, senses and relations."""
        whole = LmfLexicon(extension.name, f"{self.title} with {extension.title}", self.language, self.requires)
        for part in (self, extension):
            for name, (word, pos, forms) in part.entries.items():
                known = whole.entries.get(name, Entry(word, pos, []))
                whole.entries[name] = known._replace(forms=known.forms + forms)
            for name, relations in part.relations.items():
                whole.relations[name] = whole.relations.get(name, []) + relations
            whole.senses, whole.synsets = whole.senses + part.senses, part.synsets | whole.synsets
        return whole


def read_lmf(path: FilePath) -> list[LmfLexicon]:
    lexicons: dict[int, tuple[Element, LmfLexicon]] = {}
    for element, ancestors in xml.elements(path, *_ELEMENTS):
        parent = ancestors[-1] if ancestors else element
        if id(parent) not in lexicons:
            title = " ".join(f"{parent.get('label') or parent.get('id') or path} {parent.get('version', '')}".split())
            lexicons[id(parent)] = parent, LmfLexicon(_name(parent), title, parent.get("language", ""))
        lexicon = lexicons[id(parent)][1]
        if element.tag == "Requires":
            lexicon.requires.append(_name(element))
        elif element.tag == "Extends":
            lexicon.extends = _name(element)
        elif element.tag.endswith("Entry"):
            _add_entry(lexicon, element, path)
        else:
            name = xml.attribute(element, "id", path)
            _add_relations(lexicon, name, element, "SynsetRelation")
            if element.tag == "Synset":
                quoted = [f'"{xml.text_of(example).strip(chr(34))}"' for example in element.iter("Example")]
                lexicon.synsets[name] = Synset(
                    _plain(element), "; ".join([xml.text_of(element.find("Definition")), *quoted])
                )
    return [lexicon for _, lexicon in lexicons.values()]


def _name(element: Element) -> str:
    """From version 1.4, another lexicon is named by `ref`."""
    return f"{element.get('ref') or element.get('id', '')}:{element.get('version', '')}"


def _plain(element: Element) -> dict[str, str]:
    return {name.rpartition("}")[2]: value for name, value in element.attrib.items()}


def _add_relations(lexicon: LmfLexicon, name: str, element: Element, tag: str) -> None:
    if relations := [(one.get("relType", ""), one.get("target", "")) for one in element.iter(tag)]:
        lexicon.relations.setdefault(name, []).extend(relations)


def _written(entry: Element, tag: str, path: FilePath) -> Iterator[str]:
    return ("_".join(xml.attribute(one, "writtenForm", path).split()) for one in entry.iter(tag))


def _add_entry(lexicon: LmfLexicon, entry: Element, path: FilePath) -> None:
    name, word = entry.get("id") or str(len(lexicon.entries)), next(_written(entry, "Lemma", path), "")
    pos = next((lemma.get("partOfSpeech", "") for lemma in entry.iter("Lemma")), "")
    lexicon.entries[name] = Entry(word, pos, list(filter(None, _written(entry, "Form", path))))
    for sense in (one for one in entry if one.tag.endswith("Sense")):
        attributes = _plain(sense)
        own = attributes.get("id") or f"{name} {len(lexicon.senses)}"
        _add_relations(lexicon, own, sense, "SenseRelation")
        if sense.tag == "Sense":
            key, parts = "".join(attributes.get("identifier", "").split()), _KEY_IN_ID.fullmatch(own)
            key = key if "%" in key else f"{word.lower()}%{':'.join(parts.groups())}" if parts and word else ""
            rank = int(attributes["n"]) if re.fullmatch("[1-9][0-9]{0,5}", attributes.get("n", "")) else None
            uses = sum(int(text) for one in sense.iter("Count") if re.fullmatch("[0-9]{1,8}", text := xml.text_of(one)))
            lexicon.senses.append(Sense(own, name, xml.attribute(sense, "synset", path), rank, key, uses))
