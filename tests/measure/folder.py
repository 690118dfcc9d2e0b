"""Asks CMRC 2018's dev questions over a library of all its passages, each a file.

python -m tests.measure.folder [N] > qa/evaluation/results/folder.json

Recall is over all questions. With N, only every Nth is answered.
"""

import json
import sys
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


def measure(folder, every=1):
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
    asked = tqdm(dev_questions()[::every])
    answers = [(pipeline.ask(q.text, library).best, q.answers) for q in asked]
    return {
        "files": len(names),
        "recall@5": round(100 * recall, 2),
        "questions asked": len(answers),
        "f1": round(100 * fmean(answer_f1(a.text, gold) if a else 0 for a, gold in answers), 2),
        "refused (%)": round(100 * fmean(answer is None for answer, _ in answers), 1),
        "ms_per_question": round(1000 * (time.perf_counter() - started) / len(answers)),
    }


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        print(json.dumps(measure(Path(scratch), *map(int, sys.argv[1:]))))
