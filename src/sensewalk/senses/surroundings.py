"""The default's reading of a word's context: sums of learned vectors for the words round it."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from sensewalk.core import Floats, Integers
from sensewalk.core.compiler import kernel, read_only
from sensewalk.lang.language import Tag
from sensewalk.senses.spellings import standards_of
from sensewalk.text import TokenBatch
from sensewalk.text.usage import entry_usage
from sensewalk.walk.simd import load, multiply_add, splat, store
from sensewalk.wordnet import Synsets, lemma_of

WIDTH = 64
NOTHING, FIRST_TAG, FIRST_WORD = 0, 1, 1 + len(Tag)  # Rows of the table of vectors.
_BESIDE, _NEAR, _TOPICAL = 2, 4, 12  # Words to each side: any, content words of the sentence, and those of the text.
_NEAR_SHARES, _TOPICAL_SHARES = 0.6 ** np.arange(_NEAR), 0.9 ** np.arange(_TOPICAL)
# How much each column of `surroundings` counts in its sum, and the column at which each sum begins.
SHARES = np.concatenate([np.ones(4 * _BESIDE + 2), _NEAR_SHARES, _NEAR_SHARES, _TOPICAL_SHARES, _TOPICAL_SHARES])
SUMS = np.cumsum([0, *[2] * (2 * _BESIDE + 1), _NEAR, _NEAR, 2 * _TOPICAL])
_LANES = (0,) * WIDTH
_BOUNDARY = int(Tag.BOUNDARY)
_WORDS_AT_ONCE = 2000  # Their sums fit the processor's cache.


class StaticContexts:
    """`table` has a vector for each tag, and for each lemma whose hash is in `hashes`, which are in order."""

    def __init__(self, wordnet: Synsets, hashes: Integers, table: Floats) -> None:
        self._hashes, self._table = hashes, table
        self._standards, self._lemma_hashes = standards_of(wordnet.lexicon).entries, entry_usage(wordnet).hashes

    def __call__(self, batch: TokenBatch, tokens: Integers) -> Iterator[tuple[Integers, Floats]]:
        """Places in `tokens`, with their sums end to end."""
        surroundings = self.surroundings(batch)
        for first in range(0, len(tokens), _WORDS_AT_ONCE):
            places = np.arange(first, min(first + _WORDS_AT_ONCE, len(tokens)))
            yield places, surroundings.sums(tokens[places], self._table)

    def surroundings(self, batch: TokenBatch) -> Surroundings:
        standard = self._lemma_hashes[lemma_of(self._standards[batch.entries])]
        distinct, tokens = np.unique(np.where(batch.is_known, standard, batch.hashes), return_inverse=True)
        places = np.searchsorted(self._hashes[:-1], distinct)
        return Surroundings(batch, np.where(self._hashes[places] == distinct, FIRST_WORD + places, NOTHING)[tokens])


class Surroundings:
    """`rows` has each token's row in the table."""

    def __init__(self, batch: TokenBatch, rows: Integers) -> None:
        self._tokens = np.column_stack([rows, FIRST_TAG + batch.tags, batch.sentences, batch.owners]).astype(np.int32)
        self._content = np.flatnonzero(batch.is_content)

    def rows(self, tokens: Integers) -> Integers:
        """For each of `tokens`: the lemmas and tags beside it, the content words near it, and those of its topic."""
        out = np.zeros((len(tokens), len(SHARES)), np.int32)
        _gather(self._tokens, self._content, read_only(tokens, np.intp), np.searchsorted(self._content, tokens), out)
        return out

    def sums(self, tokens: Integers, table: Floats) -> Floats:
        """The topic comes last, and has about the same length however many words there are."""
        out = np.empty((len(tokens), len(SUMS) - 1, WIDTH), np.float32)
        _add_up(self.rows(tokens), read_only(table), SHARES, SUMS, out)
        out[:, -1] /= np.sqrt(1 + np.square(out[:, -1]).mean(axis=1, keepdims=True))
        return out.reshape(len(tokens), -1)


@kernel
def _gather(words: Integers, content: Integers, tokens: Integers, places: Integers, out: Integers) -> None:
    near, topical = 4 * _BESIDE + 2, 4 * _BESIDE + 2 + 2 * _NEAR
    for at, token in enumerate(tokens):
        for step in range(2 * _BESIDE + 1):
            other = token + step - _BESIDE
            if (
                0 <= other < len(words)
                and words[other, 2] == words[token, 2]
                and words[other, 1] != FIRST_TAG + _BOUNDARY
            ):
                out[at, 2 * step], out[at, 2 * step + 1] = words[other, 0], words[other, 1]
            else:  # So a sentence reads alike without its stop.
                out[at, 2 * step + 1] = FIRST_TAG + _BOUNDARY
        after = places[at] + (places[at] < len(content) and content[places[at]] == token)
        for side in range(2):
            for step in range(_TOPICAL):
                place = after + step if side else places[at] - 1 - step
                if not 0 <= place < len(content) or words[content[place], 3] != words[token, 3]:
                    break
                out[at, topical + side * _TOPICAL + step] = words[content[place], 0]
                if step < _NEAR and words[content[place], 2] == words[token, 2]:
                    out[at, near + side * _NEAR + step] = words[content[place], 0]


@kernel
def _add_up(rows: Integers, table: Floats, shares: Floats, sums: Integers, out: Any) -> None:
    like = load(table, 0, _LANES)
    for at in range(len(rows)):
        for one in range(len(sums) - 1):
            total = splat(0, like)
            for column in range(np.uint32(sums[one]), np.uint32(sums[one + 1])):
                total = multiply_add(splat(shares[column], like), load(table, rows[at, column], _LANES), total)
            store(out, at * (len(sums) - 1) + one, total)
