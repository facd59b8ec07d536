"""The candidate senses of a run of words, and what their counts and spellings say."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, cast

import numpy as np

from sensewalk.core import Array, Floats, Integers, latest, shifted
from sensewalk.lang.language import Tag
from sensewalk.senses.spellings import standards_of
from sensewalk.text import ALL_UPPER, LOWER, MIXED_CASE, OPENS, UPPER, TokenBatch
from sensewalk.vectors.seeds import Terms
from sensewalk.wordnet import ACRONYM, LOWER_CASE, Lexicon, Synsets, lemma_of, pos_of

SMALL, UNTELLING, CAPITAL, CAPITALS = range(-1, 3)  # What a word's case says: no name, nothing, a name, an acronym.


class Words(NamedTuple):
    """Parallel arrays over the words that the lexicon knows."""

    entries: Integers
    terms: Integers
    cases: Integers
    sentences: Integers
    documents: Integers

    @classmethod
    def of(cls, batch: TokenBatch, terms: Terms) -> Words:
        is_mixed, is_small = batch.casings == MIXED_CASE, batch.shapes == LOWER
        is_name = (batch.tags == Tag.NAME) | (is_mixed & ~batch.has(OPENS) & ~is_small & (batch.shapes != UPPER))
        is_acronym = is_name & (batch.shapes == UPPER) & (batch.casings != ALL_UPPER)
        cases = np.select([is_acronym, is_name, is_mixed & is_small], [CAPITALS, CAPITAL, SMALL], UNTELLING)
        known = np.flatnonzero(batch.is_known)
        return cls(*(array[known] for array in (batch.entries, terms.of(batch), cases, batch.sentences, batch.owners)))

    def has_company(self) -> Array:
        """Whether a word's text has any other lemma."""
        lemmas, firsts = lemma_of(self.entries), latest(self.documents != shifted(self.documents, -1, -1))
        return cast(Array, np.bincount(self.documents, lemmas != lemmas[firsts])[self.documents] > 0)


@dataclass(frozen=True)
class Candidates:
    """Each target word's senses, end to end. `owners` says which word a candidate belongs to."""

    sizes: Integers
    owners: Integers
    senses: Integers
    synsets: Integers

    @classmethod
    def of(cls, lexicon: Lexicon, words: Words, targets: Integers) -> Candidates:
        senses, sizes = lexicon.senses_of_entries(words.entries[targets])
        return cls(sizes, np.repeat(targets, sizes), senses, lexicon.sense_synsets[senses])

    @cached_property
    def starts(self) -> Integers:
        return cast(Integers, np.cumsum(self.sizes) - self.sizes)

    def each(self, operation: np.ufunc, values: Array) -> Array:
        """For each word, `operation` over its candidates."""
        return operation.reduceat(values, self.starts) if len(values) else values

    def across(self, operation: np.ufunc, values: Array) -> Array:
        """The same, repeated for each candidate."""
        return np.repeat(self.each(operation, values), self.sizes)


def sense_priors(wordnet: Synsets, counts: Integers) -> Floats:
    """A column of features for each sense, from `counts`, its place in the order and its part of speech."""
    lexicon = wordnet.lexicon
    standards, synsets = standards_of(lexicon), lexicon.sense_synsets
    entries, is_own = standards.entries[lexicon.sense_entries], standards.senses == np.arange(len(synsets))
    uses, counts = np.bincount(synsets, counts)[synsets], standards.pooled(counts)
    totals, sizes = np.bincount(entries, counts * is_own)[entries], np.bincount(entries, is_own)[entries]
    places = standards.senses - lexicon.entry_starts[lexicon.sense_entries[standards.senses]]
    _, files = np.unique(entries.astype(np.int64) << 32 | wordnet.lexfiles[synsets], return_inverse=True)
    features = [
        np.log((counts + 0.5) / (totals + 0.5 * sizes)),
        counts == 0,
        np.log1p(totals),
        np.log(sizes),
        np.log1p(places) * (totals == 0),
        *(pos_of(entries) == pos for pos in range(3)),
        np.log1p(uses - counts),
        np.log(np.bincount(synsets)[synsets]),
        np.log((np.bincount(files, (counts + 0.5) * is_own)[files]) / (totals + 0.5 * sizes)),
    ]
    return np.array(features, np.float32)


def prior_features(lexicon: Lexicon, priors: Floats, words: Words, candidates: Candidates) -> list[Floats]:
    """`sense_priors`, and how the sense's spelling fits the word's case."""
    spellings, cases = lexicon.sense_spellings[candidates.senses], words.cases.astype(np.int8)[candidates.owners]
    is_capital, is_acronym = spellings != LOWER_CASE, spellings == ACRONYM
    return [
        *priors.take(candidates.senses, axis=1),
        *(is_capital & fits for fits in (cases >= CAPITAL, cases == SMALL, cases == UNTELLING)),
        *(is_acronym & fits for fits in (cases == CAPITALS, cases != CAPITALS)),
    ]
