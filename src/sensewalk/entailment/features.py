"""The feature groups. Each turns a batch of pairs into a few columns."""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import pairwise
from math import log, log1p
from typing import NamedTuple

import numpy as np

from sensewalk.core import Floats
from sensewalk.entailment import neural
from sensewalk.entailment.alignment import Alignment
from sensewalk.entailment.analysis import Analysis
from sensewalk.entailment.findings import Cause
from sensewalk.entailment.lexical import Link
from sensewalk.entailment.names import entities
from sensewalk.entailment.roles import MEASURES, ROLES, role_scores
from sensewalk.entailment.statement import Kind
from sensewalk.lang.en import ENGLISH
from sensewalk.lang.en.claims import FIRST_HEDGES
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
    sentences = (document.sentences for document in analysis.documents)
    names = [{one.words for sentence in own for one in entities(sentence, ENGLISH)} for own in sentences]
    pairs = ((names[text], names[hypothesis]) for text, hypothesis in analysis.places)
    return np.array([(len(text & claimed), len(claimed - text), len(text - claimed)) for text, claimed in pairs], float)


def word_overlap(analysis: Analysis) -> Floats:
    """The baseline: the share of the hypothesis's content words that the text has."""
    lemmas = [{token.lemma for token in document.tokens if token.is_content} for document in analysis.documents]
    pairs = ((lemmas[text], lemmas[hypothesis]) for text, hypothesis in analysis.places)
    return np.array([[len(text & claimed) / max(len(claimed), 1)] for text, claimed in pairs])


def _is_counted(hedge: tuple[str, str]) -> bool:
    stance, word = hedge
    return word in FIRST_HEDGES or stance not in ("conditional", "ended", "false", "held")


def _mean(values: Iterable[tuple[float, float]], otherwise: float = 1.0) -> float:
    """Of (value, weight) pairs."""
    total = weights = 0.0
    for value, weight in values:
        total, weights = total + value * weight, weights + weight
    return total / weights if weights else otherwise


def _local_cover(alignment: Alignment) -> float:
    """The mean strength of the links into the best stretch of the text that is about twice the hypothesis's length."""
    placed = [(place, item.weight * link.strength) for _, place, item, _, link in alignment.pairs]
    width, starts = 2 * len(alignment.places), [place for place, _ in placed[:: len(placed) // 50 + 1]]
    gains = {start: sum(gain for place, gain in placed if start <= place < start + width) for start in starts}
    best = max(gains, key=gains.__getitem__, default=0)
    inside = {at: link.strength for at, place, _, _, link in alignment.pairs if best <= place < best + width}
    return _mean((inside.get(at, 0.0), item.weight) for at, item in enumerate(alignment.hypothesis.items))


def _focus(alignment: Alignment) -> tuple[float, float, float]:
    """Whether the text is about the hypothesis: how much of it is used, how early, and how alike they are spelled."""
    items, used = alignment.text.items, set(alignment.anchors.values())
    text, claimed = (fold(one.document.text).strip() for one in (alignment.text, alignment.hypothesis))
    share = _mean(((place in used, item.weight) for place, item in enumerate(items)), 0)
    spelling = _mean((claimed[at : at + 4] in text, 1) for at in range(min(len(claimed), _LONGEST_SPELLED) - 3))
    return share, log1p(min(used, default=_FAR)), spelling


def coverage(analysis: Analysis, pair: int) -> list[float]:
    """How well the text covers each word of the hypothesis, by rarity."""
    alignment, reach = analysis.alignments[pair], analysis.reach[pair]
    linked = (link.strength if link else 0.0 for link in alignment.links)
    values = [max(value, 0.8 * reach[at][0]) if at in reach else value for at, value in enumerate(linked)]
    strengths, stated = list(zip(alignment.hypothesis.items, values, strict=True)), alignment.text.items
    gaps = [item.weight * (1 - value) for item, value in strengths]
    return [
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
        not alignment.uncovered,
        _local_cover(alignment),
        sum(item.negated or any(map(_is_counted, item.hedges)) for item in stated) / (len(stated) + 1),
        log1p(len(strengths)),
        log1p(len(stated)),
        1,
    ]


def _found(causes: tuple[Cause, ...], analysis: Analysis, pair: int) -> list[float]:
    """For each cause: whether it was found, and whether it is all that is wrong with a compact match."""
    alignment, found = analysis.alignments[pair], analysis.findings[pair]
    flags = [any(one.cause is cause and _is_counted((one.stance, one.stated)) for one in found) for cause in causes]
    is_alone = any(flags) and alignment.is_compact and {one.item for one in found}.issuperset(alignment.uncovered)
    return [*flags, *(flag and is_alone for flag in flags)]


def _missing(kind: Kind, analysis: Analysis) -> Floats:
    """How many names, or numbers, the text lacks."""
    return np.log1p([sum(item.kind == kind for item in alignment.uncovered) for alignment in analysis.alignments])


def hypernyms(analysis: Analysis, pair: int) -> list[float]:
    """Which way the differing words go: up the hierarchy entails; down, or across, does not."""
    return [kind in analysis.alignments[pair].links for kind in (Link.GENERAL, Link.SPECIFIC, Link.SIBLING)]


def order(analysis: Analysis, pair: int) -> list[float]:
    """First, the share of neighbouring covered items whose partners are neighbours too, in the same order."""
    alignment = analysis.alignments[pair]
    steps = [(later - at, far - place) for (at, place), (later, far) in pairwise(alignment.anchors.items())]
    in_sequence, is_complete = _mean((0 < jump <= step, 1.0) for step, jump in steps), not alignment.uncovered
    jumps = [log(max(abs(jump), 1)) for _, jump in steps]
    is_spread = len({alignment.text.items[place].sentence for place in alignment.anchors.values()}) > 1
    spacing = _mean(((jump, 1) for jump in jumps), 0), max(jumps, default=0), is_spread
    return [in_sequence, *spacing, in_sequence * is_complete, is_complete and alignment.is_compact]


def _each(row: Callable[[Analysis, int], list[float]]) -> Compute:
    return lambda analysis: np.array([row(analysis, pair) for pair in range(len(analysis.pairs))], float)


class Group(NamedTuple):
    """A stored model names its columns. Give one a new name whenever its meaning changes."""

    compute: Compute
    columns: tuple[str, ...]


def _roles(*measures: str) -> Group:
    chosen = [MEASURES.index(measure) for measure in measures]
    columns = tuple(f"{role} {measure}" for role in ROLES for measure in measures)
    return Group(lambda analysis: role_scores(analysis)[:, :, chosen].reshape(len(analysis.pairs), -1), columns)


def _by_likeness(own: Compute | None, names: str, *causes: Cause) -> Group:
    """Its own columns and those of `causes`, twice: with weights for free paraphrases, and for near copies."""

    def compute(analysis: Analysis) -> Floats:
        columns = np.column_stack([part(analysis) for part in (own, _each(partial(_found, causes))) if part])
        likeness = np.array([[alignment.copy_likeness] for alignment in analysis.alignments])
        return np.column_stack([columns * (1 - likeness), columns * likeness])

    columns = [*names.split(), *(cause.value + end for end in ("", "-alone") for cause in causes)]
    return Group(compute, tuple(f"{name} in a {kind}" for kind in ("paraphrase", "copy") for name in columns))


_COVERAGE = """covered same verbs nouns rare-words last-word covered-mass text-used text-start spelling gap-mass
    largest-gap complete local-cover hedged-share claim-length text-length constant"""
_ORDER = "sequence mean-jump longest-jump sentences complete-sequence compact"
GROUPS: dict[str, Group] = {
    "ppv": Group(ppv_cosine, ("cosine",)),
    "entity-counts": Group(entity_counts, ("shared", "only claimed", "only stated")),
    "overlap": Group(word_overlap, ("shared lemmas",)),
    "coverage": _by_likeness(_each(coverage), _COVERAGE),
    "hypernyms": _by_likeness(_each(hypernyms), "general specific sibling", Cause.SUBSTITUTE),
    "antonyms": _by_likeness(None, "", Cause.ANTONYM),
    "negation": _by_likeness(None, "", Cause.NEGATION, Cause.SCOPE, Cause.HEDGE),
    "numbers": _by_likeness(partial(_missing, Kind.NUMBER), "missing", Cause.NUMBER),
    "names": _by_likeness(partial(_missing, Kind.NAME), "missing", Cause.NAME),
    "order": _by_likeness(_each(order), _ORDER, Cause.SWAP),
    "judge": Group(lambda analysis: analysis.judged[:, None], ("log odds",)),
    "roles": _roles(*MEASURES),
    **{f"roles-{measure}": _roles(measure) for measure in MEASURES},
    "neural": _by_likeness(lambda one: neural.log_odds(one.pairs, one.context), "entailment contradiction"),
}
