"""What pretrained models make of whole texts, for the shipped vectors and the sentiment model to learn from."""

import numpy as np
from steps import kept

from sensewalk.encoders.pretrained import load_pretrained

MODEL = "sentence-transformers/all-mpnet-base-v2"
CLASSIFIER = "distilbert/distilbert-base-uncased-finetuned-sst-2-english"
_MOST_PIECES, _PIECES_AT_ONCE = 48, 2048


def _outputs(name, texts, model_name, kind, read):
    """What `read` takes from a model's output, for each text."""

    def build():
        import torch

        tokenizer, model = load_pretrained(model_name, kind)
        encoded = tokenizer(texts, truncation=True, max_length=_MOST_PIECES)["input_ids"]
        lengths, found = np.array(list(map(len, encoded))), {}
        for length in np.unique(lengths):  # Texts of one length need no padding.
            rows = np.flatnonzero(lengths == length)
            for part in np.array_split(rows, -(-len(rows) * length // _PIECES_AT_ONCE)):
                with torch.inference_mode():
                    output = read(model(torch.tensor([encoded[row] for row in part])))
                found.update(zip(part.tolist(), output.half().numpy(), strict=True))
        return np.array([found[row] for row in range(len(texts))])

    return kept(name, [model_name, *texts], build).astype(np.float32)


def embeddings(name, texts):
    """A row of unit length for each text."""

    def read(output):
        means = output.last_hidden_state.float().mean(axis=1)
        return means / means.norm(dim=1, keepdim=True)

    return _outputs(name, texts, MODEL, "AutoModel", read)


def opinions(name, texts):
    """A sentiment classifier's log odds of positive against negative."""
    return _outputs(name, texts, CLASSIFIER, "AutoModelForSequenceClassification", lambda output: output.logits.diff())


def gloss_texts(wordnet):
    """Each synset's words and definition."""
    words = (", ".join(wordnet.words(synset)[:4]).replace("_", " ") for synset in range(len(wordnet)))
    return [f"{own}: {wordnet.definition(synset)}" for synset, own in enumerate(words)]


def gloss_embeddings(wordnet):
    return embeddings("glosses", gloss_texts(wordnet))
