"""Runs a reader over a question set and scores it. The reader never sees a reference."""

import time
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from tqdm import tqdm

from ntc.span import Span
from qa.confidence import THRESHOLD, confidence
from qa.evaluation.metrics import answer_f1, evidence_f1, exact_match
from qa.pipeline import Pipeline
from qa.questions import Question
from qa.reader.reader import WHOLE, WIDENING
from qa.reader.support import evidence_of, find_support


@dataclass(frozen=True)
class Prediction:
    question: Question
    span: Span | None
    seconds: float = 0.0
    widened: bool = False

    @property
    def text(self) -> str:
        return self.span.of(self.question.passage.text) if self.span else ""

    @property
    def exact(self) -> float:
        references = self.question.answers
        return exact_match(self.text, references) if references else float(not self.span)

    @property
    def f1(self) -> float:
        references = self.question.answers
        return answer_f1(self.text, references) if references else float(not self.span)


def predict(
    pipeline: Pipeline, question: Question, whole: bool, may_refuse: bool = False
) -> Prediction:
    started = time.perf_counter()
    readings = pipeline.reader.read(
        question.text, [question.passage], pipeline.analyze, WHOLE if whole else WIDENING
    )
    spans = (r.span for r in readings if not may_refuse or confidence(r.margin) >= THRESHOLD)
    widened = any(reading.step for reading in readings)
    return Prediction(question, next(spans, None), time.perf_counter() - started, widened)


def predict_all(
    pipeline: Pipeline, questions: Sequence[Question], whole: bool, may_refuse: bool = False
) -> list[Prediction]:
    progress = tqdm(questions, desc="Answering", unit=" questions", mininterval=2)
    return [predict(pipeline, question, whole, may_refuse) for question in progress]


def score_answers(predictions: Sequence[Prediction]) -> dict[str, float]:
    exact, f1 = fmean(p.exact for p in predictions), fmean(p.f1 for p in predictions)
    return {
        "questions": len(predictions),
        "em": round(100 * exact, 2),
        "f1": round(100 * f1, 2),
        "average": round(50 * (exact + f1), 2),
        "widened_percent": round(100 * fmean(p.widened for p in predictions), 1),
        "ms_per_question": round(1000 * fmean(p.seconds for p in predictions), 1),
    }


def find_evidence(pipeline: Pipeline, prediction: Prediction) -> str:
    question, text = prediction.question, prediction.question.passage.text
    if prediction.span is None:
        return ""
    return evidence_of(find_support(question.text, prediction.span, pipeline.analyze(text)), text)


def answer_sentence(prediction: Prediction) -> str:
    """The plain rule that support has to beat: the answer's sentence, up to a full stop."""
    text, span = prediction.question.passage.text, prediction.span
    if span is None:
        return ""
    start = max(text.rfind(stop, 0, span.start) for stop in "。！？\n") + 1
    ends = (text.find(stop, span.end - 1) for stop in "。！？\n")
    return text[start : min((end + 1 for end in ends if end >= 0), default=len(text))]


def score_evidence(predictions: Sequence[Prediction], evidences: Sequence[str]) -> dict[str, float]:
    references = [prediction.question.evidences for prediction in predictions]
    sentences = map(answer_sentence, predictions)
    return {
        "evidence_f1": round(100 * fmean(map(evidence_f1, evidences, references, strict=True)), 2),
        "sentence_rule_f1": round(
            100 * fmean(map(evidence_f1, sentences, references, strict=True)), 2
        ),
    }
