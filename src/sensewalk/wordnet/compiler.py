"""From a wordnet's records, whatever file they came from, to arrays.

Synsets are numbered in the order noun, verb, adjective, adverb, then by offset.
"""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from sensewalk.core import NamedArrays
from sensewalk.lang.language import POS_LETTERS, plain
from sensewalk.wordnet.lexicon import ACRONYM, CAPITALISED, LOWER_CASE, lemma_of, pos_of
from sensewalk.wordnet.notation import Relation, comparable_key
from sensewalk.wordnet.strings import pack_strings

Place = tuple[int, str]  # A part of speech and an offset, which is a name here and never a position.
_SATELLITE_KEY_DIGIT = 5


class Record(NamedTuple):
    offset: str
    pos: int
    satellite: bool
    lexfile: int
    words: list[str]
    lex_ids: list[int]
    pointers: list[tuple[Relation, int, str]]
    gloss: str


@dataclass
class Source:
    """`entries` orders each (lemma, pos)'s offsets. `keys` has sense keys, and `counts` is by comparable key."""

    title: str
    records: dict[Place, Record] = field(default_factory=dict)
    entries: dict[tuple[str, int], list[str]] = field(default_factory=dict)
    keys: dict[tuple[str, int, str], str] = field(default_factory=dict)
    counts: dict[str, int] = field(default_factory=dict)
    exceptions: list[str] = field(default_factory=list)  # "pos form lemma..."

    def sense_key(self, lemma: str, record: Record) -> str:
        """The listed key or, for databases without index.sense, the one that Princeton's rules give."""
        if listed := self.keys.get((lemma, record.pos, record.offset)):
            return listed
        lex_ids = (lex_id for word, lex_id in zip(record.words, record.lex_ids, strict=True) if plain(word) == lemma)
        digit, head = _SATELLITE_KEY_DIGIT if record.satellite else record.pos + 1, ":"
        if record.satellite:
            heads = ((pos, offset) for kind, pos, offset in record.pointers if kind == Relation.SIMILAR)
            if (found := next(filter(None, map(self.records.get, heads)), None)) and found.words:
                head = f"{found.words[0].lower()}:{found.lex_ids[0]:02d}"
        return f"{lemma}%{digit}:{record.lexfile:02d}:{next(lex_ids, 0):02d}:{head}"


def compile_source(source: Source) -> NamedArrays:
    records = sorted(source.records.values(), key=lambda record: (record.pos, int(record.offset)))
    numbers = {(record.pos, record.offset): number for number, record in enumerate(records)}
    # Pointers into a part that is absent, such as a copy's nouns, have nothing to point at.
    links = ((number, *pointer) for number, record in enumerate(records) for pointer in record.pointers)
    pointers = [(number, numbers[pos, offset], kind) for number, kind, pos, offset in links if (pos, offset) in numbers]
    sources, targets, kinds = np.array(pointers, np.int32).reshape(-1, 3).T
    return {
        "offsets": np.array([int(record.offset) for record in records], np.int64),
        "pos": np.array([record.pos for record in records], np.uint8),
        "satellites": np.array([record.satellite for record in records]),
        "lexfiles": np.array([record.lexfile for record in records], np.int32),
        "relation_sources": sources.copy(),
        "relation_targets": targets.copy(),
        "relation_kinds": kinds.astype(np.uint8),
        **pack_strings("title", [source.title]),
        **pack_strings("ids", (f"{record.offset}-{POS_LETTERS[record.pos]}" for record in records)),
        **pack_strings("words", (" ".join(record.words) for record in records)),
        **pack_strings("glosses", (record.gloss for record in records)),
        **pack_strings("exceptions", source.exceptions),
        **_compile_senses(source, records, numbers),
    }


def _compile_senses(source: Source, records: list[Record], numbers: dict[Place, int]) -> NamedArrays:
    entries = source.entries
    for record in records:  # An index may have missed a word.
        for word in record.words:
            offsets = entries.setdefault((plain(word), record.pos), [])
            if record.offset not in offsets:
                offsets.append(record.offset)
    lemmas = sorted({lemma for lemma, _ in entries})
    ordered = [entries.get((lemma, pos), ()) for lemma in lemmas for pos in range(4)]
    listed = ((entry, offset) for entry, offsets in enumerate(ordered) for offset in offsets)
    senses = [(lemmas[lemma_of(entry)], numbers[pos_of(entry), offset]) for entry, offset in listed]
    keys = [source.sense_key(lemma, records[synset]) for lemma, synset in senses]
    written = ((lemma, records[synset].words) for lemma, synset in senses)
    cases = [LOWER_CASE if one in words else ACRONYM if one.upper() in words else CAPITALISED for one, words in written]
    return {
        "entry_starts": np.cumsum([0, *map(len, ordered)], dtype=np.int32),
        "sense_synsets": np.array([synset for _, synset in senses], np.int32),
        "sense_spellings": np.array(cases, np.uint8),
        "sense_counts": np.array([source.counts.get(comparable_key(key), 0) for key in keys], np.int32),
        **pack_strings("lemmas", lemmas),
        **pack_strings("sense_keys", keys),
        **pack_strings("names", (_name(record, source) for record in records)),
    }


def _name(record: Record, source: Source) -> str:
    """NLTK's name, in which a satellite is counted among the lemma's satellites alone."""
    if not record.words:
        return f"{record.offset}-{POS_LETTERS[record.pos]}"
    lemma, letter = plain(record.words[0]), POS_LETTERS[record.pos]
    offsets = source.entries[lemma, record.pos]
    if record.satellite:
        offsets, letter = [one for one in offsets if source.records[record.pos, one].satellite], "s"
    return f"{lemma}.{letter}.{offsets.index(record.offset) + 1:02d}"
