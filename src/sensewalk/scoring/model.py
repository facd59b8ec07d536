"""The fitted sentiment model: from each word's clues and shifts to its part in its text's score."""

from functools import cache
from pathlib import Path
from typing import NamedTuple, cast

import numpy as np

from sensewalk.core import Floats, Integers, NamedArrays, cached
from sensewalk.encoders.quantised import mapped, of_unit_length, restored
from sensewalk.encoders.synsets import LAYERS, synset_vectors
from sensewalk.encoders.words import WORD_VECTORS
from sensewalk.lang.language import Tag
from sensewalk.scoring.shifters import Shifts
from sensewalk.scoring.valences import Clues
from sensewalk.senses.ranker import CandidateRanker
from sensewalk.text import MARK, NEGATOR, TokenBatch
from sensewalk.wordnet import WordNet

MODEL = Path(__file__).with_name("sentiment.npz")
# What is fainter is noise, and is taken off what is not. In a sum the noise grows as the root of the number of words.
FAINT_WORD, _NOISE, _MOST_WORDS = 0.02, 0.23, 16
NEGATOR_MOST = 0.4  # Reviews negate in order to complain, but "I do not live there" is a plain fact.
_RATING_SCALE, _MILD_SLOPE, _MILD = 1.5, 3, 0.6


class SentimentModel(NamedTuple):
    """`directions` are read off the word's static vector and then its sense's. `negations` has a row for each sign."""

    valence: CandidateRanker
    directions: Floats
    shifts: Floats
    negations: Floats
    frames: Floats

    def valences(self, clues: Clues, wordnet: WordNet) -> Floats:
        """Each word's sentiment out of context."""
        by_row, by_synset = _readings(wordnet)
        raw = self.valence.scores([*clues.features.T, *by_row[clues.rows].T, *by_synset[clues.synsets].T])
        raw = np.where(clues.features[:, -1] > 0, raw.clip(-NEGATOR_MOST, 0), raw)
        return np.where(clues.faces != 0, as_valences(clues.faces), shrunk(raw, FAINT_WORD))

    def shifted(self, valences: Floats, shifts: Shifts) -> Floats:
        turned = valences * self.negations[1 * (valences < 0), shifts.distances] + self.frames[shifts.frames]
        return cast(Floats, turned * np.exp((shifts.features * self.shifts).sum(axis=1)) * ~shifts.is_idle)


def shrunk(values: Floats, by: float | Floats) -> Floats:
    return cast(Floats, values - values.clip(-by, by))


def as_valences(ratings: Floats) -> Floats:
    """For ratings from -1 to 1 that are not the model's. Even a mild one should outlast what a sentence loses."""
    return cast(Floats, _RATING_SCALE * ratings + (_MILD_SLOPE * ratings).clip(-_MILD, _MILD))


def squashed(values: Floats) -> Floats:
    return cast(Floats, values / np.sqrt(1 + values**2))


def floors(batch: TokenBatch) -> Floats:
    """For each sentence, how much of its sum is noise."""
    is_name = batch.has_tag(Tag.NAME)  # One of several words counts once, so that swapping names changes nothing.
    words = np.bincount(
        batch.sentences, (batch.is_content & ~(is_name & batch.preceding(is_name))) | batch.has(NEGATOR)
    )
    return cast(Floats, _NOISE * np.sqrt(words.clip(1, _MOST_WORDS)))


def divisors(batch: TokenBatch) -> Floats:
    """For each text. A few sentences add up, and of many it is the mean that counts. A lone emoji is no sentence."""
    has_words = np.bincount(batch.sentences, batch.shapes != MARK)[batch.sentences] > 0
    sentences = batch.count(batch.starts_sentence & has_words)
    return np.maximum(np.sqrt(sentences), sentences / 2).clip(1)


def contributions(values: Floats, batch: TokenBatch, tokens: Integers) -> Floats:
    """These tokens' values, scaled so that each text's sum to its score."""
    sentences, owners, noise = batch.sentences[tokens], batch.owners[tokens], floors(batch)
    sums = np.bincount(sentences, values, len(noise))
    kept = values * np.divide(shrunk(sums, noise), sums, out=0.0 * sums, where=sums != 0)[sentences]
    kept /= divisors(batch)[owners]
    return cast(Floats, kept / np.sqrt(1 + np.bincount(owners, kept) ** 2)[owners])


@cache
def fitted_model() -> SentimentModel:
    with np.load(MODEL) as arrays:
        return SentimentModel(
            CandidateRanker(*map(arrays.get, CandidateRanker._fields)), *map(arrays.get, SentimentModel._fields[1:])
        )


@cache
def _readings(wordnet: WordNet) -> tuple[Floats, Floats]:
    """Of each static vector and each synset's, along the directions; and a last row of zeros for none."""

    def build() -> NamedArrays:
        tables = zip(
            ("words", "synsets"),
            (mapped(WORD_VECTORS), synset_vectors(wordnet)),
            fitted_model().directions,
            strict=True,
        )
        return {name: np.pad(of_unit_length(restored(rows)) @ along, [(0, 1), (0, 0)]) for name, rows, along in tables}

    arrays = cached("sentiment-readings", wordnet.digest, [*LAYERS, "scoring"], build, "Rating the vectors")
    return arrays["words"], arrays["synsets"]
