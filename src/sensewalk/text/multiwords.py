"""Finding WordNet's multiwords, inflected or hyphenated, in a run of words."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import log

import numpy as np

from sensewalk.core.arrays import NamedArrays
from sensewalk.core.cache import cached
from sensewalk.text.model import tag_model
from sensewalk.text.readings import Reading
from sensewalk.text.tags import AUXILIARY_LEMMAS, FUNCTION_WORDS, Tag, inflected_tag
from sensewalk.text.words import REMEMBERED_FORMS, Word, split_words
from sensewalk.wordnet.database import WordNet
from sensewalk.wordnet.notation import NOUN, VERB
from sensewalk.wordnet.strings import SortedStrings, pack_strings

_HYPHEN_ODDS = 50.0
_AS_WRITTEN = (-1, Tag.NOUN)
_Inflection = tuple[int, Tag]
_AUXILIARIES = frozenset(word for word, tags in FUNCTION_WORDS.items() if AUXILIARY_LEMMAS.keys() & tags)


@dataclass(slots=True)
class _Branch:
    """The lemmas that some words in a row spell, and the words that can follow those."""

    lemmas: tuple[int, ...]
    following: dict[str, "_Branch"]


class Multiwords:
    def __init__(self, wordnet: WordNet) -> None:
        self._wordnet = wordnet
        self._usage = tag_model().phrases
        arrays = cached("multiwords", wordnet.digest, ["wordnet", "text"], self._index, "Indexing multiwords")
        self._keys = SortedStrings(arrays, "keys")
        self._lemmas = arrays["lemmas"].data
        self._variants = lru_cache(REMEMBERED_FORMS)(self._variants_of)
        self._starts = lru_cache(REMEMBERED_FORMS)(self._starts_of)
        self._readings = lru_cache(REMEMBERED_FORMS)(self._readings_of)
        self._trees: dict[str, _Branch] = {}

    def _index(self) -> NamedArrays:
        """Each multiword as the splitter sees it, sorted so that a prefix's continuations lie together."""
        keyed = sorted(
            (" ".join(word.form for word in words) + " ", number)
            for number, lemma in enumerate(self._wordnet.lemmas.all)
            if not lemma.isalpha() and len(words := split_words(lemma.replace("_", " ")).words) > 1
        )
        return {
            **pack_strings("keys", (key for key, _ in keyed)),
            "lemmas": np.array([number for _, number in keyed], np.int32),
        }

    def _variants_of(self, form: str) -> tuple[tuple[str, _Inflection], ...]:
        variants = [(form, _AS_WRITTEN)]
        for pos in (VERB,) if form in _AUXILIARIES else () if form in FUNCTION_WORDS else (NOUN, VERB):
            for base in self._wordnet.morphology.bases(form, pos)[1:]:
                variants.append((base, (pos, inflected_tag(form, base, pos))))
        return tuple(variants)

    def _starts_of(self, form: str) -> tuple[tuple[_Branch, _Inflection], ...]:
        """The variants of a word that begin multiwords."""
        return tuple((tree, inflection) for base, inflection in self._variants(form) if (tree := self._tree(base)))

    def _tree(self, first_word: str) -> _Branch | None:
        if first_word in self._trees:
            return self._trees[first_word]
        tree = _Branch((), {})
        for at in range(self._keys.place(first_word + " "), self._keys.place(first_word + "!")):
            branch = tree
            for word in self._keys[at].split()[1:]:
                branch = branch.following.setdefault(word, _Branch((), {}))
            branch.lemmas += (self._lemmas[at],)
        return self._trees.setdefault(first_word, tree) if tree.following else None

    def within(self, words: Sequence[Word]) -> Iterator[tuple[int, list[Reading]]]:
        """Each place where multiwords begin, with their readings."""
        starts_of, variants_of = self._starts, self._variants
        found: list[Reading] = []
        for first in range(len(words) - 1):
            second = words[first + 1]
            for tree, inflection in starts_of(words[first].form):
                for base, _ in variants_of(second.form):
                    if base in tree.following:
                        self._extend(words, first, first + 1, tree, inflection, found)
                        break
            if second.after_hyphen and not found:
                found = self._closed(words[first].form + second.form)
            if found:
                yield first, found
                found = []

    def _closed(self, form: str) -> list[Reading]:
        """For "non-profit", which WordNet writes "nonprofit"."""
        return [
            Reading(inflected_tag(form, lemma, pos), log(_HYPHEN_ODDS), lemma, entry, 2)
            for pos in range(4)
            for lemma, entry in self._wordnet.morphology.entries(form, pos)[:1]
        ]

    def _extend(
        self, words: Sequence[Word], first: int, last: int, tree: _Branch, inflection: _Inflection, found: list[Reading]
    ) -> None:
        for base, own in self._variants(words[last].form):
            # One word inflects at most, and a verb only at the start or after a hyphen ("baby-sitting").
            if base not in tree.following or (
                own is not _AS_WRITTEN
                and (inflection is not _AS_WRITTEN or (own[0] == VERB and not _hyphenated(words, first, last)))
            ):
                continue
            branch, so_far = tree.following[base], inflection if own is _AS_WRITTEN else own
            for number in branch.lemmas:
                capitals = words[last].text[0].isupper() and words[first].text[0].isupper()
                ends = words[first].form, words[last].form
                found += self._readings(
                    number, so_far, ends, last - first + 1, _hyphenated(words, first, last), capitals
                )
            if branch.following and last + 1 < len(words):
                self._extend(words, first, last + 1, branch, so_far, found)

    def _readings_of(
        self, number: int, inflection: _Inflection, ends: tuple[str, str], length: int, hyphenated: bool, capitals: bool
    ) -> list[Reading]:
        wordnet = self._wordnet
        lemma, readings = wordnet.lemmas[number], []
        joined, apart = self._usage.get(lemma, (0, 0))
        for pos in range(4) if inflection is _AS_WRITTEN else inflection[:1]:
            senses = wordnet.entry_senses(4 * number + pos)
            if not senses:
                continue
            tag = inflected_tag(lemma, lemma, pos) if inflection is _AS_WRITTEN else inflection[1]
            odds = (joined + _prior_odds(*ends, pos)) / (apart + 1)
            if hyphenated:
                odds = _HYPHEN_ODDS * (1 + ("-" in lemma))
            elif "_" not in lemma and "-" in lemma and ends[0] in FUNCTION_WORDS:
                continue  # "in between" is not "in-between".
            if pos == NOUN and capitals:
                tag, odds = Tag.NAME, max(odds, _HYPHEN_ODDS)
            # Longer matches win ties, and so do lemmas that were seen in use.
            evidence = 2.0 * (length - 2) + 0.2 * log(1 + wordnet.sense_counts.item(senses.start))
            readings.append(Reading(tag, log(odds) + evidence, lemma, 4 * number + pos, length))
        return readings


def _hyphenated(words: Sequence[Word], first: int, last: int) -> bool:
    return words[last].after_hyphen and all(word.after_hyphen for word in words[first + 1 : last + 1])


def _prior_odds(first: str, last: str, pos: int) -> float:
    """The odds that these words side by side are the multiword, before any count of it."""
    if first in FUNCTION_WORDS:
        return 0.05 if pos == NOUN or last in FUNCTION_WORDS else 0.3 if pos == VERB else 4.0
    if last in FUNCTION_WORDS:
        return 4.0 if pos == VERB and Tag.PARTICLE in FUNCTION_WORDS[last] else 0.2
    return 20.0 if pos == NOUN else 4.0
