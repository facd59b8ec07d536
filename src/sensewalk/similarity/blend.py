"""From the kinds of evidence to one score, with weights that `tools/fit_similarity.py` fits."""

import json
from functools import cache
from pathlib import Path
from typing import NamedTuple, cast

import numpy as np

from sensewalk.core import Array, Floats

WEIGHTS = Path(__file__).with_name("weights.json")


class Evidence(NamedTuple):
    """For pairs of words. The first three are cosines: of their walks, static vectors and senses' vectors."""

    walks: Floats
    usage: Floats
    glosses: Floats
    have_walks: Array
    opposition: Floats
    spelling: Floats  # 1 for the same lemma or number.


class Blend(NamedTuple):
    """The weights of `usage` and `glosses` are against 1 for the walks. Each cosine is first raised to its power."""

    usage: float
    glosses: float
    walk_power: float
    usage_power: float
    gloss_power: float
    opposition: float
    whole: float

    def shares(self, evidence: Evidence) -> tuple[Floats, Floats]:
        """What the walks and the vectors each add to a match of meaning. Opposites keep only a part."""
        walks, usage, glosses = (one.clip(0, 1) ** power for one, power in zip(evidence[:3], self[2:5], strict=True))
        scale = (1 - self.opposition * evidence.opposition) / (evidence.have_walks + self.usage + self.glosses)
        return walks * scale, (self.usage * usage + self.glosses * glosses) * scale

    def matches(self, evidence: Evidence) -> Floats:
        """From 0 to 1."""
        return np.maximum(np.add(*self.shares(evidence)), evidence.spelling)

    def share_of_whole(self, words: Array, other_words: Array) -> Floats:
        """How much the cosine of two texts' summed vectors counts. Between single words it would count theirs twice."""
        most = np.maximum(words, other_words) * (np.minimum(words, other_words) > 0)
        return cast(Floats, self.whole * (1 - 1 / np.maximum(most, 1, dtype=np.float32)))


@cache
def fitted_blend() -> Blend:
    return Blend(**json.loads(WEIGHTS.read_bytes()))
