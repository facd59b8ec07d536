"""A scikit-learn transformer from texts to PPVs."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from scipy.sparse import csr_array
from sklearn.base import BaseEstimator, TransformerMixin

from sensewalk.core import Array, InputError
from sensewalk.graphs.network import NetworkSource, open_network
from sensewalk.text import TaggerName
from sensewalk.vectors.term_walks import ALPHA, TOP
from sensewalk.vectors.vectorizer import Vectorizer


class PPVTransformer(TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """A column for each synset. It learns nothing, so `fit` is there for pipelines alone."""

    def __init__(
        self,
        top: int = TOP,
        exact: bool | None = None,
        tagger: TaggerName = "default",
        wordnet: NetworkSource = None,
        alpha: float = ALPHA,
        threads: int | None = None,
    ) -> None:
        self.top, self.exact, self.tagger = top, exact, tagger
        self.wordnet, self.alpha, self.threads = wordnet, alpha, threads

    def fit(self, X: Iterable[str], y: Any = None) -> PPVTransformer:
        """Does nothing."""
        return self

    def transform(self, X: Iterable[str]) -> csr_array:
        """A sparse row for each text."""
        if getattr(X, "ndim", 1) != 1:
            raise InputError("Give one column of texts, such as frame['text'], not a table.")
        return Vectorizer(**self.get_params()).matrix(X)

    def get_feature_names_out(self, input_features: Any = None) -> Array:
        """The synsets' ids."""
        return np.array(open_network(self.wordnet).wordnet.ids.all, object)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.requires_fit, tags.input_tags.string, tags.input_tags.two_d_array = False, True, False
        return tags
