"""The default way to choose senses: a fitted ranker over priors, walks from the context, and cues."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np

from sensewalk.core.arrays import Floats, Integers, NamedArrays
from sensewalk.core.cache import cached
from sensewalk.senses.candidates import Candidates, Words, prior_features, sense_priors
from sensewalk.senses.context import Context
from sensewalk.senses.cues import cue_features, cues_of, load_cue_counts, synset_hashes
from sensewalk.senses.ranker import TEXT_RANKER, load_ranker, softmax
from sensewalk.text.batch import TokenBatch
from sensewalk.text.rarity import lemma_rarity
from sensewalk.vectors.term_walks import SenseProfiles

_TIE_BREAK = 1e-3  # Towards the lexicon's order.
_WORDS_AT_ONCE = 6000  # Their features fit the processor's cache.


class LearnedMethod:
    def __init__(self, profiles: SenseProfiles) -> None:
        self._profiles, wordnet = profiles, profiles.network.wordnet
        self._lexicon = lexicon = wordnet.lexicon

        def build() -> NamedArrays:
            return {"hashes": synset_hashes(wordnet), "priors": sense_priors(wordnet, lexicon.sense_counts)}

        arrays = cached("sense-priors", lexicon.digest, ["wordnet", "senses"], build, "Weighing the senses")
        self.hashes, self.priors, self._rarity = arrays["hashes"], arrays["priors"], lemma_rarity(wordnet)

    def __call__(self, batch: TokenBatch, words: Words, targets: Integers) -> Floats:
        """The probability of each candidate of the words `targets`."""
        context, cues, parts = self.context(words), cues_of(batch), [np.zeros(0)]
        for first in range(0, len(targets), _WORDS_AT_ONCE):
            candidates = Candidates.of(self._lexicon, words, targets[first : first + _WORDS_AT_ONCE])
            features = self.features(words, candidates, context, cues, self.priors, load_cue_counts().of_pairs)
            ranks = np.arange(len(candidates.senses)) - np.repeat(candidates.starts, candidates.sizes)
            scores = load_ranker(TEXT_RANKER).scores(features) - np.float32(_TIE_BREAK) * ranks.astype(np.float32)
            parts.append(softmax(scores, candidates.sizes))
        return np.concatenate(parts)

    def context(self, words: Words) -> Context:
        return Context(self._profiles, self._rarity, words)

    def features(
        self,
        words: Words,
        candidates: Candidates,
        context: Context,
        cues: Integers,
        priors: Floats,
        count: Callable[[Integers, Integers, Integers], Floats],
    ) -> list[Floats]:
        """The priors and the counts of cues are arguments so that fitting can leave a document's own out."""
        targets = candidates.owners[candidates.starts]
        together, overall = (
            count(self.hashes[candidates.synsets], cues, candidates.owners),
            count(0 * targets, cues, targets),
        )
        return [
            *prior_features(self._lexicon, priors, words, candidates),
            *context.features(candidates),
            *cue_features(together, overall, cues[targets], candidates.sizes),
        ]


learned_method = lru_cache(maxsize=2)(LearnedMethod)
