"""Tagging each word of a text with its sense."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, Literal, NamedTuple, TypeAlias, cast, get_args

import numpy as np

from sensewalk.core.arrays import Floats, Integers
from sensewalk.core.errors import InputError
from sensewalk.core.streams import Ahead, batches
from sensewalk.graphs.network import NetworkSource, open_network
from sensewalk.senses.passage import Passage
from sensewalk.senses.ukb_methods import Questions, UkbMethods
from sensewalk.text.reader import Document, Reader, Status, TaggerName
from sensewalk.text.readings import NO_ENTRY
from sensewalk.text.tagger import NOT_PINNED, Token
from sensewalk.vectors.seeds import Terms
from sensewalk.vectors.term_walks import ALPHA, Profiles, shared
from sensewalk.walk.inputs import checked_alpha, checked_count
from sensewalk.walk.rows import incidence
from sensewalk.wordnet.database import WordNet

Method: TypeAlias = Literal["default", "w2w", "ppr", "static", "first"]

_TOKENS_AT_ONCE = 30_000
_UKB_CONTEXT_WORDS = 20


@dataclass(frozen=True, slots=True)
class RankedSense:
    synset: str
    sense_key: str
    name: str
    confidence: float
    gloss: str

    def __str__(self) -> str:
        return f"{self.confidence:.2f} {self.name}: {self.gloss}"


@dataclass(frozen=True, slots=True)
class WordSense:
    """A word and its sense. A text with no content word gives one of these with a status alone."""

    status: Status
    word: str | None = None
    start: int | None = None
    end: int | None = None
    synset: str | None = None
    sense_key: str | None = None
    name: str | None = None
    confidence: float | None = None
    lemma: str | None = None
    pos: str | None = None
    senses: tuple[RankedSense, ...] = ()


class Choice(NamedTuple):
    """A token's senses, by number, from the likeliest down. A word that WordNet lacks has none."""

    token: Token
    senses: Sequence[int]
    confidences: Sequence[float]
    has_context: bool


class Disambiguator:
    """Word sense disambiguation. `method` is "default", UKB's "w2w", "ppr" or "static", or "first" sense.

    >>> [word.name for word in Disambiguator()("We fished from the bank of the river") if word.word == "bank"]
    ['bank.n.01']

    An id in the text, such as `bank.n.02`, stays pinned and guides the rest. With `top`, each result lists that
    many ranked senses.
    """

    def __init__(
        self,
        method: Method = "default",
        *,
        top: int | None = None,
        tagger: TaggerName = "default",
        wordnet: NetworkSource = None,
        alpha: float = ALPHA,
        threads: int | None = None,
    ) -> None:
        if method not in get_args(Method):
            raise InputError(f"method must be one of {', '.join(get_args(Method))}, not {method!r}.")
        self.network = open_network(wordnet)
        self.reader = Reader(self.network.wordnet, tagger)
        self.method, self._top = method, 0 if top is None else checked_count(top, "top")
        self._alpha, self._threads = checked_alpha(alpha), threads
        self.signature = self.network.signature(method=method, tagger=tagger, alpha=alpha)

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_learned"}

    def __call__(self, text: str) -> tuple[WordSense, ...]:
        return next(self.pipe([text]))

    def pipe(self, texts: Iterable[str]) -> Iterator[tuple[WordSense, ...]]:
        for document, choices in self.choose(self.reader.pipe(texts)):
            yield tuple(map(self.describe, choices)) or (WordSense(document.status(known=False)),)

    def choose(self, documents: Iterable[Document]) -> Iterator[tuple[Document, list[Choice]]]:
        """Each document, with a choice for each content word and each main verb."""
        ahead = Ahead(documents, _TOKENS_AT_ONCE, Document.size)
        for batch in batches(ahead, _TOKENS_AT_ONCE, Document.size):
            passage = Passage(self.network.wordnet, batch, ahead.advance)
            ranked = self._ranked(passage)
            for document in batch:
                tokens = [token for token in document.tokens if token.entry != NO_ENTRY or token.is_content]
                has_context = len({token.lemma for token in tokens if token.entry != NO_ENTRY}) > 1
                found = (((), ()) if token.entry == NO_ENTRY else next(ranked) for token in tokens)
                pairs = zip(tokens, found, strict=True)
                yield document, [Choice(token, senses, odds, has_context) for token, (senses, odds) in pairs]

    def describe(self, choice: Choice) -> WordSense:
        token, senses, confidences, has_context = choice
        place = token.text, token.start, token.end
        if not senses:
            return WordSense("unknown", *place, lemma=token.lemma, pos=token.pos)
        wordnet = self.network.wordnet
        is_guess = token.fallback or (len(senses) > 1 and not has_context and token.pinned == NOT_PINNED)
        ranked = tuple(
            RankedSense(*_ids(wordnet, sense), confidence, wordnet.definition(int(wordnet.sense_synsets[sense])))
            for sense, confidence in zip(senses[: self._top], confidences, strict=False)
        )
        status: Status = "fallback" if is_guess else "ok"
        return WordSense(status, *place, *_ids(wordnet, senses[0]), confidences[0], token.lemma, token.pos, ranked)

    def _ranked(self, passage: Passage) -> Iterator[tuple[list[int], list[float]]]:
        words, candidates = passage.words, passage.candidates
        if not len(candidates.senses):
            return
        owners, wordnet = candidates.owners, passage.wordnet
        priors = wordnet.sense_counts[candidates.senses] + 1.0
        # WordNet's order is by count, nearly; with no context, its first sense must come first.
        is_first = candidates.senses == wordnet.entry_starts[words.entries[owners]]
        priors = np.where(is_first, candidates.across(np.maximum, priors), priors)
        scores = priors if self.method == "first" else self._scores(passage)
        lemmas_in_document = np.bincount(np.unique(words.documents << 32 | words.entries // 4) >> 32)
        is_blind = (lemmas_in_document[words.documents[owners]] == 1) | (candidates.across(np.add, scores) == 0)
        scores = np.where(is_blind, priors, scores)
        pins = (words.terms - Terms(wordnet).first_synset)[owners]
        scores = np.where(pins >= 0, pins == candidates.synsets, scores)
        order = np.lexsort((-scores, owners))
        senses, confidences = (
            candidates.senses[order].tolist(),
            (scores / candidates.across(np.add, scores))[order].tolist(),
        )
        start = 0
        for size in candidates.sizes.tolist():
            yield senses[start : start + size], confidences[start : start + size]
            start += size

    @cached_property
    def _learned(self) -> Any:
        from sensewalk.senses.learned import LearnedMethod

        return LearnedMethod(shared(Profiles, self.network, self._alpha, self._threads))

    def _scores(self, passage: Passage) -> Floats:
        if self.method == "default":
            scores: Floats = self._learned(passage)
            return scores
        words, candidates = passage.words, passage.candidates
        _, sentences = np.unique(words.sentences, return_inverse=True)
        weights, terms = incidence([words.terms[span].tolist() for span in _ukb_contexts(sentences, words.documents)])
        priors = Terms(passage.wordnet).priors(terms)
        methods = UkbMethods(self.network.combined, priors, weights, self._alpha, threads=self._threads)
        owners = candidates.owners
        questions = Questions(sentences[owners], np.searchsorted(terms, words.terms[owners]), candidates.synsets)
        if self.method == "w2w":
            return cast(Floats, methods.word_to_word(questions) * (passage.wordnet.sense_counts[candidates.senses] + 1))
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


@lru_cache(maxsize=1 << 15)
def _ids(wordnet: WordNet, sense: int) -> tuple[str, str, str]:
    synset = int(wordnet.sense_synsets[sense])
    return wordnet.ids[synset], wordnet.sense_keys[sense], wordnet.name(synset)
