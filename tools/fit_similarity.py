"""Fit the blend of the default similarity: python tools/fit_similarity.py DATA/similarity

It maximises Pearson's r with the ratings of the dev sets, in which words and sentences count equally.
"""

import json
import sys
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.stats import pearsonr, spearmanr

from sensewalk.encoders.quantised import of_unit_length
from sensewalk.formats.corpora.gold import read_rated_pairs
from sensewalk.similarity.blend import WEIGHTS, Blend, Evidence
from sensewalk.similarity.comparer import Similarity
from sensewalk.similarity.scores import wholes

SETS = {"EN-RG-65.txt": 0.3, "EN-WS-353-ALL.txt": 0.2, "sts-train.csv": 0.5}
START = Blend(0.5, 0.5, 0.7, 1.5, 1.5, 0.5, 0.4)
PULL = 0.01  # Towards START. The sets have few opposites, and WordSim rates what is merely related as alike.


class Rated:
    """Each unit's evidence against each of the other text's, in one run, so that a blend is quick to try."""

    def __init__(self, path):
        pairs, self.ratings = read_rated_pairs(path, ())
        job = Similarity()
        matcher, bags = job._matcher(job.reader.read([text for pair in pairs for text in pair]))
        sides = [(matcher.numbers(bag.units), matcher.numbers(bags[at ^ 1].units)) for at, bag in enumerate(bags)]
        tables = zip(*(matcher.evidence(*side) for side in sides), strict=True)
        self.evidence = Evidence(*(np.concatenate([table.ravel() for table in kind]) for kind in tables))
        sizes = np.concatenate([[len(other)] * len(own) for own, other in sides]).astype(int)
        self.starts, self.owners = (
            np.cumsum(sizes) - sizes,
            np.repeat(range(len(bags)), [len(one.units) for one in bags]) // 2,
        )
        self.shares = np.concatenate([np.divide(bag.weights, 2 * sum(bag.weights)) for bag in bags])
        sums, self.words = wholes(matcher, bags)
        self.cosines = (of_unit_length(sums[::2]) * of_unit_length(sums[1::2])).sum(axis=1).clip(0)

    def scores(self, blend):
        matched = np.bincount(self.owners, self.shares * np.maximum.reduceat(blend.matches(self.evidence), self.starts))
        share = blend.share_of_whole(self.words[::2], self.words[1::2])
        return (1 - share) * matched + share * self.cosines


def main(folder):
    sets = {name: Rated(folder / name) for name in SETS}

    def loss(logs):
        blend = Blend(*(np.exp(logs) * START).tolist())
        fit = sum(SETS[name] * pearsonr(one.scores(blend), one.ratings).statistic for name, one in sets.items())
        return PULL * logs @ logs - fit

    found = minimize(loss, np.zeros(len(START)), method="L-BFGS-B", options={"eps": 1e-3, "maxiter": 30})
    blend = Blend(*(np.exp(found.x) * START).round(3).tolist())
    print(blend, *(f"{name} {spearmanr(one.scores(blend), one.ratings).statistic:.3f}" for name, one in sets.items()))
    WEIGHTS.write_text(json.dumps(blend._asdict(), indent=2) + "\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
