"""The measures, and what an evaluation returns."""

from collections.abc import Iterator, Set
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from sensewalk.core import Array, Floats, InputError

MAX_TAU_ITEMS = 10_000
_P = 0.5  # What a tie costs, as in the paper.
_RESAMPLES = 1000
_CALIBRATION_BINS = 10


@dataclass(frozen=True)
class Evaluation:
    metrics: dict[str, float]
    signature: str

    def __getitem__(self, metric: str) -> float:
        return self.metrics[metric]

    def rows(self) -> Iterator[tuple[str, float | None, str]]:
        """A metric that is undefined for this gold data is None."""
        return ((metric, value if value == value else None, self.signature) for metric, value in self.metrics.items())


def _pair_costs(gold: Floats, predicted: Floats) -> tuple[Floats, Array]:
    if len(gold) > MAX_TAU_ITEMS:
        raise InputError(f"tau_p compares all pairs, and takes at most {MAX_TAU_ITEMS:,} synsets a group.")
    ordered = np.round(gold, 9)[:, None] > np.round(gold, 9)
    costs = (predicted[:, None] < predicted) + np.float32(_P) * (predicted[:, None] == predicted)
    return costs * ordered, ordered


def kendall_tau_p(gold: Floats, predicted: Floats) -> float:
    """`(n_d + p n_u) / Z` over the Z pairs that the gold orders: n_d are inverted and n_u tied. 0 is best."""
    costs, ordered = _pair_costs(gold, predicted)
    return float(costs.sum(dtype=float) / ordered.sum()) if ordered.any() else float("nan")


def tau_p_interval(gold: Floats, predicted: Floats) -> tuple[float, float]:
    """A 95% bootstrap interval, resampling synsets."""
    chances = np.full(len(gold), 1 / len(gold))
    draws = np.random.default_rng(0).multinomial(len(gold), chances, _RESAMPLES).astype(np.float32)
    costs, pairs = (((draws @ matrix) * draws).sum(axis=1) for matrix in _pair_costs(gold, predicted))
    low, high = np.percentile(costs / np.maximum(pairs, 1), [2.5, 97.5])
    return float(low), float(high)


def calibration_error(chances: Floats, are_right: Array) -> float:
    """The mean gap between the chances and the share that were right, over ten bins of equal width."""
    bins = np.minimum(chances * _CALIBRATION_BINS, _CALIBRATION_BINS - 1).astype(int)
    return float(abs(np.bincount(bins, chances - are_right)).sum() / max(len(chances), 1))


def list_scores(are_right: Array, wanted: int) -> dict[str, float]:
    """For a ranking, of whose items `wanted` could be right."""
    precisions = np.cumsum(are_right) / np.arange(1, len(are_right) + 1)
    scores = {f"precision_at_{top}": float(are_right[:top].sum() / top) for top in (50, 200)}
    return scores | {"average_precision": float(precisions @ are_right / wanted)}


class Scores(NamedTuple):
    precision: float
    recall: float
    f1: float


def precision_recall(right: int, answered: int, wanted: int) -> Scores:
    return Scores(right / max(answered, 1), right / max(wanted, 1), 2 * right / max(answered + wanted, 1))


def set_scores(chosen: Set[object], gold: Set[object]) -> Scores:
    return precision_recall(len(chosen & gold), len(chosen), len(gold))
