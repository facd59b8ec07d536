"""A prior made as SentiWordNet 1.0 was, to stand in for it as the paper's e4."""

import numpy as np

from sensewalk.core.arrays import Array, Floats, NamedArrays
from sensewalk.core.cache import cached
from sensewalk.graphs.network import link_matrix
from sensewalk.lexicons.seeds import NEGATIVE_PARADIGM, POSITIVE_PARADIGM, Sides, adjectives
from sensewalk.wordnet.database import WordNet
from sensewalk.wordnet.relations import Relation

RADII = (0, 2, 4, 6)
_KEEPING = (Relation.SIMILAR, Relation.DERIVATION, Relation.PERTAINYM, Relation.ATTRIBUTE, Relation.ALSO_SEE)
_OBJECTIVE_EXAMPLES = 17_500


def grown_labels(wordnet: WordNet) -> list[Floats]:
    """For each radius from 0 on: 1, -1 or 0 for each synset, spread from the 14 words and flipped at antonyms."""
    kinds = wordnet.relation_kinds
    signs = np.isin(kinds, _KEEPING) - (kinds == Relation.ANTONYM).astype(float)
    step = link_matrix(wordnet.relation_targets, wordnet.relation_sources, signs, len(wordnet))
    labels = [np.subtract(*adjectives(wordnet, POSITIVE_PARADIGM, NEGATIVE_PARADIGM))]
    for _ in range(max(RADII)):
        labels.append(np.where(labels[-1] == 0, np.sign(step @ labels[-1]), labels[-1]))
    return labels


def committee_prior(wordnet: WordNet) -> Sides:
    """The share of eight gloss classifiers, Rocchio and SVM at each of RADII, that vote for each side."""

    def build() -> NamedArrays:
        from sklearn.feature_extraction.text import TfidfVectorizer
        from sklearn.svm import LinearSVC

        texts = (f"{' '.join(wordnet.words(synset))} {gloss}" for synset, gloss in enumerate(wordnet.glosses.all))
        glosses = TfidfVectorizer(sublinear_tf=True, token_pattern=r"[a-z]+").fit_transform(texts)
        labels = grown_labels(wordnet)
        unreached = np.random.default_rng(0).permutation(np.flatnonzero(labels[-1] == 0))[:_OBJECTIVE_EXAMPLES]

        def rocchio(rows: Array, members: Array) -> Array:
            centroids = np.vstack([np.asarray(glosses[rows[side]].mean(axis=0)) for side in (members, ~members)])
            nearness = glosses @ (centroids / np.linalg.norm(centroids, axis=1, keepdims=True)).T
            return np.asarray(nearness[:, 0] > nearness[:, 1])

        def svm(rows: Array, members: Array) -> Array:
            return np.asarray(
                LinearSVC(C=0.3, class_weight="balanced", random_state=0).fit(glosses[rows], members).predict(glosses)
            )

        votes = np.zeros((2, len(wordnet)))
        for radius in RADII:
            rows = np.concatenate([np.flatnonzero(labels[radius]), unreached])
            sides = [labels[radius][rows] == sign for sign in (1, -1)]
            for classifier in (rocchio, svm) if all(0 < side.sum() < len(rows) for side in sides) else ():
                positive, negative = (classifier(rows, side) for side in sides)
                votes += [positive & ~negative, negative & ~positive]
        return Sides(*votes / (2 * len(RADII)))._asdict()

    return Sides(**cached("committee", wordnet.digest, ["wordnet", "lexicons"], build, "Training gloss classifiers"))
