"""The seeds of a polarity ranking: the paper's e1 to e4, VADER's ratings, words, or a lexicon file."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

import numpy as np

from sensewalk.core.arrays import Floats
from sensewalk.core.cache import PACKAGE
from sensewalk.core.errors import FormatError
from sensewalk.formats.lexicons.sentiwordnet import read_polarity
from sensewalk.formats.lexicons.word_lists import VADER_SCALE
from sensewalk.formats.text import FilePath
from sensewalk.lang.tags import ADJECTIVE
from sensewalk.wordnet import ids
from sensewalk.wordnet.database import WordNet
from sensewalk.wordnet.lexicon import lemma_of

# Turney and Littman's, as SentiWordNet 1.0 and the paper's e3 use them.
POSITIVE_PARADIGM = ("good", "nice", "excellent", "positive", "fortunate", "correct", "superior")
NEGATIVE_PARADIGM = ("bad", "nasty", "poor", "negative", "unfortunate", "wrong", "inferior")
_VADER = PACKAGE / "data" / "bundled" / "vader" / "vader_lexicon.txt"
_RARE_SENSE_POWER = 0.3
_UNRATED_WEIGHT = 0.1
_TOLERATED_LOSS = 0.02


class Sides(NamedTuple):
    """A value for each synset on each side, 0 or more."""

    positive: Floats
    negative: Floats

    @classmethod
    def of_signed(cls, values: Floats) -> "Sides":
        return cls(np.maximum(values, 0), np.maximum(-values, 0))


def uniform(wordnet: WordNet) -> Sides:
    """The paper's e1."""
    return Sides(np.ones(len(wordnet)), np.ones(len(wordnet)))


def adjectives(wordnet: WordNet, positive: Iterable[str], negative: Iterable[str]) -> Sides:
    """The paper's e2 and e3: 1 for each synset that has one of these adjectives."""
    sides = Sides(np.zeros(len(wordnet)), np.zeros(len(wordnet)))
    for side, words in zip(sides, (positive, negative), strict=True):
        side[[synset for word in words for synset in wordnet.lexicon.synsets_of(word, ADJECTIVE)]] = 1
    return sides


def of_words(wordnet: WordNet, positive: Iterable[str], negative: Iterable[str]) -> Sides:
    """Every sense of each word, the rarer ones less. An id gives that sense alone."""
    sides = Sides(np.zeros(len(wordnet)), np.zeros(len(wordnet)))
    for side, words in zip(sides, (positive, negative), strict=True):
        for word in words:
            if ids.is_id(word):
                side[ids.resolve(wordnet, word)] = 1
                continue
            senses = ids.word_senses(wordnet, word)
            if not senses:
                raise ids.unknown_word(wordnet, word)
            counts = wordnet.lexicon.sense_counts[senses] + 1.0
            np.maximum.at(side, wordnet.lexicon.sense_synsets[senses], (counts / counts.max()) ** _RARE_SENSE_POWER)
    return sides


def vader_ratings() -> dict[str, float]:
    """From -1 to 1: the mean of ten people's ratings for each word (Hutto and Gilbert, 2014)."""
    rows = (line.split("\t") for line in _VADER.read_text(encoding="utf-8").splitlines())
    return {row[0]: float(row[1]) / VADER_SCALE for row in rows}


def of_ratings(wordnet: WordNet, ratings: Mapping[str, float]) -> Sides:
    """A synset takes the mean rating of its words, each counting less where this is a rare sense of it."""
    entries, size = wordnet.lexicon.sense_entries, len(wordnet)
    rated = np.array([ratings.get(lemma, np.nan) for lemma in wordnet.lexicon.lemmas.all])[lemma_of(entries)]
    usage = (wordnet.lexicon.sense_counts + 1.0) / np.sqrt(
        1 + np.arange(len(entries)) - wordnet.lexicon.entry_starts[entries]
    )
    commonest = np.zeros(len(wordnet.lexicon.lemmas))
    np.maximum.at(commonest, lemma_of(entries), usage)
    values = np.nan_to_num(rated) * (usage / commonest[lemma_of(entries)]) ** _RARE_SENSE_POWER
    voters = np.bincount(wordnet.lexicon.sense_synsets, np.where(np.isnan(rated), _UNRATED_WEIGHT, 1), size)
    return Sides.of_signed(np.bincount(wordnet.lexicon.sense_synsets, values, size) / np.maximum(voters, 1))


def of_file(wordnet: WordNet, path: FilePath) -> Sides:
    """A SentiWordNet-format file, or a table that `polarity` wrote. Synsets that it lacks get 0."""
    sides = Sides(np.zeros(len(wordnet)), np.zeros(len(wordnet)))
    rows, foreign = 0, []
    listed = ((row.line, row.synset, row) for row in read_polarity(path))
    for synset, (line, identifier, positivity, negativity, lemmas, _) in ids.resolve_rows(wordnet, path, listed):
        rows += 1
        # Offsets of two versions can coincide, but then the words differ.
        if lemmas and not {word.lower() for word in wordnet.words(synset)}.intersection(map(str.lower, lemmas)):
            foreign.append((line, f"{identifier} is {lemmas[0]} here, but {wordnet.names[synset]} in {wordnet.title}"))
        sides.positive[synset], sides.negative[synset] = positivity, negativity
    if len(foreign) > _TOLERATED_LOSS * rows:
        raise FormatError(
            path, foreign[0][0], f"{foreign[0][1]}. It seems to be for another WordNet version (--wordnet)"
        )
    if not rows:
        raise FormatError(path, None, "holds no synsets")
    return sides
