"""The seeds of a polarity ranking: the paper's e1 to e4, VADER's ratings, words, or a lexicon file."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from sensewalk.core import Array, Floats, FormatError, NamedArrays, cached
from sensewalk.formats.lexicons.ratings import vader_ratings
from sensewalk.formats.lexicons.sentiwordnet import read_polarity
from sensewalk.formats.text import FilePath
from sensewalk.lang.language import ADJECTIVE
from sensewalk.walk.rows import link_matrix
from sensewalk.wordnet import Relation, WordNet, ids, lemma_of

# Turney and Littman's, as SentiWordNet 1.0 and the paper's e3 use them.
POSITIVE_PARADIGM = ("good", "nice", "excellent", "positive", "fortunate", "correct", "superior")
NEGATIVE_PARADIGM = ("bad", "nasty", "poor", "negative", "unfortunate", "wrong", "inferior")
_RARE_SENSE_POWER = 0.3
_UNRATED_WEIGHT = 0.1
_TOLERATED_LOSS = 0.02
RADII = (0, 2, 4, 6)
_KEEPING = (Relation.SIMILAR, Relation.DERIVATION, Relation.PERTAINYM, Relation.ATTRIBUTE, Relation.ALSO_SEE)
_OBJECTIVE_EXAMPLES = 17_500


class Sides(NamedTuple):
    """A value for each synset on each side, 0 or more."""

    positive: Floats
    negative: Floats

    @classmethod
    def of_signed(cls, values: Floats) -> Sides:
        return cls(np.maximum(values, 0), np.maximum(-values, 0))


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
            elif senses := ids.word_senses(wordnet, word):
                counts = wordnet.lexicon.sense_counts[senses] + 1.0
                np.maximum.at(side, wordnet.lexicon.sense_synsets[senses], (counts / counts.max()) ** _RARE_SENSE_POWER)
            else:
                raise ids.unknown_word(wordnet, word)
    return sides


def of_vader(wordnet: WordNet) -> Sides:
    """A synset takes the mean rating of its words, each counting less where this is a rare sense of it."""
    ratings = vader_ratings()
    lexicon, entries, size = wordnet.lexicon, wordnet.lexicon.sense_entries, len(wordnet)
    rated = np.array([ratings.get(lemma, np.nan) for lemma in lexicon.lemmas.all])[lemma_of(entries)]
    usage = (lexicon.sense_counts + 1.0) / np.sqrt(1 + np.arange(len(entries)) - lexicon.entry_starts[entries])
    commonest = np.zeros(len(wordnet.lexicon.lemmas))
    np.maximum.at(commonest, lemma_of(entries), usage)
    values = np.nan_to_num(rated) * (usage / commonest[lemma_of(entries)]) ** _RARE_SENSE_POWER
    voters = np.bincount(wordnet.lexicon.sense_synsets, np.where(np.isnan(rated), _UNRATED_WEIGHT, 1), size)
    return Sides.of_signed(np.bincount(wordnet.lexicon.sense_synsets, values, size) / np.maximum(voters, 1))


def of_file(wordnet: WordNet, path: FilePath) -> Sides:
    """A SentiWordNet-format file, or a table that `polarity` wrote. Synsets that it lacks get 0."""
    sides = Sides(np.zeros(len(wordnet)), np.zeros(len(wordnet)))
    rows, foreign, listed = 0, [], ((row.line, row.synset, row) for row in read_polarity(path))
    for synset, (line, identifier, positivity, negativity, lemmas, _) in ids.resolve_rows(wordnet, path, listed):
        rows += 1
        # Offsets of two versions can coincide, but then the words differ.
        if lemmas and not {word.lower() for word in wordnet.words(synset)}.intersection(map(str.lower, lemmas)):
            foreign.append((line, f"{identifier} is {lemmas[0]} here, but {wordnet.names[synset]} in {wordnet.title}"))
        sides.positive[synset], sides.negative[synset] = positivity, negativity
    if len(foreign) > _TOLERATED_LOSS * rows:
        line, problem = foreign[0]
        raise FormatError(path, line, f"{problem}. It seems to be for another WordNet version (--wordnet)")
    if not rows:
        raise FormatError(path, None, "holds no synsets")
    return sides


def grown_labels(wordnet: WordNet) -> list[Floats]:
    """For each radius from 0 on: 1, -1 or 0 for each synset, spread from the 14 words and flipped at antonyms."""
    kinds = wordnet.relation_kinds
    signs = np.isin(kinds, _KEEPING) - (kinds == Relation.ANTONYM).astype(float)
    step = link_matrix(wordnet.relation_targets, wordnet.relation_sources, signs, len(wordnet))
    labels = [np.subtract(*adjectives(wordnet, POSITIVE_PARADIGM, NEGATIVE_PARADIGM))]
    for _ in range(max(RADII)):
        labels.append(np.where(labels[-1] == 0, np.sign(step @ labels[-1]), labels[-1]))
    return labels


def committee_prior(wordnet: WordNet) -> Sides:
    """The share of eight gloss classifiers, Rocchio and SVM at each of RADII, that vote for each side."""

    def build() -> NamedArrays:
        from sklearn.feature_extraction.text import TfidfVectorizer
        from sklearn.svm import LinearSVC

        texts = (f"{' '.join(wordnet.words(synset))} {gloss}" for synset, gloss in enumerate(wordnet.glosses.all))
        glosses = TfidfVectorizer(sublinear_tf=True, token_pattern=r"[a-z]+").fit_transform(texts)
        labels = grown_labels(wordnet)
        unreached = np.random.default_rng(0).permutation(np.flatnonzero(labels[-1] == 0))[:_OBJECTIVE_EXAMPLES]

        def rocchio(rows: Array, members: Array) -> Array:
            centroids = np.vstack([np.asarray(glosses[rows[side]].mean(axis=0)) for side in (members, ~members)])
            nearness = glosses @ (centroids / np.linalg.norm(centroids, axis=1, keepdims=True)).T
            return np.asarray(nearness[:, 0] > nearness[:, 1])

        def svm(rows: Array, members: Array) -> Array:
            model = LinearSVC(C=0.3, class_weight="balanced", random_state=0)
            return np.asarray(model.fit(glosses[rows], members).predict(glosses))

        votes = np.zeros((2, len(wordnet)))
        for radius in RADII:
            rows = np.concatenate([np.flatnonzero(labels[radius]), unreached])
            sides = [labels[radius][rows] == sign for sign in (1, -1)]
            for classifier in (rocchio, svm) if all(0 < side.sum() < len(rows) for side in sides) else ():
                positive, negative = (classifier(rows, side) for side in sides)
                votes += [positive & ~negative, negative & ~positive]
        return Sides(*votes / (2 * len(RADII)))._asdict()

    return Sides(**cached("committee", wordnet.digest, ["wordnet", "lexicons"], build, "Training gloss classifiers"))
