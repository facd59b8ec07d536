"""The content words of every definition in a wordnet."""

import logging
from typing import NamedTuple

import numpy as np

from sensewalk.core.arrays import Array, Integers, NamedArrays
from sensewalk.core.cache import cached
from sensewalk.text.readings import NO_ENTRY
from sensewalk.text.tagger import Tagger, Token
from sensewalk.text.tags import Tag
from sensewalk.text.words import split_words
from sensewalk.wordnet.database import WordNet

# A definition reads as if it followed "the" (nouns), "to" (verbs), "is" (adjectives) or a verb (adverbs).
_LEAD_IN = (Tag.OF, Tag.MODAL, Tag.BE, Tag.VERB_ED)
_REPORT_EVERY = 30_000

log = logging.getLogger(__name__)


class DefinitionWords(NamedTuple):
    """Parallel arrays, in order of synset and then of place. `opens` marks a clause's first content word."""

    synsets: Integers
    entries: Integers
    negated: Array
    capitalised: Array
    opens: Array


def definition_tokens(wordnet: WordNet, tagger: Tagger, synset: int) -> list[list[Token]]:
    """The tokens of each clause. What is in brackets is a clause of its own, after the others."""
    lead_in = _LEAD_IN[wordnet.pos[synset]]
    clauses: list[list[Token]] = []
    asides: list[list[Token]] = []
    for clause in wordnet.definition(synset).split(";"):
        first, *bracketed = clause.split("(")
        parts = [part.partition(")") for part in bracketed]
        clauses.append(tagger.tag(split_words(" ".join([first, *(after for *_, after in parts)])), lead_in))
        asides += [tagger.tag(split_words(inside), Tag.OF) for inside, *_ in parts]
    return clauses + asides


def definition_words(wordnet: WordNet) -> DefinitionWords:
    def build() -> NamedArrays:
        tagger = Tagger(wordnet)
        found = []
        for synset in range(len(wordnet)):
            if synset and not synset % _REPORT_EVERY:
                log.info("  %s of %s", f"{synset:,}", f"{len(wordnet):,}")
            for clause in definition_tokens(wordnet, tagger, synset):
                words = (token for token in clause if token.entry != NO_ENTRY and token.is_content)
                found += [
                    (synset, token.entry, token.negated, token.text[0].isupper(), at == 0)
                    for at, token in enumerate(words)
                ]
        columns = np.array(found, np.int32).reshape(-1, 5).T
        kinds = (np.int32, np.int32, bool, bool, bool)
        return {
            name: column.astype(kind)
            for name, column, kind in zip(DefinitionWords._fields, columns, kinds, strict=True)
        }

    return DefinitionWords(**cached("definitions", wordnet.digest, ["wordnet", "text"], build, "Reading the glosses"))
