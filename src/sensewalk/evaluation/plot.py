"""The plot of tau_p against alpha."""

from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

from sensewalk.core.errors import InputError, needs_extra
from sensewalk.evaluation.esuli import ALPHAS, PolarityResult
from sensewalk.evaluation.polarity import SIDES
from sensewalk.formats.output import replacing
from sensewalk.formats.text import FilePath

_FORMATS = ("png", "svg", "pdf")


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
                axes.plot(
                    ALPHAS, result.curve, style, color=f"C{result.seeds[1]}", label=f"{result.seeds}, {result.flow}"
                )
        axes.set(title=side, xlabel="alpha", ylabel="tau_p on Group1 (lower is better)")
        axes.label_outer()
    figure.legend(*axes.get_legend_handles_labels(), loc="outside right center", frameon=False)
    with replacing(path) as partial:
        figure.savefig(partial, format=format, dpi=120)
