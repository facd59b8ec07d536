"""Fit how far a reading's lead in the tagger is to be trusted: python tools/fit_trust.py DATA/wsd/semeval2007

It prints the scale for `text/batch.py`. SemCor would not do, since the tagger was fitted on it.
"""

import sys

import numpy as np
from scipy.optimize import minimize_scalar

from sensewalk import Reader
from sensewalk.formats.corpora.wsd import read_corpus
from sensewalk.senses.corpus import given_batch


def main(stem):
    reader, leads, right = Reader(), [], []
    for text in read_corpus(f"{stem}.data.xml"):
        given = given_batch(reader, [text])
        found, wanted = reader.read(given.texts), np.array([bool(word.id) for sentence in text for word in sentence])
        tokens = np.searchsorted(found.ends, given.starts[wanted], side="right")
        is_answered = found.is_known[tokens]
        leads += found.leads[tokens][is_answered].tolist()
        right += (found.entries[tokens] == given.entries[wanted])[is_answered].tolist()

    def loss(scale):
        return np.logaddexp(0, -np.where(right, 1, -1) * np.clip(leads, 0, 1000) / scale).mean()

    print(f"a scale of {minimize_scalar(loss, bounds=(1, 500)).x:.0f}; {np.mean(right):.3f} of {len(right)} were right")


if __name__ == "__main__":
    main(sys.argv[1])
