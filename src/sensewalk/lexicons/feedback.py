"""Ranking a category's words again as a coder decides: accepted words pull, and rejected ones push."""

from collections.abc import Mapping
from typing import NamedTuple, cast

import numpy as np

from sensewalk.core import Floats, Integers, ranges
from sensewalk.encoders.quantised import of_unit_length, restored, summed
from sensewalk.encoders.synsets import synset_vectors
from sensewalk.lang.language import plain
from sensewalk.lexicons.ranked import RankedWord
from sensewalk.lexicons.ranking import Ranking
from sensewalk.lexicons.vocabulary import vocabulary_of
from sensewalk.wordnet import entry_of, pos_of

POOL = 5000  # Words that can be suggested: the first ranking's best.
_LATEST = 1000  # Decisions that count. The time grows with their cube.
_FIRST_CHANCE, _HALVING = 0.4, 200  # Of being accepted: at the first ranking's top, and the place where it has halved.
_SHARPNESS, _NOISE, _GLOSS_SHARE, _TRAIT_WEIGHT = 2.0, 1.0, 0.4, 0.2


class Suggestion(NamedTuple):
    """`near` is the seed or accepted word that it is most like."""

    word: RankedWord
    near: str | None


class Suggester:
    """A Gaussian process over words' vectors, whose prior mean is the first ranking. `words` are the pool's."""

    def __init__(self, ranking: Ranking) -> None:
        self._ranking, self._vocabulary = ranking, vocabulary_of(ranking.wordnet)
        self._pool = ranking.word_order(POOL)
        self.words = [word.replace("_", " ") for word in self._vocabulary.words.take(self._pool).tolist()]
        self._priors = np.zeros(len(self._vocabulary), np.float32)
        self._priors[self._pool] = _FIRST_CHANCE / (1 + np.arange(len(self._pool)) / _HALVING)
        self._vectors, self._traits = self._described(self._pool)
        self._numbers: dict[str, int | None] = dict(zip(self.words, self._pool.tolist(), strict=True))

    def _described(self, words: Integers) -> tuple[Floats, Floats]:
        """What each means; and its frequency and parts of speech, by which a coder may choose too."""
        vocabulary, lexicon = self._vocabulary, self._vocabulary.wordnet.lexicon
        firsts, ends = (
            lexicon.entry_starts[entry_of(one.clip(0, vocabulary.first_new), 0)] for one in (words, words + 1)
        )
        senses, has_senses = ranges(firsts, ends - firsts), ends > firsts
        glosses = restored(synset_vectors(vocabulary.wordnet)[lexicon.sense_synsets[senses]])
        rows = np.hstack([glosses, np.eye(4, dtype=np.float32)[pos_of(lexicon.sense_entries[senses])]])
        means = np.zeros((len(words), rows.shape[1]), np.float32)
        means[has_senses] = summed(
            rows * vocabulary.shares[senses, None].astype(np.float32), (ends - firsts)[has_senses]
        )
        gloss, has_vector = of_unit_length(means[:, :-4]), vocabulary.has_vector[words, None]
        usage = of_unit_length(restored(vocabulary.vectors[np.cumsum(vocabulary.has_vector)[words] - 1]))
        usage, gloss = np.where(has_vector, usage, gloss), np.where(has_senses[:, None], gloss, usage)
        vectors = np.hstack([usage * (1 - _GLOSS_SHARE) ** 0.5, gloss * _GLOSS_SHARE**0.5])
        traits = np.column_stack([means[:, -4:], vocabulary.zipfs[words].clip(0, 5) - 3, has_senses, has_vector])
        return vectors, np.column_stack([traits * _TRAIT_WEIGHT, self._priors[words]]).astype(np.float32)

    def _number(self, word: str) -> int | None:
        if word not in self._numbers:
            self._numbers[word] = self._vocabulary.number(plain(word))
        return self._numbers[word]

    def __call__(self, decisions: Mapping[str, bool], top: int, allowed: Integers | None = None) -> list[Suggestion]:
        """`decisions` say, in their order, whether each word belongs. `allowed` are places in `words`."""
        known = {number: word for word in decisions if (number := self._number(word)) is not None}
        decided = np.array(list(known)[-_LATEST:], int)
        labels = np.array([decisions[known[number]] for number in decided.tolist()], bool)
        vectors, traits = self._described(decided)

        def likeness(other_vectors: Floats, other_traits: Floats) -> Floats:
            return cast(Floats, np.exp(_SHARPNESS * (other_vectors @ vectors.T - 1)) + other_traits @ traits.T)

        system = likeness(vectors, traits) + _NOISE * np.eye(len(decided), dtype=np.float32)
        pulls = np.linalg.solve(system, labels - self._priors[decided])
        scores = self._priors[self._pool] + likeness(self._vectors, self._traits) @ pulls
        places = np.arange(len(scores)) if allowed is None else allowed
        places = places[~np.isin(self._pool[places], list(known))]
        best = places[np.argsort(-scores[places], kind="stable")[:top]]
        nearest = (self._vectors[best] @ vectors[labels].T).argmax(axis=1) if labels.any() else None
        return [
            Suggestion(word, None if nearest is None else known[decided[labels][nearest[at]]])
            for at, word in enumerate(self._ranking.describe_words(self._pool[best].tolist()))
        ]
