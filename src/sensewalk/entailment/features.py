"""The feature groups. Each turns a batch of pairs into a few columns."""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import pairwise
from math import log, log1p
from typing import NamedTuple

import numpy as np

from sensewalk.core import Floats
from sensewalk.entailment.alignment import Alignment
from sensewalk.entailment.analysis import Analysis
from sensewalk.entailment.findings import Cause
from sensewalk.entailment.lexical import Link
from sensewalk.entailment.names import entities
from sensewalk.entailment.neural import log_odds
from sensewalk.entailment.roles import MEASURES, ROLES, role_scores
from sensewalk.entailment.statement import Item, Kind
from sensewalk.lang.en import ENGLISH
from sensewalk.lang.language import fold
from sensewalk.vectors.vectorizer import Vectorizer
from sensewalk.walk.rows import shared_products

Compute = Callable[[Analysis], Floats]
# A cross-encoder's few columns know more than all the rest, so their weights are shrunk less.
EMPHASIS = {"neural": 5.0}
_FAR, _LONGEST_SPELLED = 20, 2000


def ppv_cosine(analysis: Analysis) -> Floats:
    """The paper's first feature."""
    context = analysis.context
    vectorizer = Vectorizer(exact=True, wordnet=context.network, alpha=context.alpha, threads=context.threads)
    vectors = vectorizer.unit_vectors(analysis.batch)
    pairs = (shared_products(vectors[text], vectors[hypothesis]) for text, hypothesis in analysis.places)
    return np.array([[products.sum()] for _, products in pairs], float)


def entity_counts(analysis: Analysis) -> Floats:
    """The paper's three counts: named entities in both, only in the hypothesis, and only in the text."""
    names = [
        {one.words for sentence in document.sentences for one in entities(sentence, ENGLISH)}
        for document in analysis.documents
    ]
    pairs = ((names[text], names[hypothesis]) for text, hypothesis in analysis.places)
    return np.array([(len(text & claimed), len(claimed - text), len(text - claimed)) for text, claimed in pairs], float)


def word_overlap(analysis: Analysis) -> Floats:
    """The baseline: the share of the hypothesis's content words that the text has."""
    lemmas = [{token.lemma for token in document.tokens if token.is_content} for document in analysis.documents]
    return np.array(
        [[len(lemmas[text] & lemmas[claimed]) / max(len(lemmas[claimed]), 1)] for text, claimed in analysis.places]
    )


def _mean(values: Iterable[tuple[float, float]], otherwise: float = 1.0) -> float:
    """Of (value, weight) pairs."""
    total = weights = 0.0
    for value, weight in values:
        total, weights = total + value * weight, weights + weight
    return total / weights if weights else otherwise


def _strengths(alignment: Alignment) -> list[tuple[Item, float]]:
    return [
        (item, link.strength if link else 0.0)
        for item, link in zip(alignment.hypothesis.items, alignment.links, strict=True)
    ]


def _local_strengths(alignment: Alignment) -> list[tuple[Item, float]]:
    """As `_strengths`, but only within the best stretch of the text that is about twice the hypothesis's length."""
    strengths, width = _strengths(alignment), 2 * len(alignment.places)
    placed = [
        (place, item.weight * value)
        for (item, value), place in zip(strengths, alignment.places, strict=True)
        if place is not None
    ]
    starts = [place for place, _ in placed[:: len(placed) // 50 + 1]]
    best = max(
        starts, key=lambda start: sum(gain for place, gain in placed if start <= place < start + width), default=0
    )
    return [
        (item, value if place is not None and best <= place < best + width else 0.0)
        for (item, value), place in zip(strengths, alignment.places, strict=True)
    ]


def _focus(alignment: Alignment) -> tuple[float, float, float]:
    """Whether the text is about the hypothesis: how much of it is used, how early, and how alike they are spelled."""
    items, used = alignment.text.items, set(alignment.anchors.values())
    text, claimed = (fold(one.document.text).strip() for one in (alignment.text, alignment.hypothesis))
    return (
        _mean(((place in used, item.weight) for place, item in enumerate(items)), 0),
        log1p(min(used, default=_FAR)),
        _mean((claimed[at : at + 4] in text, 1) for at in range(min(len(claimed), _LONGEST_SPELLED) - 3)),
    )


def _in_sequence(alignment: Alignment) -> float:
    """The share of neighbouring covered items whose partners are neighbours too, in the same order."""
    steps = [
        (0 < later[1] - earlier[1] <= later[0] - earlier[0], 1.0)
        for earlier, later in pairwise(alignment.anchors.items())
    ]
    return _mean(steps)


def coverage(analysis: Analysis) -> Floats:
    """How well the text covers each word of the hypothesis, by rarity."""
    rows = []
    for alignment, reach in zip(analysis.alignments, analysis.reach, strict=True):
        strengths = [
            (item, max(value, 0.8 * reach.get(at, (0, ""))[0]))
            for at, (item, value) in enumerate(_strengths(alignment))
        ]
        gaps = [item.weight * (1 - value) for item, value in strengths]
        is_complete = not alignment.uncovered
        rows.append(
            [
                _mean((value, item.weight) for item, value in strengths),
                _mean((value == 1, item.weight) for item, value in strengths),
                _mean((value, 1) for item, value in strengths if item.token.pos == "v"),
                _mean((value, 1) for item, value in strengths if item.token.pos == "n" and item.kind == Kind.WORD),
                _mean((value, item.weight**3) for item, value in strengths),
                next((value for item, value in reversed(strengths) if item.weight), 1),
                log1p(sum(value * item.weight for item, value in strengths)),
                *_focus(alignment),
                log1p(sum(gaps)),
                max(gaps, default=0),
                is_complete,
                _mean((value, item.weight) for item, value in _local_strengths(alignment)),
                sum(bool(item.hedge) or item.token.negated for item in alignment.text.items)
                / (len(alignment.text.items) + 1),
                log1p(len(strengths)),
                log1p(len(alignment.text.items)),
                1,
            ]
        )
    return np.array(rows, float)


def _found(analysis: Analysis, *causes: Cause) -> Floats:
    """For each cause: whether it was found, and whether it is all that is wrong with a compact match."""
    rows = []
    for alignment, found in zip(analysis.alignments, analysis.findings, strict=True):
        flags = [any(one.cause == cause for one in found) for cause in causes]
        is_alone = alignment.is_compact and all(any(item is one.item for one in found) for item in alignment.uncovered)
        rows.append([*flags, *(flag and is_alone for flag in flags)])
    return np.array(rows, float)


def _missing(kind: Kind, analysis: Analysis) -> Floats:
    """How many names, or numbers, the text lacks."""
    return np.log1p([sum(item.kind == kind for item in alignment.uncovered) for alignment in analysis.alignments])


def hypernyms(analysis: Analysis) -> Floats:
    """Which way the differing words go: up the hierarchy entails; down, or across, does not."""
    kinds = (Link.GENERAL, Link.SPECIFIC, Link.SIBLING)
    return np.array([[kind in alignment.links for kind in kinds] for alignment in analysis.alignments], float)


def order(analysis: Analysis) -> Floats:
    rows = []
    for alignment in analysis.alignments:
        places, items = list(alignment.anchors.values()), alignment.text.items
        jumps = [abs(later - earlier) for earlier, later in pairwise(places)]
        rows.append(
            [
                _in_sequence(alignment),
                _mean(((log(max(jump, 1)), 1) for jump in jumps), 0),
                log(max([*jumps, 1])),
                len({items[place].sentence for place in places}) > 1,
                _in_sequence(alignment) * (not alignment.uncovered),
                alignment.is_compact and not alignment.uncovered,
            ]
        )
    return np.array(rows, float)


class Group(NamedTuple):
    """A stored model names its columns. Give one a new name whenever its meaning changes."""

    compute: Compute
    columns: tuple[str, ...]


def _roles(*measures: str) -> Group:
    chosen = [MEASURES.index(measure) for measure in measures]
    columns = tuple(f"{role} {measure}" for role in ROLES for measure in measures)
    return Group(lambda analysis: role_scores(analysis)[:, :, chosen].reshape(len(analysis.pairs), -1), columns)


def neural(analysis: Analysis) -> Floats:
    return log_odds(analysis.pairs, analysis.context.encoder, analysis.context.threads)


def _by_likeness(own: Compute | None, names: str, *causes: Cause) -> Group:
    """Its own columns and those of `causes`, twice: with weights for free paraphrases, and for near copies."""

    def compute(analysis: Analysis) -> Floats:
        columns = np.column_stack([*([own(analysis)] if own else []), _found(analysis, *causes)])
        likeness = np.array([[alignment.copy_likeness] for alignment in analysis.alignments])
        return np.column_stack([columns * (1 - likeness), columns * likeness])

    columns = [*names.split(), *(cause.value + end for end in ("", "-alone") for cause in causes)]
    return Group(compute, tuple(f"{name} in a {kind}" for kind in ("paraphrase", "copy") for name in columns))


_COVERAGE = """covered same verbs nouns rare-words last-word covered-mass text-used text-start spelling gap-mass
    largest-gap complete local-cover hedged-share claim-length text-length constant"""
GROUPS: dict[str, Group] = {
    "ppv": Group(ppv_cosine, ("cosine",)),
    "entity-counts": Group(entity_counts, ("shared", "only claimed", "only stated")),
    "overlap": Group(word_overlap, ("shared lemmas",)),
    "coverage": _by_likeness(coverage, _COVERAGE),
    "hypernyms": _by_likeness(hypernyms, "general specific sibling", Cause.SUBSTITUTE),
    "antonyms": _by_likeness(None, "", Cause.ANTONYM),
    "negation": _by_likeness(None, "", Cause.NEGATION, Cause.SCOPE, Cause.HEDGE),
    "numbers": _by_likeness(partial(_missing, Kind.NUMBER), "missing", Cause.NUMBER),
    "names": _by_likeness(partial(_missing, Kind.NAME), "missing", Cause.NAME),
    "order": _by_likeness(order, "sequence mean-jump longest-jump sentences complete-sequence compact", Cause.SWAP),
    "roles": _roles(*MEASURES),
    **{f"roles-{measure}": _roles(measure) for measure in MEASURES},
    "neural": _by_likeness(neural, "entailment contradiction"),
}
