"""Tagging without a model: each word takes its commonest reading that fits its capital and its neighbour."""

from collections.abc import Iterator
from dataclasses import replace
from math import log

import numpy as np

from sensewalk.core import Array, Integers, NotInWordNetError, shifted
from sensewalk.lang.language import NOUN, PLAIN_TAGS, POS_OF_LETTER, VERB, Tag, plain
from sensewalk.text.batch import LEAD_SCALE, MIXED_CASE, NEGATED, NEGATOR, OPENS, TokenBatch
from sensewalk.text.forms import ADDRESS, DIGITS, ID, LOWER, MARK, NO_POS, PROPER, Form
from sensewalk.text.multiwords import Multiwords
from sensewalk.text.tagger import Chosen, Tagger
from sensewalk.text.usage import entry_usage
from sensewalk.wordnet import LOWER_CASE, NO_ENTRY, ids, lemma_of, pos_of
from sensewalk.wordnet.languages import InLanguage

_ANY_POS = 0b1111
_INFLECTED = 0.4  # Of a lemma's use, what another form of it is taken to have.
_SURE = 300  # The lead of a word with one reading.
# The log odds that the lists have a word's right sense: with one sense, and by the log of their number.
_IS_LISTED = 1.1, 0.2  # From `tools/fit_languages.py`.


class _AnyInflection(Multiwords):
    """Adjectives agree with their nouns, so any number of a phrase's words may inflect."""

    def _variants(self, form: Form) -> list[int]:
        is_closed, numbers = form.key in self._language.function_words, self._phrases.numbers
        words = {form.key, *(() if is_closed else (base for base, _ in self._lexicon.morphology.bases(form.key)))}
        return [one for word in sorted(words & numbers.keys()) for one in (numbers[word], 0)]


class LookupTagger(Tagger):
    def __init__(self, wordnet: InLanguage) -> None:
        self._wordnet, self._lexicon, self._language = wordnet, wordnet.lexicon, wordnet.lexicon.language
        self.usage, self._capitalises = entry_usage(wordnet), wordnet.capitalises
        self._multiwords, lexicon = _AnyInflection(self._lexicon, self.usage), wordnet.lexicon
        shares = np.bincount(lexicon.sense_entries, lexicon.sense_counts + 1, len(lexicon))
        self._uses = (shares * 10.0 ** wordnet.zipfs[lemma_of(np.arange(len(lexicon)))]).data

    def _described(self, form: Form) -> tuple[int, ...]:
        """Its tag unless it is a content word; its best entry, and its lead; its best noun, verb and non-noun."""
        key, pos, closed = form.key, form.pos, self._language.function_words.get(form.key)
        if form.shape == ID and not ids.is_id(form.text):
            key, pos = key[:-2], POS_OF_LETTER[key[-1]]
        elif form.shape == ID:
            return -1, self._named(form), _SURE, *[NO_ENTRY] * 3
        elif (closed and (pos is None or closed[0] == Tag.NOT)) or pos == NO_POS or form.shape >= DIGITS:
            shaped = {DIGITS: Tag.NUMBER, ADDRESS: Tag.NAME, MARK: Tag.SYMBOL}.get(form.shape, Tag.PARTICLE)
            return closed[0] if closed else shaped, NO_ENTRY, _SURE, *[NO_ENTRY] * 3
        found = self._lexicon.analyses(key) | self._lexicon.analyses(plain(form.lemma or key)) if len(key) > 1 else {}
        found = {one: lemma for one, lemma in found.items() if pos_of(one) == (NOUN if pos == PROPER else pos)} or found
        uses = {entry: self._uses[entry] * (1 if lemma == key else _INFLECTED) for entry, lemma in found.items()}
        if form.shape == LOWER:  # What is only a name is seldom written so.
            uses = {
                entry: one * (1 if self.usage.spellings[entry, 0] == LOWER_CASE else 0.01)
                for entry, one in uses.items()
            }
        ranked = [*sorted(uses, key=lambda entry: -uses[entry]), NO_ENTRY]
        lead = min(round(LEAD_SCALE * log(uses[ranked[0]] / uses[ranked[1]])), _SURE) if len(uses) > 1 else _SURE
        if uses:
            first, end = self._lexicon.entry_starts[ranked[0] : ranked[0] + 2]
            lead = min(lead, round(LEAD_SCALE * (_IS_LISTED[0] + _IS_LISTED[1] * log(end - first))))
        kinds = ((NOUN,), (VERB,), (1, 2, 3))
        return (
            -1,
            ranked[0],
            lead,
            *(next(one for one in ranked if one == NO_ENTRY or pos_of(one) in kind) for kind in kinds),
        )

    def _named(self, form: Form) -> int:
        try:
            synset = ids.resolve(self._wordnet, form.text)
        except NotInWordNetError:
            return NO_ENTRY
        entries = (
            self._lexicon.entry(plain(word), int(self._wordnet.pos[synset])) for word in self._wordnet.words(synset)
        )
        return next((entry for entry in entries if entry is not None), NO_ENTRY)

    def _chosen(self, words: TokenBatch, join: bool) -> Chosen:
        closed, entries, leads, nouns, verbs, others = words.by_form(self._described, 6)
        is_cased, is_content = words.casings == MIXED_CASE, closed < 0
        has_capital = (words.shapes > LOWER) & (words.shapes < DIGITS) & ~words.has(OPENS) & is_content
        wishes = [(words.preceding(closed == Tag.ARTICLE), nouns), (words.preceding(closed == Tag.SUBJECT), verbs)]
        if self._capitalises:
            wishes += [(is_cased & (words.shapes == LOWER), others), (has_capital, nouns)]
        for where, wished in wishes:
            entries = np.where(where & (wished != NO_ENTRY), wished, entries)
        is_name = has_capital & ((entries == NO_ENTRY) | (self.usage.levels[entries, 1] > 0))
        if not self._capitalises:  # "Rosa" is no flower beside a surname.
            is_part = has_capital & is_cased & ~is_name & words.following(is_name & (entries == NO_ENTRY))
            is_name, entries = is_name | is_part, np.where(is_part, NO_ENTRY, entries)
        tags = np.where(
            is_content, np.where(is_name, Tag.NAME, np.take(PLAIN_TAGS, pos_of(entries) * (entries >= 0))), closed
        )
        nexts, kept = np.arange(1, len(words) + 1), np.ones(len(words), bool)
        for first, last, label, entry in self._phrases(words, is_content, entries) if join else ():
            if kept[first]:
                tags[first], entries[first], leads[first], nexts[first] = label, entry, _SURE, last + 1
                kept[first + 1 : last + 1] = False
        return Chosen(np.flatnonzero(kept), nexts[kept], tags[kept].astype(np.int32), entries[kept], leads[kept])

    def _phrases(self, words: TokenBatch, is_content: Array, entries: Integers) -> Iterator[tuple[int, ...]]:
        """In order: the longest first, then those of their first word's part of speech, then the commonest.

        A phrase has a content word, and hides no negator.
        """
        spans, contents = self._multiwords(words, np.full(len(words), _ANY_POS)), np.cumsum(is_content)
        has_content = contents[spans.lasts] - contents[spans.firsts] + is_content[spans.firsts] > 0
        negators = words.vocabulary.lemma_numbers(tuple(self._language.negation.negators))
        spans = spans.where(has_content & ~np.isin(words.keys[spans.firsts], negators))
        is_unlike = is_content[spans.firsts] & (pos_of(spans.entries) != pos_of(entries[spans.firsts]))
        order = np.lexsort((-np.asarray(self._uses)[spans.entries], is_unlike, -spans.lasts, spans.firsts))
        return zip(*(column[order].tolist() for column in spans[:4]), strict=True)

    def __call__(self, words: TokenBatch, join: bool = True) -> TokenBatch:
        """A negator with no content word after it, as in "Es gefällt mir nicht", negates the last one before it."""
        batch = super().__call__(words, join)
        ends = batch.starts_sentence | batch.has_tag(Tag.COMMA, Tag.BOUNDARY, Tag.SUBORDINATOR)
        telling = np.flatnonzero(batch.is_content | batch.has(NEGATOR))
        clauses: Integers = np.cumsum(ends)[telling]
        is_last = (
            batch.has(NEGATOR)[telling] & (clauses != shifted(clauses, 1, -1)) & (clauses == shifted(clauses, -1, -1))
        )
        flags = batch.flags.copy()
        flags[telling[shifted(is_last, 1) & batch.is_content[telling]]] |= NEGATED
        return replace(batch, flags=flags)
