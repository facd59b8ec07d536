"""Which entries of one or more lexicons count in a text: in their contexts and senses, and the longest of rivals."""

import json
import logging
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from os import PathLike
from typing import cast

import numpy as np

from sensewalk.core import Array, InputError, Integers, digest, shifted
from sensewalk.formats.lexicons.entries import BEFORE, Condition, Entry, WordLexicon
from sensewalk.formats.lexicons.reading import read_lexicon
from sensewalk.formats.text import FilePath
from sensewalk.graphs.network import Network
from sensewalk.scoring.patterns import Found, Patterns, with_wildcards
from sensewalk.text import Matches, TokenBatch, text_size
from sensewalk.wordnet import WordNet, ids

type OneLexicon = FilePath | Mapping[str, Iterable[str]]
type Lexicons = OneLexicon | Sequence[OneLexicon]
NOWHERE = -1  # As an entry's category.

log = logging.getLogger(__name__)


def opened(lexicons: Lexicons, sheet: str | None) -> list[WordLexicon]:
    def one(source: OneLexicon) -> WordLexicon:
        if not isinstance(source, Mapping):
            return read_lexicon(source, sheet)
        entries = [Entry(word, name, inflects=True) for name in source for word in source[name] if text_size(word)]
        return WordLexicon("lexicon", list(source), entries)

    if not (listed := [lexicons] if isinstance(lexicons, str | PathLike | Mapping) else lexicons):
        raise InputError("Give at least one lexicon.")
    return list(map(one, listed))


class Matcher:
    """`inflect` overrules the lexicons' own rules. With `senses`, an entry counts only in those that it lists."""

    def __init__(
        self, lexicons: list[WordLexicon], wordnet: WordNet, inflect: bool | None = None, senses: Network | None = None
    ) -> None:
        self.categories, self.digest = _category_names(lexicons), digest([json.dumps(lexicons).encode()])[:12]
        self.entries: list[Entry] = []
        self._contexts: list[tuple[Condition, Integers, Integers]] = []
        scopes: list[int] = []
        patterns, places, first = [], [], 0
        for lexicon in lexicons:
            numbers = {name: first + at for at, name in enumerate(lexicon.categories)}
            own = [one for entry in lexicon.entries for one in _spelled(entry, wordnet)]
            own += self._conditions(own)
            self.entries += own
            patterns += [with_wildcards(entry.word, lexicon.wildcards) for entry in own]
            places += [numbers.get(entry.category or "", NOWHERE) for entry in own]
            scopes += [first] * len(own) if lexicon.is_ratings else places[len(scopes) :]
            first += len(lexicon.categories)
        self.category_of, self._scopes = np.array(places, np.int64), np.array(scopes, np.int64)
        self.weights = np.array([entry.weight for entry in self.entries], float)
        self._is_conditional = np.array([bool(entry.conditions) for entry in self.entries], bool)
        inflects = np.array([entry.inflects if inflect is None else inflect for entry in self.entries], bool)
        self._patterns, self._senses = Patterns(wordnet, patterns, inflects), None
        if blank := [self.entries[at].word for at in np.flatnonzero(self._patterns.sizes == 0).tolist()]:
            log.warning("Left out %d entries with nothing to match, such as %r.", len(blank), blank[0])
        if senses:
            from sensewalk.scoring.listed_senses import ListedSenses

            self._senses = ListedSenses(senses, self.entries, self._patterns.sizes)
        elif with_pos := sum(bool(entry.pos) for entry in self.entries):
            log.warning("%d entries name a part of speech, which is heeded only with --senses.", with_pos)

    def _conditions(self, entries: list[Entry]) -> list[Entry]:
        """Note which entries each condition holds for and which meet it. Its phrases are entries of their own."""
        bound: dict[Condition, list[int]] = {}
        for at, entry in enumerate(entries, len(self.entries)):
            for condition in entry.conditions:
                bound.setdefault(condition, []).append(at)
        phrases: list[Entry] = []
        for condition, held in bound.items():
            meeting = [at for at, entry in enumerate(entries) if entry.category in condition.categories]
            meeting += range(len(entries) + len(phrases), len(entries) + len(phrases) + len(condition.phrases))
            phrases += [Entry(phrase, None) for phrase in condition.phrases]
            self._contexts.append((condition, np.array(held), len(self.entries) + np.array(meeting, int)))
        return phrases

    def __call__(self, texts: list[str]) -> Found:
        """In order of category, and then of place."""
        words, matches = self._patterns(texts)
        found, counts = Found(words, matches.firsts, matches.lasts, matches.values), self._in_context(words, matches)
        if self._senses:
            counts &= self._senses(found)
        kept = np.flatnonzero(counts)
        kept = kept[
            _longest(Matches(*(column[kept] for column in matches)), self._scopes[found.entries[kept]] * len(words))
        ]
        return found.take(kept[self.category_of[found.entries[kept]] != NOWHERE])

    def _in_context(self, words: TokenBatch, matches: Matches) -> Array:
        fits, is_plain = np.ones(len(matches.values), bool), ~self._is_conditional[matches.values]
        for condition, held, meeting in self._contexts:
            if len(asked := np.flatnonzero(np.isin(matches.values, held))):
                there, is_before = np.zeros(len(words), bool), condition.side == BEFORE
                there[(matches.lasts if is_before else matches.firsts)[np.isin(matches.values, meeting) & is_plain]] = (
                    True
                )
                is_met = (
                    words.preceding(there)[matches.firsts[asked]]
                    if is_before
                    else words.following(there)[matches.lasts[asked]]
                )
                fits[asked] &= is_met == condition.is_wanted
        return fits


def _category_names(lexicons: list[WordLexicon]) -> tuple[str, ...]:
    """One that several lexicons have gets its lexicon's name before it and, if those are alike too, its number."""
    named = [(at, lexicon.name, category) for at, lexicon in enumerate(lexicons, 1) for category in lexicon.categories]
    uses, full_uses = Counter(one[2] for one in named), Counter(one[1:] for one in named)
    return tuple(
        category if uses[category] == 1 else f"{name}{at if full_uses[name, category] > 1 else ''}.{category}"
        for at, name, category in named
    )


def _spelled(entry: Entry, wordnet: WordNet) -> Iterator[Entry]:
    """An id stands for its synset's words, in that sense."""
    if entry.inflects and ids.is_id(entry.word):
        yield from (entry._replace(word=word, senses=(entry.word,)) for word in wordnet.synset(entry.word).lemmas)
    else:
        yield entry


def _longest(matches: Matches, offsets: Integers) -> Integers:
    """From the left: the longest match, and of those the closest, that overlaps none that was taken at its offset."""
    order = np.lexsort((matches.marks, -matches.lasts, matches.firsts + offsets))
    starts, ends = (matches.firsts + offsets)[order], (matches.lasts + offsets)[order]
    is_first = starts != shifted(starts, -1, np.iinfo(np.int64).min)
    order, starts, ends = order[is_first], starts[is_first], ends[is_first]
    is_taken = starts > shifted(np.maximum.accumulate(ends), -1, np.iinfo(np.int64).min)
    reach = 0
    for at in np.flatnonzero(~is_taken).tolist():  # Few overlap, and only those depend on what was taken.
        reach = ends[at - 1] if is_taken[at - 1] else reach
        is_taken[at] = starts[at] > reach
    return cast(Integers, order[is_taken])
