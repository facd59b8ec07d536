"""The fitted sense models as they ship, and their arrays for any wordnet."""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from sensewalk.core import Array, Floats, Integers, NamedArrays, cached
from sensewalk.encoders.layers import Perceptron
from sensewalk.encoders.quantised import SHIPPED, restored
from sensewalk.encoders.synsets import LAYERS, UNMAPPED, bundled_senses, bundled_synsets, synset_vectors
from sensewalk.senses.ranker import CandidateRanker
from sensewalk.wordnet import WordNet, open_wordnet

BIAS_STEP = 1 / 32


class SenseModel(NamedTuple):
    """`query` turns a word's context into a vector, which meets each sense's at its row of `vectors`."""

    query: Perceptron
    ranker: CandidateRanker
    rows: Integers
    vectors: Floats
    biases: Floats
    own: NamedArrays  # All of the above, and what the way of reading contexts needs.


def model_path(method: str) -> Path:
    return SHIPPED / f"{method}_senses.npz"


def load_model(method: str, wordnet: WordNet) -> SenseModel:
    path = model_path(method)

    def build() -> NamedArrays:
        with np.load(path) as stored:
            arrays = dict(stored)
        senses, contested = bundled_senses(wordnet), wordnet.contested()
        arrays["biases"] = (arrays["biases"][senses] * (senses != UNMAPPED) * BIAS_STEP).astype(np.float32)
        arrays["vectors"] = _carried_over(restored(arrays["vectors"]), wordnet, contested)
        arrays["rows"] = np.maximum(np.cumsum(contested, dtype=np.int32) - 1, 0)[wordnet.lexicon.sense_synsets]
        return arrays | {name: restored(array) for name, array in arrays.items() if name == "words"}

    own = cached("sense-model", [wordnet.digest, method], [*LAYERS, "senses"], build, "Unpacking the sense model")
    query, ranker = (
        Perceptron(own["first"], own["second"]),
        CandidateRanker(*(own[name] for name in CandidateRanker._fields)),
    )
    return SenseModel(query, ranker, own["rows"], own["vectors"], own["biases"], own)


def _carried_over(vectors: Floats, wordnet: WordNet, contested: Array) -> Floats:
    """From the synsets that WordNet 3.0's words have a choice about. Others get what their glosses' vectors predict."""
    bundled = open_wordnet()
    was_contested, synsets = bundled.contested(), bundled_synsets(wordnet)[contested]
    carried: Floats = vectors[np.cumsum(was_contested)[synsets] - 1]
    if (is_new := (synsets == UNMAPPED) | ~was_contested[synsets]).any():
        glosses = restored(synset_vectors(bundled)[was_contested])
        prediction = np.linalg.solve(glosses.T @ glosses, glosses.T @ vectors)
        carried[is_new] = restored(synset_vectors(wordnet)[contested][is_new]) @ prediction
    return carried
