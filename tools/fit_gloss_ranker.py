"""Fit a gloss ranker to Princeton's tags on verbs: python tools/fit_gloss_ranker.py GLOSSTAG_XML METHOD

It prints the recall of rankers fitted on half of the definitions and scored on the other half.
"""

import sys
from pathlib import Path

import numpy as np
from ranking import fit_ranker

from sensewalk.graphs.gloss_links import load_links
from sensewalk.senses.glosses import LIKELY, GlossFeatures, ranker_path
from sensewalk.senses.ranker import softmax
from sensewalk.wordnet.database import WordNet

SETTINGS = {"units": 32, "epochs": 30, "decay": 1e-3}


def main(path, method):
    wordnet = WordNet()
    gold, _ = load_links(wordnet, [Path(path)])
    features = GlossFeatures(wordnet, method, None, None)
    parts = []
    for span in features.spans(gold.sources.min(), gold.sources.max() + 1):
        candidates, matrix = features.of(span)
        sources = features.defined.synsets[span][candidates.owners].astype(np.int64)
        parts.append((matrix.T, candidates.sizes, sources << 32 | candidates.synsets))
    matrix, sizes, pairs = map(np.concatenate, zip(*parts, strict=True))
    right, halves = np.isin(pairs, gold.pairs), (pairs >> 32) // 100 % 2
    scores = np.zeros(len(pairs))
    for half in (0, 1):
        ranker = fit_ranker(matrix, sizes, right & (halves != half), **SETTINGS)
        scores[halves == half] = ranker.scores(matrix[halves == half].T)
    linked = np.unique(pairs[softmax(scores, sizes) >= LIKELY])
    print(f"held-out recall {np.isin(gold.pairs, linked).mean():.3f} with {len(linked):,} links")
    np.savez(ranker_path(method), **fit_ranker(matrix, sizes, right, **SETTINGS)._asdict())


if __name__ == "__main__":
    main(*sys.argv[1:])
