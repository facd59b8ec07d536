"""How the words round a word shift its sentiment: negation, degree, contrast and mood."""

import numpy as np

from sensewalk.core.arrays import Array, Floats, count_since
from sensewalk.lang.language import Shifters
from sensewalk.lang.tags import Tag
from sensewalk.text.batch import NEGATED, NEGATOR, TokenBatch
from sensewalk.text.forms import MARK

_STRONGER, _MOST_STRONGER, _WEAKER = 1.4, 3, 0.6
_GRADABLE = (Tag.ADJECTIVE, Tag.ADVERB, Tag.VERB_ED, Tag.VERB_ING, Tag.VERB)
_NEGATED = -0.8  # "Not bad" is milder than "good".
_NEGATION_REACH = 5  # Content words.
_BEFORE_BUT, _AFTER_BUT = 0.3, 1.4
_UNREAL = 0.3  # After "would" or "if", praise is not meant.
_EXCESS = -0.4  # "Too long" and "too sweet" are both complaints, but "not too good" is "not very good".


def shifted_polarities(batch: TokenBatch, polarities: Floats, words: Shifters) -> Floats:
    """What each token's polarity comes to in its sentence."""
    is_gradable, is_negated = batch.following(batch.has_tag(*_GRADABLE)), batch.has(NEGATED)
    stronger, weaker = (batch.has_lemma(lemmas) & is_gradable for lemmas in (words.stronger, words.weaker))
    is_break = batch.has_tag(Tag.COMMA, Tag.BOUNDARY)
    carries = batch.is_content & ~stronger & ~weaker & ~_is_filler(batch, words, is_break)
    carries &= ~batch.has(NEGATOR) | batch.has_lemma(words.polar_negators)

    afresh = batch.starts_sentence | batch.preceding(carries)
    degrees = _STRONGER ** np.minimum(count_since(stronger, afresh), _MOST_STRONGER)
    degrees *= _WEAKER ** np.minimum(count_since(weaker, afresh), _MOST_STRONGER)
    is_flipped = is_negated & (count_since(batch.is_content & is_negated, ~is_negated) <= _NEGATION_REACH)
    factors = np.where(is_flipped, _NEGATED / degrees, degrees)  # "Not very good" is milder than "not good".

    places, turns = np.arange(len(batch)), np.full(len(batch), -1)
    contrasts = np.flatnonzero(batch.has_lemma(words.contrasts))
    np.maximum.at(turns, batch.sentences[contrasts], contrasts)
    turns = turns[batch.sentences]
    factors *= np.where(turns < 0, 1, np.where(places < turns, _BEFORE_BUT, _AFTER_BUT))
    is_unreal = count_since(batch.has_lemma(words.unreal), batch.starts_sentence | is_break | (places == turns)) > 0
    is_excess = batch.preceding(batch.has_lemma(words.excess)) & batch.has_tag(Tag.ADJECTIVE) & ~is_negated
    return np.where(carries, factors * np.where(is_unreal, _UNREAL, 1) * np.where(is_excess, _EXCESS, polarities), 0)


def _is_filler(batch: TokenBatch, words: Shifters, is_break: Array) -> Array:
    """The words of "Please sit", "Well, no" and "a kind of doctor" praise nothing."""
    is_first, is_last = batch.preceding(is_break, True), batch.following(batch.shapes == MARK, True)
    is_interjection = batch.has_key(words.interjections) & (is_first | is_last)
    is_filler: Array = is_interjection | (batch.begins_pair(words.fillers) & (is_first | ~is_last))
    return is_filler
