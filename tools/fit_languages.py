"""Fit the priors of other languages' senses, and the weights of their contexts: python tools/fit_languages.py DATA

It prints each language's accuracy with weights that were fitted on the other alone. Run it twice, since the second
step reads a lexicon that was compiled with the first's weights.
"""

import json
import sys
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from sklearn.linear_model import LogisticRegression

from sensewalk import Disambiguator
from sensewalk.formats.corpora.wsd import read_spans
from sensewalk.lang.language import NOUN
from sensewalk.senses import other_languages
from sensewalk.senses.candidates import Words
from sensewalk.senses.ranker import softmax
from sensewalk.vectors.seeds import Terms
from sensewalk.vectors.term_walks import ALPHA, SenseProfiles, shared
from sensewalk.wordnet import pos_of, priors
from sensewalk.wordnet.language_compiler import Merged
from sensewalk.wordnet.word_lists import located, read_word_list

# Each list alone too, since users may have only one.
LISTS = [("fr", "wn-data-fra", "wn-wikt-fra"), ("fr", "wn-data-fra"), ("fr", "wn-wikt-fra"), ("de", "wn-wikt-deu")]
SHARES = {"fr": 1 / 3, "de": 1}
PENALTY = 3
LISTED = []  # For each gold noun: the log of its number of senses, whether the right one is there, and its weight.


def questions(data, code, *names):
    """For each gold word with a choice: which of its senses are right, and their features for each of the two steps."""
    files = [data / f"{name}.tab.gz" for name in names]
    job, (texts, spans) = (
        Disambiguator(language=files),
        zip(*read_spans(data / f"semeval2013-{code}.jsonl.gz"), strict=True),
    )
    wordnet, batch = job.network.wordnet, job.reader.read(texts)
    merged = Merged(code, [read_word_list(*located(file), wordnet.english)[2] for file in files], wordnet.english)
    method, words = (
        other_languages.language_method(shared(SenseProfiles, job.network, ALPHA, None)),
        Words.of(batch, Terms(wordnet)),
    )
    candidates, features = method.features(words, np.arange(len(words.entries)), method.context(words))
    for at, token in enumerate(np.flatnonzero(batch.is_known)):
        own = slice(candidates.starts[at], candidates.starts[at] + candidates.sizes[at])
        gold = [
            one for start, end, ids in spans[batch.owners[token]] if start < batch.ends[token] <= end for one in ids
        ]
        right = np.isin(wordnet.ids.take(candidates.synsets[own]), gold)
        if gold and pos_of(words.entries[at]) == NOUN:
            LISTED.append((np.log(len(right)), right.any(), SHARES[code]))
        if right.any() and not right.all():
            lemma = wordnet.lexicon.lemma(words.entries[at])
            rows = dict(zip(merged.senses[lemma], merged.features(lemma), strict=True))
            yield code, right, np.array([rows[synset] for synset in candidates.synsets[own]]), features[:, own].T


def fitted(rows, step):
    """The weights under which the right senses are likeliest."""
    sizes, right = np.array([len(row[1]) for row in rows]), np.concatenate([row[1] for row in rows])
    features, shares = np.concatenate([row[step] for row in rows]).astype(float), [SHARES[row[0]] for row in rows]

    def loss(weights):
        chances = np.add.reduceat(softmax(features @ weights, sizes) * right, np.cumsum(sizes) - sizes)
        return (
            PENALTY * (weights * features.std(axis=0)) @ (weights * features.std(axis=0))
            - np.log(chances + 1e-9) @ shares
        )

    return minimize(loss, np.zeros(features.shape[1])).x


def main(data):
    rows = [row for listed in LISTS for row in questions(data / "languages", *listed)]
    for step, module in ((2, priors), (3, other_languages)):
        for code in SHARES:
            weights = fitted([row for row in rows if row[0] != code], step)
            right = [row[1][(row[step] @ weights).argmax()] for row in rows if row[0] == code]
            print(f"{module.__name__}, {code}: {np.mean(right):.3f} of the words with a choice")
        weights = dict(zip(module.FEATURES, fitted(rows, step).round(3).tolist(), strict=True))
        module.WEIGHTS.write_text(json.dumps(weights, indent=2) + "\n")
        print(weights)
    sizes, is_listed, shares = np.array(LISTED).T
    model = LogisticRegression().fit(sizes[:, None], is_listed, shares)
    print(f"text/lookup.py: _IS_LISTED = {model.intercept_[0]:.2f}, {model.coef_[0, 0]:.2f}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
