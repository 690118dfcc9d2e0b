"""Sets the readers' runs side by side, with intervals and the paper's figures."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from qa.evaluation.runs import Outline, Run, Runs
from qa.evaluation.tags import TAGS
from qa.reader.catalog import DEFAULT, KINDS, shipped_readers

PAPER = {
    "baseline": "69.5 / 86.8",
    "pretrain": "71.0 / 87.9",
    "multitask": "71.7 / 88.3",
    "add": "72.7 / 89.1",
}
"""EM / F1 in Wang et al., Table 4."""
_NOTES = (
    "Differences are from `baseline` read the same way. Brackets hold 95% intervals from a paired "
    "bootstrap over passages; each reader was trained once, so they omit seed variance.",
    "Tags are computed automatically: the answer and most of the question's clues lie in the same "
    "clause (0), in the same complex (1), or neither (2).",
    "The paper's figures are not comparable with ours: they come from single runs on a corrected "
    "CMRC 2018 that is not public, with full fine-tuning and another clause-complex corpus.",
)
_APART = "`default` has had more training on more data, so it stands apart from the comparison."
_RESAMPLES = 2000


class Difference(NamedTuple):
    """In points, with its 95% interval."""

    mean: float
    low: float
    high: float

    def __str__(self) -> str:
        return f"{self.mean:+.1f} [{self.low:+.1f}, {self.high:+.1f}]"


@dataclass(frozen=True)
class Entry:
    model: str
    reading: str
    em: float
    f1: float
    em_gain: Difference | None
    f1_gain: Difference | None
    em_by_tag: dict[str, float | None]
    ms: float


def paired_difference(
    ours: Sequence[float], theirs: Sequence[float], groups: Sequence[int]
) -> Difference:
    """Resamples whole groups, since questions on one passage are not independent."""
    gains = np.bincount(groups, np.subtract(ours, theirs))
    sizes = np.bincount(groups)
    drawn = np.random.default_rng(0).integers(len(sizes), size=(_RESAMPLES, len(sizes)))
    low, high = np.percentile(100 * gains[drawn].sum(1) / sizes[drawn].sum(1), [2.5, 97.5])
    return Difference(float(100 * gains.sum() / sizes.sum()), float(low), float(high))


def compare(models: Sequence[str], runs: Runs) -> list[Entry]:
    """The baseline, then `models` or all shipped readers.

    Selection can cut off the heads that a fusion needs, so its rivals read whole passages too.
    """
    models = models or [name for name in (*KINDS, DEFAULT) if name in shipped_readers()]
    ordered = sorted(dict.fromkeys(["baseline", *models]), key=lambda name: name == DEFAULT)
    has_rivals = any(model not in ("baseline", DEFAULT) for model in ordered)
    results = {
        (model, whole): runs.run(model, whole)
        for model in ordered
        for whole in ((False, True) if has_rivals and model != DEFAULT else (False,))
    }
    outline = runs.outline()
    return [
        _entry(
            model, whole, run, None if model == "baseline" else results["baseline", whole], outline
        )
        for (model, whole), run in results.items()
    ]


def _entry(model: str, whole: bool, run: Run, baseline: Run | None, outline: Outline) -> Entry:
    em, tags = np.array(run.em), np.array(list(outline.tags))
    return Entry(
        model,
        "whole" if whole else "selected",
        float(100 * em.mean()),
        float(100 * np.mean(run.f1)),
        paired_difference(run.em, baseline.em, outline.passages) if baseline else None,
        paired_difference(run.f1, baseline.f1, outline.passages) if baseline else None,
        {tag: float(100 * em[tags == tag].mean()) if tag in outline.tags else None for tag in TAGS},
        float(np.mean(run.ms)),
    )


def table(entries: Sequence[Entry]) -> list[list[str]]:
    """A header and a row for each entry."""
    header = [
        "model",
        "reading",
        "EM",
        "F1",
        "ΔEM",
        "ΔF1",
        *(f"EM tag {t}" for t in TAGS),
        "ms",
        "paper EM / F1",
    ]
    return [header] + [
        [
            entry.model,
            entry.reading,
            f"{entry.em:.1f}",
            f"{entry.f1:.1f}",
            str(entry.em_gain or ""),
            str(entry.f1_gain or ""),
            *("" if em is None else f"{em:.1f}" for em in entry.em_by_tag.values()),
            f"{entry.ms:.0f}",
            PAPER.get(entry.model, "") if entry.reading == "whole" else "",
        ]
        for entry in entries
    ]


def notes_on(entries: Sequence[Entry]) -> list[str]:
    """For each fusion, whether its interval shows a difference in EM; then the table's method."""
    lines = []
    for entry in entries:
        if (gain := entry.em_gain) and entry.model != DEFAULT:
            verdict = (
                "better" if gain.low > 0 else "worse" if gain.high < 0 else "no clear difference"
            )
            lines.append(f"`{entry.model}` against `baseline` ({entry.reading}, EM): {verdict}.")
    has_default = any(entry.model == DEFAULT for entry in entries)
    return [*lines, *_NOTES, *([_APART] if has_default else [])]
