"""Fit the weights by which words are ranked: python tools/fit_word_ranking.py DATA/dictionaries

It prints the precision of weights fitted without each category in turn.
"""

import json
import sys
from collections import defaultdict
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.special import softmax

from sensewalk import Ranker
from sensewalk.evaluation.measures import list_scores
from sensewalk.formats.lexicons.word_lists import read_word_list
from sensewalk.lexicons.vocabulary import vocabulary_of
from sensewalk.lexicons.word_scores import WEIGHTS, Evidence, usage_features

NEAREST = 4000  # The weights matter only among words that could come near the top.
DECAY = 0.1


def lists_of(path):
    lists = defaultdict(set)
    for one in read_word_list(path):
        lists[one.category].add(one.word)
    return lists


def lesson(ranker, seeds, gold):
    """The features of the words that could be listed, and which of them are."""
    vocabulary, query = vocabulary_of(ranker.network.wordnet), ranker(sorted(seeds))._query
    evidence, found = query.pole("for", vocabulary.shares).evidence, query.scores(np.arange(4))
    features = np.column_stack([*evidence, *usage_features(vocabulary).values()])
    words = np.flatnonzero(found.kept & ~found.is_rare & [word not in seeds for word in vocabulary.words.all])
    words = words[np.argsort(-sum(evidence)[words])[:NEAREST]]
    return features[words], np.array([word in gold for word in vocabulary.words.take(words)]), len(gold - seeds)


def fit(lessons):
    """Each category's words are taken as draws from a softmax over its candidates."""

    def loss(weights):
        slopes, total = 2 * DECAY * weights, DECAY * weights @ weights
        for features, right, _ in lessons:
            chances = softmax(features @ weights)
            total -= np.log(chances[right]).mean() / len(lessons)
            slopes += (chances @ features - features[right].mean(axis=0)) / len(lessons)
        return total, slopes

    width = lessons[0][0].shape[1]
    bounds = [(0, None)] * (width - 1) + [(None, 0)]  # Evidence for a word never counts against it.
    return minimize(loss, np.zeros(width), jac=True, bounds=bounds).x


def main(folder):
    ranker, seeds, gold = Ranker(), lists_of(folder / "inquirer-seeds.csv"), lists_of(folder / "inquirer.csv")
    lessons, scores = [lesson(ranker, own, gold[name]) for name, own in seeds.items()], []
    for at, (features, right, wanted) in enumerate(lessons):
        scores.append(list_scores(right[np.argsort(-features @ fit(lessons[:at] + lessons[at + 1 :]))], wanted))
    print({name: round(float(np.mean([one[name] for one in scores])), 3) for name in scores[0]})
    names = [*Evidence._fields, *usage_features(vocabulary_of(ranker.network.wordnet))]
    WEIGHTS.write_text(json.dumps(dict(zip(names, fit(lessons).round(3).tolist(), strict=True)), indent=2) + "\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
