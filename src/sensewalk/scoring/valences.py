"""What each word says on its own: evidence from its senses, its rating and its vectors, and whether it may count."""

from functools import cache
from typing import NamedTuple

import numpy as np

from sensewalk.core import PACKAGE, Array, Floats
from sensewalk.encoders.words import NO_VECTOR, word_list
from sensewalk.formats.lexicons.ratings import vader_ratings
from sensewalk.lang.language import Tag
from sensewalk.lexicons.seeds import Sides
from sensewalk.senses.choices import Choices
from sensewalk.text import MARK, MIXED_CASE, MULTIWORD, NEGATOR, OPENS, TITLE, Form, TokenBatch
from sensewalk.text.forms import ADDRESS
from sensewalk.wordnet import LOWER_CASE, PEOPLE, Synsets

IDENTITIES, _RATINGS = PACKAGE / "lang" / "en" / "identities.txt", PACKAGE / "lang" / "en" / "ratings.tsv"
_HUMAN_ACTS = (31, 32, 34, 36, 39, 41)  # Files of thinking, saying, eating, making, perceiving and social life.
_JUDGING = 0.3  # A word for a person is neutral, as "nurse" is, unless it is rated or this polar, as "coward" is.
_UNRATED, _STEPS = -9999, 1000
_KINDS = (Tag.NOUN, Tag.PLURAL), (Tag.VERB, Tag.VERB_S, Tag.VERB_ED, Tag.VERB_ING), (Tag.ADJECTIVE,), (Tag.ADVERB,)


class Clues(NamedTuple):
    """For the `tokens` that can count. The last feature marks negators. `rows` are static vectors', or NO_VECTOR."""

    tokens: Array
    features: Floats
    polarities: Floats
    rows: Array
    synsets: Array  # -1 for none.
    faces: Floats  # The rating of an emoji or emoticon, which is all there is to know of it; else 0.
    is_rated: Array


@cache
def _ratings() -> dict[str, float]:
    rows = (line.split("\t") for line in _RATINGS.read_text(encoding="utf-8").splitlines()[1:])
    return {word: float(rating) for rating, words in rows for word in words.split()} | vader_ratings()


@cache
def _identities() -> tuple[str, ...]:
    return tuple(IDENTITIES.read_text(encoding="utf-8").split())


def _described(form: Form) -> tuple[int, int]:
    """Its rating, and its vector's row."""
    rating, number = _ratings().get(form.key), word_list().words.number(form.key)
    return _UNRATED if rating is None else round(_STEPS * rating), NO_VECTOR if number is None else word_list().rows[
        number
    ]


def clues_of(choices: Choices, wordnet: Synsets, sides: Sides) -> Clues:
    batch, candidates = choices.batch, choices.candidates
    positive, negative, synsets = np.zeros(len(batch)), np.zeros(len(batch)), np.full(len(batch), -1)
    for own, side in zip((positive, negative), sides, strict=True):
        own[choices.tokens] = candidates.each(np.add, side[candidates.synsets] * choices.probabilities)
    synsets[choices.tokens], polarities = candidates.synsets[choices.best], positive - negative
    ratings, rows = np.where(batch.has(MULTIWORD), [[_UNRATED], [NO_VECTOR]], batch.by_form(_described, 2))
    is_rated = ratings != _UNRATED

    files = np.where(synsets >= 0, wordnet.lexfiles[synsets].astype(int), -1)
    is_person, is_proper = files == PEOPLE, np.zeros(len(batch), bool)
    is_proper[choices.tokens] = wordnet.lexicon.sense_spellings[candidates.senses[choices.best]] != LOWER_CASE
    is_identity = batch.has_lemma(_identities()) | (batch.has_key(_identities()) & ~batch.has(MULTIWORD))
    is_identity |= ~is_rated & (is_proper | (is_person & (abs(polarities) < _JUDGING)))
    has_meaning = (batch.is_content & (batch.is_known | (rows != NO_VECTOR))) | batch.has(NEGATOR)
    has_meaning |= is_rated & (batch.is_content | batch.has_tag(Tag.SYMBOL))
    tokens = np.flatnonzero(has_meaning & ~is_identity & ~_is_name(batch, is_rated, files))

    features = [positive, negative, polarities * abs(polarities), is_rated * ratings / _STEPS, is_rated, batch.is_known]
    features += [*(batch.has_tag(*tags) for tags in _KINDS), batch.has(MULTIWORD), batch.has(NEGATOR)]
    faces = (batch.shapes == MARK) * is_rated * ratings / _STEPS
    matrix = np.array([feature[tokens] for feature in features], np.float32).T
    return Clues(
        tokens,
        matrix,
        polarities[tokens],
        rows[tokens],
        synsets[tokens],
        faces[tokens].astype(np.float32),
        is_rated[tokens],
    )


def _is_name(batch: TokenBatch, is_rated: Array, files: Array) -> Array:
    """The tagger's names, mended where a name is also a polar word. `files` are the senses' lexicographer files, or -1.

    With a capital, a word is a name beside a person's ("Joy Smith", but not "Happy Friday"), after a title, as a noun
    within a sentence, or if it does what only people do ("Joy wrote"). Otherwise a rated word is none without a capital
    ("LOVE"), or as a sentence's first ("Wow").
    """
    is_name, is_title = batch.has_tag(Tag.NAME), batch.shapes == TITLE
    is_person, is_finite = is_name & is_title & np.isin(files, (-1, PEOPLE)), batch.has_tag(Tag.VERB_S, Tag.VERB_ED)
    is_part = batch.preceding(is_person) | (batch.following(is_person) & ~batch.has_tag(Tag.ADJECTIVE))
    is_part |= batch.preceding(batch.has_key(batch.vocabulary.lexicon.language.titles))
    is_part |= batch.has_tag(Tag.NOUN) & ~batch.has(OPENS) & (batch.casings == MIXED_CASE)
    acts = batch.following(is_finite & np.isin(files, _HUMAN_ACTS)) & ~batch.has_tag(Tag.PLURAL, Tag.ADVERB)
    is_cry = batch.has(OPENS) & ~batch.following(is_title | is_finite | batch.has_tag(Tag.BE, Tag.HAVE, Tag.MODAL))
    found: Array = (is_name & ((is_title & ~is_cry) | ~is_rated)) | ((is_part | acts) & is_title & ~batch.has(NEGATOR))
    found |= batch.shapes == ADDRESS
    return found
