"""Times ntcqa beside plainer ways of running the same reader, on the same questions."""

import time
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

from tqdm import tqdm

from ntc.analyzer import open_analyzer
from ntc.encoder.runtime import Encoder
from ntc.errors import UserError
from qa.evaluation.answers import Prediction, find_evidence, predict, score_answers
from qa.passage import Passage
from qa.pipeline import Pipeline
from qa.questions import Question
from qa.reader.catalog import find_reader
from qa.reader.reader import Reader


class _Way(NamedTuple):
    name: str
    pipeline: Pipeline
    whole: bool


def race(model: str, ntc: Path | None, questions: Sequence[Question]) -> list[dict[str, Any]]:
    """A row for each way. They take turns at each passage, so a busy machine slows all alike."""
    if (folder := find_reader(model)) is None:
        raise UserError(f"{model} is not one of ntcqa's readers. Give --model one that is.")
    ours = Pipeline.load(model, ntc)
    plain = Pipeline(Reader.load(folder, open_analyzer(ntc), Encoder.on_torch), ours.analyzer)
    ways = [
        _Way("transformers fp32, whole passages", plain, True),
        _Way("tuned runtime, whole passages", Pipeline.load(model, ntc), True),
        _Way("ntcqa with support, from nothing", ours, False),
        _Way("ntcqa with support, already analyzed", ours, False),
    ]
    warm_up = replace(questions[0], passage=Passage("先热身，再计时。" * 20))
    for way in ways:
        _timed(way, warm_up)
    predictions: dict[str, list[Prediction]] = defaultdict(list)
    groups = [list(group) for _, group in groupby(questions, lambda question: question.passage)]
    for group in tqdm(groups, desc="Timing", unit=" passages"):
        for way in ways:
            predictions[way.name] += [_timed(way, question) for question in group]
    scores = {name: score_answers(each) for name, each in predictions.items()}
    plain_ms, tuned_ms = (scores[way.name]["ms_per_question"] for way in ways[:2])
    return [
        {
            "way": name,
            **{key: score for key, score in row.items() if key != "average"},
            "times_transformers": round(plain_ms / row["ms_per_question"], 1),
            "times_tuned": round(tuned_ms / row["ms_per_question"], 2),
        }
        for name, row in scores.items()
    ]


def _timed(way: _Way, question: Question) -> Prediction:
    started = time.perf_counter()
    prediction = predict(way.pipeline, question, way.whole)
    if not way.whole:
        find_evidence(way.pipeline, prediction)
    return replace(prediction, seconds=time.perf_counter() - started)
