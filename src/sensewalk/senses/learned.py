"""The default way to choose senses: a fitted ranker over priors, walks from the context, and cues."""

from collections.abc import Callable

import numpy as np

from sensewalk.core.arrays import Floats, Integers
from sensewalk.senses.candidates import as_matrix, prior_features, walk_features
from sensewalk.senses.cues import cue_features, load_cue_counts, pair_keys, synset_hashes
from sensewalk.senses.passage import Passage
from sensewalk.senses.ranker import TEXT_RANKER, load_ranker, softmax
from sensewalk.text.rarity import lemma_rarity
from sensewalk.vectors.term_walks import Profiles

_TIE_BREAK = 1e-3  # Towards WordNet's order.


class LearnedMethod:
    def __init__(self, profiles: Profiles) -> None:
        self._profiles = profiles
        self._wordnet = profiles.network.wordnet
        self._rarity = lemma_rarity(self._wordnet)
        self.hashes = synset_hashes(self._wordnet)

    def __call__(self, passage: Passage) -> Floats:
        """Each candidate's probability."""
        candidates = passage.candidates
        features = self.features(passage, self._wordnet.sense_counts, load_cue_counts().__getitem__)
        ranks = candidates.senses - candidates.across(np.minimum, candidates.senses)
        return softmax(load_ranker(TEXT_RANKER).scores(features) - _TIE_BREAK * ranks, candidates.sizes)

    def features(self, passage: Passage, sense_counts: Integers, cue_counts: Callable[[Integers], Floats]) -> Floats:
        """The counts are arguments so that fitting can leave a document's own out."""
        words, candidates, cues = passage.words, passage.candidates, passage.cues
        owners = candidates.owners
        together = cue_counts(pair_keys(self.hashes[candidates.synsets], cues[owners]))
        overall = cue_counts(pair_keys(np.zeros(len(cues), np.uint64), cues))[owners]
        return as_matrix(
            [
                *prior_features(self._wordnet, words, candidates, sense_counts[candidates.senses]),
                *walk_features(self._profiles, self._rarity, words, candidates, passage.meanwhile),
                *cue_features(together, overall, cues[owners]),
            ]
        )
