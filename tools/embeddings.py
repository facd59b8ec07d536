"""A sentence encoder's embeddings of texts, from which the shipped vectors are made."""

import numpy as np
from steps import kept

from sensewalk.encoders.pretrained import load_pretrained, quickened

MODEL = "sentence-transformers/all-mpnet-base-v2"
_MOST_PIECES, _PIECES_AT_ONCE = 48, 2048


def embeddings(name, texts):
    """A row of unit length for each text."""

    def build():
        import torch

        tokenizer, model = load_pretrained(MODEL)
        model, encoded = quickened(model), tokenizer(texts, truncation=True, max_length=_MOST_PIECES)["input_ids"]
        lengths, vectors = np.array(list(map(len, encoded))), np.zeros((len(texts), model.config.hidden_size), "f4")
        for length in np.unique(lengths):  # Texts of one length need no padding.
            rows = np.flatnonzero(lengths == length)
            for part in np.array_split(rows, -(-len(rows) * length // _PIECES_AT_ONCE)):
                with torch.inference_mode():
                    states = model(torch.tensor([encoded[row] for row in part])).last_hidden_state
                vectors[part] = states.float().mean(axis=1).numpy()
        return (vectors / np.linalg.norm(vectors, axis=1, keepdims=True)).astype(np.float16)

    return kept(name, [MODEL, *texts], build).astype(np.float32)


def gloss_texts(wordnet):
    """Each synset's words and definition."""
    words = (", ".join(wordnet.words(synset)[:4]).replace("_", " ") for synset in range(len(wordnet)))
    return [f"{own}: {wordnet.definition(synset)}" for synset, own in enumerate(words)]


def gloss_embeddings(wordnet):
    return embeddings("glosses", gloss_texts(wordnet))
