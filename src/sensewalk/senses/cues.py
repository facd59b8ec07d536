"""What a word's neighbours said about its sense in SemCor and in WordNet's usage examples."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import cast
from zlib import crc32

import numpy as np

from sensewalk.core.arrays import Floats, Integers, NamedArrays
from sensewalk.core.cache import cached
from sensewalk.text.tagger import Token
from sensewalk.text.tags import Tag
from sensewalk.wordnet.database import WordNet
from sensewalk.wordnet.notation import comparable_key

CUE_COUNTS = Path(__file__).with_name("cue_counts.npz")
ANY = 0  # As a synset's hash: all synsets together. As a cue: all uses of the synset.
_ABSENT = 1
_GRAMMAR, _NEIGHBOURS = 5, 4
_SMOOTHING = 8.0


@lru_cache(maxsize=1 << 15)
def _hash(text: str) -> int:
    return crc32(text.encode(errors="replace")) | 2


def sentence_cues(tokens: Sequence[Token], places: Sequence[int]) -> list[tuple[int, ...]]:
    """For each place: ANY; its inflection; the words before and after; the tags round it; four content words."""
    lemmas = ["", *("#" if token.tag == Tag.NUMBER else token.lemma for token in tokens), ""]
    tags = [Tag.BOUNDARY, *(token.tag for token in tokens), Tag.BOUNDARY, Tag.BOUNDARY]
    content, before = [_ABSENT, _ABSENT], []
    for token in tokens:
        before.append(len(content))
        if token.is_content:
            content.append(_hash(token.lemma))
    content += [_ABSENT, _ABSENT]
    return [
        (
            ANY,
            100 + tags[at + 1],
            _hash("<" + lemmas[at]),
            _hash(">" + lemmas[at + 2]),
            200 + tags[at],
            300 + 32 * tags[at + 2] + tags[at + 3],
            *content[before[at] - 2 : before[at]],
            *content[(after := before[at] + tokens[at].is_content) : after + 2],
        )
        for at in places
    ]


def cue_array(cues: list[tuple[int, ...]]) -> Integers:
    return np.array(cues, np.uint64).reshape(-1, 1 + _GRAMMAR + _NEIGHBOURS)


def synset_hashes(wordnet: WordNet) -> Integers:
    """A synset is known by its first word's sense key, which most versions of WordNet share."""

    def build() -> NamedArrays:
        senses = (wordnet.sense(wordnet.words(synset)[0].lower(), synset) for synset in range(len(wordnet)))
        return {"hashes": np.array([_hash(comparable_key(wordnet.sense_keys[sense])) for sense in senses], np.uint64)}

    return cached("synset-hashes", wordnet.digest, ["wordnet", "senses"], build, "Indexing sense keys")["hashes"]


def pair_keys(hashes: Integers, cues: Integers) -> Integers:
    """A 32-bit key for each synset hash with each of its row of cues."""
    mixed = (hashes[:, None] << np.uint64(32) | cues) * np.uint64(0x9E3779B97F4A7C15)
    mixed = (mixed ^ mixed >> np.uint64(29)) * np.uint64(0xBF58476D1CE4E5B9)
    return cast(Integers, (mixed >> np.uint64(32)).astype(np.uint32))


@dataclass(frozen=True)
class CueCounts:
    keys: Integers
    counts: Integers

    @classmethod
    def of(cls, hashes: Integers, cues: Integers) -> "CueCounts":
        """The counts for words with these synsets and cues."""
        keys = np.concatenate([pair_keys(hashes, cues), pair_keys(0 * hashes, cues)])
        return cls(*np.unique(keys, return_counts=True))

    def save(self, path: Path) -> None:
        # The gaps between keys, byte by byte, compress to half of what the keys do.
        gaps = np.diff(self.keys, prepend=0).astype("<u4").view(np.uint8).reshape(-1, 4).T
        np.savez_compressed(path, gaps=gaps.copy(), counts=self.counts.astype(np.uint32))

    def __getitem__(self, keys: Integers) -> Floats:
        order = np.argsort(keys, axis=None)  # Searching in order stays in the processor's cache.
        places: Integers = np.empty(keys.size, np.intp)
        places[order] = np.minimum(np.searchsorted(self.keys, keys.ravel()[order]), len(self.keys) - 1)
        places = places.reshape(keys.shape)
        return np.where(self.keys[places] == keys, self.counts[places], 0).astype(np.float32)


@cache
def load_cue_counts() -> CueCounts:
    def unpack() -> NamedArrays:
        with np.load(CUE_COUNTS) as arrays:
            gaps = np.ascontiguousarray(arrays["gaps"].T).view("<u4").ravel()
            return {"keys": np.cumsum(gaps, dtype=np.uint32), "counts": arrays["counts"]}

    return CueCounts(**cached("cue-counts", None, ["senses"], unpack, "Unpacking the counts of cues"))


def cue_features(together: Floats, overall: Floats, cues: Integers) -> list[Floats]:
    """Each cue's likelihood ratio, from its count with the candidate and its count with any synset."""
    uses, shares = together[:, :1], (overall + 1) / (overall[:, :1] + 1)
    ratios = np.log((together / shares + _SMOOTHING) / (uses + _SMOOTHING)) * (cues != _ABSENT)
    neighbours = ratios[:, 1 + _GRAMMAR :]
    return [np.log1p(uses[:, 0]), *ratios[:, 1 : 1 + _GRAMMAR].T, neighbours.sum(axis=1), neighbours.max(axis=1)]
