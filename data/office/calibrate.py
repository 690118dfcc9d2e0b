"""Fits `qa.confidence` on the held-back documents, and shows what each threshold would do.

python -m data.office.calibrate [MODEL]
"""

import sys
from dataclasses import dataclass
from statistics import fmean

import numpy as np

from data.office.build import documents, searched
from qa import Pipeline
from qa.evaluation.metrics import answer_f1


@dataclass(frozen=True)
class Asked:
    kind: str
    features: np.ndarray
    """A row (1, margin, gap) for the best reading of each passage found."""
    f1s: np.ndarray


def ask_all(pipeline: Pipeline) -> list[Asked]:
    asked = []
    for each, hits in searched(documents(held_back=True)):
        gaps = {hit.passage: hit.gap for hit in hits}
        readings = pipeline.read(each.question, list(gaps), pipeline.analyze)
        best = {reading.passage: reading for reading in reversed(readings)}.values()
        features = np.array([(1, r.margin, gaps[r.passage]) for r in best])
        f1s = np.array([answer_f1(r.text, [each.answer]) for r in best])
        asked.append(Asked(each.kind, features, f1s))
    return asked


def fit(asked: list[Asked]) -> np.ndarray:
    """Logistic regression by Newton's method. An answer with an F1 of a half counts as right."""
    features = np.concatenate([each.features for each in asked])
    right = np.concatenate([each.f1s for each in asked]) >= 0.5
    weights = np.zeros(features.shape[1])
    for _ in range(20):
        chance = 1 / (1 + np.exp(-features @ weights))
        weights += np.linalg.solve(
            features.T * chance * (1 - chance) @ features, features.T @ (right - chance)
        )
    return weights


def report(asked: list[Asked], weights: np.ndarray) -> None:
    print("bias, per margin, per gap:", weights.round(2))
    chances = np.array([1 / (1 + np.exp(-(each.features @ weights).max())) for each in asked])
    f1s = np.array([each.f1s[(each.features @ weights).argmax()] for each in asked])
    answerable = np.array([each.kind != "none" for each in asked])
    for threshold in np.arange(0, 0.85, 0.05):
        given = chances >= threshold
        print(
            f"threshold {threshold:.2f}: F1 {fmean((f1s * given)[answerable]):.3f}, "
            f"unanswerable refused {fmean(~given[~answerable]):.3f}, "
            f"answers wholly wrong {fmean(f1s[given] == 0):.3f}"
        )


if __name__ == "__main__":
    results = ask_all(Pipeline.load(*sys.argv[1:]))
    report(results, fit(results))
