"""How strongly the walks from the surrounding words reach each candidate sense."""

import numpy as np

from sensewalk.core.arrays import Array, Floats, Integers
from sensewalk.walk.compiler import kernel
from sensewalk.walk.rows import SparseRows

WINDOW = 60  # Content words to each side, within one document.
FEATURES = ("beside", "near", "sentence", "document", "strongest")


def context_support(
    matrix: SparseRows,
    rows: Integers,
    lemmas: Integers,
    weights: Floats,
    sentences: Integers,
    documents: Integers,
    owners: Integers,
    synsets: Integers,
) -> Floats:
    """FEATURES for each candidate, which is synset `synsets[i]` for word `owners[i]`.

    The other arrays describe the words, in order; `rows` says where each one's profile is in `matrix`. Words with the
    owner's lemma give no support, since they would only repeat its prior.
    """
    words = np.column_stack([rows, lemmas, sentences, documents]).astype(np.int64)
    support = np.zeros((len(owners), len(FEATURES)), np.float32)
    candidates = np.column_stack([owners, synsets]).astype(np.int64)
    _add_support(matrix.indptr, matrix.indices, matrix.data, words, weights.astype(np.float32), candidates, support)
    return support


@kernel
def _add_support(
    starts: Integers, columns: Integers, values: Floats, words: Array, weights: Floats, candidates: Array, out: Floats
) -> None:
    for candidate in range(len(candidates)):
        owner, synset = candidates[candidate, 0], candidates[candidate, 1]
        for other in range(max(owner - WINDOW, 0), min(owner + WINDOW + 1, len(words))):
            if words[other, 3] != words[owner, 3] or words[other, 1] == words[owner, 1]:
                continue
            at = starts[words[other, 0]]
            size = starts[words[other, 0] + 1] - at
            while size > 1:
                half = size >> 1
                at += half * (columns[at + half] <= synset)
                size -= half
            if size and columns[at] == synset:
                value = weights[other] * np.log(values[at])
                distance = abs(other - owner)
                band = 3 if words[other, 2] != words[owner, 2] else 0 if distance == 1 else 1 if distance < 4 else 2
                out[candidate, band] += value
                out[candidate, 4] = max(out[candidate, 4], value if band < 3 else 0)
