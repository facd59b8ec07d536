"""Choosing each word's lemma and part of speech, and which words are multiwords, names or mere grammar.

One model makes all those choices: a conditional random field over the lattice of readings, fitted on SemCor.
"""

import logging
from dataclasses import replace
from functools import cache
from typing import NamedTuple

import numpy as np

from sensewalk.core import Integers, NotInWordNetError
from sensewalk.formats.text import FilePath
from sensewalk.lang.language import LAST_CONTENT_TAG, NOUN, Tag
from sensewalk.text.batch import FALLBACK, MULTIWORD, NOT_PINNED, TokenBatch
from sensewalk.text.forms import ID, NO_POS, Form
from sensewalk.text.lattice import Lattice, form_hashes, lattice_of
from sensewalk.text.multiwords import Multiwords, Spans
from sensewalk.text.negation import with_negation
from sensewalk.text.paths import Path, best_path, scores_of
from sensewalk.text.readings import OTHER_USE, Readings
from sensewalk.text.usage import entry_usage
from sensewalk.wordnet import NO_ENTRY, Synsets, ids, lemma_of, pos_of

log = logging.getLogger(__name__)
_JOINING_COST = 20  # SemCor joins words more readily than later corpora do. Chosen on SemEval-2007.
_NO_SENSE_COST = 40  # It gives no sense to any part of a name, even "Sumatra". Chosen by reading news.


class TaggerModel(NamedTuple):
    """Whole-number weights, so that a path's score is exact. `grammatical` words can have no sense, with these tags."""

    weights: Integers
    transitions: Integers
    apart: Integers
    grammatical: Integers
    grammatical_tags: Integers

    @classmethod
    def load(cls, path: FilePath) -> TaggerModel:
        with np.load(path) as arrays:
            return cls(**arrays)


class Chosen(NamedTuple):
    """For each token: its first word, the word after its last, and its reading."""

    firsts: Integers
    nexts: Integers
    tags: Integers
    entries: Integers
    leads: Integers


class Tagger:
    def __init__(self, wordnet: Synsets, model: TaggerModel | None = None) -> None:
        self._wordnet, self._lexicon, self._language = wordnet, wordnet.lexicon, wordnet.lexicon.language
        self.model = model = model or TaggerModel.load(self._language.tagger_model)
        self.usage = entry_usage(wordnet)
        grammatical = dict(zip(model.grammatical.tolist(), model.grammatical_tags.tolist(), strict=True))
        self._readings = Readings(wordnet, self.usage, grammatical)
        self._multiwords = Multiwords(self._lexicon, self.usage)

    def lattice(self, words: TokenBatch, join: bool = True) -> Lattice:
        no_spans = Spans(*np.zeros((len(Spans._fields), 0), np.intp))
        spans = self._multiwords(words, words.by_form(_given_parts)[0]) if join else no_spans
        singles = words.vocabulary.table(self._readings, 2, words.forms)
        return lattice_of(words, singles, spans, self.usage, self.model.apart)

    def path(self, lattice: Lattice) -> Path:
        is_senseless = (lattice.entries == NO_ENTRY) & (lattice.readings[:, 0] % OTHER_USE <= LAST_CONTENT_TAG)
        scores = scores_of(lattice, self.model.weights) - np.int32(_NO_SENSE_COST) * is_senseless[lattice.arcs[:, 3]]
        scores[lattice.arcs[:, 2] > lattice.arcs[:, 0] + 1] -= _JOINING_COST
        return best_path(lattice, scores, self.model.transitions)

    def _chosen(self, words: TokenBatch, join: bool) -> Chosen:
        lattice = self.lattice(words, join)
        arcs, leads = self.path(lattice)
        firsts, lasts, nexts, rows = lattice.arcs.take(arcs, axis=0).T
        tags, entries = lattice.readings[rows, 0] % OTHER_USE, lattice.entries[rows]
        is_particle = np.isin(firsts, lasts[lasts >= nexts]) & (nexts == firsts + 1)  # Its verb has the sense.
        tags[is_particle], entries[is_particle] = Tag.PARTICLE, NO_ENTRY
        return Chosen(firsts, nexts, tags, entries, leads)

    def __call__(self, words: TokenBatch, join: bool = True) -> TokenBatch:
        """Tags and lemmas that come with the words narrow their readings down. `join` looks for multiwords."""
        firsts, nexts, tags, entries, leads = self._chosen(words, join)
        is_joined = nexts > firsts + 1
        batch = replace(words.take(firsts), leads=leads)
        given, pins = batch.by_form(_given_parts)[0], np.full(len(batch), NOT_PINNED)
        is_guess = (given > 0) & (entries != NO_ENTRY) & (given >> pos_of(entries) & 1 == 0) & ~is_joined
        identified = np.flatnonzero(batch.shapes == ID)
        pin = cache(self._pin)  # So that it warns once.
        pins[identified] = [pin(batch.form(at)) for at in identified.tolist()]
        flags = batch.flags | is_joined * MULTIWORD | is_guess * FALLBACK
        batch = replace(batch, ends=words.ends[nexts - 1], flags=flags, tags=tags, entries=entries, pins=pins)
        return with_negation(self.with_lemmas(batch), self._language)

    def _pin(self, form: Form) -> int:
        try:
            return ids.resolve(self._wordnet, form.text) if ids.is_id(form.text) else NOT_PINNED
        except NotInWordNetError as error:  # It may be a part number that only looks like an id.
            log.warning("%s It is read as an unknown word.", error)
            return NOT_PINNED

    def with_lemmas(self, batch: TokenBatch) -> TokenBatch:
        """A token's lemma is its entry's, or an auxiliary's, or else its form's key."""
        lemmas = np.where(batch.is_known, lemma_of(batch.entries), batch.keys)
        for tag, lemma in self._language.auxiliaries.items():
            lemmas[batch.tags == tag] = batch.vocabulary.lemma_number(lemma)
        hashes = np.where(lemmas < 0, batch.by_form(form_hashes, 2)[0], self.usage.hashes[np.maximum(lemmas, 0)])
        return replace(batch, lemmas=lemmas, hashes=hashes)


def _given_parts(form: Form) -> tuple[int]:
    """A bit for each part of speech that it may have."""
    return (15 if form.pos is None else 0 if form.pos == NO_POS else 1 << max(form.pos, NOUN),)
