"""Measures how time and memory grow with the text, and with a library's size.

python -m tests.measure.scale > qa/evaluation/results/scale.json
"""

import json
import random
import resource
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np

from ntc import Analyzer
from qa import Library, Pipeline
from qa.evaluation.runs import dev_questions
from qa.passage import Passage
from qa.reader.selection import split_sentences
from qa.retrieval.dense import EMBEDDER
from qa.retrieval.library import FILE_NAME
from qa.retrieval.store import Store
from tests.measure.inputs import seconds_of, text_of

_WIDTH, _SENTENCES = 384, 4


def analyze(_folder, characters):
    return seconds_of(Analyzer.load().analyze, text_of(characters))


def add(folder, characters):
    (file := folder / "text.txt").write_text(text_of(characters), "utf-8")
    Library.of(text="先热身，再计时。" * 1000)
    return seconds_of(Library.open(folder).add, file)


def ask(folder, passages):
    """Seconds for 40 questions, once the index is in memory."""
    fill(Store(folder / FILE_NAME), passages)
    pipeline, library = Pipeline.load(), Library.open(folder)
    first, *questions = (question.text for question in dev_questions()[:123:3])
    pipeline.ask(first, library)
    return seconds_of(lambda: [pipeline.ask(question, library) for question in questions])


def fill(store, count):
    """Real sentences, dealt out at random, with random vectors. The first are those asked about."""
    text, rng, noise = text_of(None), random.Random(0), np.random.default_rng(0)
    sentences = [span.of(text) for span in split_sentences(text)]
    asked = list(dict.fromkeys(question.passage.text for question in dev_questions()[:123]))
    for first in range(0, count, 1000):
        texts = ["".join(rng.sample(sentences, _SENTENCES)) for _ in range(1000)]
        texts[: len(asked)], asked = asked, []
        store.put(Path(str(first)), str(first), "", list(map(Passage, texts)))
        vectors = noise.standard_normal((1000, _SENTENCES, _WIDTH), np.float32) / _WIDTH**0.5
        store.put_vectors(EMBEDDER, texts, vectors)


JOBS = [
    ("analyze, characters", analyze, (10_000, 100_000)),
    ("library add, characters", add, (40_000, 400_000)),
    ("40 questions, passages in the library", ask, (1000, 100_000)),
]


def measure(name, job, size):
    with tempfile.TemporaryDirectory() as scratch:
        seconds = job(Path(scratch), size)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
    return {"job": name, "size": size, "seconds": seconds, "peak MB": peak}


if __name__ == "__main__":
    # A process for each, so that one's peak memory does not hide the next one's.
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as pool:
        jobs = [pool.submit(measure, name, job, n) for name, job, sizes in JOBS for n in sizes]
        print(json.dumps([job.result() for job in jobs]))
