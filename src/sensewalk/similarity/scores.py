"""The default similarity of texts: their words' best matches, blended with the cosine of their summed vectors."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from sensewalk.core import Floats, Integers
from sensewalk.encoders.quantised import of_unit_length
from sensewalk.similarity.blend import fitted_blend
from sensewalk.similarity.matching import UNITS_AT_ONCE, Matcher
from sensewalk.similarity.units import FUNCTION_WEIGHT, Bag
from sensewalk.walk.rows import incidence, shared_products

type Parts = dict[int | str, float]  # By synset or by words.
_TEXTS_AT_ONCE = 1024


class Side(NamedTuple):
    """What each of one text's units adds to a pair's score: by its match, at `partners`, and through the whole."""

    bag: Bag
    units: Integers
    partners: Integers
    matched: Floats
    whole: Floats


def wholes(matcher: Matcher, bags: list[Bag]) -> tuple[Floats, Integers]:
    """Each text's summed vector, and the number of its content words; 0 where it has no vector."""
    units = [matcher.numbers(bag.units) for bag in bags]
    sums = np.array([matcher.vectors[own].sum(axis=0) for own in units]).reshape(len(bags), matcher.vectors.shape[1])
    return sums, np.array([matcher.is_content[own].sum() for own in units], int) * sums.any(axis=1)


def word_shares(matcher: Matcher, first: Bag, second: Bag) -> list[Side]:
    """The score is the sum of both sides' shares."""
    units, (sums, words) = [matcher.numbers(bag.units) for bag in (first, second)], wholes(matcher, [first, second])
    share = float(fitted_blend().share_of_whole(words[0], words[1]))
    scale = share / 2 / np.linalg.norm(sums, axis=1).prod() if share and sums[0] @ sums[1] > 0 else 0
    sides = zip((first, second), units, matcher.best_matches(*units), sums[::-1], strict=True)
    return [
        Side(
            bag,
            own,
            partners,
            (1 - share) / 2 * best * bag.weights / sum(bag.weights),
            scale * matcher.vectors[own] @ other,
        )
        for bag, own, (best, partners), other in sides
    ]


def explained(matcher: Matcher, first: Side, second: Side) -> Parts:
    """What the walks add goes to the synsets that they share, and the rest to the words that were matched."""
    parts: Parts = defaultdict(float)
    for own, other in ((first, second), (second, first)):
        for at, partner in enumerate(own.partners.tolist()):
            if own.bag.weights[at] == FUNCTION_WEIGHT:
                continue
            matched, pair = float(own.matched[at]), (own.units[at : at + 1], other.units[partner : partner + 1])
            evidence = matcher.evidence(*pair)
            walks, vectors = (one.item() for one in fitted_blend().shares(evidence))
            by_walks = matched * walks / (walks + vectors) if walks else 0.0
            synsets, products = shared_products(*(matcher.meanings[unit.item()] for unit in pair))
            for synset, part in zip(synsets.tolist(), (products / products.sum()).tolist(), strict=True):
                parts[synset] += by_walks * part
            words = [own.bag.tokens[at].text, other.bag.tokens[partner].text][: 1 + (matched > 0)]
            parts["~".join(dict.fromkeys(words if own is first else words[::-1]))] += (
                matched - by_walks + float(own.whole[at])
            )
    return {key: share for key, share in parts.items() if share > 0}


def score_matrix(matcher: Matcher, left: list[Bag], right: list[Bag]) -> Floats:
    """Each of `left` against each of `right`."""
    scores = _coverage_matrix(matcher, left, right)
    scores += (scores if left is right else _coverage_matrix(matcher, right, left)).T
    (sums, words), (other_sums, other_words) = wholes(matcher, left), wholes(matcher, right)
    sums, other_sums = of_unit_length(sums), of_unit_length(other_sums)
    for first in range(0, len(left), _TEXTS_AT_ONCE):
        rows = slice(first, first + _TEXTS_AT_ONCE)
        share = fitted_blend().share_of_whole(words[rows, None], other_words)
        scores[rows] = (1 - share) / 2 * scores[rows] + share * np.maximum(sums[rows] @ other_sums.T, 0)
    return scores


def _coverage_matrix(matcher: Matcher, covered: list[Bag], covering: list[Bag]) -> Floats:
    """The weighted mean, over the words of each of `covered`, of their best match in each of `covering`."""
    shares = [weight / total for bag in covered for total in [sum(bag.weights)] for weight in bag.weights]
    weights, left = incidence([matcher.numbers(bag.units) for bag in covered], shares)
    members, right = incidence([matcher.numbers(bag.units) for bag in covering])
    filled = np.flatnonzero(members.sizes)
    scores = np.zeros((len(covered), len(covering)), np.float32)
    by_unit = weights.to_scipy().astype(np.float32).tocsc()
    for first in range(0, len(left) if len(filled) else 0, UNITS_AT_ONCE):
        block = slice(first, first + UNITS_AT_ONCE)
        matches = matcher.matches(left[block], right)
        best = np.zeros((len(matches), len(covering)), np.float32)
        best[:, filled] = np.maximum.reduceat(matches[:, members.indices], members.indptr[filled], axis=1)
        touched = np.unique(by_unit[:, block].indices)
        scores[touched] += by_unit[:, block].tocsr()[touched] @ best
    return scores
