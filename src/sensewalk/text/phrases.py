"""Finding listed phrases in a run of words: WordNet's multiwords, and the entries of a user's dictionary."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from sensewalk.core import Array, Integers, NamedArrays, Ragged, numbered, ranges
from sensewalk.wordnet import Strings, pack_strings


class Matches(NamedTuple):
    """Words `firsts` to `lasts`, both included, are the phrase with this value.

    `marks` sums those of the variants that matched, and `first_marks` has the first word's.
    """

    firsts: Integers
    lasts: Integers
    values: Integers
    marks: Integers
    first_marks: Integers


def index_phrases(phrases: Iterable[tuple[Sequence[str], int]]) -> NamedArrays:
    """A tree of the phrases, word by word, with their values. A word's number is also its node below the root."""
    listed = [(words, value) for words, value in phrases if words]
    words, numbers = numbered(word for words, _ in listed for word in words)
    lengths = np.array([len(words) for words, _ in listed], np.intp)
    starts = np.cumsum(lengths) - lengths
    nodes, size = numbers[starts], len(words)
    edges: list[Integers] = [np.zeros(0, np.int64)]
    going = np.arange(len(listed))
    for depth in range(1, lengths.max(initial=0)):
        going = going[lengths[going] > depth]
        # Each level's nodes are numbered after the last one's, so the edges stay sorted.
        level, places = np.unique(nodes[going] << 32 | numbers[starts[going] + depth], return_inverse=True)
        nodes[going], size = size + places, size + len(level)
        edges.append(level)
    return {
        **pack_strings("words", words),
        "edges": np.concatenate(edges),
        "values": np.array([value for _, value in listed], np.int64)[np.argsort(nodes, kind="stable")],
        "sizes": np.bincount(nodes, minlength=size),
    }


class Phrases:
    """`numbers` has the number of each word that the phrases use."""

    def __init__(self, arrays: NamedArrays) -> None:
        self.numbers = Strings(arrays, "words").numbers
        self._edges, self._values, self._sizes = arrays["edges"], arrays["values"], arrays["sizes"]
        self._starts = np.cumsum(self._sizes) - self._sizes
        self._goes_on = np.bincount(self._edges >> 32, minlength=len(self._sizes)) > 0

    def find(self, variants: Ragged, words: Integers, joins: Array) -> Matches:
        """Every match, level by level. A phrase can go on from a word only where it `joins` the next.

        `words` are groups of `variants`, whose rows hold a number that the word can stand for, and a mark.
        """
        numbers, marks = variants.rows.T.astype(np.int64)
        rows, firsts = variants.spread(words)
        nodes, open_matches = numbers[rows], Matches(firsts, firsts, firsts, marks[rows], marks[rows])
        found = []
        while True:
            ending = np.flatnonzero(self._sizes[nodes])
            sizes = self._sizes[nodes[ending]]
            values = self._values[ranges(self._starts[nodes[ending]], sizes)]
            found.append(Matches(*(column[ending.repeat(sizes)] for column in open_matches))._replace(values=values))
            if not len(going := np.flatnonzero(self._goes_on[nodes] & joins[open_matches.lasts])):
                return Matches(*map(np.concatenate, zip(*found, strict=True)))
            rows, owners = variants.spread(words[open_matches.lasts[going] + 1])
            steps = nodes[going[owners]] << 32 | numbers[rows]
            order = np.argsort(steps)  # Searching in order stays in the processor's cache.
            edges = np.minimum(np.searchsorted(self._edges, steps[order]), len(self._edges) - 1)
            taken = np.flatnonzero(self._edges[edges] == steps[order])
            nodes, before = len(self.numbers) + edges[taken], going[owners[order[taken]]]
            firsts, lasts, _, so_far, first_marks = (column[before] for column in open_matches)
            open_matches = Matches(firsts, lasts + 1, firsts, so_far + marks[rows[order[taken]]], first_marks)
