"""The content words of every definition in a wordnet."""

import logging
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from sensewalk.core.arrays import Array, Integers, NamedArrays, shifted
from sensewalk.core.cache import cached
from sensewalk.lang.tags import NOUN
from sensewalk.text.batch import NEGATED
from sensewalk.text.forms import LOWER
from sensewalk.text.reader import Reader
from sensewalk.text.usage import TEXT_LAYERS
from sensewalk.wordnet.database import WordNet

_SYNSETS_AT_ONCE = 30_000

log = logging.getLogger(__name__)


class DefinitionWords(NamedTuple):
    """Parallel arrays, in order of synset and then of place. `opens` marks a clause's first content word."""

    synsets: Integers
    entries: Integers
    negated: Array
    capitalised: Array
    opens: Array


def _clauses(wordnet: WordNet, synset: int) -> Iterator[tuple[int, str, str]]:
    """Each clause, with its synset and its lead-in. What is in brackets is a clause of its own, after the others."""
    lead_ins, asides = wordnet.lexicon.language.definition_lead_ins, []
    for clause in wordnet.definition(synset).split(";"):
        first, *bracketed = clause.split("(")
        parts = [part.partition(")") for part in bracketed]
        yield synset, lead_ins[wordnet.pos[synset]], " ".join([first, *(after for *_, after in parts)])
        asides += [(synset, lead_ins[NOUN], inside) for inside, *_ in parts]
    yield from asides


def _words(wordnet: WordNet, synsets: range) -> DefinitionWords:
    sources, lead_ins, clauses = zip(*(one for synset in synsets for one in _clauses(wordnet, synset)), strict=True)
    batch = Reader(wordnet).read(list(map(" ".join, zip(lead_ins, clauses, strict=True))))
    is_own = batch.ends > np.array(list(map(len, lead_ins)))[batch.owners]
    kept = batch.take(np.flatnonzero(batch.is_content & batch.is_known & is_own))
    log.info("  %s of %s", f"{synsets.stop:,}", f"{len(wordnet):,}")
    opens = kept.owners != shifted(kept.owners, -1, -1)
    return DefinitionWords(
        np.array(sources, np.int32)[kept.owners], kept.entries, kept.has(NEGATED), kept.shapes != LOWER, opens
    )


def definition_words(wordnet: WordNet) -> DefinitionWords:
    def build() -> NamedArrays:
        synsets = range(len(wordnet))
        parts = (_words(wordnet, synsets[first : first + _SYNSETS_AT_ONCE]) for first in synsets[::_SYNSETS_AT_ONCE])
        return DefinitionWords(*map(np.concatenate, zip(*parts, strict=True)))._asdict()

    return DefinitionWords(**cached("definitions", wordnet.digest, TEXT_LAYERS, build, "Reading the glosses"))
