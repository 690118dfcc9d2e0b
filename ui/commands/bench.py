import json
from argparse import Namespace

from qa.evaluation.runs import dev_questions
from qa.evaluation.speed import race
from qa.evaluation.tables import rows_of
from ui.text import table_text


def run(arguments: Namespace) -> None:
    scores = race(arguments.model, arguments.ntc, dev_questions()[: arguments.limit])
    print(json.dumps(scores) if arguments.json else table_text(rows_of(scores)))
