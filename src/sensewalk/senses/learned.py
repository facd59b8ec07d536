"""Choosing senses by a fitted ranker over priors, walks from the context, and how well the context fits each sense."""

from collections.abc import Callable, Iterator
from functools import lru_cache

import numpy as np

from sensewalk.core import Floats, Integers, NamedArrays, cached, ranges
from sensewalk.encoders.layers import paired_products
from sensewalk.senses.candidates import Candidates, Words, prior_features, sense_priors
from sensewalk.senses.context import Context
from sensewalk.senses.models import load_model
from sensewalk.senses.neural import NeuralContexts
from sensewalk.senses.ranker import softmax
from sensewalk.senses.spellings import standards_of
from sensewalk.senses.surroundings import StaticContexts
from sensewalk.text import TokenBatch, lemma_rarity
from sensewalk.vectors.term_walks import SenseProfiles

type Contexts = Callable[[TokenBatch, Integers], Iterator[tuple[Integers, Floats]]]
_TIE_BREAK = 1e-3  # Towards the lexicon's order.
_WORDS_AT_ONCE = 6000  # Their features fit the processor's cache.


class Evidence:
    """What the wordnet alone says of each candidate: its priors, and the walks from the words round it."""

    def __init__(self, profiles: SenseProfiles) -> None:
        self._profiles, wordnet = profiles, profiles.network.wordnet
        self.lexicon = lexicon = wordnet.lexicon

        def build() -> NamedArrays:
            return {"priors": sense_priors(wordnet, lexicon.sense_counts)}

        self.priors = cached(
            "sense-priors", lexicon.digest, ["lang", "wordnet", "senses"], build, "Weighing the senses"
        )["priors"]
        self._rarity, self._standards = lemma_rarity(wordnet), standards_of(lexicon).entries

    def context(self, words: Words) -> Context:
        entries = self._standards[words.entries]
        terms = np.where(words.terms == words.entries, entries, words.terms)
        return Context(self._profiles, self._rarity, words._replace(entries=entries, terms=terms))

    def features(self, words: Words, candidates: Candidates, context: Context, priors: Floats) -> list[Floats]:
        """The priors are an argument so that fitting can leave a document's own counts out."""
        return [*prior_features(self.lexicon, priors, words, candidates), *context.features(candidates)]


class LearnedMethod:
    """The default and the neural method differ only in how they read a word's context."""

    def __init__(self, profiles: SenseProfiles, method: str, encoder: str | None, threads: int | None) -> None:
        wordnet = profiles.network.wordnet
        self._evidence, self._model = Evidence(profiles), load_model(method, wordnet)
        own = self._model.own
        self._contexts: Contexts = (
            NeuralContexts(encoder, own["fingerprint"], threads)
            if method == "neural"
            else StaticContexts(wordnet, own["hashes"], own["words"])
        )

    def __call__(self, batch: TokenBatch, words: Words, targets: Integers) -> Floats:
        """The probability of each candidate of the words `targets`."""
        evidence, model = self._evidence, self._model
        context, fits, parts, done = evidence.context(words), self._fits(batch, words, targets), [np.zeros(0)], 0
        for first in range(0, len(targets), _WORDS_AT_ONCE):
            candidates = Candidates.of(evidence.lexicon, words, targets[first : first + _WORDS_AT_ONCE])
            fit = fits[done : (done := done + len(candidates.senses))]
            features = evidence.features(words, candidates, context, evidence.priors)
            features += [model.biases[candidates.senses], fit - candidates.across(np.maximum, fit)]
            ranks = np.arange(len(candidates.senses)) - np.repeat(candidates.starts, candidates.sizes)
            scores = model.ranker.scores(features) - np.float32(_TIE_BREAK) * ranks.astype(np.float32)
            parts.append(softmax(scores, candidates.sizes))
        return np.concatenate(parts)

    def _fits(self, batch: TokenBatch, words: Words, targets: Integers) -> Floats:
        """For each candidate, the product of its sense's vector and its word's query."""
        model, every = self._model, Candidates.of(self._evidence.lexicon, words, targets)
        fits = np.empty(len(every.senses), np.float32)
        for places, inputs in self._contexts(batch, np.flatnonzero(batch.is_known)[targets]):
            sizes = every.sizes[places]
            own, queries = ranges(every.starts[places], sizes), np.arange(len(places)).repeat(sizes)
            fits[own] = paired_products(model.query(inputs), queries, model.vectors, model.rows[every.senses[own]])
        return fits


learned_method = lru_cache(maxsize=2)(LearnedMethod)
