"""How common each word is, and how it is written, from the wordnet's sense counts and glosses."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple
from zlib import crc32

import numpy as np

from sensewalk.core import Floats, Integers, NamedArrays, cached
from sensewalk.lang.language import NOUN
from sensewalk.text.tokeniser import tokeniser_for
from sensewalk.wordnet import ACRONYM, LOWER_CASE, Lexicon, Synsets, WordNet, lemma_of, pos_of
from sensewalk.wordnet.languages import InLanguage

TEXT_LAYERS = ("core", "formats", "lang", "wordnet", "text")
_UNSEEN_SENSE_COUNT = 0.3
_PLACES = 15  # The lexicographer file.
_UNSEEN_COUNT = 5.0
_COMMONEST, _RAREST = 8.5, 2.5  # Zipf frequencies whose rarities would be 0 and 1.
_GLOSSES_AT_ONCE = 30_000


class Usage(NamedTuple):
    """A row for each entry, and a last one for no entry. Column 0 is for the common word and column 1 for the name.

    `levels` is the log of the count, from 1 up, or 0 where there is no such sense. `spellings` and `files` are the
    first such sense's spelling and lexicographer file. For each lemma there is its hash, and
    whether it is written with hyphens alone.
    """

    levels: Integers
    spellings: Integers
    files: Integers
    hashes: Integers
    dashes: Integers


def hashes_of(words: Iterable[str]) -> Integers:
    """Fitted models know a word by its hash, so that they serve every version of WordNet."""
    return np.array([crc32(word.encode(errors="replace")) for word in words], np.uint32)


def usage_levels(lexicon: Lexicon, counts: Integers) -> Integers:
    weights, entries = counts + _UNSEEN_SENSE_COUNT, lexicon.sense_entries
    totals = [np.bincount(entries[senses], weights[senses], len(lexicon) + 1) for senses in _kinds(lexicon)]
    return np.ceil(1.5 * np.log2(np.column_stack(totals) / _UNSEEN_SENSE_COUNT / 2 + 1)).astype(np.int8)


def _kinds(lexicon: Lexicon) -> list[Integers]:
    """The senses of common words, and of names. A noun that is only a name is also its own common word."""
    is_name = (lexicon.sense_spellings != LOWER_CASE) & (pos_of(lexicon.sense_entries) == NOUN)
    has_common = np.bincount(lexicon.sense_entries, ~is_name)[lexicon.sense_entries] > 0
    return [np.flatnonzero(~is_name | ~has_common), np.flatnonzero(is_name)]


def entry_usage(wordnet: Synsets) -> Usage:
    lexicon = wordnet.lexicon

    def build() -> NamedArrays:
        spellings, files = np.zeros((2, len(lexicon) + 1, 2), np.int8)
        for column, senses in enumerate(_kinds(lexicon)):
            entries, firsts = np.unique(lexicon.sense_entries[senses], return_index=True)
            spellings[entries, column] = lexicon.sense_spellings[senses[firsts]]
            files[entries, column] = 1 + wordnet.lexfiles[lexicon.sense_synsets[senses[firsts]]] % 100
        spellings[lexicon.sense_entries[lexicon.sense_spellings == ACRONYM], 1] = ACRONYM
        # Most names of places are also some person's, and in a text the place is far likelier to be the one meant.
        is_place = (wordnet.lexfiles[lexicon.sense_synsets] == _PLACES) & (lexicon.sense_spellings != LOWER_CASE)
        files[lexicon.sense_entries[is_place], 1] = 1 + _PLACES
        dashes = np.array(["-" in lemma and "_" not in lemma for lemma in (*lexicon.lemmas.all, "")])
        hashes = hashes_of([*lexicon.lemmas.all, ""])
        return Usage(usage_levels(lexicon, lexicon.sense_counts), spellings, files, hashes, dashes)._asdict()

    return Usage(**cached("usage", lexicon.digest, TEXT_LAYERS, build, "Weighing the words"))


def lemma_rarity(wordnet: WordNet) -> Floats:
    """For each lemma, its inverse frequency in the glosses and sense counts, on a log scale up to 1."""
    if isinstance(wordnet, InLanguage):
        return np.clip((_COMMONEST - wordnet.zipfs) / (_COMMONEST - _RAREST), 0.1, 1)

    def build() -> NamedArrays:
        lexicon, uses = wordnet.lexicon, Counter[str]()
        counts = 3.0 * np.bincount(lemma_of(lexicon.sense_entries), lexicon.sense_counts, len(lexicon.lemmas))
        for first in range(0, len(wordnet), _GLOSSES_AT_ONCE):
            words = tokeniser_for(lexicon).words(wordnet.glosses.all[first : first + _GLOSSES_AT_ONCE])
            for form, count in zip(*(one.tolist() for one in np.unique(words.forms, return_counts=True)), strict=True):
                uses[words.vocabulary.forms[form].key] += count
        for key, count in uses.items():
            for lemma in set(map(lemma_of, lexicon.analyses(key))):
                counts[lemma] += count
        total = max(counts.sum(), 1e4)
        return {"rarity": (np.log(total / (counts + _UNSEEN_COUNT)) / np.log(total / _UNSEEN_COUNT)).astype(np.float32)}

    return cached("rarity", wordnet.digest, TEXT_LAYERS, build, "Counting words")["rarity"]
