"""Each known word's probabilities for its senses, by any of the methods."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, cast, get_args

import numpy as np

from sensewalk.core import Array, Floats, InputError, Integers, earliest
from sensewalk.formats.text import FilePath
from sensewalk.graphs.network import Network
from sensewalk.senses.candidates import Candidates, Words
from sensewalk.senses.spellings import standards_of
from sensewalk.senses.ukb_methods import Questions, UkbMethods
from sensewalk.text import LEAD_SCALE, NOT_PINNED, TokenBatch
from sensewalk.vectors.seeds import Terms
from sensewalk.vectors.term_walks import SenseProfiles, shared
from sensewalk.walk.rows import incidence

LearnedName = Literal["default", "neural"]
Method = Literal["default", "neural", "w2w", "ppr", "static", "first"]

_LEARNED = get_args(LearnedName)
_AHEAD = 1e-9  # Of a rival with the same count.
_UKB_CONTEXT_WORDS = 20


@dataclass(frozen=True)
class Choices:
    """`tokens` are the known words' places in `batch`. `is_guess` marks those with several senses and no context."""

    batch: TokenBatch
    tokens: Integers
    candidates: Candidates
    probabilities: Floats
    is_guess: Array

    @cached_property
    def best(self) -> Integers:
        """Each word's likeliest candidate. Ties go to the earlier sense."""
        is_best = self.probabilities == self.candidates.across(np.maximum, self.probabilities)
        return earliest(is_best)[self.candidates.starts]

    def confidences(self, chosen: Integers) -> Floats:
        """These candidates' probabilities, allowing for a wrong lemma, part of speech or multiword."""
        tokens = self.tokens[self.candidates.owners[chosen]]
        trust = 1 / (1 + np.exp(-self.batch.leads[tokens] / LEAD_SCALE))
        return cast(Floats, self.probabilities[chosen] * trust)


@dataclass(frozen=True)
class Chooser:
    network: Network
    method: Method
    alpha: float
    threads: int | None
    encoder: FilePath | None = None

    def __post_init__(self) -> None:
        if self.method == "neural" and not self.network.wordnet.is_english:
            raise InputError("The neural method is for English alone.")
        if self.method == "neural":
            self._learned()  # So that a missing extra or a wrong encoder shows before any text is read.
        elif self.encoder is not None:
            raise InputError("An encoder is only for the method neural.")

    def __call__(self, batch: TokenBatch, matters: Array | None = None) -> Choices:
        """The tokens that do not `matter` are judged by their counts alone, which is quicker."""
        lexicon, tokens = self.network.wordnet.lexicon, np.flatnonzero(batch.is_known)
        words, pins = Words.of(batch, Terms(self.network.wordnet)), batch.pins[tokens]
        candidates = Candidates.of(lexicon, words, np.arange(len(tokens)))
        is_open, has_company = (candidates.sizes > 1) & (pins == NOT_PINNED), words.has_company()
        scores, is_scored = np.zeros(len(candidates.senses)), is_open & has_company & (self.method != "first")
        is_scored &= matters is None or matters[tokens]
        if is_scored.any():
            scores[is_scored.repeat(candidates.sizes)] = self._scores(batch, words, np.flatnonzero(is_scored))
        totals = candidates.each(np.add, scores)
        if len(blind := np.flatnonzero(totals == 0)):
            rest = Candidates.of(lexicon, words, blind)
            priors = np.where(pins[rest.owners] == NOT_PINNED, self._priors(rest), pins[rest.owners] == rest.synsets)
            scores[(totals == 0).repeat(candidates.sizes)], totals[blind] = priors, rest.each(np.add, priors)
        return Choices(batch, tokens, candidates, scores / totals.repeat(candidates.sizes), is_open & ~has_company)

    def _priors(self, candidates: Candidates) -> Floats:
        """By the counts, but with the first sense ahead: the order is by count, but only nearly."""
        lexicon, senses = self.network.wordnet.lexicon, candidates.senses
        if self.method in _LEARNED:
            senses = standards_of(lexicon).senses[senses]
        priors = lexicon.sense_counts[senses] + 1.0
        ranks = senses - len(lexicon.sense_counts) * (
            senses != candidates.senses
        )  # The commoner spelling's come first.
        is_first = ranks == candidates.across(np.minimum, ranks)
        return np.where(is_first, candidates.across(np.maximum, priors) + _AHEAD, priors)

    def _learned(self) -> Callable[[TokenBatch, Words, Integers], Floats]:
        from sensewalk.senses.learned import learned_method
        from sensewalk.senses.other_languages import language_method

        profiles = shared(SenseProfiles, self.network, self.alpha, self.threads)
        if not self.network.wordnet.is_english:
            return language_method(profiles)
        encoder = None if self.encoder is None else str(self.encoder)
        return learned_method(profiles, self.method, encoder, self.threads)

    def _scores(self, batch: TokenBatch, words: Words, targets: Integers) -> Floats:
        wordnet = self.network.wordnet
        if self.method in _LEARNED:
            return self._learned()(batch, words, targets)
        candidates = Candidates.of(wordnet.lexicon, words, targets)
        _, sentences = np.unique(words.sentences, return_inverse=True)
        weights, terms = incidence([words.terms[span].tolist() for span in _ukb_contexts(sentences, words.documents)])
        priors = Terms(wordnet).priors(terms)
        methods = UkbMethods(self.network.combined, priors, weights, self.alpha, threads=self.threads)
        owners = candidates.owners
        questions = Questions(sentences[owners], np.searchsorted(terms, words.terms[owners]), candidates.synsets)
        if self.method == "w2w":
            return cast(Floats, methods.word_to_word(questions) * (wordnet.lexicon.sense_counts[candidates.senses] + 1))
        return methods.ppr(questions) if self.method == "ppr" else methods.static(questions)


def _ukb_contexts(sentences: Integers, documents: Integers) -> Iterator[slice]:
    """Each sentence's words, with the sentences before and after it added in turn until there are enough."""
    starts = [*np.flatnonzero(np.diff(sentences, prepend=-1)).tolist(), len(sentences)]
    owner = [*documents[starts[:-1]].tolist(), -1]
    for at in range(len(starts) - 1):
        first, last = at, at
        while starts[last + 1] - starts[first] < _UKB_CONTEXT_WORDS:
            back, forth = owner[first - 1] == owner[at], owner[last + 1] == owner[at]
            if back and (at - first <= last - at or not forth):
                first -= 1
            elif forth:
                last += 1
            else:
                break
        yield slice(starts[first], starts[last + 1])
