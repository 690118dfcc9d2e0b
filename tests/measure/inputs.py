"""Text to time with: CMRC 2018 dev, which nothing was tuned on."""

import subprocess
import sys
import time
from pathlib import Path

from qa.evaluation.runs import dev_questions

MAIN = Path(__file__).parents[2] / "main.py"


def text_of(characters):
    passages = dict.fromkeys(question.passage.text for question in dev_questions())
    return "\n".join(passages)[:characters]


def seconds_of(action, *arguments):
    started = time.perf_counter()
    action(*arguments)
    return round(time.perf_counter() - started, 2)


def run_python(*arguments):
    subprocess.run([sys.executable, *map(str, arguments)], stdout=subprocess.DEVNULL, check=True)
