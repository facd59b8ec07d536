"""The default way to choose senses: a fitted ranker over priors, walks from the context, and cues."""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple, cast

import numpy as np

from sensewalk.core import Floats, Integers, NamedArrays, cached
from sensewalk.core.compiler import kernel
from sensewalk.senses.candidates import Candidates, Words, prior_features, sense_priors
from sensewalk.senses.context import Context
from sensewalk.senses.cues import cue_features, cues_of, load_cue_counts, synset_hashes
from sensewalk.text import TokenBatch, lemma_rarity
from sensewalk.vectors.term_walks import SenseProfiles

TEXT_RANKER = Path(__file__).with_name("text_ranker.npz")
GLOSS_RANKER = Path(__file__).with_name("gloss_ranker.npz")
CountCues = Callable[[Integers, Integers, Integers], Floats]
_LANES = 128
_TIE_BREAK = 1e-3  # Towards the lexicon's order.
_WORDS_AT_ONCE = 6000  # Their features fit the processor's cache.


class Ranker(NamedTuple):
    """A linear score plus one hidden layer, which lets the evidence count for more where the prior is weak."""

    linear: Floats
    hidden: Floats
    bias: Floats
    output: Floats

    def scores(self, features: Sequence[Floats] | Floats) -> Floats:
        """`features` has a row for each feature."""
        size = len(features[0])
        padded = np.empty((len(features), size + -size % _LANES), np.float32)
        padded[:, size:] = 0
        for row, feature in zip(padded, features, strict=True):
            row[:size] = feature
        scores = np.zeros(padded.shape[1], np.float32)
        _score(padded, self, np.zeros(_LANES, np.float32), scores)
        return scores[:size]


@kernel
def _score(features: Floats, ranker: Ranker, sums: Floats, out: Floats) -> None:
    """Unlike a BLAS product, this gives a candidate the same bits whatever else is in the batch."""
    linear, hidden, bias, output = ranker
    for first in range(0, len(out), _LANES):
        scores = out[first : first + _LANES]
        for unit in range(-1, len(bias)):
            sums[:] = bias[unit] if unit >= 0 else 0
            for at in range(len(features)):
                row, weight = features[at, first : first + _LANES], hidden[at, unit] if unit >= 0 else linear[at]
                for lane in range(_LANES):
                    sums[lane] += weight * row[lane]
            least, scale = (np.float32(0), output[unit]) if unit >= 0 else (np.float32(-np.inf), np.float32(1))
            for lane in range(_LANES):
                scores[lane] += scale * max(sums[lane], least)


@cache
def load_ranker(path: Path) -> Ranker:
    with np.load(path) as arrays:
        return Ranker(**arrays)


def softmax(scores: Floats, sizes: Integers) -> Floats:
    """Probabilities within each run of `sizes` scores."""
    if not len(sizes):
        return scores
    starts = np.cumsum(sizes) - sizes
    weights = np.exp(scores - np.repeat(np.maximum.reduceat(scores, starts), sizes)).astype(np.float64)
    return cast(Floats, weights / np.repeat(np.add.reduceat(weights, starts), sizes))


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
        self, words: Words, candidates: Candidates, context: Context, cues: Integers, priors: Floats, count: CountCues
    ) -> list[Floats]:
        """The priors and the counts of cues are arguments so that fitting can leave a document's own out."""
        targets = candidates.owners[candidates.starts]
        together = count(self.hashes[candidates.synsets], cues, candidates.owners)
        by_cues = cue_features(together, count(0 * targets, cues, targets), cues[targets], candidates.sizes)
        return [*prior_features(self._lexicon, priors, words, candidates), *context.features(candidates), *by_cues]


learned_method = lru_cache(maxsize=2)(LearnedMethod)
