"""What ukb_ppv and ukb_wsd compute and print."""

import logging
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import Any, Literal, cast

import numpy as np

from sensewalk.core import Floats, InputError, Integers, batches
from sensewalk.senses.ukb_methods import Questions, UkbMethods, static_pagerank
from sensewalk.ukb.contexts import Item, Resolved, Resolver, as_matrices, concept_pos
from sensewalk.walk.graph import Graph
from sensewalk.walk.inputs import checked_alpha
from sensewalk.walk.rows import Row, largest

_ITEMS_AT_ONCE = 200_000
_VECTORS_AT_ONCE = 64
_SMALL_GRAPH_LINKS = 100_000
_TIE = 1e-6  # Relative. Scores that are equal on paper differ in their last digits.
_PLATEAU = 99
_UKB_STEPS = 30

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Walker:
    graph: Graph
    names: list[str]
    alpha: float = 0.85
    threshold: float | None = None
    iterations: int | None = None
    push_epsilon: float | None = None
    threads: int | None = None

    @cached_property
    def tol(self) -> float:
        """The tightest that UKB's flags ask for. A small graph is solved to all the digits that are printed."""
        after_iterations = self.iterations and self.alpha**self.iterations
        asked = [self.threshold, after_iterations, self.push_epsilon and 200 * self.push_epsilon]
        loosest = 1e-10 if self.graph.n_links < _SMALL_GRAPH_LINKS else 1e-3 if self.threshold else 1e-4
        tol, least = min([loosest, *filter(None, asked)]), 1e-13 / (1 - checked_alpha(self.alpha))
        if self.threshold and self.threshold < least:
            log.warning("A threshold of %g is out of reach, so the walks converge to %.1g.", self.threshold, least)
        return max(tol, least)

    def leftover(self, nodes: Integers, missing: Floats) -> Floats:
        """What UKB's default run still holds of its start when it stops, where the seeds lack `missing` of sum 1.

        It starts from a mass of 1 and stops after 30 steps, so a word-to-word walk keeps a trace of that mass,
        spread by degree. That moves scores in the third digit. Any solver flag gives the exact answer instead.
        """
        if self.threshold or self.iterations or self.push_epsilon:
            return np.zeros(len(nodes))
        return cast(Floats, self.alpha**_UKB_STEPS * missing * self.graph.degrees[nodes] / self.graph.n_links)

    def static(self, limit: float) -> Row:
        return truncated(np.arange(len(self.graph)), static_pagerank(self.graph, self.alpha, self.tol), limit)

    def vectors(self, contexts: Iterable[Resolved], limit: float) -> Iterator[tuple[str, Row]]:
        """Each context's id, and its nodes and scores, as `truncated` gives them."""
        top = int(limit) if limit >= 1 else None
        for batch in batches(filter(_has_words, contexts), _VECTORS_AT_ONCE * (4 if top else 1)):
            _, priors, weights = as_matrices(batch, len(self.graph))
            walk = self.graph.pagerank(weights @ priors, self.alpha, self.tol, self.threads, top=top)
            rows = walk.found if top else ((np.arange(len(scores)), scores) for scores in walk.found)
            for context, (nodes, scores) in zip(batch, rows, strict=True):
                yield context.id, truncated(nodes, scores, limit)


def _has_words(context: Resolved) -> bool:
    if not context.weights:
        log.warning("The context %s has no known word, so it gets no vector.", context.id)
    return bool(context.weights)


def truncated(nodes: Integers, scores: Floats, limit: float) -> Row:
    """Keep the `limit` highest or, for a fraction, those before the sorted scores level off. Then rescale."""
    if not limit:
        return nodes, scores
    if not limit < 1 and not limit.is_integer():
        raise InputError(f"--trunc_ppv takes a whole number of nodes or a fraction below 1, not {limit}.")
    if (keep := int(limit)) >= len(scores):
        return nodes, scores / scores.sum()
    if limit < 1:
        ranked = np.sort(scores)[::-1]
        level = np.flatnonzero(ranked[:-_PLATEAU] - ranked[_PLATEAU:] < limit * ranked[0])
        keep = int(level[0]) + _PLATEAU if len(level) else len(scores)
    places, values = largest(scores, min(keep, len(scores)))
    kept = np.zeros_like(scores)
    kept[places] = values / values.sum()
    return nodes, kept


def vector_lines(
    nodes: Integers, scores: Floats, names: list[str], zeros: bool, variants: dict[int, str] | None
) -> str:
    shown = (scores != 0) | zeros
    listed = nodes[shown].tolist()
    columns: list[Iterable[Any]] = [map(names.__getitem__, listed), scores[shown].tolist()]
    if variants is not None:
        columns.append([variants.get(node, "Not in Dictionary") for node in listed])
    line = "%s\t%g\n" if variants is None else "%s\t%g\t%s\n"
    return line * len(listed) % tuple(chain.from_iterable(zip(*columns, strict=True)))  # Quicker than line by line.


def concept_variants(resolver: Resolver, names: list[str]) -> dict[int, str]:
    """Each concept's words, as `lemma#pos#k, ...`."""
    variants = defaultdict(list)
    for lemma, nodes in resolver.entries.items():
        seen: Counter[str] = Counter()
        for node in nodes:
            seen[pos := concept_pos(names[node])] += 1
            variants[node].append(f"{lemma}#{pos}#{seen[pos]}")
    return {node: ", ".join(words) for node, words in variants.items()}


@dataclass(frozen=True)
class WsdFlags:
    method: Literal["ppr_w2w", "ppr", "static"] = "ppr_w2w"
    prior: bool = True
    all_ranks: bool = False
    normalise: bool = True
    ties: bool = False
    monosemous: bool = True


def wsd_lines(walker: Walker, contexts: Iterable[Resolved], flags: WsdFlags) -> Iterator[str]:
    is_w2w = flags.method == "ppr_w2w"
    for batch in batches(contexts, _ITEMS_AT_ONCE, lambda context: 1 + len(context.weights)):
        numbers, priors, weights = as_matrices(batch, len(walker.graph))
        targets = list(dict.fromkeys((at, item) for at, context in enumerate(batch) for _, item in context.targets))
        asked = [(at, item) for at, item in targets if len(item.nodes) > 1 or not is_w2w]
        answers: dict[tuple[int, Item], Floats] = {}
        if asked:
            questions = Questions(*np.array([(at, numbers[item], node) for at, item in asked for node in item.nodes]).T)
            methods = UkbMethods(walker.graph, priors, weights, walker.alpha, walker.tol, walker.threads)
            scores = (methods.word_to_word if is_w2w else getattr(methods, flags.method))(questions)
            if is_w2w:
                missing = weights.divided(weights.sums()).to_scipy()[questions.contexts, questions.items]
                scores += walker.leftover(questions.nodes, missing * (missing < 1))
            ends = np.cumsum([len(item.nodes) for _, item in asked])
            answers = dict(zip(asked, np.split(scores, ends), strict=False))
        for at, context in enumerate(batch):
            for token_id, item in context.targets:
                scores = answers.get((at, item), np.zeros(1)) * (np.array(item.priors) if is_w2w and flags.prior else 1)
                if senses := _ranked_senses([walker.names[node] for node in item.nodes], scores.tolist(), flags):
                    yield f"{context.id} {token_id}  {senses} !! {item.lemma}\n"


def _ranked_senses(names: list[str], scores: list[float], flags: WsdFlags) -> str:
    ranked = sorted(zip(names, scores, strict=True), key=lambda pair: -pair[1])
    best = [name for name, score in ranked if score >= ranked[0][1] * (1 - _TIE)]
    if len(best) == len(names) and not (flags.ties if len(names) > 1 else flags.monosemous):
        return ""
    if not flags.all_ranks:
        return " ".join(best)
    total = (sum(scores) if flags.normalise else 1) or 1
    return " ".join(f"{name}/{score / total:g}" for name, score in ranked)
