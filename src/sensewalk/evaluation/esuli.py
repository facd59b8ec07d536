"""Esuli and Sebastiani's table and its plot."""

import logging
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from importlib.util import find_spec
from itertools import product
from pathlib import Path

import numpy as np

from sensewalk.core import Floats, FormatError, InputError, checked_threads, needs_extra
from sensewalk.evaluation.measures import kendall_tau_p, tau_p_interval
from sensewalk.evaluation.polarity import SIDES, is_version_2, read_gold
from sensewalk.formats.output import replacing
from sensewalk.formats.text import FilePath
from sensewalk.graphs.network import Flow, NetworkSource, open_network
from sensewalk.lexicons.polarity import ALPHA, Polarity, named_seeds
from sensewalk.lexicons.walks import with_ties

ALPHAS = np.arange(101) / 100
LIMIT_ALPHA = 0.995  # At 1 the formula has no one solution, so that row is the limit towards 1, taken here.
# (before, after) for each side. Three figures are misprinted on the slides, and come from their percentages.
PUBLISHED = {
    "e1": ((0.500, 0.496), (0.500, 0.549)),
    "e2": ((0.500, 0.467), (0.500, 0.502)),
    "e3": ((0.500, 0.471), (0.500, 0.495)),
    "e4": ((0.349, 0.325), (0.296, 0.284)),
    "e5": ((0.400, 0.380), (0.407, 0.393)),
}
_FLOWS: tuple[Flow, ...] = ("direct", "inverse")
_SUBSTITUTES = {"e4": "our committee for SentiWordNet 1.0", "e5": "the given file for SentiWordNet 1.1"}
_FORMATS = ("png", "svg", "pdf")

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class PolarityResult:
    """tau_p on Group2 before and after the walk, at the alpha that was best on Group1, with its 95% interval."""

    seeds: str
    flow: str
    side: str
    before: float
    after: float
    change_percent: float
    alpha: float
    low: float
    high: float
    published_before: float | None
    published_after: float | None
    substitutes: str
    signature: str
    curve: tuple[float, ...] = ()  # tau_p on Group1 for each of ALPHAS.


def polarity_experiment(
    gold: FilePath, sentiwordnet: FilePath | None = None, wordnet: NetworkSource = None, threads: int | None = None
) -> Iterator[PolarityResult]:
    """The paper's table, then the same with inverse flow, then our signed walks. e5 needs `sentiwordnet`."""
    network = open_network(wordnet)
    groups = read_gold(gold, network.wordnet)
    if not {"Group1", "Group2"} <= set(groups):
        raise FormatError(gold, None, "needs the sections Group1 and Group2, as Micro-WNOp has them")
    dev, test = groups["Group1"], groups["Group2"]
    nodes, split = np.concatenate([dev.synsets, test.synsets]), len(dev.synsets)
    sources: dict[str, FilePath] = {name: name for name in ("e1", "e2", "e3", "e4")}
    if sentiwordnet is None:
        log.warning("e5 is left out. Give a SentiWordNet file as --sentiwordnet for it.")
    else:
        sources["e5"] = sentiwordnet
    seeds = {name: named_seeds(network.wordnet, source) for name, source in sources.items()}
    graphs = {flow: network.glosses(flow) for flow in _FLOWS}
    shared = ["our gloss links for eXtended WordNet"]
    shared += [] if is_version_2(network.wordnet) else [f"{network.wordnet.title} for 2.0"]

    def result(name: str, flow: str, side: int, scores: Sequence[Floats], alpha: float, made_by: str) -> PolarityResult:
        before, after = (kendall_tau_p(test.sides[side], own) for own in scores)
        change = 100 * (after / before - 1) if before else 0.0
        published = PUBLISHED[name][side] if flow == "direct" else (None, None)
        substitutes = "; ".join(filter(None, [_SUBSTITUTES.get(name), *shared])) if name in PUBLISHED else ""
        figures = before, after, change, alpha, *tau_p_interval(test.sides[side], scores[1]), published[0], published[1]
        return PolarityResult(name, flow, SIDES[side], *figures, substitutes, made_by)

    def swept(flow: Flow, name: str, side: int) -> PolarityResult:
        log.info("Sweeping alpha: %s, %s flow, %s", name, flow, SIDES[side])
        sweep = graphs[flow].alpha_sweep(seeds[name][side], np.minimum(ALPHAS, LIMIT_ALPHA), 1e-3, nodes=nodes)
        scores = with_ties(sweep.scores)
        curve = tuple(kendall_tau_p(dev.sides[side], row[:split]) for row in scores)
        best = 1 + int(np.argmin(curve[1:]))  # Alpha 0 is "before".
        tested = scores[0, split:], scores[best, split:]
        return replace(result(name, flow, side, tested, float(ALPHAS[best]), network.signature()), curve=curve)

    with ThreadPoolExecutor(checked_threads(threads)) as pool:
        yield from pool.map(lambda task: swept(*task), product(_FLOWS, seeds, (0, 1)))
    for name, source in (("paradigm", "paradigm"), ("default", "vader")):
        ranking, start = Polarity(seeds=source, wordnet=network, threads=threads), named_seeds(network.wordnet, source)
        for side in (0, 1):
            tested = start[side][test.synsets], ranking.sides[side][test.synsets]
            yield result(name, "signed", side, tested, ALPHA, ranking.signature)


def check_plot(path: FilePath) -> str:
    """The picture's format. Called before the experiment, so that it is not run in vain."""
    if find_spec("matplotlib") is None:
        raise InputError(f"A plot {needs_extra('plot')}")
    if (format := Path(path).suffix.lower()[1:]) not in _FORMATS:
        raise InputError(f"End the plot's name in .png, .svg or .pdf, not as in {path}.")
    return format


def plot_alphas(results: Sequence[PolarityResult], path: FilePath) -> None:
    format = check_plot(path)
    from matplotlib.figure import Figure

    figure = Figure(figsize=(10, 4.2), layout="constrained")
    for side, axes in zip(SIDES, figure.subplots(1, 2, sharey=True), strict=True):
        for result in results:
            if result.side == side and result.curve:
                style = "-" if result.flow == "direct" else "--"
                label = f"{result.seeds}, {result.flow}"
                axes.plot(ALPHAS, result.curve, style, color=f"C{result.seeds[1]}", label=label)
        axes.set(title=side, xlabel="alpha", ylabel="tau_p on Group1 (lower is better)")
        axes.label_outer()
    figure.legend(*axes.get_legend_handles_labels(), loc="outside right center", frameon=False)
    with replacing(path) as partial:
        figure.savefig(partial, format=format, dpi=120)
