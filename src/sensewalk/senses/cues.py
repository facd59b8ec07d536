"""What a word's neighbours said about its sense in SemCor and in WordNet's usage examples."""

from functools import cache
from pathlib import Path
from typing import Any, NamedTuple, cast

import numpy as np

from sensewalk.core import Floats, Integers, NamedArrays, cached
from sensewalk.core.compiler import inlined, kernel, read_only
from sensewalk.lang.language import Tag
from sensewalk.text import TokenBatch, hashes_of
from sensewalk.walk.simd import prefetch
from sensewalk.wordnet import Synsets, comparable_key

CUE_COUNTS = Path(__file__).with_name("cue_counts.npz")
ANY = 0  # As a synset's hash: all synsets together. As a cue: all uses of the synset.
_ABSENT = 1
_GRAMMAR = 5
_SMOOTHING = 8.0
_BUCKET_SHIFT, _BLOCK, _STRIDE = 13, 32, 6
_END = np.uint64(2**64 - 2**32)  # The last key, with a count of 0.


def cues_of(batch: TokenBatch) -> Integers:
    """For each known word: ANY; its inflection; the words before and after; the tags round it; four content words."""
    lemmas = np.where(batch.tags == Tag.NUMBER, 2, batch.hashes | 2)
    after = batch.following(batch.tags, end := Tag.BOUNDARY)
    grammar = [100 + batch.tags, batch.preceding(lemmas, 3) ^ 1 << 8, batch.following(lemmas, 3) ^ 1 << 9]
    grammar += [200 + batch.preceding(batch.tags, end), 300 + 32 * after + batch.following(after, end)]
    known, content = np.flatnonzero(batch.is_known), np.append(np.flatnonzero(batch.is_content), 0)
    before, beyond = (np.searchsorted(content[:-1], known, side) for side in ("left", "right"))
    neighbours = []
    for places in (before - 2, before - 1, beyond, beyond + 1):
        tokens = content.take(places, mode="clip")
        is_there = (places >= 0) & (places < len(content) - 1) & (batch.sentences[tokens] == batch.sentences[known])
        neighbours.append(np.where(is_there, lemmas[tokens], _ABSENT))
    return np.column_stack([0 * known, *(cue[known] for cue in grammar), *neighbours]).astype(np.uint32)


def synset_hashes(wordnet: Synsets) -> Integers:
    """A synset is known by its first word's sense key, which most versions of WordNet share."""
    senses = (wordnet.sense(wordnet.words(synset)[0].lower(), synset) for synset in range(len(wordnet)))
    return hashes_of(comparable_key(wordnet.lexicon.sense_keys[sense]) for sense in senses) | 2


def _pair_key(synset_hash: Any, cue: Any) -> Any:
    mixed = (np.uint64(synset_hash) << np.uint64(32) | np.uint64(cue)) * np.uint64(0x9E3779B97F4A7C15)
    return (mixed ^ mixed >> np.uint64(29)) * np.uint64(0xBF58476D1CE4E5B9) >> np.uint64(32)


_compiled_pair_key = inlined(_pair_key)


class CueCounts(NamedTuple):
    """`rows` has each key of a synset and a cue, above its count, in order. `buckets` finds keys by their top bits."""

    rows: Integers
    buckets: Integers

    @classmethod
    def of(cls, hashes: Integers, cues: Integers) -> "CueCounts":
        """The counts for words with these synsets and cues."""
        keys = np.concatenate([_pair_key(synsets[:, None], cues) for synsets in (hashes, 0 * hashes)])
        return cls._indexed(*np.unique(keys, return_counts=True))

    @classmethod
    def _indexed(cls, keys: Integers, counts: Integers) -> "CueCounts":
        buckets = np.searchsorted(keys >> _BUCKET_SHIFT, np.arange((1 << 32 - _BUCKET_SHIFT) + 1, dtype=keys.dtype))
        rows = np.append(keys.astype(np.uint64) << 32 | counts.astype(np.uint64), [_END] * (_STRIDE + 1))
        return cls(read_only(rows), read_only(buckets, np.uint32))

    def save(self, path: Path) -> None:
        # The gaps between keys, byte by byte, compress to half of what the keys do.
        rows = self.rows[self.rows != _END]
        gaps = np.diff(rows >> 32, prepend=np.uint64(0)).astype("<u4").view(np.uint8).reshape(-1, 4).T
        np.savez_compressed(path, gaps=gaps.copy(), counts=rows.astype(np.uint32))

    def of_pairs(self, hashes: Integers, cues: Integers, owners: Integers) -> Floats:
        """A column for each synset hash: its count with each cue of its owner's."""
        counts, asked = np.zeros((cues.shape[1], len(hashes)), np.float32), np.zeros(_BLOCK * cues.shape[1], np.uint64)
        given = self.rows, self.buckets, read_only(hashes, np.uint32), read_only(owners, np.uint32), asked
        _look_up(np.arange(len(hashes), dtype=np.uint32), cues[:, :1].copy(), given, counts)
        _look_up(np.flatnonzero(counts[0]).astype(np.uint32), cues, given, counts)  # An unused synset has no cue.
        return counts


@kernel
def _look_up(places: Integers, cues: Integers, given: tuple[Integers, ...], out: Floats) -> None:
    """Each search waits twice for memory, so a block of them takes each step together."""
    rows, buckets, hashes, owners, asked = given
    for first in range(0, len(places), _BLOCK):
        count = 0
        for one in places[first : first + _BLOCK]:
            for cue in range(cues.shape[1]):
                key = asked[count] = _compiled_pair_key(hashes[one], cues[owners[one], cue])
                prefetch(buckets, key >> np.uint64(_BUCKET_SHIFT))
                count += 1
        for at in range(count):
            row = buckets[asked[at] >> np.uint64(_BUCKET_SHIFT)]
            prefetch(rows, row)
            prefetch(rows, row + np.uint32(_STRIDE))
        count = 0
        for one in places[first : first + _BLOCK]:
            for cue in range(cues.shape[1]):
                least = asked[count] << np.uint64(32)
                row, count = np.uint64(buckets[asked[count] >> np.uint64(_BUCKET_SHIFT)]), count + 1
                while rows[row + np.uint64(_STRIDE)] < least:  # Rare, so the processor foresees it.
                    row += np.uint64(_STRIDE)
                before = np.uint64(0)
                for step in range(_STRIDE):
                    before += np.uint64(rows[row + np.uint64(step)] < least)
                excess = rows[row + before] - least
                out[cue, one] = np.uint32(excess) * np.uint32(excess >> np.uint64(32) == 0)


@cache
def load_cue_counts() -> CueCounts:
    def unpack() -> NamedArrays:
        with np.load(CUE_COUNTS) as arrays:
            gaps = np.ascontiguousarray(arrays["gaps"].T).view("<u4").ravel()
            return CueCounts._indexed(np.cumsum(gaps, dtype=np.uint32), arrays["counts"])._asdict()

    return CueCounts(**cached("cue-counts", None, ["senses"], unpack, "Unpacking the counts of cues"))


def cue_features(together: Floats, overall: Floats, cues: Integers, sizes: Integers) -> list[Floats]:
    """Each cue's likelihood ratio, from its count with each candidate and, for each word, its count with any synset."""
    uses, rarities = together[0], np.repeat((overall[:1] + 1) / (overall[1:] + 1), sizes, axis=1)
    ratios = np.log((together[1:] * rarities + _SMOOTHING) / (uses + _SMOOTHING))
    neighbours = ratios[_GRAMMAR:] * np.repeat(cues[:, 1 + _GRAMMAR :].T != _ABSENT, sizes, axis=1)
    return [np.log(1 + uses), *ratios[:_GRAMMAR], cast(Floats, sum(neighbours)), neighbours.max(axis=0)]
