"""Finding where a lexicon's words, phrases and wildcard patterns stand in texts, as their author wrote them."""

import re
from dataclasses import replace
from fnmatch import translate
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from sensewalk.core import Array, Integers, shifted
from sensewalk.lang.language import Language
from sensewalk.text import AFTER_HYPHEN, MARK, TOUCHES, Form, Matches, Phrases, TokenBatch, index_phrases, tokeniser_for
from sensewalk.text.forms import Splitter
from sensewalk.wordnet import LOWER_CASE, WordNet

INFLECTED = 1 << 20  # As a match's mark. A lower one is a closer match: the word itself, then the longest stem.
_TRIMMED, _WILD, _LONGEST_STEM = 1, 100, 90
_WILDCARDS = {
    "*": re.compile(r"(?<=[\w'’-])\*(?!\*)|(?<!\*)\*(?=\w)|(?<= )\*(?= |$)|^\*(?= )"),
    "?": re.compile(r"(?<=[\w?])\?|\?(?=\w)"),
}
_STAND_INS = {"*": "ǂ", "?": "ǃ"}  # Letters, so that a wildcard stays within its word.
_ANY, _TO_GLOB = _STAND_INS["*"], str.maketrans({letter: sign for sign, letter in _STAND_INS.items()})


def with_wildcards(entry: str, signs: str) -> str:
    """An entry as `Patterns` takes it, in which these signs are wildcards unless they are part of an emoticon."""
    for sign in signs:
        entry = _WILDCARDS[sign].sub(_STAND_INS[sign], entry) if sign in entry else entry
    return entry


@lru_cache(maxsize=2)
def _whole_words(language: Language) -> Splitter:
    """Dictionaries list "don't" as one word."""
    return Splitter(replace(language, contraction=language.elision))


def _joints(batch: TokenBatch, firsts: Integers, lasts: Integers) -> Integers:
    """A number for how the words of each span are joined: by spaces, by hyphens, or by nothing."""
    gaps = batch.has(AFTER_HYPHEN) + 2 * batch.has(TOUCHES)
    codes, going, step = np.zeros(len(firsts), np.int64), np.flatnonzero(lasts > firsts), 1
    while len(going):
        codes[going] = 3 * codes[going] + gaps[firsts[going] + step]
        going, step = going[lasts[going] > firsts[going] + step], step + 1
    return codes


def word_counts(batch: TokenBatch) -> Integers:
    """As people count them: "well-known" is one."""
    goes_on = batch.has(AFTER_HYPHEN) | (batch.has(TOUCHES) & shifted(batch.shapes != MARK, -1))
    return batch.count((batch.shapes != MARK) & ~goes_on)


class Found(NamedTuple):
    """Words `firsts` to `lasts` of `words`, both included, are these entries."""

    words: TokenBatch
    firsts: Integers
    lasts: Integers
    entries: Integers

    @property
    def spans(self) -> tuple[Integers, Integers, Integers]:
        """Each match's text, start and end."""
        return self.words.owners[self.firsts], self.words.starts[self.firsts], self.words.ends[self.lasts]

    def take(self, matches: Integers) -> Found:
        return Found(self.words, self.firsts[matches], self.lasts[matches], self.entries[matches])

    def written(self) -> list[str]:
        texts = self.words.texts
        return [
            texts[owner][start:end] for owner, start, end in zip(*(one.tolist() for one in self.spans), strict=True)
        ]


class Patterns:
    """`inflects` says for each pattern whether it also matches its words' other forms. `sizes` are their lengths."""

    def __init__(self, wordnet: WordNet, patterns: list[str], inflects: Array) -> None:
        self._wordnet, self._inflects, self._any_inflects = wordnet, inflects, bool(inflects.any())
        batch = tokeniser_for(wordnet.lexicon).split(patterns, patterns, _whole_words(wordnet.lexicon.language))
        self.sizes = batch.count(np.ones(len(batch), bool))
        starts, keys = np.cumsum(self.sizes) - self.sizes, [batch.form(at).key for at in range(len(batch))]
        spans = zip(starts.tolist(), self.sizes.tolist(), strict=True)
        self._phrases = Phrases(
            index_phrases((keys[start : start + size], at) for at, (start, size) in enumerate(spans))
        )
        self._joints = _joints(batch, starts, starts + self.sizes - 1)
        wild = [key for key in self._phrases.numbers if key.translate(_TO_GLOB) != key]
        stems = {key for key in wild if key[:-1].translate(_TO_GLOB) == key[:-1] and key.endswith(_ANY)}
        self._stem_lengths = sorted({len(key) - 1 for key in stems})
        self._globs = [(key, re.compile(translate(key.translate(_TO_GLOB))).match) for key in wild if key not in stems]

    def __call__(self, texts: list[str]) -> tuple[TokenBatch, Matches]:
        """The texts' words, and every match, with its pattern's number as its value."""
        words = tokeniser_for(self._wordnet.lexicon).words(texts, _whole_words(self._wordnet.lexicon.language))
        found = self._phrases.find(
            words.vocabulary.table(self._variants, 2, words.forms), words.forms, ~words.ends_sentence
        )
        fits = (found.marks < INFLECTED) | self._inflects[found.values]
        if len(longer := np.flatnonzero(found.lasts > found.firsts)):
            firsts, lasts, is_mark = found.firsts[longer], found.lasts[longer], words.shapes == MARK
            fits[longer] &= _joints(words, firsts, lasts) == self._joints[found.values[longer]]
            # In "(2010):" and "Note:(a)" the marks are no emoticons.
            fits[longer] &= ~(is_mark[lasts] & words.following(words.has(TOUCHES) & ~is_mark)[lasts])
            closes = np.array([words.form(at).key in ")]" for at in firsts[is_mark[firsts]].tolist()], bool)
            fits[longer[is_mark[firsts]]] &= ~(closes & words.has(TOUCHES)[firsts[is_mark[firsts]]])
        return words, Matches(*(column[fits] for column in found))

    def _variants(self, form: Form) -> list[int]:
        """Every word of the patterns that a word matches, and its mark."""
        key, numbers = form.key, self._phrases.numbers
        found = [numbers[key], 0] if key in numbers else []
        if form.shape == MARK:
            return found
        if (trimmed := key.removesuffix("'s").removesuffix(".")) != key and trimmed in numbers:
            found += numbers[trimmed], _TRIMMED
        for length in self._stem_lengths:
            if length > len(key):
                break
            if (stem := key[:length] + _ANY) in numbers:
                found += numbers[stem], _WILD - min(length, _LONGEST_STEM)
        for glob, fits in self._globs:
            if fits(key):
                found += numbers[glob], _WILD
        for base in self._bases(key, trimmed) if self._any_inflects else ():
            found += numbers[base], INFLECTED
        return found

    def _bases(self, key: str, trimmed: str) -> set[str]:
        """The listed words that it is a form of."""
        lexicon, language, numbers = self._wordnet.lexicon, self._wordnet.lexicon.language, self._phrases.numbers
        bases = {full for _, full in language.contraction(key)} if "'" in key else set()
        if trimmed not in language.function_words:
            listed = {base for base, _ in lexicon.morphology.bases(trimmed) if base in numbers}
            if listed or not trimmed.isascii():  # A word that WordNet lacks, such as "vaxxers", inflects regularly.
                # "Café" is WordNet's "cafe", but "año" is not its acronym "ANO".
                known = lexicon.analyses(trimmed).items()
                common = {
                    base
                    for entry, base in known
                    if trimmed.isascii() or lexicon.sense_spellings[lexicon.entry_starts[entry]] == LOWER_CASE
                }
                bases |= common or listed
        return (bases & numbers.keys()) - {key, trimmed}
