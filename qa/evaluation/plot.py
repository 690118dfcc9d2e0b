"""Draws the comparison."""

from collections.abc import Sequence
from io import BytesIO

from matplotlib.figure import Figure

from qa.evaluation.comparison import Difference, Entry

_STYLES = {"selected": ("o", "#0f766e", -0.12), "whole": ("s", "#b45309", 0.12)}


def plot(entries: Sequence[Entry]) -> bytes:
    """A PNG of each reader's difference from the baseline, with its interval."""
    models = list(dict.fromkeys(entry.model for entry in entries))
    figure = Figure(figsize=(8, 1.4 + 0.45 * len(models)), layout="constrained")
    for axes, score in zip(figure.subplots(1, 2, sharey=True), ("EM", "F1"), strict=True):
        axes.axvline(0, color="#999999", linewidth=1)
        for entry in entries:
            mean, low, high = (entry.em_gain if score == "EM" else entry.f1_gain) or Difference(
                0, 0, 0
            )
            marker, colour, offset = _STYLES[entry.reading]
            height = models.index(entry.model) + offset
            label = entry.reading if score == "EM" and entry.model == models[0] else None
            axes.plot([low, high], [height, height], color=colour)
            axes.plot(mean, height, marker, color=colour, label=label)
        axes.set_xlabel(f"{score} points over baseline (95% interval)")
        axes.set_yticks(range(len(models)), models)
        axes.set_ylim(len(models) - 0.5, -0.5)
        axes.spines[["top", "right"]].set_visible(False)
    figure.legend(loc="outside upper center", ncols=2, frameon=False)
    png = BytesIO()
    figure.savefig(png, format="png", dpi=120, metadata={"Software": None})
    return png.getvalue()
