"""From seeds to positivity and negativity: the paper's walk, and the signed one."""

from pathlib import Path

import numpy as np

from sensewalk.core import Floats
from sensewalk.graphs.network import Flow, Network
from sensewalk.graphs.weighted import signed_adjacency
from sensewalk.lang.language import ADJECTIVE, VERB
from sensewalk.lexicons.seeds import Sides
from sensewalk.walk.graph import Graph
from sensewalk.wordnet import WordNet

CALIBRATION = Path(__file__).with_name("calibration.npz")
PRIOR_SCALE = 32  # The shipped prior holds log odds in steps of one over this.
_SIGNIFICANT_BITS = 32
_SUBJECTIVITY_WEIGHT = 1.2
_STEEPNESS, _NEUTRAL_LEAD = 2.5, 5.0


def esuli_sebastiani(network: Network, seeds: Sides, flow: Flow, alpha: float, threads: int | None) -> Sides:
    """The paper's `a = alpha a W + (1 - alpha) e` on the gloss graph, once for each side that has seeds."""
    scores = np.zeros((2, len(network.wordnet)))
    seeded = np.array([side.any() for side in seeds])
    tol = 1e-13 / (1 - alpha)
    scores[seeded] = network.glosses(flow).pagerank(np.array(seeds)[seeded], alpha, tol, threads).scores
    return Sides(*with_ties(scores))


def with_ties(scores: Floats) -> Floats:
    """Scores that are equal on paper differ in their last bits, and a ranking must not order them by those."""
    fractions, exponents = np.frexp(scores)
    return np.asarray(np.ldexp(np.round(np.ldexp(fractions, _SIGNIFICANT_BITS)), exponents - _SIGNIFICANT_BITS))


class SignedWalks:
    """Each synset takes the weighted mean of its neighbours, with signs for valence and without for subjectivity."""

    def __init__(self, network: Network, flow: Flow, alpha: float, threads: int | None) -> None:
        self.adjacency = signed_adjacency(network, flow)
        self._graphs = Graph.from_scipy(abs(self.adjacency)), Graph.from_scipy(self.adjacency)
        self._wordnet, self._alpha, self._threads = network.wordnet, alpha, threads

    def spread(self, values: Floats, signed: bool) -> Floats:
        tol = 1e-9 * max(float(abs(values).sum()), 1.0) / (1 - self._alpha)
        return np.asarray(self._graphs[signed].propagate(values, self._alpha, tol, self._threads).scores)

    def evidence(self, seeds: Sides) -> dict[str, Floats]:
        """A second walk, from the square roots of the first one's values, evens out the pull of the nearest seed."""
        valence = _levelled(self.spread(seeds.positive - seeds.negative, signed=True))
        return {
            "valence": valence,
            "wide valence": _unit_power(self.spread(valence, signed=True)),
            "subjectivity": _levelled(self.spread(seeds.positive + seeds.negative, signed=False)),
            "wide subjectivity": _unit_power(self.spread(abs(valence), signed=False)),
        }


def uncalibrated(evidence: dict[str, Floats]) -> Sides:
    """For any seeds, with no weights fitted to people's labels. A synset that no seed reaches gets exactly 0."""
    valence = (evidence["valence"] + 3 * evidence["wide valence"]) / 4
    leanings = np.array([valence, -valence])
    strengths = _SUBJECTIVITY_WEIGHT * evidence["wide subjectivity"] + leanings
    sides = shares(_STEEPNESS * np.arcsinh(strengths / 2) - _NEUTRAL_LEAD + 2 * np.arcsinh(leanings / 8))
    return Sides(*(side * (evidence["subjectivity"] > 0) for side in sides))


def calibration_features(wordnet: WordNet, evidence: dict[str, Floats]) -> Floats:
    sizes = [abs(evidence["valence"]), abs(evidence["wide valence"])]
    kinds = [wordnet.pos >= ADJECTIVE, wordnet.pos == VERB]
    return np.column_stack([*evidence.values(), *sizes, *kinds, np.ones(len(wordnet))])


def calibrated(wordnet: WordNet, evidence: dict[str, Floats]) -> Sides:
    """For VADER's seeds: weights fitted on Micro-WNOp's Common and Group1 and, for WordNet 3.0, the gloss prior."""
    features = calibration_features(wordnet, evidence)
    with np.load(CALIBRATION) as stored:
        if str(stored["fingerprint"]) == wordnet.fingerprint:
            return shares((features @ stored["weights_with_prior"]).T + stored["prior"] / PRIOR_SCALE)
        return shares((features @ stored["weights"]).T)


def shares(log_odds: Floats) -> Sides:
    """Positivity and negativity from their log odds against neutral, so that they sum to less than 1."""
    odds = np.exp(np.minimum(log_odds, 30))
    return Sides(*with_ties(odds / (1 + 1e-9 + odds.sum(axis=0) * (1 + 1e-9))))


def _unit_power(values: Floats) -> Floats:
    return values / (np.sqrt(np.mean(values**2)) or 1)


def _levelled(values: Floats) -> Floats:
    return _unit_power(np.sign(values) * np.sqrt(abs(values)))
