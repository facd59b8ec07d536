"""Sentence embeddings of every synset's words and definition, from all-MiniLM-L6-v2."""

import numpy as np

from sensewalk.core.cache import cached

MODEL = "Xenova/all-MiniLM-L6-v2"  # The ONNX export of sentence-transformers/all-MiniLM-L6-v2.


def gloss_embeddings(wordnet):
    def build():
        from huggingface_hub import hf_hub_download
        from onnxruntime import InferenceSession
        from tokenizers import Tokenizer

        tokenizer = Tokenizer.from_file(hf_hub_download(MODEL, "tokenizer.json"))
        tokenizer.enable_truncation(48)
        tokenizer.no_padding()
        session = InferenceSession(hf_hub_download(MODEL, "onnx/model.onnx"))
        texts = [
            f"{', '.join(wordnet.words(synset)[:4]).replace('_', ' ')}: {wordnet.definition(synset)}"
            for synset in range(len(wordnet))
        ]
        encoded = [encoding.ids for encoding in tokenizer.encode_batch(texts)]
        lengths = np.array([len(ids) for ids in encoded])
        vectors = np.zeros((len(texts), 384), np.float32)
        for length in np.unique(lengths):  # Texts of one length need no padding.
            rows = np.flatnonzero(lengths == length)
            for part in np.array_split(rows, -(-len(rows) // 64)):
                ids = np.array([encoded[row] for row in part])
                inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
                vectors[part] = session.run(None, inputs)[0].mean(axis=1)
        return {"vectors": vectors / np.linalg.norm(vectors, axis=1, keepdims=True)}

    return cached("gloss-embeddings", [wordnet.digest, MODEL], [], build, "Embedding the glosses")["vectors"]
