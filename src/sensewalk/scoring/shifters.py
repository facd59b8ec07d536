"""What a word's surroundings do to its sentiment: negation, degree, contrast and mood."""

import re
from functools import cache
from typing import NamedTuple

import numpy as np

from sensewalk.core import Array, Floats, Integers, count_since, earliest, latest
from sensewalk.lang.language import Shifters, Tag
from sensewalk.text import ALL_UPPER, MARK, NEGATED, NEGATOR, UPPER, TokenBatch
from sensewalk.text.vocabulary import Describe

REACH = 5  # Content words after a negator, each with a factor of its own. The last stands for all the rest.
WEAKER = 2  # The feature of "slightly".
_GRADABLE = (Tag.ADJECTIVE, Tag.ADVERB, Tag.VERB_ED, Tag.VERB_ING, Tag.VERB)
_MOST_DEGREES = 3


class Shifts(NamedTuple):
    """For each token. `distances` count from a negator, and are 0 without one. `is_idle` words say nothing there.

    `frames` has 1 for an excess, as in "too long", and 2 for a longing, as in "can't wait". Each adds a sentiment.
    """

    features: Floats
    distances: Integers
    frames: Integers
    is_idle: Array

    def take(self, tokens: Integers) -> Shifts:
        return Shifts(*(column[tokens] for column in self))


def shifts_of(batch: TokenBatch, words: Shifters) -> Shifts:
    places, is_break = np.arange(len(batch)), batch.has_tag(Tag.COMMA, Tag.BOUNDARY)
    is_question, is_cry = (np.bincount(batch.sentences, batch.has_key([mark]))[batch.sentences] > 0 for mark in "?!")
    is_gradable, is_rhetorical = (
        batch.following(batch.has_tag(*_GRADABLE)),
        _negates_nothing(batch, words, is_break, is_question),
    )
    is_negated = batch.has(NEGATED) & ~is_rhetorical
    stronger, weaker = (batch.has_lemma(lemmas) & is_gradable for lemmas in (words.stronger, words.weaker))
    is_idle = stronger | weaker | _is_filler(batch, words, is_break) | (batch.has(NEGATOR) & is_rhetorical)
    counts = batch.is_content & ~is_idle & ~batch.has(NEGATOR)

    afresh = batch.starts_sentence | batch.preceding(counts)
    more, less = (np.minimum(count_since(one, afresh), _MOST_DEGREES) for one in (stronger, weaker))
    turns = np.full(len(batch), -1)
    contrasts = np.flatnonzero(batch.has_lemma(words.contrasts) & ~batch.preceding(batch.has(NEGATOR)))
    np.maximum.at(turns, batch.sentences[contrasts], contrasts)
    turns = turns[batch.sentences]
    is_unreal = count_since(batch.has_lemma(words.unreal), batch.starts_sentence | is_break | (places == turns)) > 0
    features = [more * ~is_negated, more * is_negated, less, places < turns, (turns >= 0) & (places > turns)]
    features += [is_unreal & ~is_rhetorical, is_question & ~is_rhetorical, is_cry]
    features += [(batch.shapes == UPPER) & (batch.casings != ALL_UPPER)]
    distances = np.clip(count_since(counts & is_negated, ~is_negated), 1, REACH) * is_negated
    is_excess = batch.preceding(batch.has_lemma(words.excess)) & batch.has_tag(Tag.ADJECTIVE, Tag.ADVERB) & ~is_negated
    return Shifts(
        np.array(features, np.float32).T,
        distances,
        is_excess + 2 * (is_rhetorical & batch.has_key(words.longings)),
        is_idle,
    )


def _negates_nothing(batch: TokenBatch, words: Shifters, is_break: Array, is_question: Array) -> Array:
    """Clauses such as "Isn't it fun?", "Nothing but praise", "I couldn't be happier", "I can't thank you enough"."""
    is_negator, clauses = batch.has(NEGATOR), np.cumsum(batch.starts_sentence | is_break)
    is_auxiliary = batch.has_tag(Tag.BE, Tag.HAVE, Tag.DO, Tag.MODAL)
    asks = is_question & batch.preceding(is_auxiliary & batch.preceding(is_break, True))
    excepts = batch.following(batch.has_lemma(words.contrasts))
    ends_clause = batch.following(is_break | (batch.shapes == MARK), True)
    is_bound = batch.has_key(words.limits) & (
        ends_clause | batch.following(batch.has_tag(Tag.ADJECTIVE, Tag.PREPOSITION))
    )
    is_bound |= (
        batch.has_tag(Tag.ADJECTIVE, Tag.ADVERB)
        & batch.by_form(_comparative_test(words.comparative))[0].astype(bool)
        & ~is_negator
    )
    is_bound |= batch.has_key(words.longings) & batch.preceding(is_negator)
    bounds = earliest(is_bound)
    is_utmost = batch.preceding(batch.has_lemma(words.abilities)) & is_bound[bounds] & (clauses[bounds] == clauses)
    cues = is_negator & (asks | excepts | (is_utmost & (bounds - np.arange(len(batch)) <= REACH)))
    negators = latest(is_negator)
    found: Array = cues[negators] & (clauses[negators] == clauses) & (negators <= np.arange(len(batch)))
    return found


@cache
def _comparative_test(patterns: frozenset[str]) -> Describe:
    fits = re.compile("|".join(patterns)).fullmatch
    return lambda form: (bool(fits(form.key)),)


def _is_filler(batch: TokenBatch, words: Shifters, is_break: Array) -> Array:
    """The words of "Please sit", "Well, no" and "a kind of doctor" praise nothing."""
    is_first, is_last = batch.preceding(is_break, True), batch.following(batch.shapes == MARK, True)
    is_interjection = batch.has_key(words.interjections) & (is_first | is_last)
    is_filler: Array = is_interjection | (batch.begins_pair(words.fillers) & (is_first | ~is_last))
    return is_filler
