"""Finding WordNet's multiwords, inflected or hyphenated, in a run of words."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from math import log

import numpy as np

from sensewalk.arrays import NamedArrays
from sensewalk.cache import cached
from sensewalk.text.model import tag_model
from sensewalk.text.readings import Reading
from sensewalk.text.tags import FUNCTION_WORDS, Tag, inflected_tag
from sensewalk.text.words import Word, split_words
from sensewalk.wordnet.database import WordNet
from sensewalk.wordnet.notation import NOUN, VERB
from sensewalk.wordnet.strings import Strings, pack_strings

_REMEMBERED_FORMS = 1 << 15
_HYPHEN_ODDS = 50.0
_AS_WRITTEN = (-1, Tag.NOUN)
_Inflection = tuple[int, Tag]


class Multiwords:
    def __init__(self, wordnet: WordNet) -> None:
        self._wordnet = wordnet
        self._usage = tag_model().phrases
        arrays = cached("multiwords", wordnet.digest, ["wordnet", "text"], self._index, "Indexing multiwords")
        self._keys = Strings(arrays, "keys").all
        self._lemmas = arrays["lemmas"].data
        self._variants = lru_cache(_REMEMBERED_FORMS)(self._variants_of)
        self._starts = lru_cache(_REMEMBERED_FORMS)(self._starts_of)
        self._bases = lru_cache(_REMEMBERED_FORMS)(lambda form: tuple(base for base, _ in self._variants(form)))
        self._seconds = lru_cache(_REMEMBERED_FORMS)(
            lambda form: frozenset().union(*(one[2] for one in self._starts(form)))
        )

    def _index(self) -> NamedArrays:
        """Each multiword as the splitter sees it, sorted so that a prefix's continuations lie together."""
        keyed = sorted(
            (" ".join(word.form for word in words) + " ", number)
            for number, lemma in enumerate(self._wordnet.lemmas.all)
            if not lemma.isalpha() and len(words := split_words(lemma.replace("_", " "))) > 1
        )
        return {
            **pack_strings("keys", (key for key, _ in keyed)),
            "lemmas": np.array([number for _, number in keyed], np.int32),
        }

    def _variants_of(self, form: str) -> tuple[tuple[str, _Inflection], ...]:
        is_auxiliary = bool({Tag.BE, Tag.HAVE, Tag.DO}.intersection(FUNCTION_WORDS.get(form, ())))
        inflecting = (VERB,) if is_auxiliary else () if form in FUNCTION_WORDS else (NOUN, VERB)
        return (form, _AS_WRITTEN), *(
            (base, (pos, inflected_tag(form, base, pos)))
            for pos in inflecting
            for base in dict.fromkeys(self._wordnet.morphology.bases(form, pos))
            if base != form
        )

    def _starts_of(self, form: str) -> tuple[tuple[str, _Inflection, frozenset[str]], ...]:
        """The variants of a word that begin a multiword, each with the second words that can follow."""
        starts = []
        for base, inflection in self._variants(form):
            keys = self._keys[bisect_left(self._keys, base + " ") : bisect_left(self._keys, base + "!")]
            if keys:
                starts.append((base + " ", inflection, frozenset(key.split(" ", 2)[1] for key in keys)))
        return tuple(starts)

    def within(self, words: Sequence[Word]) -> Iterator[tuple[int, list[Reading]]]:
        """Each place where multiwords begin, with their readings."""
        seconds_of, bases_of = self._seconds, self._bases
        for first, (word, following) in enumerate(pairwise(words)):
            if following.after_hyphen or not seconds_of(word.form).isdisjoint(bases_of(following.form)):
                yield first, self._at(words, first)

    def _at(self, words: Sequence[Word], first: int) -> list[Reading]:
        found: list[Reading] = []
        for prefix, inflection, seconds in self._starts(words[first].form):
            if not seconds.isdisjoint(self._bases(words[first + 1].form)):
                found.extend(self._extend(words, first, first + 1, prefix, inflection))
        if not found and _hyphenated(words, first, first + 1):  # "non-profit" for WordNet's "nonprofit"
            closed = words[first].form + words[first + 1].form
            for pos in range(4):
                for lemma in self._wordnet.morphology.lemmas(closed, pos)[:1]:
                    entry = 4 * self._wordnet.lemma_numbers[lemma] + pos
                    found.append(Reading(inflected_tag(closed, lemma, pos), log(_HYPHEN_ODDS), lemma, entry, 2))
        return found

    def _extend(
        self, words: Sequence[Word], first: int, last: int, prefix: str, inflection: _Inflection
    ) -> Iterator[Reading]:
        for base, own in self._variants(words[last].form):
            # One word inflects at most, and a verb only at the start or after a hyphen ("baby-sitting").
            if own is not _AS_WRITTEN and (
                inflection is not _AS_WRITTEN or (own[0] == VERB and not _hyphenated(words, first, last))
            ):
                continue
            key, so_far = f"{prefix}{base} ", inflection if own is _AS_WRITTEN else own
            at = bisect_left(self._keys, key)
            while at < len(self._keys) and self._keys[at] == key:
                yield from self._readings(words, first, last, self._lemmas[at], so_far)
                at += 1
            if last + 1 < len(words) and at < len(self._keys) and self._keys[at].startswith(key):
                yield from self._extend(words, first, last + 1, key, so_far)

    def _readings(
        self, words: Sequence[Word], first: int, last: int, number: int, inflection: _Inflection
    ) -> Iterator[Reading]:
        wordnet = self._wordnet
        lemma = wordnet.lemmas[number]
        joined, apart = self._usage.get(lemma, (0, 0))
        hyphenated = _hyphenated(words, first, last)
        capitals = words[last].text[0].isupper() and words[first].text[0].isupper()
        for pos in range(4) if inflection is _AS_WRITTEN else inflection[:1]:
            senses = wordnet.entry_senses(4 * number + pos)
            if not senses:
                continue
            tag = inflected_tag(lemma, lemma, pos) if inflection is _AS_WRITTEN else inflection[1]
            odds = (joined + _prior_odds(words[first].form, words[last].form, pos)) / (apart + 1)
            if hyphenated:
                odds = _HYPHEN_ODDS * (1 + ("-" in lemma))
            elif "_" not in lemma and "-" in lemma and words[first].form in FUNCTION_WORDS:
                continue  # "in between" is not "in-between".
            if pos == NOUN and capitals:
                tag, odds = Tag.NAME, max(odds, _HYPHEN_ODDS)
            # Longer matches win ties, and so do lemmas that were seen in use.
            evidence = 2.0 * (last - first - 1) + 0.2 * log(1 + wordnet.sense_counts[senses.start])
            yield Reading(tag, log(odds) + evidence, lemma, 4 * number + pos, last - first + 1)


def _hyphenated(words: Sequence[Word], first: int, last: int) -> bool:
    return all(word.after_hyphen for word in words[first + 1 : last + 1])


def _prior_odds(first: str, last: str, pos: int) -> float:
    """The odds that these words side by side are the multiword, before any count of it."""
    if first in FUNCTION_WORDS:
        return 0.05 if pos == NOUN or last in FUNCTION_WORDS else 0.3 if pos == VERB else 4.0
    if last in FUNCTION_WORDS:
        return 4.0 if pos == VERB and Tag.PARTICLE in FUNCTION_WORDS[last] else 0.2
    return 20.0 if pos == NOUN else 4.0
