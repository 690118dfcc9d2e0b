import json
from argparse import Namespace
from pathlib import Path
from typing import Any

from tqdm import tqdm

from ntc.analyzer import Analyzer
from ntc.corpus import to_record
from ntc.errors import UserError
from qa.evaluation.answers import find_evidence, predict, score_answers, score_evidence
from qa.evaluation.corpus import load_corpus
from qa.evaluation.decodings import study_decodings
from qa.evaluation.downloads import CMRC_DEV, EXPMRC_DEV, fetch
from qa.evaluation.links import tally_links
from qa.pipeline import Pipeline
from qa.questions import read_squad
from ui.text import table_text

_SETS = {"cmrc2018": CMRC_DEV, "expmrc": EXPMRC_DEV}
_LABELS = {
    "em": "EM",
    "f1": "F1",
    "widened_percent": "widened (%)",
    "ms_per_question": "ms a question",
    "evidence_f1": "evidence F1",
    "sentence_rule_f1": "evidence F1 of the answer's sentence",
}


def run(arguments: Namespace) -> None:
    out = arguments.predictions
    if out and (out.is_dir() or not out.parent.is_dir()):
        raise UserError(f"Cannot write {out}. Name a file in a folder that exists.")
    inputs = [Path(arguments.set), *arguments.data]
    if out and out.resolve() in map(Path.resolve, inputs):
        raise UserError(f"{out} is being scored and would be lost. Name another file.")
    report, rows = (_score_analyzer if arguments.set == "ntc" else _score_reader)(arguments)
    print(json.dumps(report, ensure_ascii=False) if arguments.json else table_text(rows))


def _score_reader(arguments: Namespace) -> tuple[Any, list[Any]]:
    path = fetch(_SETS[arguments.set]) if arguments.set in _SETS else Path(arguments.set)
    if not path.is_file():
        raise UserError(f"{path} is no set and no file. Use cmrc2018, expmrc, ntc or a file.")
    questions = read_squad(path)
    may_refuse = not all(question.answers for question in questions)
    pipeline = Pipeline.load(arguments.model, arguments.ntc)
    predictions = predict(pipeline, questions[: arguments.limit], arguments.whole, may_refuse)
    scores = score_answers(predictions)
    official: list[Any] = [prediction.text for prediction in predictions]
    if all(question.evidences for question in questions):
        evidences = [find_evidence(pipeline, each) for each in tqdm(predictions, desc="Support")]
        scores |= score_evidence(predictions, evidences)
        official = [{"answer": a, "evidence": e} for a, e in zip(official, evidences, strict=True)]
    if arguments.predictions:
        by_id = {question.id: each for question, each in zip(questions, official, strict=False)}
        arguments.predictions.write_text(json.dumps(by_id, ensure_ascii=False), encoding="utf-8")
    return scores, [(_LABELS.get(name, name), score) for name, score in scores.items()]


def _score_analyzer(arguments: Namespace) -> tuple[Any, list[Any]]:
    corpus = load_corpus("dev", arguments.data)[: arguments.limit]
    analyzer = Analyzer.load(
        arguments.ntc or (None if arguments.model == "default" else arguments.model)
    )
    if arguments.decodings:
        study = study_decodings(analyzer, corpus)
        return study, [list(study[0]), *(list(row.values()) for row in study)]
    analyses = [analyzer.link(text.analysis.bare) for text in tqdm(corpus, desc="Analyzing")]
    if arguments.predictions:
        lines = (json.dumps(to_record(each), ensure_ascii=False) + "\n" for each in analyses)
        arguments.predictions.write_text("".join(lines), encoding="utf-8")
    report = {group: tally.report() for group, tally in tally_links(corpus, analyses).items()}
    columns = list(report["all"])
    rows = [
        [group, *(scores.get(name, "") for name in columns)] for group, scores in report.items()
    ]
    return report, [["", *columns], *rows]
