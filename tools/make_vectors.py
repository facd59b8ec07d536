"""Make the word list, the static vectors and the synsets' vectors: python tools/make_vectors.py DATA

All are distilled from one sentence encoder. A word's static vector starts as its embedding alone, and is then fitted
so that the sums over sentences and over glosses point as their embeddings do.
"""

import re
import sys
from pathlib import Path

import numpy as np
import torch
import wordfreq
from embeddings import MODEL, embeddings, gloss_embeddings, gloss_texts
from scipy.stats import ortho_group
from torch.nn import functional
from untagged import untagged_texts

from sensewalk.core import Ragged
from sensewalk.encoders.pretrained import load_pretrained
from sensewalk.encoders.quantised import of_unit_length, quantised
from sensewalk.encoders.synsets import SYNSET_VECTORS
from sensewalk.encoders.words import INNER, NO_VECTOR, WORD_LIST, WORD_VECTORS, WordList
from sensewalk.text import sentence_spans, tokeniser_for
from sensewalk.wordnet import WordNet
from sensewalk.wordnet.strings import pack_strings

WIDTH = 256
WITH_OWN_VECTOR, LISTED = 60_000, 100_000  # The commonest words. Beyond those, typing errors outnumber words.
WHITENING = 0.25  # Evening out the directions' variances part of the way lets the finer ones count.
EPOCHS, BATCH, RATE = 4, 512, 0.004
_WORD = re.compile(r"[a-z]+(?:'[a-z]+)?").fullmatch


def listed_words(wordnet):
    """The list, with rows for the commonest words and for the encoder's word pieces; and those in order of row."""
    frequencies = {word: share for word, share in wordfreq.get_frequency_dict("en", "large").items() if _WORD(word)}
    common = list(frequencies)
    known = {*common[:LISTED], *(word for word in common[LISTED:] if wordnet.lexicon.analyses(word))}
    pieces = [one.replace("##", INNER) for one in load_pretrained(MODEL)[0].get_vocab()]
    pieces = [one for one in pieces if re.fullmatch(rf"{INNER}?[a-z0-9]+", one)]
    with_vectors = sorted({*pieces, *(word for word in common[:WITH_OWN_VECTOR] if "'" not in word)})
    rows, words = {word: row for row, word in enumerate(with_vectors)}, sorted({*known, *with_vectors})
    zipfs = [round(100 * wordfreq.freq_to_zipf(frequencies[word])) if word in known else 0 for word in words]
    arrays = {"zipfs": np.array(zipfs, np.int16), "rows": np.array([rows.get(one, NO_VECTOR) for one in words], "i4")}
    return pack_strings("words", words) | arrays, with_vectors


def sentences_of(wordnet, texts):
    spans = sentence_spans(tokeniser_for(wordnet.lexicon)(texts))[1]
    sentences = dict.fromkeys(texts[owner][start:end] for owner, start, end in spans)
    return [one for one in sentences if 3 <= len(one.split()) <= 35]


def reduced(*groups):
    """Each kind of text has a mean of its own, which says nothing of meaning."""
    centred = [group - group.mean(axis=0) for group in groups]
    variances, axes = np.linalg.eigh(sum(group.T @ group / len(group) for group in centred))
    axes = axes[:, -WIDTH:] * variances[-WIDTH:] ** (-WHITENING / 2) @ ortho_group.rvs(WIDTH, random_state=0)
    return [of_unit_length(group @ axes.astype(np.float32)) for group in centred]


def fitted(start, weights, bags, targets):
    """Vectors that begin as `start` times `weights`, and whose sums over `bags` point towards `targets`."""
    table = torch.nn.Parameter(torch.tensor(start, dtype=torch.float32))
    logs = torch.nn.Parameter(torch.tensor(np.log(weights), dtype=torch.float32)[:, None])
    optimiser = torch.optim.SparseAdam([{"params": [table], "lr": RATE}, {"params": [logs], "lr": 5 * RATE}])
    random, steps = np.random.default_rng(0), len(targets) // BATCH
    schedule = torch.optim.lr_scheduler.LinearLR(optimiser, 1, 0, EPOCHS * steps)
    for _ in range(EPOCHS):
        for part in np.array_split(random.permutation(len(targets)), steps):
            rows, starts, _ = map(torch.from_numpy, bags.take(part))
            shares = functional.embedding(rows[:, 0], logs, sparse=True)[:, 0].exp()
            sums = functional.embedding_bag(
                rows[:, 0], table, starts, mode="sum", sparse=True, per_sample_weights=shares
            )
            optimiser.zero_grad()
            (-functional.cosine_similarity(sums, torch.from_numpy(targets[part])).mean()).backward()
            optimiser.step()
            schedule.step()
    return (table * logs.exp()).detach().numpy()


def main(data):
    wordnet = WordNet()
    arrays, with_vectors = listed_words(wordnet)
    listing, sentences = WordList(arrays), sentences_of(wordnet, untagged_texts(data))
    is_whole = np.array([not word.startswith(INNER) for word in with_vectors])
    words = [word for word in with_vectors if not word.startswith(INNER)]
    groups = reduced(gloss_embeddings(wordnet), embeddings("sentences", sentences), embeddings("words", words))
    start = np.zeros((len(with_vectors), WIDTH))
    start[is_whole] = groups[2]
    # Smooth inverse frequency (Arora and others, 2017).
    weights = 1e-3 / (1e-3 + 10 ** (np.array([listing.frequency(word) for word in with_vectors]) - 9))
    bags = Ragged.of(list(map(listing.pieces, [*gloss_texts(wordnet), *sentences, *words])), 1)
    np.savez_compressed(WORD_LIST, **arrays)
    np.save(SYNSET_VECTORS, quantised(groups[0]))
    np.save(WORD_VECTORS, quantised(fitted(start, weights, bags, np.concatenate(groups))))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
