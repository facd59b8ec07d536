"""A batch of texts as flat arrays, with an element for each token. Every job reads its texts through one."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from typing import Literal, cast, get_args

import numpy as np

from sensewalk.core import Array, Coded, Integers, shifted
from sensewalk.lang.language import LAST_CONTENT_TAG, Tag
from sensewalk.text.forms import TITLE, Form
from sensewalk.text.vocabulary import Describe, Vocabulary
from sensewalk.wordnet import NO_ENTRY

Status = Literal["ok", "fallback", "unknown", "empty", "other_language"]
NO_RESULT = ("unknown", "empty", "other_language")
NOT_PINNED = -1
LEAD_SCALE = 71  # The lead in the tagger that is worth a log odds of 1. From tools/fit_trust.py.
# Flags. TOUCHES: no space stands before it. OPENS: it would have a capital anyway. FALLBACK: the lexicon lacks it with
# the part of speech that was given.
AFTER_HYPHEN, TOUCHES, OPENS, MULTIWORD, NEGATOR, NEGATED, FALLBACK = (1 << bit for bit in range(7))
MIXED_CASE, ALL_LOWER, HEADLINE, ALL_UPPER, TOO_SHORT = range(5)  # A sentence's casing.


def worse_status(first: Status, second: Status) -> Status:
    return max(first, second, key=get_args(Status).index)


def _unfilled() -> Integers:
    return np.zeros(0, np.int32)


@dataclass(frozen=True, eq=False)
class TokenBatch:
    """The tokeniser fills the fields up to `casings`. The tagger joins multiwords, and fills the rest."""

    texts: Sequence[str]
    vocabulary: Vocabulary
    forms: Integers  # A multiword has its first word's.
    shapes: Integers
    starts: Integers  # Offsets in the token's own text.
    ends: Integers
    owners: Integers  # Places in `texts`.
    sentences: Integers  # Numbered through the batch.
    flags: Integers
    casings: Integers = field(default_factory=_unfilled)  # Of the token's sentence.
    tags: Integers = field(default_factory=_unfilled)
    entries: Integers = field(default_factory=_unfilled)
    leads: Integers = field(default_factory=_unfilled)  # Of its entry over any other, in the tagger's score.
    pins: Integers = field(default_factory=_unfilled)  # The synset, where the text gives an id.
    lemmas: Integers = field(default_factory=_unfilled)  # As the vocabulary numbers them.
    hashes: Integers = field(default_factory=_unfilled)  # Of the lemmas.

    def __len__(self) -> int:
        return len(self.forms)

    def take(self, tokens: Integers) -> TokenBatch:
        """A batch of only these tokens."""
        arrays = {one.name: getattr(self, one.name) for one in fields(self) if one.type is Integers}
        return replace(self, **{name: array[tokens] for name, array in arrays.items() if len(array)})

    def has(self, flag: int) -> Array:
        """Which tokens have this flag."""
        return self.flags & flag > 0

    def has_tag(self, *tags: Tag) -> Array:
        """Which tokens have one of these tags."""
        return cast(Array, sum(1 << tag for tag in tags) >> self.tags & 1 > 0)

    def form(self, token: int) -> Form:
        """A token's spelling, key and shape."""
        return self.vocabulary.forms[int(self.forms[token])]

    def by_form(self, describe: Describe, width: int = 1) -> Integers:
        """A row for each of the numbers that `describe` gives for a form, with a column for each token."""
        table = self.vocabulary.table(describe, width, self.forms)
        return table.rows.take(table.starts[self.forms], axis=0).T

    @cached_property
    def keys(self) -> Integers:
        """The forms' keys, numbered as lemmas."""
        return cast(Integers, self.by_form(self.vocabulary.key_number)[0])

    def has_key(self, keys: Iterable[str]) -> Array:
        """Which tokens are one of these words, in lower case."""
        return np.isin(self.keys, self.vocabulary.lemma_numbers(tuple(keys)))

    def has_lemma(self, lemmas: Iterable[str]) -> Array:
        """Which tokens have one of these lemmas."""
        return np.isin(self.lemmas, self.vocabulary.lemma_numbers(tuple(lemmas)))

    def begins_pair(self, pairs: Collection[tuple[str, str]]) -> Array:
        """Whether a token and the next one in its sentence have the lemmas of one of these pairs."""
        if not pairs:
            return np.zeros(len(self), bool)
        firsts, seconds = (self.vocabulary.lemma_numbers(side) for side in zip(*pairs, strict=True))
        found = np.isin(self.lemmas, firsts) & ~self.ends_sentence
        places = np.flatnonzero(found)[:, None]
        found[found] = ((self.lemmas[places] == firsts) & (self.lemmas[places + 1] == seconds)).any(axis=1)
        return found

    @cached_property
    def starts_sentence(self) -> Array:
        """Which tokens come first in their sentence."""
        return cast(Array, self.sentences != shifted(self.sentences, -1, -1))

    @cached_property
    def ends_sentence(self) -> Array:
        """Which tokens come last in their sentence."""
        return shifted(self.starts_sentence, 1, True)

    @cached_property
    def is_content(self) -> Array:
        """Nouns, names, adjectives, adverbs and verbs, other than the auxiliaries in any use."""
        return self.tags <= LAST_CONTENT_TAG

    @cached_property
    def is_known(self) -> Array:
        """Which tokens have an entry in the lexicon."""
        return cast(Array, self.entries != NO_ENTRY)

    def following(self, values: Array, fill: object = False) -> Array:
        """For each token, the value of the next one in its sentence."""
        return np.where(self.ends_sentence, np.asarray(fill, values.dtype), shifted(values, 1))

    def preceding(self, values: Array, fill: object = False) -> Array:
        """For each token, the value of the one before it in its sentence."""
        return np.where(self.starts_sentence, np.asarray(fill, values.dtype), shifted(values, -1))

    def count(self, chosen: Array) -> Integers:
        """How many of each text's tokens are chosen."""
        return np.bincount(self.owners[chosen], minlength=len(self.texts))

    def written(self, tokens: Integers) -> Coded:
        """The tokens as they stand, but for the kind of space within a multiword."""
        forms, joined = self.vocabulary.forms, np.flatnonzero(self.has(MULTIWORD)[tokens])
        words = Coded.of(self.forms[tokens], lambda distinct: [forms[at].text for at in distinct.tolist()])
        spans = zip(*(array[tokens[joined]].tolist() for array in (self.owners, self.starts, self.ends)), strict=True)
        words.codes[joined] = len(words.values) + np.arange(len(joined))
        phrases = [" ".join(self.texts[owner][start:end].split()) for owner, start, end in spans]
        return Coded([*words.values, *phrases], words.codes)

    def lemma_words(self, tokens: Integers) -> Coded:
        """The tokens' lemmas, as strings."""
        return Coded.of(self.lemmas[tokens], self.vocabulary.lemmas)

    def statuses(self, usable: Array) -> list[Status]:
        """Each text's status, for a job that can use these tokens."""
        found = zip(self.texts, self.count(usable).tolist(), self.count(self.has(FALLBACK)).tolist(), strict=True)
        return [
            ("fallback" if guessed else "ok") if known else "unknown" if text.strip() else "empty"
            for text, known, guessed in found
        ]

    @cached_property
    def loose_statuses(self) -> list[Status]:
        """For a job that, without a content word that the lexicon knows, can still use names and numbers."""
        is_capital = self.is_content & (self.shapes == TITLE)  # Alone, an unknown name may be tagged as any word.
        spare = self.count(self.is_known | is_capital | self.has_tag(Tag.NAME, Tag.NUMBER)).tolist()
        strict = self.statuses(self.is_content & self.is_known)
        return ["fallback" if some and one in NO_RESULT else one for one, some in zip(strict, spare, strict=True)]
