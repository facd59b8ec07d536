"""The candidate senses of a run of words, and the features that texts and glosses share."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from sensewalk.core.arrays import Array, Floats, Integers
from sensewalk.senses.context import context_support
from sensewalk.vectors.seeds import Terms
from sensewalk.vectors.term_walks import Profiles
from sensewalk.wordnet.database import WordNet


class Words(NamedTuple):
    """Parallel arrays over the words that WordNet knows. `case` is 1 for a name's capital, -1 for none, or 0."""

    entries: Integers
    terms: Integers
    case: Integers
    sentences: Integers
    documents: Integers


@dataclass(frozen=True)
class Candidates:
    """Each target word's senses, end to end. `owners` says which word a candidate belongs to."""

    sizes: Integers
    owners: Integers
    senses: Integers
    synsets: Integers

    @classmethod
    def of(cls, wordnet: WordNet, words: Words, targets: Integers) -> "Candidates":
        senses, sizes = Terms(wordnet).senses(words.entries[targets])
        return cls(sizes, np.repeat(targets, sizes), senses, wordnet.sense_synsets[senses])

    def across(self, operation: np.ufunc, values: Array) -> Array:
        """For each candidate, `operation` over all the candidates of its word."""
        if not len(values):
            return values
        return np.repeat(operation.reduceat(values, np.cumsum(self.sizes) - self.sizes), self.sizes, axis=0)


def prior_features(wordnet: WordNet, words: Words, candidates: Candidates, counts: Integers) -> list[Floats]:
    """From sense counts, sense order, capitals and the part of speech. `counts` has one for each candidate."""
    entries = words.entries[candidates.owners]
    totals, sizes = candidates.across(np.add, counts), np.repeat(candidates.sizes, candidates.sizes)
    ranks = candidates.senses - wordnet.entry_starts[entries]
    capitals, case = wordnet.sense_capitals[candidates.senses], words.case[candidates.owners]
    return [
        np.log((counts + 0.5) / (totals + 0.5 * sizes)),
        counts == 0,
        np.log1p(totals),
        np.log(sizes),
        np.log1p(ranks) * (totals == 0),
        capitals & (case > 0),
        capitals & (case < 0),
        capitals & (case == 0),
        *(entries % 4 == pos for pos in range(3)),
    ]


def walk_features(
    profiles: Profiles,
    rarity: Floats,
    words: Words,
    candidates: Candidates,
    meanwhile: Callable[[], bool] = lambda: False,
) -> list[Floats]:
    """The support from the other words' walks, and how far it falls short of the best-supported rival's."""
    lemmas = words.entries // 4
    distinct, rows = np.unique(words.terms, return_inverse=True)
    support = context_support(
        profiles.matrix(distinct, meanwhile),
        rows,
        lemmas,
        rarity[lemmas],
        words.sentences,
        words.documents,
        candidates.owners,
        candidates.synsets,
    )
    support = np.log1p(np.column_stack([support, support[:, :3].sum(axis=1), support[:, :4].sum(axis=1)]))
    shortfall = support[:, -3:] - candidates.across(np.maximum, support[:, -3:])
    return [*support.T, *shortfall.T, np.log1p(profiles.network.combined.degrees[candidates.synsets])]


def as_matrix(features: list[Floats]) -> Floats:
    return np.stack(features, axis=1, dtype=np.float32, casting="unsafe")
