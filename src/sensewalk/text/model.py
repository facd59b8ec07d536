"""The tagger's counts: which tag follows which, and how common words and phrases are used."""

import json
from dataclasses import dataclass
from functools import cache
from math import log
from pathlib import Path

from sensewalk.text.tags import Tag

MODEL_FILE = Path(__file__).with_name("model.json")


@dataclass(frozen=True)
class TagModel:
    """`affinity[a][b]` is log(P(b | a) / P(b)). `phrases` holds how often each was (joined, apart)."""

    affinity: list[list[float]]
    shares: list[float]
    forms: dict[str, dict[str, int]]
    phrases: dict[str, list[int]]


@cache
def tag_model() -> TagModel:
    stored = json.loads(MODEL_FILE.read_bytes())
    pairs = [[stored["pairs"][first.name].get(second.name, 0) + 0.5 for second in Tag] for first in Tag]
    total = sum(map(sum, pairs))
    shares = [sum(row) / total for row in pairs]
    affinity = [[log(count / sum(row) / share) for count, share in zip(row, shares, strict=True)] for row in pairs]
    return TagModel(affinity, shares, stored["forms"], stored["phrases"])
