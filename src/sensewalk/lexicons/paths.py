"""The paths along which a score came from the seeds."""

import heapq
from dataclasses import dataclass

import numpy as np

from sensewalk.core import Floats, NotInWordNetError, checked
from sensewalk.walk.rows import SciPyRows
from sensewalk.wordnet import Relation, WordNet

_PATHS = 3
_MOST_STEPS = 400
_BRANCHES = 6


@checked
def checked_number(number: int, count: int) -> int:
    """That of one of so many synsets or words."""
    if not 0 <= number < count:
        raise NotInWordNetError(f"The numbers here run from 0 to {count - 1}, so there is no {number}.")
    return number


@dataclass(frozen=True, slots=True)
class SeedPath:
    """Synsets from a seed to the result, the kind of each link between them, and what the path brings to the walk."""

    names: tuple[str, ...]
    links: tuple[str, ...]
    contribution: float

    def __str__(self) -> str:
        steps = "".join(f" -{link}-> {name}" for link, name in zip(self.links, self.names[1:], strict=True))
        return f"{self.contribution:+.2g} {self.names[0]}{steps or ' (seed)'}"


@dataclass(frozen=True)
class PathFinder:
    """For `scores = alpha inflow scores + (1 - alpha) seeds`, whose solution is a sum over all paths from the seeds."""

    wordnet: WordNet
    inflow: SciPyRows
    seeds: Floats
    scores: Floats
    alpha: float
    uses_relations: bool = True

    def __call__(self, synset: int) -> tuple[SeedPath, ...]:
        """Search back from the synset, always along the path that has the most score left to account for."""
        waiting: list[tuple[float, float, tuple[int, ...], tuple[bool, ...]]] = [(0.0, 1.0, (synset,), ())]
        found: list[tuple[float, tuple[int, ...], tuple[bool, ...]]] = []
        for _ in range(_MOST_STEPS):
            if not waiting or len(found) >= 2 * _PATHS:
                break
            _, weight, path, flips = heapq.heappop(waiting)
            if self.seeds[path[0]]:
                found.append((float(weight * (1 - self.alpha) * self.seeds[path[0]]), path, flips))
            span = slice(self.inflow.indptr[path[0]], self.inflow.indptr[path[0] + 1])
            sources, shares = self.inflow.indices[span], self.alpha * self.inflow.data[span]
            amounts = abs(weight * shares * self.scores[sources])
            for at in np.argsort(-amounts)[:_BRANCHES]:
                if amounts[at] and sources[at] not in path:
                    longer = (int(sources[at]), *path), (shares[at] < 0, *flips)
                    heapq.heappush(waiting, (-amounts[at], weight * shares[at], *longer))
        return tuple(self._named(*one) for one in sorted(found, key=lambda one: -abs(one[0]))[:_PATHS])

    def _named(self, contribution: float, path: tuple[int, ...], flips: tuple[bool, ...]) -> SeedPath:
        names = tuple(self.wordnet.names[synset] for synset in path)
        return SeedPath(names, tuple(map(self._link, path, path[1:], flips)), contribution)

    def _link(self, source: int, target: int, flips: bool) -> str:
        """What `target` is to `source`."""
        for start, end in ((source, target), (target, source)) if self.uses_relations else ():
            for kind, other in self.wordnet.pointers(start):
                if other == end and (kind == Relation.ANTONYM) == flips:
                    return Relation(kind).name.lower().replace("_", " ")
        return "negated gloss" if flips else "gloss"
