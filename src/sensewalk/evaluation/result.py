"""What an evaluation returns."""

from collections.abc import Iterator
from dataclasses import dataclass


@dataclass(frozen=True)
class Evaluation:
    metrics: dict[str, float]
    signature: str

    def __getitem__(self, metric: str) -> float:
        return self.metrics[metric]

    def rows(self) -> Iterator[tuple[str, float | None, str]]:
        """A metric that is undefined for this gold data is None."""
        return ((metric, value if value == value else None, self.signature) for metric, value in self.metrics.items())
