"""A wordnet from WN-LMF, in a file or installed with `wn`, with the lexicons that it extends or requires."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

from sensewalk.core import FormatError, needs_extra
from sensewalk.formats.lmf import LmfLexicon, Sense, read_lmf
from sensewalk.lang.language import POS_LETTERS, POS_OF_LETTER, plain
from sensewalk.wordnet.compiler import Place, Record, Source
from sensewalk.wordnet.notation import Relation, comparable_key
from sensewalk.wordnet.synsets import Synsets

_KINDS = {name: relation for relation in Relation for name in relation.lmf_names}
_OFFSET = re.compile(r"(?<!\d)([0-9]{8})-([nvasr])$")
_IS_3_0 = re.compile(r"omw-en(30)?:.*|pwn:3\.0|wn30:.*").fullmatch
_ILI_ORDER = np.array([3, 2, 0, 1])  # The interlingual index began as WordNet 3.0's adjectives, adverbs, verbs, nouns.


def interlingual_ids(bundled: Synsets) -> dict[str, int]:
    return {f"i{at}": one for at, one in enumerate(np.argsort(_ILI_ORDER[bundled.pos], kind="stable").tolist(), 1)}


def installed(specifier: str, language: str | None = None) -> list[Any]:
    """The lexicons of the `wn` package with a specifier, such as `omw-en20:1.4`; or else those of a language."""
    try:
        import wn

        found = wn.lexicons(lexicon=specifier)
    except ImportError, AttributeError:
        raise FormatError(specifier, None, f"does not exist. A lexicon of wn {needs_extra('languages')}") from None
    return found or [one for one in wn.lexicons() if language and re.match(f"{language}(-|$)", one.language)]


def installed_lexicon(specifier: str) -> Any:
    if len(lexicons := installed(specifier)) != 1:
        found = ", ".join(one.specifier() for one in lexicons or installed("*")) or "none"
        raise FormatError(
            specifier, None, f"is no file, and does not name one lexicon installed with wn (which has {found})"
        )
    return lexicons[0]


def _exported(specifier: str) -> list[LmfLexicon]:
    import wn

    with TemporaryDirectory() as folder:
        wn.export([installed_lexicon(specifier)], exported := Path(folder, "lexicon.xml"))
        return read_lmf(exported)


class Lexicons:
    """Those of a file, or one that is installed. `FILE#ID` chooses among several."""

    def __init__(self, location: Path | str, chosen: str = "") -> None:
        self._location, self._chosen = location, chosen
        self._given = _exported(location) if isinstance(location, str) else read_lmf(location)

    def _named(self, name: str) -> LmfLexicon | None:
        found = [one for one in self._given if one.name == name]
        try:
            found = found or (_exported(name) if installed(name) else [])
        except FormatError:  # wn is not there.
            return None
        return self._whole(found[0]) if found else None

    def _whole(self, lexicon: LmfLexicon) -> LmfLexicon:
        if lexicon.extends in (None, lexicon.name):
            return lexicon
        others, self._given = self._given, [one for one in self._given if one is not lexicon]  # In case of a loop.
        base, self._given = self._named(lexicon.extends or ""), others
        if base is None:
            raise self._lack("extends", lexicon.extends or "")
        return base.extended(lexicon)

    def _lack(self, verb: str, name: str) -> FormatError:
        problem = f"{verb} the lexicon {name}, which is not in it. Install that: python -m wn download {name}"
        return FormatError(self._location, None, problem)

    def main(self, language: str | None = None) -> LmfLexicon:
        """The one that is chosen, or that no other builds on. Those of `language` count only if all are of it."""
        used = {name for one in self._given for name in (one.extends, *one.requires)}
        if self._chosen:
            found = [one for one in self._given if self._chosen in (one.name, one.name.partition(":")[0])]
        else:
            found = [one for one in self._given if one.name not in used]
            found = [one for one in found if one.language != language] or found
        if len(found) != 1:
            names = ", ".join(one.name for one in self._given)
            problem = f"holds the lexicons {names}. Choose one, as in FILE#ID" if names else "holds no synsets"
            raise FormatError(self._location, None, problem)
        return self._whole(found[0])

    def source(self, bundled: Any) -> Source:
        """`bundled` gives WordNet 3.0, which serves a lexicon that requires it."""
        lexicon = self.main()
        source, places = _assembled(lexicon)
        own = {lexicon.synsets[name].attributes.get("ili", ""): place for name, place in places.items()}
        for name in lexicon.requires:
            if required := self._named(name):
                other, other_places = _assembled(required)
                ids = {place: required.synsets[one].attributes.get("ili", "") for one, place in other_places.items()}
                _borrow(source, own, {ids[place]: record for place, record in other.records.items()}, ids)
            elif _IS_3_0(name):
                records = dict(_bundled_records(bundled()))
                _borrow(source, own, records, {(one.pos, one.offset): ili for ili, one in records.items()})
            else:
                raise self._lack("requires", name)
        return source


def _bundled_records(wordnet: Synsets) -> Iterator[tuple[str, Record]]:
    places = [(pos, name[:8]) for pos, name in zip(wordnet.pos.tolist(), wordnet.ids.all, strict=True)]
    for ili, at in interlingual_ids(wordnet).items():
        pointers = [(Relation(kind), *places[target]) for kind, target in wordnet.pointers(at)]
        about = bool(wordnet.satellites[at]), int(wordnet.lexfiles[at])
        yield ili, Record(places[at][1], places[at][0], *about, [], [], pointers, wordnet.glosses[at])


def _borrow(source: Source, own: dict[str, Place], required: dict[str, Record], ids: dict[Place, str]) -> None:
    """Take relations from a required lexicon, through interlingual ids. A synset that this one lacks becomes a gap."""
    own, free = {ili: place for ili, place in own.items() if ili not in ("", "in")}, 10**8
    for ili, record in ((ili, record) for ili, record in required.items() if ili[1:].isdigit() and ili not in own):
        while (place := (record.pos, record.offset)) in source.records:
            record = record._replace(offset=f"{(free := free - 1):08d}")
        own[ili], source.records[place] = place, record._replace(words=[], lex_ids=[], pointers=[])
    for ili, place in own.items():
        if ili in required:
            record, targets = source.records[place], ((one[0], ids.get(one[1:], "")) for one in required[ili].pointers)
            pointers = dict.fromkeys([*record.pointers, *((kind, *own[end]) for kind, end in targets if end in own)])
            source.records[place] = record._replace(pointers=list(pointers), gloss=record.gloss or required[ili].gloss)


def _places(lexicon: LmfLexicon, members: dict[str, list[Sense]]) -> dict[str, tuple[str, str]]:
    """Each synset's letter and offset. Where its part of speech is left out, its words or its id say."""
    letters, offsets = {}, {name: _OFFSET.search(name) for name in lexicon.synsets}
    for name, (attributes, _) in lexicon.synsets.items():
        given = (lexicon.entries[sense.entry].pos for sense in members[name])
        letters[name] = attributes.get("partOfSpeech") or next(given, "") or (name[-1] if offsets[name] else "n")
    found = {
        name: (letters[name], match[1] if match else "")
        for name, match in offsets.items()
        if letters[name] in POS_OF_LETTER
    }
    distinct = {(POS_OF_LETTER[letter], offset) for letter, offset in found.values() if offset}
    # Ids that are no offsets are numbered in order, those with words first.
    order = sorted(found, key=lambda name: not members[name]) if len(distinct) < len(found) else ()
    return found | {name: (found[name][0], f"{number:08d}") for number, name in enumerate(order, 1)}


def _assembled(lexicon: LmfLexicon) -> tuple[Source, dict[str, Place]]:
    members: dict[str, list[Sense]] = defaultdict(list)
    for sense in (one for one in lexicon.senses if lexicon.entries[one.entry].word):
        members[sense.synset].append(sense)
    lettered = _places(lexicon, members)
    places = {name: (POS_OF_LETTER[letter], offset) for name, (letter, offset) in lettered.items()}
    senses = [sense for sense in lexicon.senses if sense.synset in places and lexicon.entries[sense.entry].word]
    targets = places | {sense.id: places[sense.synset] for sense in senses}
    source, lexfiles = Source(lexicon.title), {"": 0}
    for name, (pos, offset) in places.items():
        attributes, gloss = lexicon.synsets[name]
        listed = {member: at for at, member in enumerate(attributes.get("members", "").split())}
        own = sorted(members[name], key=lambda sense: listed.get(sense.id, listed.get(sense.entry, len(listed))))
        relations = [one for owner in (name, *(sense.id for sense in own)) for one in lexicon.relations.get(owner, ())]
        pointers = [(_KINDS.get(kind, Relation.OTHER), *targets[end]) for kind, end in relations if end in targets]
        lexfile = lexfiles.setdefault(attributes.get("lexfile") or attributes.get("subject", ""), len(lexfiles))
        words, is_satellite = [lexicon.entries[sense.entry].word for sense in own], lettered[name][0] == "s"
        source.records[pos, offset] = Record(offset, pos, is_satellite, lexfile, words, [0] * len(own), pointers, gloss)
    for sense in _in_order(lexicon, senses):
        (pos, offset), (word, _, forms) = places[sense.synset], lexicon.entries[sense.entry]
        known = source.entries.setdefault((lemma := plain(word), pos), [])
        source.exceptions += (f"{pos} {plain(form)} {lemma}" for form in forms)
        if offset not in known:
            key = sense.key or f"{lemma}%{pos + 1}:{source.records[pos, offset].lexfile:02d}:{len(known):02d}::"
            source.keys[lemma, pos, offset], source.counts[comparable_key(key)] = key, sense.uses
            known.append(offset)
    source.exceptions = list(dict.fromkeys(source.exceptions))
    return source, places


def _in_order(lexicon: LmfLexicon, senses: list[Sense]) -> list[Sense]:
    """By `n`, which runs through entries that share an index. Without it, "bush" comes before the entry "Bush"."""
    seen, ranks = Counter[str](), {}
    for sense in senses:
        seen[sense.entry] += 1
        ranks[sense] = sense.rank or seen[sense.entry]
    numbered = {plain(lexicon.entries[sense.entry].word) for sense in senses if sense.rank}

    def order(sense: Sense) -> tuple[bool, int, bool]:
        word = lexicon.entries[sense.entry].word
        return plain(word) not in numbered and not word.islower(), ranks[sense], not word.islower()

    return sorted(senses, key=order)


def concept_of(name: str, attributes: dict[str, str], ids: dict[str, int], bundled: Synsets) -> int | None:
    """The synset of WordNet 3.0 for one of another language: by its interlingual id or, without one, its offset."""
    if ili := attributes.get("ili", ""):
        return ids.get(ili)
    match = _OFFSET.search(name)
    return bundled.at_offset(int(match[1]), POS_LETTERS.index(match[2].replace("s", "a"))) if match else None
