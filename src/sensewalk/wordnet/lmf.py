"""Reading WN-LMF, the Global WordNet Association's XML, from a file or from a lexicon installed with `wn`."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element

from sensewalk.core import FormatError, needs_extra
from sensewalk.formats import xml
from sensewalk.lang.language import POS_OF_LETTER
from sensewalk.wordnet.compiler import Record, Source
from sensewalk.wordnet.notation import Relation, comparable_key

_KINDS = {name: relation for relation in Relation for name in relation.lmf_names}
_Relations = list[tuple[str, str]]  # Each one's kind and target.
_KEY_IN_ID = re.compile(r".+__([1-5])\.(\d\d)\.(\d\d)\.(.*)\.(\d*)")


class _Sense(NamedTuple):
    id: str
    entry: str
    word: str
    synset: str
    rank: int
    key: str
    uses: int
    forms: list[str]
    relations: _Relations


def read_lmf(path: Path) -> Source:
    title, senses, synsets = path.name, list[_Sense](), {}
    for element, ancestors in xml.elements(path, "LexicalEntry", "Synset"):
        if ancestors and ancestors[-1].get("label"):
            title = " ".join(f"{ancestors[-1].get('label')} {ancestors[-1].get('version', '')}".split())
        if element.tag == "LexicalEntry":
            senses += _senses(element, path)
        elif element.get("partOfSpeech") in POS_OF_LETTER:
            quoted = [f'"{xml.text_of(example).strip(chr(34))}"' for example in element.iter("Example")]
            gloss = "; ".join([xml.text_of(element.find("Definition")), *quoted])
            relations = _relations(element, "SynsetRelation")
            synsets[xml.attribute(element, "id", path)] = _plain_attributes(element), gloss, relations
    return _assembled(title, [sense for sense in senses if sense.synset in synsets], synsets)


def _plain_attributes(element: Element) -> dict[str, str]:
    return {name.rpartition("}")[2]: value for name, value in element.attrib.items()}


def _relations(element: Element, tag: str) -> _Relations:
    return [(one.get("relType", ""), one.get("target", "")) for one in element.iter(tag)]


def _senses(entry: Element, path: Path) -> Iterator[_Sense]:
    written = (xml.attribute(one, "writtenForm", path) for tag in ("Lemma", "Form") for one in entry.iter(tag))
    word, *forms = ["_".join(form.split()) for form in written] or [""]
    for at, sense in enumerate(entry.iter("Sense") if word else ()):
        attributes = _plain_attributes(sense)
        key = "".join(attributes.get("identifier", "").split())
        if "%" not in key:
            parts = _KEY_IN_ID.fullmatch(attributes.get("id", ""))
            key = f"{word.lower()}%{':'.join(parts.groups())}" if parts else ""
        rank = int(attributes["n"]) if re.fullmatch("[0-9]{1,6}", attributes.get("n", "")) else at
        count = sum(int(text) for one in sense.iter("Count") if re.fullmatch("[0-9]{1,8}", text := xml.text_of(one)))
        synset, relations = xml.attribute(sense, "synset", path), _relations(sense, "SenseRelation")
        yield _Sense(attributes.get("id", ""), entry.get("id", ""), word, synset, rank, key, count, forms, relations)


def _assembled(title: str, senses: list[_Sense], synsets: dict[str, tuple[dict[str, str], str, _Relations]]) -> Source:
    members = defaultdict(list)
    for sense in senses:
        members[sense.synset].append(sense)
    offsets = {name: match[1] for name in members if (match := re.search(r"(?<!\d)([0-9]{8})-[nvasr]$", name))}
    places = {name: (POS_OF_LETTER[synsets[name][0]["partOfSpeech"]], offsets.get(name, "")) for name in members}
    # Ids that are no offsets are numbered in order.
    if len(offsets) < len(members) or len(set(places.values())) < len(places):
        places = {name: (pos, f"{number:08d}") for number, (name, (pos, _)) in enumerate(places.items(), 1)}
    targets = places | {sense.id: places[sense.synset] for sense in senses}
    source, lexfiles = Source(title), {"": 0}
    for name, (pos, offset) in places.items():
        attributes, gloss, relations = synsets[name]
        listed = {member: at for at, member in enumerate(attributes.get("members", "").split())}
        own = sorted(members[name], key=lambda sense: listed.get(sense.id, listed.get(sense.entry, len(listed))))
        relations = relations + [relation for sense in own for relation in sense.relations]
        pointers = [(_KINDS.get(kind, Relation.OTHER), *targets[end]) for kind, end in relations if end in targets]
        lexfile = lexfiles.setdefault(attributes.get("lexfile") or attributes.get("subject", ""), len(lexfiles))
        words, is_satellite = [sense.word for sense in own], attributes["partOfSpeech"] == "s"
        source.records[pos, offset] = Record(offset, pos, is_satellite, lexfile, words, [0] * len(own), pointers, gloss)
    # Senses of "bush" come before those of "Bush", which is another entry in this format.
    for sense in sorted(senses, key=lambda sense: (not sense.word.islower(), sense.rank)):
        (pos, offset), lemma = places[sense.synset], sense.word.lower()
        if offset not in (known := source.entries.setdefault((lemma, pos), [])):
            key = sense.key or f"{lemma}%{pos + 1}:{source.records[pos, offset].lexfile:02d}:{len(known):02d}::"
            source.keys[lemma, pos, offset], source.counts[comparable_key(key)] = key, sense.uses
            source.exceptions += (f"{pos} {form.lower()} {lemma}" for form in sense.forms if form and not known)
            known.append(offset)
    return source


def installed_lexicon(specifier: str) -> Any:
    """The one lexicon of the `wn` package that `specifier`, such as `omw-en20:1.4`, names."""
    try:
        import wn

        lexicons = wn.lexicons(lexicon=specifier)
    except (ImportError, AttributeError):
        raise FormatError(specifier, None, f"does not exist. A lexicon of wn {needs_extra('wn')}") from None
    if len(lexicons) != 1:
        found = ", ".join(one.specifier() for one in lexicons or wn.lexicons()) or "none"
        problem = f"is no file, and does not name one lexicon installed with wn (which has {found})"
        raise FormatError(specifier, None, problem)
    return lexicons[0]


def read_installed(specifier: str) -> Source:
    import wn

    with TemporaryDirectory() as folder:
        wn.export([installed_lexicon(specifier)], exported := Path(folder, "lexicon.xml"), version="1.1")
        return read_lmf(exported)
