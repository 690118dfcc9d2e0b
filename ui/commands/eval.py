import json
from argparse import Namespace
from pathlib import Path
from typing import Any

from tqdm import tqdm

from ntc.analyzer import Analyzer
from ntc.corpus import to_record
from ntc.errors import UserError
from qa.evaluation.answers import find_evidence, predict_all, score_answers, score_evidence
from qa.evaluation.corpus import load_corpus
from qa.evaluation.decodings import study_decodings
from qa.evaluation.downloads import CMRC_DEV, EXPMRC_DEV, fetch
from qa.evaluation.links import tally_links
from qa.evaluation.tables import rows_of
from qa.pipeline import Pipeline
from qa.questions import read_squad
from ui.text import table_text

_SETS = {"cmrc2018": CMRC_DEV, "expmrc": EXPMRC_DEV}


def run(arguments: Namespace) -> None:
    out = arguments.predictions
    if out and (out.is_dir() or not out.parent.is_dir()):
        raise UserError(f"Cannot write {out}. Name a file in a folder that exists.")
    inputs = [Path(arguments.set), *arguments.data]
    if out and out.resolve() in map(Path.resolve, inputs):
        raise UserError(f"{out} is being scored and would be lost. Name another file.")
    scores = (_score_analyzer if arguments.set == "ntc" else _score_reader)(arguments)
    print(json.dumps(scores, ensure_ascii=False) if arguments.json else table_text(rows_of(scores)))


def _score_reader(arguments: Namespace) -> dict[str, float]:
    path = fetch(_SETS[arguments.set]) if arguments.set in _SETS else Path(arguments.set)
    if not path.is_file():
        raise UserError(f"{path} is no set and no file. Use cmrc2018, expmrc, ntc or a file.")
    questions = read_squad(path)
    may_refuse = not all(question.answers for question in questions)
    pipeline = Pipeline.load(arguments.model, arguments.ntc)
    predictions = predict_all(pipeline, questions[: arguments.limit], arguments.whole, may_refuse)
    scores = score_answers(predictions)
    official: list[Any] = [prediction.text for prediction in predictions]
    if all(question.evidences for question in questions):
        evidences = [find_evidence(pipeline, each) for each in tqdm(predictions, desc="Support")]
        scores |= score_evidence(predictions, evidences)
        official = [{"answer": a, "evidence": e} for a, e in zip(official, evidences, strict=True)]
    if arguments.predictions:
        by_id = {question.id: each for question, each in zip(questions, official, strict=False)}
        arguments.predictions.write_text(json.dumps(by_id, ensure_ascii=False), encoding="utf-8")
    return scores


def _score_analyzer(arguments: Namespace) -> dict[str, Any] | list[dict[str, Any]]:
    corpus = load_corpus("dev", arguments.data)[: arguments.limit]
    analyzer = Analyzer.load(
        arguments.ntc or (None if arguments.model == "default" else arguments.model)
    )
    if arguments.decodings:
        return study_decodings(analyzer, corpus)
    analyses = [analyzer.link(text.analysis.bare) for text in tqdm(corpus, desc="Analyzing")]
    if arguments.predictions:
        lines = (json.dumps(to_record(each), ensure_ascii=False) + "\n" for each in analyses)
        arguments.predictions.write_text("".join(lines), encoding="utf-8")
    return {group: tally.report() for group, tally in tally_links(corpus, analyses).items()}
