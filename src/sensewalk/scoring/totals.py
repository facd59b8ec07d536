"""A dictionary's counts over many texts: by group, with intervals, and by the terms that were matched."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice, repeat

import numpy as np

from sensewalk.core import Floats, InputError, checked_items, numbered
from sensewalk.lang.language import plain
from sensewalk.scoring.matching import Matcher
from sensewalk.scoring.patterns import Found, word_counts

_NORMAL = 1.96


@dataclass(frozen=True, slots=True)
class GroupTotal:
    """`low` and `high` bound a 95% interval for `per_100_words`. `mean` is of the matches' weights."""

    group: str | None
    category: str
    n_texts: int
    n_words: int
    hits: int
    per_100_words: float | None
    low: float | None
    high: float | None
    weight: float
    mean: float | None


@dataclass(frozen=True, slots=True)
class TermTotal:
    """`term` is what stood in the texts, in lower case, and `entry` what the lexicon lists."""

    group: str | None
    category: str
    term: str
    entry: str
    hits: int
    n_texts: int
    weight: float


def _with_groups(batches: Iterable[Found], groups: Iterable[str] | None) -> Iterator[tuple[Found, list[str | None]]]:
    names: Iterator[str | None] = repeat(None) if groups is None else checked_items(groups)
    for found in batches:
        if len(own := list(islice(names, len(found.words.texts)))) < len(found.words.texts):
            raise InputError("There are more texts than names of groups. Give one name for each text.")
        yield found, own
    if groups is not None and list(islice(names, 1)):
        raise InputError("There are more names of groups than texts. Give one name for each text.")


def group_totals(matcher: Matcher, batches: Iterable[Found], groups: Iterable[str] | None) -> list[GroupTotal]:
    width = len(matcher.categories)
    sums: dict[str | None, Floats] = defaultdict(lambda: np.zeros((7, width)))
    for found, names in _with_groups(batches, groups):
        (distinct, owners), words = numbered(names), word_counts(found.words)[:, None]
        cells = found.spans[0] * width + matcher.category_of[found.entries]
        hits, weights = (
            np.bincount(cells, by, len(names) * width).reshape(-1, width)
            for by in (None, matcher.weights[found.entries])
        )
        order = np.argsort(owners, kind="stable")
        starts = np.searchsorted(owners[order], np.arange(len(distinct)))
        moments = (words > 0, words, hits, weights, words**2, hits**2, hits * words)
        added = [np.add.reduceat(one[order], starts, dtype=float) + np.zeros(width) for one in moments]
        for name, own in zip(distinct, np.stack(added, axis=1), strict=True):
            sums[name] += own
    return [
        _total(name, *row) for name, own in sums.items() for row in zip(matcher.categories, *own.tolist(), strict=True)
    ]


def _total(group: str | None, category: str, *sums: float) -> GroupTotal:
    """Wilson's score interval for a count, widened by how far the texts differ beyond chance.

    A word that comes once in a text tends to come again, so it is the texts that are independent, and not the words.
    """
    from scipy.special import stdtrit

    texts, words, hits, weight, squared_words, squared_hits, products = sums
    counts, weights = (
        (int(texts), int(words), int(hits)),
        (round(weight, 10), round(weight / hits, 10) if hits else None),
    )
    if not words:
        return GroupTotal(group, category, *counts, None, None, None, *weights)
    rate, spread = hits / words, _NORMAL**2
    if hits and texts > 1:
        variance = (squared_hits - 2 * rate * products + rate**2 * squared_words) * texts / (texts - 1)
        spread = max(spread, float(stdtrit(texts - 1, 0.975)) ** 2 * variance / hits)
    middle, half = hits + spread / 2, (spread * (hits + spread / 4)) ** 0.5
    bounds = max(100 * (middle - half) / words, 0), min(100 * (middle + half) / words, max(100, 100 * rate))
    return GroupTotal(group, category, *counts, 100 * rate, *bounds, *weights)


def term_totals(matcher: Matcher, batches: Iterable[Found], groups: Iterable[str] | None) -> list[TermTotal]:
    hits, texts = Counter[tuple[str | None, int, str]](), Counter[tuple[str | None, int, str]]()
    order: dict[str | None, int] = {}
    for found, names in _with_groups(batches, groups):
        for name in names:
            order.setdefault(name, len(order))
        terms = (" ".join(plain(one).split()) for one in found.written())
        matches = Counter(zip(found.spans[0].tolist(), found.entries.tolist(), terms, strict=True))
        for (owner, entry, term), count in matches.items():
            hits[names[owner], entry, term] += count
            texts[names[owner], entry, term] += 1
    rows = []
    for key in sorted(hits, key=lambda key: (order[key[0]], matcher.category_of[key[1]], -hits[key], key[2])):
        (group, at, term), entry = key, matcher.entries[key[1]]
        category, weight = matcher.categories[matcher.category_of[at]], round(hits[key] * entry.weight, 10)
        rows.append(TermTotal(group, category, term, entry.word, hits[key], texts[key], weight))
    return rows
