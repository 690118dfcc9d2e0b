"""Asks CMRC 2018's dev questions over a library of all its passages, each a file.

python -m tests.measure.folder > qa/evaluation/results/folder.json
"""

import json
import tempfile
import time
from pathlib import Path
from statistics import fmean

from tqdm import tqdm

from qa import Library, Pipeline
from qa.evaluation.downloads import CMRC_DEV, CMRC_TRAIN, CMRC_TRIAL, fetch
from qa.evaluation.metrics import answer_f1
from qa.evaluation.runs import dev_questions
from qa.questions import read_squad


def measure(folder):
    questions = (q for part in (CMRC_TRAIN, CMRC_TRIAL, CMRC_DEV) for q in read_squad(fetch(part)))
    names = {question.passage.text: f"{number}.txt" for number, question in enumerate(questions)}
    for text, name in names.items():
        (folder / name).write_text(text, "utf-8")
    library, pipeline = Library.open(folder / ".library"), Pipeline.load()
    library.add(folder)
    found = (
        names[question.passage.text]
        in [hit.passage.source for hit in library.search(question.text, 5)]
        for question in dev_questions()
    )
    recall, started = fmean(found), time.perf_counter()
    answers = [(pipeline.ask(q.text, library).best, q.answers) for q in tqdm(dev_questions())]
    return {
        "files": len(names),
        "questions": len(answers),
        "recall@5": round(100 * recall, 2),
        "f1": round(100 * fmean(answer_f1(a.text, gold) if a else 0 for a, gold in answers), 2),
        "refused (%)": round(100 * fmean(answer is None for answer, _ in answers), 1),
        "ms_per_question": round(1000 * (time.perf_counter() - started) / len(answers)),
    }


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        print(json.dumps(measure(Path(scratch))))
