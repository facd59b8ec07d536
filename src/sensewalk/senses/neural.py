"""The neural method's reading of a word's context: a pretrained encoder's vector for it."""

from collections.abc import Iterator

import numpy as np

from sensewalk.core import Floats, InputError, Integers
from sensewalk.encoders.tokens import TokenEncoder
from sensewalk.text import TokenBatch, tokeniser_for
from sensewalk.wordnet import open_wordnet

DEFAULT_ENCODER = "google-bert/bert-base-uncased"
_PROBE = "The boat drifted from the bank, and the current carried it away."
_SAME_MODEL = 0.98  # A cosine. bfloat16 alone leaves it above 0.999.


def fingerprint(encoder: TokenEncoder) -> Floats:
    """Its vectors for one sentence, by which a copy of a model is known under any name."""
    batch = tokeniser_for(open_wordnet().lexicon)([_PROBE])
    ((_, vectors),) = encoder(batch, np.arange(len(batch)))
    return vectors.ravel() / float(np.linalg.norm(vectors))


class NeuralContexts:
    def __init__(self, name: str | None, wanted: Floats, threads: int | None) -> None:
        self._encoder = TokenEncoder(name or DEFAULT_ENCODER, threads)
        found = fingerprint(self._encoder)
        if found.shape != wanted.shape or not found @ wanted > _SAME_MODEL:
            advice = "Give --encoder that model, under any name or in a folder."
            raise InputError(f"The senses are learned for {DEFAULT_ENCODER}, and {name} is another model. {advice}")

    def __call__(self, batch: TokenBatch, tokens: Integers) -> Iterator[tuple[Integers, Floats]]:
        """Places in `tokens`, with their vectors and a constant."""
        for places, vectors in self._encoder(batch, tokens):
            yield places, np.column_stack([vectors, np.ones(len(vectors), np.float32)])
