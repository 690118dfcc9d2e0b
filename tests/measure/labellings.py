"""Compares the four labellings for words outside the window, on one short run of each.

python -m tests.measure.labellings > qa/evaluation/results/labellings.json
"""

import json
import tempfile
from pathlib import Path

import numpy as np

from ntc import Analyzer
from ntc.encoder.folder import DEFAULT_ENCODER
from ntc.encoder.training import Recipe
from ntc.training import train_analyzer
from qa.evaluation.corpus import load_corpus
from qa.evaluation.links import tally_links

LABELLINGS = ("sep", "cls", "triple", "single")
SHORT = Recipe(epochs=1, learning_rate=6e-4)
_RESAMPLES = 2000


def counts_of(labelling, folder):
    """The gold, predicted and right links of each development text."""
    corpus = [text.analysis for text in load_corpus("train")]
    train_analyzer(corpus, DEFAULT_ENCODER, folder, SHORT, labelling)
    link = Analyzer.load(folder).link
    tallies = (tally_links([t], [link(t.analysis.bare)])["all"] for t in load_corpus("dev"))
    return [[tally.gold, tally.predicted, tally.right] for tally in tallies]


def f1_of(counts):
    gold, predicted, right = np.sum(counts, axis=-2).T
    return 2 * right / (gold + predicted)


def rows_of(counts):
    """Each labelling's F1, and its difference from `sep` by a paired bootstrap over texts."""
    base = np.array(counts["sep"])
    drawn = np.random.default_rng(0).integers(len(base), size=(_RESAMPLES, len(base)))
    for labelling in LABELLINGS:
        own = np.array(counts[labelling])
        low, high = np.percentile(f1_of(own[drawn]) - f1_of(base[drawn]), [2.5, 97.5])
        gain = f"{f1_of(own) - f1_of(base):+.3f} [{low:+.3f}, {high:+.3f}]"
        yield {
            "labelling": labelling,
            "f1": round(float(f1_of(own)), 3),
            "difference": "" if labelling == "sep" else gain,
        }


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        counted = {name: counts_of(name, Path(scratch, name)) for name in LABELLINGS}
    print(json.dumps(list(rows_of(counted))))
