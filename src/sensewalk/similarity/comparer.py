"""The similarity of texts, words or synsets: pair by pair, or all against all."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, get_args

import numpy as np

from sensewalk.core import Floats, InputError, Job, checked
from sensewalk.encoders.words import word_list
from sensewalk.formats.text import FilePath
from sensewalk.graphs.network import Network, NetworkSource, open_network
from sensewalk.lang.language import Tag
from sensewalk.similarity.matching import Matcher
from sensewalk.similarity.scores import Parts, explained, score_matrix, word_shares
from sensewalk.similarity.units import Bag, bag_of, in_language
from sensewalk.text import Reader, TaggerName, documents_of, lemma_rarity, pair_size
from sensewalk.text.batch import NO_RESULT, Status, TokenBatch, worse_status
from sensewalk.vectors.term_walks import ALPHA, WordVectors, shared
from sensewalk.vectors.vectorizer import Vectorizer
from sensewalk.walk.inputs import checked_alpha
from sensewalk.walk.rows import shared_products
from sensewalk.wordnet.languages import LanguageSource, SeveralLanguagesError, names_in

Method = Literal["default", "ppv"]

MAX_MATRIX_CELLS = 400_000_000
_CHARACTERS_AT_ONCE = 100_000
_EXPLAINED = 10


@dataclass(frozen=True, slots=True)
class SharedSynset:
    """A synset that both texts' walks reach, a word that both have, or two like words; and its part of the score."""

    synset: str | None
    name: str
    contribution: float

    def __str__(self) -> str:
        return f"{self.name} {self.contribution:.3f}"


@dataclass(frozen=True, slots=True)
class Comparison:
    """`similarity` lies from 0 to 1. `shared` comes with `explain`."""

    status: Status
    similarity: float | None
    shared: tuple[SharedSynset, ...] = ()


class _Side:
    """What reads and walks the texts of one language."""

    def __init__(self, network: Network, tagger: TaggerName, alpha: float, threads: int | None) -> None:
        self.network, self.reader, self.rarity = network, Reader(network.wordnet, tagger), lemma_rarity(network.wordnet)
        self.vectorizer = Vectorizer(exact=True, wordnet=network, alpha=alpha, threads=threads)
        self.walks = shared(WordVectors, network, alpha, threads)

    def bags(self, batch: TokenBatch) -> Iterator[Bag]:
        about = self.network.wordnet.lexicon.language, self.walks.terms, self.rarity, self.reader.name == "default"
        return (bag_of(document, *about) for document in documents_of(batch))


def _networks(wordnet: NetworkSource, language: LanguageSource) -> list[Network]:
    """One for each language that the lexicons are of."""
    try:
        return [open_network(wordnet, None, language)]
    except SeveralLanguagesError:
        named: dict[str, list[FilePath]] = {}
        for name in names_in(language):
            named.setdefault(open_network(wordnet, None, name).wordnet.lexicon.language.code, []).append(name)
        if len(named) > 2:
            raise InputError(f"A pair of texts has two languages at most, not {', '.join(named)}.") from None
        return [open_network(wordnet, None, names) for names in named.values()]


@checked
class Similarity(Job[Sequence[str], Comparison]):
    """Similarity from 0 to 1, symmetric.

    The default matches each word with its best counterpart in the other text, by their walks and their vectors, and
    blends the mean with the cosine of the texts' vectors. "ppv" is the SINAI paper's cosine of the texts' PPVs.

    >>> compare = Similarity()
    >>> compare("car", "automobile").similarity > 0.8 > compare("car", "banana").similarity
    True

    If `language` names lexicons of two languages, such as ["en", "fr"], the first is the first text's.
    """

    record, _size, _batch_size = Comparison, pair_size, _CHARACTERS_AT_ONCE

    def __init__(
        self,
        method: Method = "default",
        *,
        explain: bool = False,
        tagger: TaggerName = "default",
        wordnet: NetworkSource = None,
        language: LanguageSource = None,
        alpha: float = ALPHA,
        threads: int | None = None,
    ) -> None:
        self._sides = [_Side(one, tagger, checked_alpha(alpha), threads) for one in _networks(wordnet, language)]
        self.network, self.reader = self._sides[0].network, self._sides[0].reader
        self._method, self._explain, self._threads = method, explain, threads
        second = self._sides[1].network.wordnet.title if self._sides[1:] else None
        self.signature = self.network.signature(
            method=method, explain=explain or None, tagger=tagger, alpha=alpha, second=second
        )

    def __call__(self, first: str, second: str) -> Comparison:
        """How alike two synsets, words or texts are."""
        return self._one((first, second))

    def _records(self, batch: list[Sequence[str]]) -> list[Comparison]:
        if self._sides[1:]:
            (left, firsts), (right, seconds) = (
                side.reader.distinct(own) for side, own in zip(self._sides, zip(*batch, strict=True), strict=True)
            )
            read, places = [left, right], zip(firsts, (len(left.texts) + at for at in seconds), strict=True)
        else:
            texts, both = self.reader.distinct(text for pair in batch for text in pair)
            read, places = [texts], zip(both[::2], both[1::2], strict=True)
        statuses, results = [status for texts in read for status in self._statuses(texts)], []
        compare = self._by_vectors(*read) if self._method == "ppv" else self._by_words(*read)
        for first, second in places:
            if (status := worse_status(statuses[first], statuses[second])) in NO_RESULT:
                results.append(Comparison(status, None))
            else:
                score, parts = compare(first, second)
                results.append(Comparison(status, min(score, 1.0), self._explanation(parts)))
        return results

    def matrix(self, texts: Iterable[str], others: Iterable[str] | None = None) -> Floats:
        """Each text against each of `others`, or each other. A text with no known word gives NaN."""
        return self.matrix_and_statuses(texts, others)[0]

    def matrix_and_statuses(self, texts: Iterable[str], others: Iterable[str] | None) -> tuple[Floats, list[Status]]:
        """As `matrix`, with the status of each of `texts`."""
        left, rows = self.reader.distinct(texts)
        if others is None and self._sides[1:]:
            raise InputError("With two languages, give the texts of each: all against all takes one language.")
        right, columns = (left, rows) if others is None else self._sides[-1].reader.distinct(others)
        if len(rows) * len(columns) > MAX_MATRIX_CELLS:
            raise InputError(f"All against all takes at most {MAX_MATRIX_CELLS:,} pairs. Compare the texts in parts.")
        if self._method == "ppv":
            vectors = self._sides[0].vectorizer.unit_vectors(left).to_scipy()
            other_vectors = vectors if others is None else self._sides[-1].vectorizer.unit_vectors(right).to_scipy()
            scores = (vectors @ other_vectors.T).toarray()
        else:
            matcher, bags = self._matcher(left) if others is None else self._matcher(left, right)
            own = bags[: len(left.texts)]
            scores = score_matrix(matcher, own, own if others is None else bags[len(own) :])
        statuses = self._statuses(left)
        scores[[status in NO_RESULT for status in statuses]] = np.nan
        scores[:, [status in NO_RESULT for status in self._statuses(right)]] = np.nan
        np.minimum(scores, 1, out=scores)
        has_repeats = scores.shape != (len(rows), len(columns))
        return scores[np.ix_(rows, columns)] if has_repeats else scores, [statuses[row] for row in rows]

    def _statuses(self, batch: TokenBatch) -> list[Status]:
        is_usable = batch.is_content & batch.is_known
        if self._method == "ppv":
            return batch.statuses(is_usable)
        if batch.vocabulary.lexicon.language.code != "en":
            return batch.loose_statuses
        others = np.flatnonzero(batch.is_content & ~batch.is_known & ~batch.has_tag(Tag.NAME))
        is_usable[others] = list(map(word_list().knows, batch.lemma_words(others)))
        return [
            min(pair, key=get_args(Status).index)
            for pair in zip(batch.statuses(is_usable), batch.loose_statuses, strict=True)
        ]

    def _matcher(self, *batches: TokenBatch) -> tuple[Matcher, list[Bag]]:
        bags: list[Bag] = []
        for at, batch in enumerate(batches):
            own, code = min(at, len(self._sides) - 1), batch.vocabulary.lexicon.language.code
            found = self._sides[own].bags(batch)
            bags += (in_language(bag, code, own) for bag in found) if self._sides[1:] or code != "en" else found
        return Matcher([side.walks for side in self._sides], (unit for bag in bags for unit in bag.units)), bags

    def _by_vectors(self, *batches: TokenBatch) -> _Compare:
        rows = [
            row for side, one in zip(self._sides, batches, strict=True) for row in side.vectorizer.unit_vectors(one)
        ]

        def compare(first: int, second: int) -> tuple[float, Parts]:
            synsets, products = shared_products(rows[first], rows[second])
            parts: Parts = dict(zip(synsets.tolist(), products.tolist(), strict=True)) if self._explain else {}
            return float(products.sum()), parts

        return compare

    def _by_words(self, *batches: TokenBatch) -> _Compare:
        matcher, bags = self._matcher(*batches)

        def compare(first: int, second: int) -> tuple[float, Parts]:
            sides = word_shares(matcher, bags[first], bags[second])
            score = sum(float(side.matched.sum() + side.whole.sum()) for side in sides)
            return score, explained(matcher, *sides) if self._explain else {}

        return compare

    def _explanation(self, parts: Parts) -> tuple[SharedSynset, ...]:
        ids, names = self.network.wordnet.ids, self.network.wordnet.names
        return tuple(
            SharedSynset(None, key, share) if isinstance(key, str) else SharedSynset(ids[key], names[key], share)
            for key, share in sorted(parts.items(), key=lambda part: -part[1])[:_EXPLAINED]
        )


type _Compare = Callable[[int, int], tuple[float, Parts]]
