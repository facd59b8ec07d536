"""Ranking senses by any property, from a few words that have it."""

from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from typing import cast

import numpy as np

from sensewalk.core import Floats, InputError, checked, checked_items, digest
from sensewalk.graphs.network import NetworkSource, open_network
from sensewalk.graphs.weighted import likeness_graph, topical_graph
from sensewalk.lexicons.corpus import Corpus
from sensewalk.lexicons.ranking import Ranking, Rankings
from sensewalk.lexicons.seed_senses import SeedSense, SeedWords, choose_senses, seed_vector, weighted
from sensewalk.lexicons.word_ranking import Query, of_both, two_sided
from sensewalk.walk.inputs import checked_alpha
from sensewalk.walk.rows import largest
from sensewalk.wordnet.languages import LanguageSource

ALPHA = 0.95
_FEEDBACK_SHARE = 1 / 120  # Of all synsets: about a thousand in WordNet.
_PROMINENCE = 0.2  # Dividing by degree alone would put the most obscure leaves first.


@checked
class Ranker:
    """Ranks senses and words by the property that some seeds share.

    >>> [one.word for one in Ranker()(["violin", "cello"]).words(3)]
    ['cello', 'violin', 'violinist']

    With a `corpus` of texts, a seed may be any word of theirs, and a ranking is saved in their forms.
    """

    def __init__(
        self,
        *,
        corpus: Iterable[str] | None = None,
        wordnet: NetworkSource = None,
        language: LanguageSource = None,
        alpha: float = ALPHA,
        threads: int | None = None,
    ) -> None:
        self.network = open_network(wordnet, None, language)
        self.alpha, self._threads = checked_alpha(alpha), threads
        self.corpus = None if corpus is None else Corpus(self.network.wordnet, corpus)

    def __call__(
        self, seeds: SeedWords, against: SeedWords = (), also: SeedWords = (), exclude: SeedWords = ()
    ) -> Ranking:
        """Seeds are words or ids, or a mapping from those to weights, in which negative ones count against.

        `against` gives the property an opposite pole, `also` is a second property that results must have too, and
        `exclude` marks a branch to stay out of.
        """
        given = weighted(seeds)
        opposed = {**{word: -weight for word, weight in given.items() if weight < 0}, **weighted(against)}
        if not (favoured := {word: weight for word, weight in given.items() if weight > 0}):
            raise InputError("A ranking needs at least one seed with a weight above 0.")
        if both := set(favoured).intersection(opposed):
            raise InputError(f"{both.pop()!r} is a seed both for and against.")
        choose = partial(choose_senses, self.network, corpus=self.corpus, threads=self._threads)
        excluded = choose("exclude", weighted(exclude))
        avoided = self._lift(excluded) if excluded else None
        # Each pole's seeds choose their senses alone, or "cheap" would take the one that is nearest to "expensive".
        roles = (("for", favoured), ("against", opposed), ("and", weighted(also)))
        first, opposite, second = (choose(role, words, excluded=excluded, avoided=avoided) for role, words in roles)
        lifts = dict.fromkeys(("for", "and"), self._lift_for_both(first, second) if second else self._lift(first))
        scores = np.log1p(lifts["for"])
        if opposite:
            lifts["against"] = self._lift(opposite)
            scores = two_sided(scores, np.log1p(lifts["against"]))
        if avoided is not None:
            lifts["exclude"] = avoided
            scores[avoided > np.expm1(abs(scores)).clip(1)] = 0
        taken = (*first, *opposite, *second, *excluded)
        listed = ",".join(f"{one.role}={one.synset}*{one.weight:.3g}" for one in taken)
        label = listed if len(taken) <= 50 else digest([listed.encode()])
        signature = self.network.signature(alpha=self.alpha, seeds=label)
        query = Query(self.network, self.alpha, taken, lifts, self.corpus)
        return Ranking(scores / (abs(scores).max() or 1), taken, signature, query)

    def categories(
        self, seeds: Mapping[str, SeedWords], against: SeedWords = (), also: SeedWords = (), exclude: SeedWords = ()
    ) -> Rankings:
        """A ranking for each category's seeds, which can be saved as one dictionary."""
        if seeds.get("") and len(seeds) > 1:
            first = seeds[""] if isinstance(seeds[""], str) else next(iter(seeds[""]))
            raise InputError(f"The seed {first!r} has no category, though others have one.")
        return Rankings({name: self(own, against, also, exclude) for name, own in seeds.items()})

    def pipe(self, seed_lists: Iterable[SeedWords]) -> Iterator[Ranking]:
        """A ranking for each set of seeds, lazily."""
        return map(self, checked_items(seed_lists))

    def _lift(self, seeds: list[SeedSense]) -> Floats:
        """A second walk, from the first one's best synsets, reaches the parts of a field far from the seeds."""
        graph, lift = topical_graph(self.network)
        first = graph.pagerank(seed_vector(seeds, len(graph)), self.alpha, 1e-2, 1, scale=lift).scores
        best, values = largest(first, int(_FEEDBACK_SHARE * len(graph)) + 1)
        wider = np.bincount(best, values**0.3 / np.sqrt(lift[best]), len(graph))
        second = graph.pagerank(wider, self.alpha, 1e-2, 1, scale=lift).scores
        return cast(Floats, np.sqrt(first * second, dtype=float) * (lift / len(lift)) ** -_PROMINENCE)

    def _lift_for_both(self, first: list[SeedSense], second: list[SeedSense]) -> Floats:
        """Two fields meet mostly in definitions, so gloss links count for more here."""
        graph, lift = likeness_graph(self.network)
        seeds = np.array([seed_vector(own, len(graph)) for own in (first, second)])
        logs = np.log1p(graph.pagerank(seeds, self.alpha, 1e-3, 1, scale=lift).scores, dtype=float)
        return np.expm1(of_both(logs))
