"""Where a batch may hold the lexicon's multiwords: inflected, hyphenated, or with an object inside."""

import re
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from sensewalk.core import Array, Integers, NamedArrays, Ragged, cached, shifted
from sensewalk.lang.language import NOUN, PLAIN_TAGS, POS_OF_TAG, VERB, Tag
from sensewalk.text.batch import AFTER_HYPHEN, MIXED_CASE, TokenBatch
from sensewalk.text.forms import DIGITS, LOWER, MARK, TITLE, Form, Splitter
from sensewalk.text.phrases import Matches, Phrases, index_phrases
from sensewalk.text.usage import TEXT_LAYERS, Usage
from sensewalk.wordnet import LOWER_CASE, Lexicon, entry_of, pos_of

SPACED, HYPHENATED, PARTED, CLOSED = range(1, 5)  # How the words are joined. CLOSED: "non-profit" for "nonprofit".
_LONGEST_OBJECT = 4
_NUMBERED = re.compile(r"([a-z]+)\.?_\d\d?|\d\d?_([a-z]+)(?:_\d{4})?")
_TIMES = 28  # The lexicographer file.
_INFLECTED = 64  # An inflected variant's mark is this plus its tag.
_POS = np.array([POS_OF_TAG.get(tag, -1) for tag in Tag])


class Spans(NamedTuple):
    firsts: Integers
    lasts: Integers
    labels: Integers
    entries: Integers
    joints: Integers

    def where(self, kept: Array) -> Spans:
        return Spans(*(column[kept] for column in self))


class Multiwords:
    def __init__(self, lexicon: Lexicon, usage: Usage) -> None:
        self._lexicon, self._language, self._usage = lexicon, lexicon.language, usage
        self._phrases = Phrases(cached("multiwords", lexicon.digest, TEXT_LAYERS, self._index, "Indexing multiwords"))
        self._closed = lru_cache(1 << 15)(self._closed_of)

    def _index(self) -> NamedArrays:
        """Each multiword as the tokeniser sees it."""
        splitter, whole = Splitter(self._language), set(self._language.placeholders.values())

        @cache
        def keys(part: str) -> list[str]:
            return [part] if part in whole else [form.key for form in splitter.forms(part)]

        listed = enumerate(self._lexicon.lemmas.all)
        lemmas = ((lemma, number) for number, lemma in listed if not (lemma.isalpha() or self._is_date(lemma)))
        phrases = (([key for part in lemma.split("_") for key in keys(part)], number) for lemma, number in lemmas)
        return index_phrases(phrase for phrase in phrases if len(phrase[0]) > 1)

    def _is_date(self, lemma: str) -> bool:
        """A number beside the name of a time. "March 25" is listed as a feast, but in a text it is a day."""
        if (
            not (date := _NUMBERED.fullmatch(lemma))
            or (name := self._lexicon.lemmas.number(date[1] or date[2])) is None
        ):
            return False
        return bool(self._usage.files[entry_of(name, NOUN), 1] == 1 + _TIMES)

    def _variants(self, form: Form) -> list[int]:
        language, morphology, numbers = self._language, self._lexicon.morphology, self._phrases.numbers
        key = form.key if form.key.isascii() or form.key in numbers else language.second_spelling(form.key)
        found, closed = [numbers[key], 0] if key in numbers else [], key in language.function_words
        if closed and (placeholder := language.placeholders.get(key)) in numbers:
            found += numbers[placeholder], 0
        for base, pos in morphology.bases(key):
            if pos <= VERB and base in numbers and (not closed or base in language.auxiliaries.values()):
                found += numbers[base], _INFLECTED + morphology.tags(key, base, pos)[0]
        return found

    def _closed_of(self, key: str) -> list[int]:
        tags, analyses = self._lexicon.morphology.tags, self._lexicon.analyses(key).items()
        return [one for entry, lemma in analyses for one in (tags(key, lemma, pos_of(entry))[0], entry)]

    def __call__(self, batch: TokenBatch, given: Integers) -> Spans:
        """`given` has a bit for each part of speech that a word may have."""
        variants = batch.vocabulary.table(self._variants, 2, batch.forms)
        matches = self._phrases.find(variants, batch.forms, ~batch.ends_sentence)
        hyphens = np.cumsum(batch.has(AFTER_HYPHEN))
        is_hyphenated = hyphens[matches.lasts] - hyphens[matches.firsts] == matches.lasts - matches.firsts
        joined = self._spans(batch, matches, np.where(is_hyphenated, HYPHENATED, SPACED))
        kinds = joined, self._parted(batch, variants), self._closed_up(batch)
        spans = Spans(*map(np.concatenate, zip(*kinds, strict=True)))
        # A noun or verb needs an end that can have its part of speech. Adverbs are made of anything.
        pos = pos_of(spans.entries)
        return spans.where((pos > VERB) | ((given[spans.firsts] | given[spans.lasts]) >> pos & 1 > 0))

    def _spans(self, batch: TokenBatch, matches: Matches, joints: Integers) -> Spans:
        """One word inflects at most, and a verb only at the start or after a hyphen ("baby-sitting")."""
        rows, pos = np.nonzero(self._usage.levels[entry_of(matches.values[:, None], np.arange(4)), 0])
        firsts, lasts, lemmas, marks, first_marks, joints = (column[rows] for column in (*matches, joints))
        entries = entry_of(lemmas, pos)
        labels = np.where(marks > 0, marks % _INFLECTED, np.take(PLAIN_TAGS, pos))
        fits = (marks < 2 * _INFLECTED) & (_POS.take(labels, mode="clip") == pos)
        fits &= (pos != VERB) | (marks == first_marks) | (joints == HYPHENATED)
        shapes = batch.shapes[firsts]
        is_name = (shapes > LOWER) & (shapes < DIGITS) & (self._usage.levels[entries, 1] > 0)
        is_name &= (self._usage.spellings[entries, 0] != LOWER_CASE) | (batch.shapes[lasts] != LOWER)
        # A capital within a sentence begins a name, as in "at Best Buy".
        begins_name = (shapes == LOWER) & (batch.shapes[lasts] == TITLE) & (batch.casings[lasts] == MIXED_CASE)
        fits &= ~begins_name | (self._usage.spellings[entries, 0] != LOWER_CASE) | (joints != SPACED)
        return Spans(firsts, lasts, np.where(is_name, Tag.NAME, labels), entries, joints).where(fits)

    def _parted(self, batch: TokenBatch, variants: Ragged) -> Spans:
        """As in "turned the offer down": each particle is tried with the few words before it."""
        particles = np.flatnonzero(batch.has_key(self._language.particles))
        lasts = particles.repeat(_LONGEST_OBJECT)
        firsts = lasts - np.tile(np.arange(2, _LONGEST_OBJECT + 2), len(particles))
        barriers = np.cumsum(batch.starts_sentence | (batch.shapes == MARK))
        kept = (firsts >= 0) & (barriers[lasts] == barriers[np.maximum(firsts, 0)]) & ~batch.has(AFTER_HYPHEN)[lasts]
        places = np.column_stack([firsts[kept], lasts[kept]]).ravel()
        matches = self._phrases.find(variants, batch.forms[places], np.arange(len(places)) % 2 == 0)
        matches = matches._replace(firsts=places[matches.firsts], lasts=places[matches.lasts])
        spans = self._spans(batch, matches, np.full(len(matches.firsts), PARTED))
        return spans.where(pos_of(spans.entries) == VERB)

    def _closed_up(self, batch: TokenBatch) -> Spans:
        lasts = np.flatnonzero(batch.has(AFTER_HYPHEN) & (np.maximum(batch.shapes, shifted(batch.shapes, -1)) < DIGITS))
        readings = Ragged.of([self._closed(batch.form(at - 1).key + batch.form(at).key) for at in lasts.tolist()], 2)
        lasts = lasts.repeat(readings.sizes)
        return Spans(lasts - 1, lasts, readings.rows[:, 0], readings.rows[:, 1], np.full(len(lasts), CLOSED))
